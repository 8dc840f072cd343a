//! Who wrote a page, when, for which site and under which title. What is not known is left out.

// None of these imports one that comes after it.
pub mod dates;
mod stated;

pub mod bylines;
mod hints;
mod near_title;
mod published;
mod title;

mod choice;

mod metadata;

pub use choice::About;
pub use metadata::about;
pub use title::letters_of;
