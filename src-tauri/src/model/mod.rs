//! Open archives and folders, exports, settings and remembered places. Nothing here knows Tauri or a window:
//! changes go out as [`Event`]s.

mod cleaning;
mod collection;
mod comparison;
mod copied;
mod cover;
mod document;
mod encodings;
mod export;
mod files;
mod filing;
mod growing;
mod long_page;
pub mod manual;
mod memory;
pub mod notes;
pub mod paper;
pub mod questions;
mod report;
pub mod scratch;
pub mod selection;
pub mod settings;
pub mod siblings;
mod store;
pub mod sync;
mod threads;
pub mod wording;
mod workspace;

pub use cleaning::{CleaningView, CopyChange};
pub use collection::{Collection, CollectionView, RowChanges};
pub use comparison::ComparisonView;
pub use copied::{Copied, Selected};
pub use document::{Document, Phase};
pub use encodings::ENCODINGS;
pub use export::{Export, ExportPhase, ExportView, Extent, Output, Shown};
pub use files::Body;
pub use long_page::LongPage;
pub use memory::{ListChoice, Place};
pub use report::PartDetails;
pub use threads::{next_id, on_own_threads, unless_it_panics};
pub use workspace::{Event, Workspace};

// Only the types and constants that are generated for the window's page name these.
#[cfg(test)]
pub use {
    collection::{Kin, Likeness, Row},
    copied::CopyKind,
    files::{ARTICLE, EVERYTHING, START_PAGE},
    report::Report,
};
