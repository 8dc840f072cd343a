//! Several archives as one book.

use std::io::Write;
use std::path::Path;

use super::save::Identity;
use super::{Archive, ConvertOptions, OutputFormat, write_to};
use crate::base::source::ByteSink;
use crate::disk::{self, DownloadMark, Existing};
use crate::pack::BookPictures;
use crate::reading::words;
use crate::site::Inlined;
use crate::write::book::Writer;
use crate::{Converted, Result};

/// An EPUB 3 book with a chapter for each archive. It is kept in a temporary file until it is written.
///
/// ```
/// let mut book = mhtml::Book::new(Some("The pond"))?;
/// for page in ["<html><h1>Tench</h1>", "<html><h1>Coots</h1>"] {
///     book.add(&mhtml::Archive::from_bytes(page)?, &Default::default())?;
/// }
/// let mut epub = Vec::new();
/// book.write(&mut epub)?;
/// assert_eq!(&epub[30..58], b"mimetypeapplication/epub+zip");
/// # Ok::<(), mhtml::Error>(())
/// ```
pub struct Book {
    writer: Writer,
    sources: Vec<Identity>,
    /// That of the first archive which has one.
    mark: DownloadMark,
}

impl std::fmt::Debug for Book {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Book").finish_non_exhaustive()
    }
}

impl Book {
    /// Without a title it takes that of its first chapter.
    pub fn new(title: Option<&str>) -> Result<Self> {
        let title = title.map(words).filter(|title| !title.is_empty());
        Ok(Self { writer: Writer::new(title)?, sources: Vec::new(), mark: DownloadMark::default() })
    }

    /// Adds a chapter, and reports on it. After an error the book goes on without it.
    pub fn add(&mut self, archive: &Archive, options: &ConvertOptions) -> Result<Converted> {
        self.sources.push(archive.identity()?);
        if !self.mark.is_set() {
            self.mark = archive.mark.clone();
        }
        let (site, metadata) = (&archive.site, archive.metadata_with(&options.progress)?);
        let stem = archive.path.as_ref().and_then(|path| path.file_stem());
        let titles = [metadata.title.clone(), stem.map(|stem| words(&stem.to_string_lossy()))];
        let title = titles.into_iter().flatten().find(|title| !title.trim().is_empty());
        let title = title.unwrap_or_else(|| "Untitled".to_owned());
        // A drawing has to hold all that it uses, wherever it ends up.
        let policy = Inlined(site);
        let rewriter = site.rewriter(&policy, &options.progress);
        let mut pictures = BookPictures::new(site, &rewriter);
        let mut chapter = self.writer.start_chapter(&title, &metadata);
        let outcome = archive.read(OutputFormat::Epub, options, &mut |block| {
            chapter.block(block, &mut |source| pictures.address(source, &mut self.writer))
        })?;
        self.writer.add_chapter(chapter, title, metadata)?;
        Ok(outcome.with(pictures.warnings).with(archive.warnings()))
    }

    /// With no chapter it is [`Error::NothingSelected`](crate::Error::NothingSelected).
    pub fn write(self, writer: impl Write) -> Result<()> {
        write_to(writer, |out| self.stream(out))
    }

    pub(super) fn stream(self, out: &mut ByteSink) -> Result<()> {
        self.writer.finish(out)
    }

    /// The file appears only once it is complete, and is never one of the book's own archives.
    pub fn save(self, path: &Path, existing: Existing) -> Result<()> {
        let mut is_source = false;
        for source in &self.sources {
            is_source = is_source || source.is_at(path)?;
        }
        disk::save(path, existing, is_source, &self.mark.clone(), |file| self.write(file))
    }
}
