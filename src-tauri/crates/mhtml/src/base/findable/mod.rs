//! The text that Find goes through, and a place in it.

// None of these imports one that comes after it.
mod asides;
mod quote;

mod text;

pub use asides::{is_note_mark, is_within_word};
pub use quote::{Quote, QuoteMatch};
pub use text::FindableText;
