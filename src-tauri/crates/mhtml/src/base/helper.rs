//! A second thread for work that can also be done without one.

use std::sync::mpsc;
use std::thread::{Builder, Scope, ScopedJoinHandle};
use std::time::Duration;

/// Long enough for a new thread to come to its first wait.
const HEAD_START: Duration = Duration::from_micros(50);

pub struct Helper<'scope, T>(ScopedJoinHandle<'scope, T>);

impl<'scope, T: Send + 'scope> Helper<'scope, T> {
    /// `None` if the system has no thread to give.
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() -> T + Send + 'scope,
    ) -> Option<Self> {
        let (signal, waiting) = mpsc::channel::<()>();
        let wait_and_work = move || {
            let _ = waiting.recv();
            work()
        };
        let thread = Builder::new().spawn_scoped(scope, wait_and_work).ok()?;
        // Linux can queue a new thread behind its parent for some milliseconds, which is as long as
        // the work on a usual page takes. It gives an idle core to a thread that is woken.
        if cfg!(target_os = "linux") {
            std::thread::sleep(HEAD_START);
        }
        drop(signal);
        Some(Self(thread))
    }

    /// Waits for the result. A panic of the work goes on in this thread.
    pub fn finish(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
