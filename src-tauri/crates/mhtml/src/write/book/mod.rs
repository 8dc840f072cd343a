//! An EPUB 3 book with a chapter for each archive. Only the chapter that is being written is in memory.

// None of these imports one that comes after it.
mod cover;
mod math;
mod svg_schema;

mod chapter;
mod svg;

mod package;

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};

pub use chapter::Chapter;
use chapter::Entry;
use package::{CONTAINER, CONTENTS, COVER, PACKAGE, Package};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::html;
use crate::base::source::{ByteSink, CHUNK};
use crate::document::Metadata;
use crate::{Error, Result};

const STYLE: &str = include_str!("style.css");
/// The kinds of picture that every reader takes as a file, with their extensions.
const PICTURES: [(&str, &str); 4] =
    [("image/png", "png"), ("image/jpeg", "jpg"), ("image/gif", "gif"), (SVG, "svg")];
const SVG: &str = "image/svg+xml";
const MOST_LANGUAGES: usize = 8;

pub struct Writer {
    /// A ZIP file is written with steps back, which a caller's writer may not be able to take.
    zip: ZipWriter<BufWriter<File>>,
    package: Package,
    digest: Sha256,
    /// Whether the title was given, and so is not that of the first chapter.
    is_named: bool,
    started: usize,
    chapters: usize,
    pictures: usize,
    /// How many more blocks run from the right than from the left.
    right_to_left_lead: isize,
}

fn failed(error: zip::result::ZipError) -> Error {
    Error::Output(error.into())
}

impl Writer {
    pub fn new(title: Option<String>) -> Result<Self> {
        let zip = ZipWriter::new(BufWriter::new(tempfile::tempfile().map_err(Error::Output)?));
        let (mut package, is_named) = (Package::default(), title.is_some());
        package.title = title.unwrap_or_default();
        package.add_file("style.css", "text/css", false);
        let (digest, started, chapters, pictures, right_to_left_lead) = Default::default();
        let mut writer = Self {
            zip,
            package,
            digest,
            is_named,
            started,
            chapters,
            pictures,
            right_to_left_lead,
        };
        writer.file("mimetype", false, &mut |out| out(b"application/epub+zip"))?;
        writer.text("META-INF/container.xml", CONTAINER)?;
        writer.text("book/style.css", STYLE).map(|()| writer)
    }

    fn file(
        &mut self,
        name: &str,
        is_packed: bool,
        write: &mut dyn FnMut(&mut ByteSink) -> Result<()>,
    ) -> Result<()> {
        let method =
            if is_packed { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        let options = SimpleFileOptions::default().compression_method(method);
        self.zip.start_file(name, options).map_err(failed)?;
        write(&mut |bytes| self.zip.write_all(bytes).map_err(Error::Output))
    }

    fn text(&mut self, name: &str, text: &str) -> Result<()> {
        self.file(name, true, &mut |out| out(text.as_bytes()))
    }

    /// Returns the picture's address, or `None` if it cannot be read.
    pub fn picture(&mut self, file: &[u8], is_drawing: bool) -> Result<Option<String>> {
        let own_type = infer::get(file).map_or("", |found| found.mime_type());
        let converted = if is_drawing {
            svg::valid(file).map(|xml| (SVG, Cow::Owned(xml.into_bytes())))
        } else if PICTURES.iter().any(|(known, _)| *known == own_type) {
            Some((own_type, Cow::Borrowed(file)))
        } else {
            mhtml_raster::portable(file).map(|(media_type, file)| (media_type, Cow::Owned(file)))
        };
        let Some((media_type, file)) = converted else { return Ok(None) };
        let extension = PICTURES.iter().find(|(own, _)| *own == media_type).map_or("", |it| it.1);
        self.pictures += 1;
        let name = format!("picture-{}.{extension}", self.pictures);
        self.package.add_file(&name, media_type, false);
        self.file(&format!("book/{name}"), is_drawing, &mut |out| out(&file)).map(|()| Some(name))
    }

    pub fn start_chapter(&mut self, title: &str, metadata: &Metadata) -> Chapter {
        self.started += 1;
        let day = metadata.published.as_deref().and_then(|day| day.parse().ok());
        let byline = html::byline(metadata.author.as_deref(), day, metadata.site.as_deref());
        Chapter::new(self.started, title, byline, metadata.url.as_deref().unwrap_or_default())
    }

    pub fn add_chapter(
        &mut self,
        mut chapter: Chapter,
        title: String,
        metadata: Metadata,
    ) -> Result<()> {
        for page in chapter.finish() {
            self.digest.update(&page.xhtml);
            self.text(&format!("book/{}", page.name), &page.xhtml)?;
            self.package.add_file(&page.name, "application/xhtml+xml", page.has_math);
        }
        (self.chapters, self.right_to_left_lead) =
            (self.chapters + 1, self.right_to_left_lead + chapter.right_to_left_lead);
        let package = &mut self.package;
        let language = chapter.languages.language();
        if !package.languages.contains(&language) && package.languages.len() < MOST_LANGUAGES {
            package.languages.push(language);
        }
        package.latest = package.latest.max(metadata.timestamp.unwrap_or_default());
        package.metadata = (self.chapters == 1).then_some(metadata);
        if self.chapters == 1 && !self.is_named {
            package.title.clone_from(&title);
        }
        package.add_contents(
            Entry { level: 0, text: title, href: chapter.first_page() },
            chapter.entries,
        );
        Ok(())
    }

    pub fn finish(mut self, out: &mut ByteSink) -> Result<()> {
        match self.chapters {
            0 => return Err(Error::NothingSelected),
            count @ 2.. if !self.is_named => {
                self.package.title += &format!(" and {} more", count - 1)
            }
            _ => {}
        }
        self.package.is_right_to_left = self.right_to_left_lead > 0;
        if let Some(cover) = cover::draw(&self.package.title, self.package.metadata.as_ref())? {
            self.package.has_cover = true;
            self.file(&format!("book/{COVER}"), true, &mut |out| out(&cover))?;
        }
        let digest = std::mem::take(&mut self.digest).finalize();
        self.text(&format!("book/{CONTENTS}"), &self.package.contents())?;
        self.text(&format!("book/{PACKAGE}"), &self.package.xml(&digest))?;
        let file = self.zip.finish().map_err(failed)?.into_inner();
        let mut file = file.map_err(|error| Error::Output(error.into_error()))?;
        file.rewind().map_err(Error::Output)?;
        let mut buffer = vec![0; CHUNK];
        loop {
            match file.read(&mut buffer).map_err(Error::Output)? {
                0 => return Ok(()),
                len => out(&buffer[..len])?,
            }
        }
    }
}
