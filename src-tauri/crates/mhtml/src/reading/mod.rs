//! From a page's tree and style to the blocks that its reader sees: headings, paragraphs, lists,
//! tables, code, formulas, pictures and links. Each page is parsed once, before any rewriting.

// None of these imports one that comes after it.
mod labels;
mod line;
mod names;
mod references;
mod runs;
mod weight;

mod code;
mod controls;
mod discourse;
mod formula;
mod generated;
mod grid;
mod lists;
mod office;
mod side_notes;
mod site_parts;
mod tabs;

mod named_panels;
mod notes;

mod landmarks;
mod tables;

mod flow;
mod holding;
mod page;
mod waiting;

mod closed_boxes;

mod visibility;

mod about;
mod drawing;
mod loader;
mod media;
mod role;
mod walk;

mod folds;
mod main;
mod metadata;
mod replaced;

mod builder;

mod reader;

mod fallback;

pub use fallback::read_never_blank;
pub use folds::{End, Fold, Folds, Panel, Saved, folds};
pub use line::words;
#[cfg(feature = "training")]
pub use main::{Model, training::Example};
pub use metadata::about;
#[cfg(feature = "training")]
pub use reader::read_with;
pub use reader::{Extent, Options, Outcome, read};
pub use tables::BlockSink;
pub use walk::Hidden;
