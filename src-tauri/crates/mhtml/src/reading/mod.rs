//! From a page's tree and style to the blocks that its reader sees: headings, paragraphs, lists,
//! tables, code, formulas, pictures and links. Each page is parsed before any rewriting.
//!
//! Each folder has one job. `reader.rs` joins them, and is the place to start reading.

// None of these imports one that comes after it.
mod converted;
mod names;
mod text;

pub mod conventions;

pub mod known_names;

mod page;

mod about;

mod visibility;

mod blocks;

mod main;

mod reader;
pub mod sight;

mod fallback;

pub use about::{About, about};
pub use blocks::tables::BlockSink;
pub use converted::Converted;
pub use fallback::read_never_blank;
pub use main::Byline;
#[cfg(feature = "training")]
pub use main::{Model, read_weights, training::Example, training::HASH_OF_FEATURES};
#[cfg(feature = "training")]
pub use reader::read_with;
pub use reader::{Extent, Options, read};
pub use text::words;
pub use visibility::folds::{End, Fold, Folds, Panel, Saved, folds};
pub use visibility::walk::ReadHidden;
