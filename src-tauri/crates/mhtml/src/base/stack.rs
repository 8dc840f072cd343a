//! Room for the calls that deep nesting takes.

use super::{Error, Result};

const LARGE_STACK: usize = 32 << 20;

/// Runs `work` on a thread with a large stack, and waits for it. The threads that macOS gives to an extension
/// have only 512 KiB.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(LARGE_STACK);
        let outcome = thread.spawn_scoped(scope, work).map_err(Error::Read)?.join();
        Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
