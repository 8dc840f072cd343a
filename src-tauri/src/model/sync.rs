//! Locking that outlives a panic on another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What these locks guard is valid between any two statements, so poison can be ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
