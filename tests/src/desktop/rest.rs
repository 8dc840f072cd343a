//! Waiting until the programs on a desktop have done what they were asked to.
//!
//! A thread that hands work to another wakes that one before it sleeps itself. So once no thread wants
//! a processor, a key or a click has had its whole effect, however busy the machine is.

use std::time::{Duration, Instant};

use crate::pause;

/// A look at all threads takes a moment, in which work can pass to one that has been seen already.
const QUIET_LOOKS: usize = 3;
const MILLISECONDS_BETWEEN_LOOKS: u64 = 8;
/// A desktop that indexes a folder, or lays out a page without end, never comes to rest.
const PATIENCE: Duration = Duration::from_secs(5);

pub fn wait_for_rest() {
    let (start, mut quiet_looks) = (Instant::now(), 0);
    while quiet_looks < QUIET_LOOKS && start.elapsed() < PATIENCE {
        pause(MILLISECONDS_BETWEEN_LOOKS);
        quiet_looks = if is_any_at_work() { 0 } else { quiet_looks + 1 };
    }
}

/// The desktop's `/proc` has its own processes alone.
fn is_any_at_work() -> bool {
    let own = std::process::id();
    let ids = crate::names_in("/proc").into_iter().filter_map(|name| name.parse::<u32>().ok());
    ids.filter(|id| *id != own).any(|id| {
        crate::names_in(format!("/proc/{id}/task")).iter().any(|thread| {
            let status = std::fs::read_to_string(format!("/proc/{id}/task/{thread}/stat"));
            // The state follows the name. R is for running or ready to, and D for waiting on the disk.
            status.is_ok_and(|it| {
                it.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D']))
            })
        })
    })
}
