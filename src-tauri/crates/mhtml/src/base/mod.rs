//! What every layer needs: errors, warnings, limits, the budget, cancelling, and reading by position.

// None of these imports one that comes after it.
pub mod date_words;
mod extension;
mod helper;
pub mod html_scan;
mod limit;
mod unseen;

mod error;
pub mod findable;

mod limits;
mod once;
mod progress;
mod stack;
pub mod text;
pub mod token;
mod warning;
mod words;

mod budget;
pub mod source;

pub use budget::{Budget, Repeated};
pub use error::{Error, Result};
pub use extension::Extension;
pub use helper::Helper;
pub use limit::Limit;
pub use limits::Limits;
pub use once::get_or_try;
pub use progress::Progress;
pub use stack::on_large_stack;
pub use unseen::{is_unseen, without_overrides};
pub use warning::{Warning, WarningKind};
pub use words::WordSearch;
