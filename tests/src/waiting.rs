//! Waiting for what another process does.

use std::fmt::Debug;
use std::time::{Duration, Instant};

/// A bound for a test that has gone wrong, and no measure of speed.
const PATIENCE: Duration = Duration::from_secs(90);
const POLL_MILLISECONDS: u64 = 50;

/// Whoever mends a failing test can ask for fewer seconds.
fn patience() -> Duration {
    let seconds = std::env::var("TEST_PATIENCE").ok().and_then(|seconds| seconds.parse().ok());
    seconds.map_or(PATIENCE, Duration::from_secs)
}

/// Waits until `observe` gives `expected`.
#[track_caller]
pub fn wait_for<T: PartialEq<E> + Debug, E: Debug>(expected: E, mut observe: impl FnMut() -> T) {
    let start = Instant::now();
    loop {
        let found = observe();
        if found == expected {
            return;
        }
        assert!(start.elapsed() < patience(), "expected {expected:?}, and still found {found:?}");
        pause(POLL_MILLISECONDS);
    }
}

/// For a step that may have to be taken again.
#[cfg(target_os = "linux")]
pub fn comes_true_within(patience: Duration, holds: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > patience {
            return false;
        }
        pause(POLL_MILLISECONDS);
    }
    true
}

pub fn pause(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}
