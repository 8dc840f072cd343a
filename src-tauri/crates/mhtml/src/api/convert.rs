//! An archive as one file.

use std::io::Write;

use super::{Archive, write_to};
use crate::export::Extent;
use crate::{Limit, Progress, Result, Warning};

/// What [`Archive::convert`] writes. Each is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// One self-contained page, as inert as an unpacked folder.
    Html,
    /// The readable text, with that of frames, sheets and shadow roots.
    Text,
    /// The same with headings, tables and absolute links.
    Markdown,
}

impl OutputFormat {
    /// The usual extension, without a dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Text => "txt",
            Self::Markdown => "md",
        }
    }
}

/// How [`Archive::convert`] works.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// For watching and cancelling the work.
    pub progress: Progress,
}

impl Archive {
    /// Writes the archive as one file, and returns the warnings about the parts that went into it.
    pub fn convert(
        &self,
        format: OutputFormat,
        writer: impl Write,
        options: &ConvertOptions,
    ) -> Result<Vec<Warning>> {
        let (site, progress) = (&self.site, &options.progress);
        let mut warnings = write_to(writer, |out| {
            let mut size = 0;
            let mut counted = |bytes: &[u8]| {
                progress.advance(0)?;
                size += bytes.len() as u64;
                site.contents.limits.check(Limit::Size, size)?;
                out(bytes)
            };
            match format {
                OutputFormat::Html => site.write_single_file(progress, &mut counted),
                OutputFormat::Text => site.write_text(Extent::Archive, progress, &mut counted),
                OutputFormat::Markdown => site.write_markdown(progress, &mut counted),
            }
        })?;
        warnings.extend(self.warnings());
        warnings.sort();
        warnings.dedup();
        Ok(warnings)
    }
}
