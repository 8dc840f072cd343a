//! Values that are worked out when they are first needed.

use std::sync::OnceLock;

use super::error::Result;

/// An error is not kept, since it may be that of a caller who has cancelled.
pub fn get_or_try<T>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => work().map(|value| cell.get_or_init(|| value)),
    }
}
