//! What every layer needs: errors, warnings, limits, the budget, cancelling, and reading by position.

// None of these imports one that comes after it.
pub mod date_words;
mod direction;
mod extension;
mod limit;
mod note_mark;

mod error;

mod limits;
mod progress;
pub mod text;
mod warning;

mod budget;
pub mod source;

pub use budget::{Budget, Repeated};
pub use direction::{is_override, without_overrides};
pub use error::{Error, Result};
pub use extension::Extension;
pub use limit::Limit;
pub use limits::Limits;
pub use note_mark::is_note_mark;
pub use progress::Progress;
pub use warning::{Warning, WarningKind};
