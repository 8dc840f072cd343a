#![doc = include_str!("../README.md")]
#![warn(missing_docs)]
#![forbid(unsafe_code)]

// The layers. None imports one that comes after it, and `tests/library/layers` sees to that.
mod base;

mod mime;

mod unwrap;

mod archive;

mod resolve;

mod markup;

mod style;

mod producer;

mod rewrite;

mod site;

pub mod document;

mod reading;

mod write;

mod disk;

pub mod notes;

mod pack;

pub mod viewer;

pub mod compare;

pub mod clean;

pub mod privacy;

mod api;

#[cfg(feature = "training")]
pub use api::Weights;
pub use api::{
    Archive, Book, CategoryStats, CleanCopy, Comparison, ConvertFlag, ConvertOptions, Header,
    OpenOptions, OutputFormat, Part, PartInfo, PreviewOptions, SearchIn, Stats, Summary, preview,
    save_made_of,
};
pub use archive::{Application, ArchiveKind, Category, CharsetOrigin, OfficeData};
pub use base::findable::{Quote, QuoteMatch};
pub use base::text::caseless_name;
pub use base::{
    Error, Extension, Limit, Limits, Progress, Result, Warning, WarningKind, on_large_stack,
    without_overrides,
};
pub use disk::{Existing, ensure_outside, output_names};
pub use document::{Section, SectionKind};
pub use pack::{
    Filter, Health, Missing, OfficePart, Purpose, TextPart, UnpackOptions, Unpacked, UnpackedFile,
};
pub use reading::Converted;
pub use unwrap::is_sign_of_page_folder;
pub use viewer::preview::{Preview, PreviewAttachment};
