//! Open archives, exports, settings and remembered places. Nothing here knows Tauri or a window:
//! changes go out as [`Event`]s.

mod copied;
mod document;
mod encodings;
mod export;
mod files;
mod long_page;
pub mod manual;
mod memory;
mod report;
pub mod scratch;
pub mod settings;
pub mod siblings;
mod store;
pub mod sync;
mod threads;
pub mod wording;
mod workspace;

pub use copied::Copied;
pub use document::{Document, Phase};
pub use encodings::ENCODINGS;
pub use export::ExportView;
pub use files::{ALL_SECTIONS, Body, START_PAGE};
pub use long_page::LongPage;
pub use memory::Place;
pub use report::PartDetails;
pub use threads::next_id;
pub use workspace::{Event, Workspace};

// Only the types and constants that are generated for the window's page name these.
#[cfg(test)]
pub use {export::ExportPhase, files::ARTICLE, files::EVERYTHING, report::Report};
