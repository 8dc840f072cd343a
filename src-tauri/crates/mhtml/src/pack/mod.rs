//! An archive with all its parts: as a folder, as one HTML file, or as the pictures of a note.

// None of these imports one that comes after it.
mod health;
mod pictures;
mod viewer_link;

mod placement;

mod folds;

mod folder;
mod single_file;

pub use folder::{UnpackOptions, Unpacked, UnpackedFile, check, unpack};
pub use folds::FoldMark;
pub use health::{Health, Missing, OfficePart, TextPart};
pub use pictures::Pictures;
pub use placement::{Filter, FolderPolicy, Purpose};
pub use single_file::write_single_file;
pub use viewer_link::ViewerLink;
