//! An archive as one file.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::{Archive, Existing, Summary, write_to};
use crate::export::{Extent, FrontMatter, PictureFolder};
use crate::{Limit, Progress, Result, Warning};

/// What [`Archive::convert`] writes. All but a workbook are UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// One self-contained page, as inert as an unpacked folder.
    Html,
    /// The readable text, with that of frames, sheets and shadow roots.
    Text,
    /// The same in GitHub's flavour of Markdown, with its pictures embedded.
    Markdown,
    /// An Excel workbook of the sheets or the tables of data. With none it is [`Error::NoTable`](crate::Error::NoTable).
    Xlsx,
}

impl OutputFormat {
    /// The usual extension, without a dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Xlsx => "xlsx",
        }
    }
}

/// How [`Archive::convert`] works.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// For watching and cancelling the work.
    pub progress: Progress,
    /// Starts Markdown with the title, the source and the date as YAML.
    pub front_matter: bool,
    /// Keeps only the main content of a web page in text and Markdown, without its menus and asides.
    pub article: bool,
}

impl Archive {
    /// Writes the archive as one file, and returns the warnings about the parts that went into it.
    pub fn convert(
        &self,
        format: OutputFormat,
        writer: impl Write,
        options: &ConvertOptions,
    ) -> Result<Vec<Warning>> {
        self.convert_with(format, None, writer, options)
    }

    /// Saves the archive as Markdown, and its pictures in a folder beside that: `note-images` for
    /// `note.md`. No file in that folder is replaced, and nothing is left behind after a failure.
    ///
    /// ```
    /// let archive = mhtml::Archive::from_bytes("<html><h1>Tides</h1><img src='data:image/gif,GIF89a'>")?;
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("note.md");
    /// archive.save_markdown(&path, mhtml::Existing::Keep, &Default::default())?;
    /// assert_eq!(std::fs::read_to_string(path)?, "# Tides\n\n![](note-images/picture-1.gif)\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save_markdown(
        &self,
        path: &Path,
        existing: Existing,
        options: &ConvertOptions,
    ) -> Result<Vec<Warning>> {
        let folder = PictureFolder::beside(path);
        let write = |file: &mut File| {
            self.convert_with(OutputFormat::Markdown, Some(&folder), file, options)
        };
        let warnings = self.save(path, existing, write)?;
        folder.finish().map(|()| warnings)
    }

    fn convert_with(
        &self,
        format: OutputFormat,
        pictures: Option<&PictureFolder>,
        writer: impl Write,
        options: &ConvertOptions,
    ) -> Result<Vec<Warning>> {
        let (site, progress) = (&self.site, &options.progress);
        let extent = if options.article { Extent::Article } else { Extent::Archive };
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
                OutputFormat::Text => site.write_text(extent, progress, &mut counted),
                OutputFormat::Xlsx => site.write_workbook(progress, &mut counted),
                OutputFormat::Markdown => {
                    if options.front_matter {
                        let Summary { title, url: source, timestamp: date, .. } = self.summary()?;
                        counted(FrontMatter { title, source, date }.to_yaml().as_bytes())?;
                    }
                    site.write_markdown(extent, pictures, progress, &mut counted)
                }
            }
        })?;
        warnings.extend(self.warnings());
        warnings.sort();
        warnings.dedup();
        Ok(warnings)
    }
}
