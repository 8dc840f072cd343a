//! Turns a ZIP file, a gzip file, a Safari archive, a browser's other saves or a file saved again as UTF-16
//! into the bytes of a MIME message, so that no later layer has to know them.

mod gzip;
mod job;
pub mod kind;
mod litter;
mod safari;
mod saves;
mod start;
mod utf16;
mod zip;
mod zip_file;

pub use job::Job;
pub use saves::is_sign_of_page_folder;
pub use saves::page::folder_of;
pub use start::{is_wrapper, read_start};

use std::path::{Path, PathBuf};

use crate::base::source::Source;
use crate::mime::Unwrapped;
use crate::{Error, Result};
use job::Report;
use start::{HEAD_LEN, Wrapper};

/// Enough for a Safari archive in a gzip file in a ZIP file. A ZIP file can be made to hold itself.
const MOST_WRAPPERS: usize = 3;

/// Also gives the files beside the one at `path` that were read with it.
pub fn unwrap(
    mut source: Source,
    path: Option<&Path>,
    job: &Job,
) -> Result<(Unwrapped, Vec<PathBuf>)> {
    let (mut wrapper, mut report, mut depth) = (None, Report::default(), 0);
    while let Some(kind) = Wrapper::of(&source.head(&(0..source.len()), HEAD_LEN)?) {
        depth += 1;
        if depth > MOST_WRAPPERS {
            return Err(Error::broken("compressed file", "it is packed over and over"));
        }
        job.progress.start(source.len());
        let inner = match kind {
            Wrapper::Gzip => gzip::unpack(&source, job)?,
            Wrapper::Zip => zip::unpack(&source, job, &mut report.warnings)?,
            Wrapper::Safari => safari::to_mime(&source, job, &mut report.warnings)?,
        };
        wrapper.get_or_insert(std::mem::replace(&mut source, inner));
    }
    let own_path = if wrapper.is_none() { path } else { None };
    if let Some(message) = saves::page::to_mime(&source, own_path, job, &mut report)? {
        wrapper.get_or_insert(std::mem::replace(&mut source, message));
    }
    let copy = utf16::utf8_copy(&source, job.limits, job.progress)?;
    let utf16 = copy.map(|copy| std::mem::replace(&mut source, copy));
    Ok((Unwrapped { source, utf16, wrapper, warnings: report.warnings }, report.files))
}
