//! Writes files safely: whole or not at all, and never over one that was not to be replaced.

// None of these imports one that comes after it.
mod behind;
mod download_mark;

mod file;
mod output_folder;

mod picture_folder;

pub use download_mark::DownloadMark;
pub use file::{Existing, save};
pub use output_folder::{OutputFolder, ensure_outside, existing_names, output_names};
pub use picture_folder::PictureFolder;
