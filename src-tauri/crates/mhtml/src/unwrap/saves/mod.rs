//! The saves of browsers and their add-ons that are not MHTML, each written out as one multipart/related.

// None of these imports one that comes after it.
mod embedded;
mod html;
mod record;

mod folder_name;
mod marks;
mod tidy;

mod folder;
mod message;

mod mentions;

pub mod page;
pub mod zipped;

pub use folder::is_sign_of_page_folder;
