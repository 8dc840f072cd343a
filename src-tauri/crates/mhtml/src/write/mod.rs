//! The document model as text, Markdown, JSON, a workbook, a book and Reader's HTML. Each writer is handed
//! one block after another, and sees nothing else of the archive.

// None of these imports one that comes after it.
mod plain;

mod lines;
mod without_pictures;

pub mod findable;
pub mod html;
pub mod json;
pub mod markdown;
pub mod searchable;
pub mod text;
pub mod workbook;

pub mod book;

pub use without_pictures::WithoutPictures;
