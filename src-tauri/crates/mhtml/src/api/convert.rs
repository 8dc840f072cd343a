//! An archive as one file.

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use super::book::Book;
use super::options::{ConvertOptions, OutputFormat};
use super::summary::standard_date;
use super::{Archive, Summary, write_to};
use crate::base::source::ByteSink;
use crate::disk::{Existing, PictureFolder};
use crate::document::{Block, Choice, Document, LeftOut, VERSION};
use crate::pack::{Pictures, Provenance, write_mhtml_file, write_single_file};
use crate::reading::BlockSink;
use crate::rewrite::Marker;
use crate::site::Inlined;
use crate::write::{json, markdown, text, workbook};
use crate::{Converted, Error, Limit, Progress, Result, Warning, viewer};

impl LeftOut {
    /// Its blocks as plain text.
    pub fn text(&self) -> String {
        text::of_blocks(&self.blocks)
    }
}

impl Archive {
    /// Writes the archive as one file, and reports on the parts that went into it.
    pub fn convert(
        &self,
        format: OutputFormat,
        writer: impl Write,
        options: &ConvertOptions,
    ) -> Result<Converted> {
        self.convert_with(format, None, writer, options)
    }

    /// The whole [`Document`] in memory. [`for_each_block`](Self::for_each_block) streams it, and
    /// also returns the report.
    pub fn document(&self, options: &ConvertOptions) -> Result<Document> {
        let mut blocks = Vec::new();
        self.for_each_block(options, |block| {
            blocks.push(block);
            ControlFlow::Continue(())
        })?;
        Ok(Document { version: VERSION, metadata: self.metadata_with(&options.progress)?, blocks })
    }

    /// Calls `visit` with each block of the [`Document`] until it breaks. The report is
    /// empty after a break.
    pub fn for_each_block(
        &self,
        options: &ConvertOptions,
        mut visit: impl FnMut(Block) -> ControlFlow<()>,
    ) -> Result<Converted> {
        let mut has_enough = false;
        let outcome = self.read(OutputFormat::Json, options, &mut |block| {
            has_enough = visit(block).is_break();
            if has_enough { Err(Error::Cancelled) } else { Ok(()) }
        });
        if has_enough { Ok(Converted::default()) } else { Ok(outcome?.with(self.warnings())) }
    }

    /// How [`ConvertOptions::article`] chooses the main content, and what it leaves out. `None` if it
    /// gives the whole archive. A conversion has the same in its report.
    ///
    /// ```
    /// use mhtml::document::{PageKind, Reason};
    ///
    /// let text = "<p>The pond lies east of the mill, and its level is read from a painted post.".repeat(5);
    /// let page = format!("<html><nav><a href=/>Home</a></nav><article>{text}</article>");
    /// let choice = mhtml::Archive::from_bytes(page)?.article_choice(&Default::default())?.unwrap();
    /// assert_eq!((choice.kind, choice.left_out[0].reason), (PageKind::Article, Reason::Navigation));
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn article_choice(&self, options: &ConvertOptions) -> Result<Option<Choice>> {
        let options = ConvertOptions { article: true, ..options.clone() };
        Ok(self.read(OutputFormat::Text, &options, &mut |_| Ok(()))?.choice)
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
    ) -> Result<Converted> {
        let folder = PictureFolder::beside(path, self.mark.clone());
        let write = |file: &mut File| {
            self.convert_with(OutputFormat::Markdown, Some(&folder), file, options)
        };
        let report = self.save(path, existing, write)?;
        folder.finish().map(|()| report)
    }

    fn convert_with(
        &self,
        format: OutputFormat,
        pictures: Option<&PictureFolder>,
        writer: impl Write,
        options: &ConvertOptions,
    ) -> Result<Converted> {
        let report = write_to(writer, |out| self.write_counted(format, pictures, options, out))?;
        Ok(report.with(self.warnings()))
    }

    /// Holds the bytes against the limit.
    pub(super) fn write_counted(
        &self,
        format: OutputFormat,
        pictures: Option<&PictureFolder>,
        options: &ConvertOptions,
        out: &mut ByteSink,
    ) -> Result<Converted> {
        let mut size = 0;
        self.write(format, pictures, options, &mut |bytes| {
            options.progress.advance(0)?;
            size += bytes.len() as u64;
            self.site.contents.limits.check(Limit::Size, size)?;
            out(bytes)
        })
    }

    pub(super) fn write_mhtml(
        &self,
        marker: Option<&dyn Marker>,
        progress: &Progress,
        out: &mut ByteSink,
    ) -> Result<Vec<Warning>> {
        let Summary { title, url, date, .. } = self.summary()?;
        let date = date.map(|date| standard_date(&date).unwrap_or(date));
        let [title, url, date] = &[title, url, date].map(Option::unwrap_or_default);
        write_mhtml_file(&self.site, &Provenance { title, url, date }, marker, progress, out)
    }

    fn write(
        &self,
        format: OutputFormat,
        folder: Option<&PictureFolder>,
        options: &ConvertOptions,
        out: &mut ByteSink,
    ) -> Result<Converted> {
        let (site, progress) = (&self.site, &options.progress);
        let read = |out: &mut BlockSink| self.read(format, options, out);
        match format {
            OutputFormat::Html if options.article => {
                let about = self.about(progress)?;
                let (report, unread) = self.with_marker(options.notes, progress, |marker| {
                    viewer::write_article_file(site, about, marker, progress, out)
                })?;
                Ok(report.with(unread))
            }
            OutputFormat::Epub => {
                let mut book = Book::new(None)?;
                let report = book.add(self, options)?;
                book.stream(out).map(|()| report)
            }
            OutputFormat::Html => {
                let (own, unread) = self.with_marker(options.notes, progress, |marker| {
                    write_single_file(site, marker, progress, out)
                })?;
                Ok(Converted::default().with(own).with(unread))
            }
            OutputFormat::Mhtml => {
                Ok(Converted::default().with(self.write_mhtml(None, progress, out)?))
            }
            OutputFormat::Text => {
                let mut writer = text::Writer::default();
                let report = read(&mut |block| writer.block(block, out))?;
                writer.finish(out).map(|()| report)
            }
            OutputFormat::Json => {
                let mut writer = json::Writer::start(self.metadata_with(progress)?, out)?;
                let report = read(&mut |block| writer.block(&block, out))?;
                writer.finish(out).map(|()| report)
            }
            OutputFormat::Xlsx => {
                let mut writer = workbook::Writer::for_excel();
                let report = read(&mut |block| {
                    writer.block(block);
                    Ok(())
                })?;
                Ok(report.with(writer.finish(progress, out)?))
            }
            OutputFormat::Markdown => {
                if options.front_matter {
                    out(markdown::front_matter(&self.metadata_with(progress)?).as_bytes())?;
                }
                // A drawing has to hold all that it uses, wherever it ends up.
                let policy = Inlined(site);
                let rewriter = site.rewriter(&policy, progress);
                let (mut writer, mut pictures) =
                    (markdown::Writer::default(), Pictures::new(site, &rewriter, folder));
                let report = read(&mut |block| {
                    writer.block(block, &mut |source, out| pictures.write(source, out), out)
                })?;
                writer.finish(out).map(|()| report.with(pictures.warnings))
            }
        }
    }
}
