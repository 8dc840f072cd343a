//! What a conversion is asked for, and the reading that this calls for.

use serde::Deserialize;

use super::Archive;
use crate::reading::{self, BlockSink, Byline, Converted, Extent, ReadHidden};
use crate::write::WithoutPictures;
use crate::{Progress, Result};

/// What [`Archive::convert`] writes. All but a workbook and a book are UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    /// The [`Document`](crate::document::Document) as JSON.
    Json,
    /// An EPUB 3 book. [`Book`](crate::Book) makes one of several archives.
    Epub,
    /// One MHTML file that Chrome opens, as inert as an unpacked folder.
    Mhtml,
}

impl OutputFormat {
    /// The usual extension, without a dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
            Self::Epub => "epub",
            Self::Mhtml => "mhtml",
        }
    }
}

/// How [`Archive::convert`] works.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// For watching and cancelling the work.
    pub progress: Progress,
    /// Starts Markdown with the title, the author, the source and other [`Metadata`](crate::document::Metadata) as YAML.
    pub front_matter: bool,
    /// Keeps only the main content of a web page without its menus and asides. HTML then has Reader's
    /// layout. A workbook and MHTML are not affected.
    pub article: bool,
    /// Adds what the page hides to what it shows or has folded away, in all formats but HTML and MHTML.
    pub all: bool,
    /// Replaces each picture of Markdown, JSON or a book with its words or its alternative text.
    pub no_images: bool,
    /// Marks the archive's [highlights](crate::notes) in Markdown, HTML or a book, and lists its notes at the end.
    pub notes: bool,
}

/// A way to change a conversion, which has a meaning for some formats only.
///
/// ```
/// use mhtml::{ConvertFlag, OutputFormat};
///
/// assert!(ConvertFlag::FrontMatter.fits(OutputFormat::Markdown));
/// assert!(!ConvertFlag::FrontMatter.fits(OutputFormat::Text));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConvertFlag {
    /// [`ConvertOptions::article`].
    Article,
    /// [`ConvertOptions::all`].
    All,
    /// [`ConvertOptions::no_images`].
    NoImages,
    /// [`ConvertOptions::front_matter`].
    FrontMatter,
    /// Pictures as files, as [`Archive::save_markdown`] writes them.
    SaveImages,
    /// [`ConvertOptions::notes`].
    Notes,
    /// A [clean copy](Archive::clean_copy).
    Clean,
}

impl ConvertFlag {
    /// Whether it changes this format. The library ignores a flag that does not.
    pub fn fits(self, format: OutputFormat) -> bool {
        match self {
            Self::Article => !matches!(format, OutputFormat::Xlsx | OutputFormat::Mhtml),
            Self::All => !matches!(format, OutputFormat::Html | OutputFormat::Mhtml),
            Self::NoImages => {
                matches!(format, OutputFormat::Markdown | OutputFormat::Json | OutputFormat::Epub)
            }
            Self::Notes => {
                matches!(format, OutputFormat::Markdown | OutputFormat::Html | OutputFormat::Epub)
            }
            Self::Clean => matches!(format, OutputFormat::Html | OutputFormat::Mhtml),
            Self::FrontMatter | Self::SaveImages => format == OutputFormat::Markdown,
        }
    }
}

impl Archive {
    pub(super) fn read(
        &self,
        format: OutputFormat,
        options: &ConvertOptions,
        out: &mut BlockSink,
    ) -> Result<Converted> {
        if options.notes && ConvertFlag::Notes.fits(format) {
            let plain = ConvertOptions { notes: false, ..options.clone() };
            return self.read_with_notes(|out| self.read(format, &plain, out), out);
        }
        let is_article = options.article && ConvertFlag::Article.fits(format);
        let shows_pictures = ConvertFlag::NoImages.fits(format);
        let has_head = options.front_matter && ConvertFlag::FrontMatter.fits(format);
        let byline =
            if has_head || format == OutputFormat::Epub { Byline::Replaced } else { Byline::Kept };
        let reading = reading::Options {
            extent: if is_article { Extent::Article(byline) } else { Extent::Archive },
            hidden: if options.all {
                ReadHidden::All
            } else if format == OutputFormat::Xlsx {
                ReadHidden::RowsOfSheets
            } else {
                ReadHidden::Nothing
            },
            has_pictures: shows_pictures && !options.no_images,
        };
        // They are taken out last, so that they still count in the choice of the main content.
        let mut without = (shows_pictures && options.no_images).then(WithoutPictures::default);
        reading::read_never_blank(&self.site, reading, &options.progress, &mut |block| {
            match &mut without {
                Some(without) => without.block(block).map_or(Ok(()), &mut *out),
                None => out(block),
            }
        })
    }
}
