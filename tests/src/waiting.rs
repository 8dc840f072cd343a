//! Waiting for what another process does.

use std::fmt::Debug;
use std::time::{Duration, Instant};

/// A bound for a test that has gone wrong, and no measure of speed.
const PATIENCE: Duration = Duration::from_secs(90);

/// Waits until `observe` gives `expected`.
#[track_caller]
pub fn wait_for<T: PartialEq<E> + Debug, E: Debug>(expected: E, mut observe: impl FnMut() -> T) {
    let start = Instant::now();
    loop {
        let found = observe();
        if found == expected {
            return;
        }
        assert!(start.elapsed() < PATIENCE, "expected {expected:?}, and still found {found:?}");
        pause(50);
    }
}

pub fn pause(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}
