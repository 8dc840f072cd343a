//! Watching and cancelling long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// A handle on work in progress. Clones share one state: put one in the options, keep the other.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    done: Arc<AtomicU64>,
    total: Arc<AtomicU64>,
    cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Progress {
    /// A handle that is also cancelled when `flag` is set, by a signal handler for example.
    pub fn cancelled_by(flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..Self::default() }
    }

    /// How much of the current call is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / self.total.load(Relaxed).max(1) as f64).min(1.0)
    }

    /// Makes the work stop soon with [`Error::Cancelled`], removing what it has written.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether the work was asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(crate) fn cancelled_after(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::default() }
    }

    /// For work on the side, which is cancelled with this and does not count towards it.
    pub(crate) fn uncounted(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), deadline: self.deadline, ..Self::default() }
    }

    pub(crate) fn start(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, bytes: u64) -> Result<()> {
        // Threads that only ask whether to go on must not slow each other down.
        if bytes > 0 {
            self.done.fetch_add(bytes, Relaxed);
        }
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}
