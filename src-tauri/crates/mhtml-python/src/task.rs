//! Work on a thread of its own, while the calling thread waits without the GIL and heeds Ctrl-C.

use std::io;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use mhtml::Progress;
use pyo3::prelude::*;

use crate::errors::Failure;

/// Python runs its signal handlers only when it is asked to.
const LOOK_FOR_SIGNALS: Duration = Duration::from_millis(50);
/// The work waits when so many of its results have not been taken.
const MOST_WAITING: usize = 256;
/// As much as the command's main thread has.
const STACK: usize = 8 << 20;

/// Hands on a result, and breaks once no more are wanted.
pub type Tell<'a, T> = dyn Fn(T) -> ControlFlow<()> + 'a;

/// Dropping it stops the work.
pub struct Task<T> {
    results: Mutex<Receiver<Result<T, Failure>>>,
    progress: Progress,
    /// What errors are about.
    source: Option<PathBuf>,
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(
        source: Option<&Path>,
        work: impl FnOnce(&Progress, &Tell<T>) -> Result<(), Failure> + Send + 'static,
    ) -> io::Result<Self> {
        let (progress, (sender, results)) = (Progress::default(), mpsc::sync_channel(MOST_WAITING));
        let task = Self {
            results: results.into(),
            progress: progress.clone(),
            source: source.map(PathBuf::from),
        };
        spawn(move || {
            let tell = |result| match sender.send(Ok(result)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&progress, &tell)));
            if let Err(failure) = outcome.unwrap_or(Err(mhtml::Error::Panicked.into())) {
                let _ = sender.send(Err(failure));
            }
        })?;
        Ok(task)
    }

    /// `None` once the work is over.
    pub fn next(&self, py: Python) -> PyResult<Option<T>> {
        let result = self.wait(py).inspect_err(|_| {
            self.progress.cancel();
            // The work takes back what it has written. A second Ctrl-C does not wait for that.
            while let Ok(Some(_)) = self.wait(py) {}
        })?;
        result.transpose().map_err(|failure| failure.raised(py, self.source.as_deref()))
    }

    fn wait(&self, py: Python) -> PyResult<Option<Result<T, Failure>>> {
        if let Some(ready) =
            self.results.try_lock().ok().and_then(|results| results.try_recv().ok())
        {
            return Ok(Some(ready));
        }
        loop {
            let results = || self.results.lock().unwrap_or_else(PoisonError::into_inner);
            match py.detach(|| results().recv_timeout(LOOK_FOR_SIGNALS)) {
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                result => return Ok(result.ok()),
            }
        }
    }
}

/// Waits for work that has one result.
pub fn run<T: Send + 'static>(
    py: Python,
    source: Option<&Path>,
    work: impl FnOnce(&Progress) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let task = Task::start(source, |progress, tell| work(progress).map(|result| _ = tell(result)))?;
    task.next(py)?.ok_or_else(|| Failure::from(mhtml::Error::Panicked).raised(py, source))
}

/// A process that was forked, as the workers of `multiprocessing` are, lacks the threads of rayon's
/// global pool and would wait for them for ever. So there the work gets a pool of one thread.
fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    static OWNER_OF_POOL: OnceLock<u32> = OnceLock::new();
    if *OWNER_OF_POOL.get_or_init(std::process::id) == std::process::id() {
        return std::thread::Builder::new().stack_size(STACK).spawn(work).map(drop);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK).build();
    pool.map(|pool| pool.spawn(work)).map_err(io::Error::other)
}
