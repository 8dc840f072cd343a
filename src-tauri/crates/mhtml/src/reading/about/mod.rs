//! Who wrote a page, when, for which site and under which title. What is unsure is left out.

// None of these imports one that comes after it.
pub mod dates;
pub mod labels;
pub mod speakers;
mod stated;

pub mod bylines;
mod evidence;
mod hints;
mod places;
mod site_names;

mod chat_title;
mod published;
mod title;
mod writer;

mod choice;

mod metadata;

pub use choice::About;
pub use metadata::about;
pub use site_names::letters_of;
