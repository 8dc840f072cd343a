//! An archive with all its parts: as a folder, as one HTML or MHTML file, or as the pictures of a note or a book.

// None of these imports one that comes after it.
mod health;
mod pictures;
mod viewer_link;

mod book_pictures;
mod placement;

mod folds;

mod folder;
mod mhtml_file;
mod single_file;

pub use book_pictures::BookPictures;
pub use folder::{UnpackOptions, Unpacked, UnpackedFile, check, unpack};
pub use folds::{FoldMark, Unfolder};
pub use health::{Health, Missing, OfficePart, TextPart};
pub use mhtml_file::{EDITED, Provenance, ROOT_ID, write_mhtml_file};
pub use pictures::{Pictures, decode as decode_picture};
pub use placement::{Filter, FolderPolicy, Purpose};
pub use single_file::write_single_file;
pub use viewer_link::ViewerLink;
