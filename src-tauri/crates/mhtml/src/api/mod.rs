//! The types that callers hold: thin fronts for the layers below.

mod archive;
mod book;
mod clean;
mod compare;
mod convert;
mod cover;
mod findable;
mod lines;
mod metadata;
mod notes;
mod options;
mod part;
mod preview;
mod save;
mod section;
mod summary;
mod tables;
#[cfg(feature = "training")]
mod training;
mod viewer;

pub use archive::{Archive, OpenOptions};
pub use book::Book;
pub use clean::CleanCopy;
pub use compare::Comparison;
pub use lines::SearchIn;
pub use options::{ConvertFlag, ConvertOptions, OutputFormat};
pub use part::{Header, Part, PartInfo};
pub use preview::{PreviewOptions, preview};
pub use save::save_made_of;
pub use summary::{CategoryStats, Stats, Summary};
#[cfg(feature = "training")]
pub use training::Weights;

use std::io::Write;

use crate::base::source::{ByteSink, CHUNK};
use crate::{Error, Result};

/// Lets `produce` write to a caller's writer, in large pieces.
fn write_to<T>(writer: impl Write, produce: impl FnOnce(&mut ByteSink) -> Result<T>) -> Result<T> {
    let mut writer = std::io::BufWriter::with_capacity(CHUNK, writer);
    let result = produce(&mut |bytes| writer.write_all(bytes).map_err(Error::Output))?;
    writer.flush().map_err(Error::Output)?;
    Ok(result)
}
