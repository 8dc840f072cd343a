//! One part of an archive.

use std::fmt;
use std::io::Write;

use serde::Serialize;

use super::write_to;
use crate::archive::Contents;
use crate::base::source::Span;
use crate::mime::{Headers, MimePart};
use crate::reading::{self, Extent, ReadHidden};
use crate::site::Site;
use crate::write::text;
use crate::{Category, CharsetOrigin, Error, OfficeData, Progress, Result, Warning};

/// A header field, unfolded and with its encoded words decoded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Header {
    /// In the letter case of the file.
    pub name: String,
    /// Text from the archive: escape it before showing it.
    pub value: String,
}

impl Header {
    pub(super) fn list(contents: &Contents, headers: &Headers) -> Vec<Self> {
        let header = |(name, value): (&str, _)| Self {
            name: name.to_owned(),
            value: contents.header_text(&value),
        };
        headers.iter().map(header).collect()
    }
}

/// All that is known about a part, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PartInfo {
    /// Its place among the parts, counted from 0.
    pub index: usize,
    /// See [`Part::file_name`].
    pub file_name: String,
    /// See [`Part::media_type`].
    pub media_type: String,
    /// Its broad type.
    pub category: Category,
    /// Bytes after transfer decoding.
    pub size: u64,
    /// Its `Content-Location`.
    pub location: Option<String>,
    /// Its `Content-ID`, without the angle brackets.
    pub content_id: Option<String>,
    /// Its `Content-Transfer-Encoding` in lower case; `7bit` if it has none.
    pub transfer_encoding: String,
    /// The charset of a text part, by its WHATWG name.
    pub charset: Option<String>,
    /// Where that charset came from.
    pub charset_origin: Option<CharsetOrigin>,
    /// `[start, end)` of its headers in the file, with the blank line after them.
    pub header_span: [u64; 2],
    /// `[start, end)` of its encoded body in the file.
    pub body_span: [u64; 2],
    /// Whether the archive opens on this part.
    pub root: bool,
    /// Set if it can hold Office macros or embedded objects.
    pub office: Option<OfficeData>,
}

/// One part of an [`Archive`](crate::Archive).
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub(super) site: &'a Site,
    index: usize,
}

impl fmt::Debug for Part<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Part").field(&self.index).field(&self.file_name()).finish()
    }
}

impl<'a> Part<'a> {
    pub(super) fn new(site: &'a Site, index: usize) -> Self {
        Self { site, index }
    }

    fn contents(&self) -> &'a Contents {
        &self.site.contents
    }

    fn mime_part(&self) -> &'a MimePart {
        self.contents().mime_part(self.index)
    }

    /// Its place among the parts, counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The name that it gets when the archive is unpacked into an empty folder.
    pub fn file_name(&self) -> &'a str {
        self.site.names.of(self.index)
    }

    /// Its real type, which goes by its bytes and its use and may differ from the declared one.
    pub fn media_type(&self) -> &'static str {
        self.contents().format(self.index).media_type
    }

    /// Its broad type.
    pub fn category(&self) -> Category {
        self.contents().format(self.index).category
    }

    /// Whether it is text of any kind: HTML, CSS, SVG, a script or plain text.
    pub fn is_text(&self) -> bool {
        self.contents().format(self.index).is_text()
    }

    /// Its `Content-Location`.
    pub fn location(&self) -> Option<String> {
        self.contents().address(&self.mime_part().location)
    }

    /// Its `Content-ID`, without the angle brackets.
    pub fn content_id(&self) -> Option<String> {
        self.contents().address(&self.mime_part().content_id)
    }

    /// Its size after transfer decoding. The first call may read the body.
    pub fn size(&self) -> Result<u64> {
        self.contents().size(self.index, &Progress::default())
    }

    /// Its headers, in order.
    pub fn headers(&self) -> Result<Vec<Header>> {
        let contents = self.contents();
        let headers = Headers::read(
            &contents.message.source,
            &self.mime_part().header_span,
            &contents.limits,
        )?;
        Ok(Header::list(contents, &headers))
    }

    /// All that is known about it. The first call may read the body.
    pub fn info(&self) -> Result<PartInfo> {
        let (contents, mime_part) = (self.contents(), self.mime_part());
        let charset = self.is_text().then(|| contents.charset(self.index)).transpose()?;
        let edges = |span| {
            let span = self.span_in_file(span);
            [span.start, span.end]
        };
        Ok(PartInfo {
            index: self.index,
            file_name: self.file_name().to_owned(),
            media_type: self.media_type().to_owned(),
            category: self.category(),
            size: self.size()?,
            location: self.location(),
            content_id: self.content_id(),
            transfer_encoding: mime_part.encoding.label().to_owned(),
            charset: charset.map(|charset| charset.encoding.name().to_owned()),
            charset_origin: charset.map(|charset| charset.origin),
            header_span: edges(&mime_part.header_span),
            body_span: edges(&mime_part.body_span),
            root: self.index == contents.root,
            office: contents.office_data(self.index),
        })
    }

    /// The transfer-decoded body, in memory.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_bytes(&mut bytes)?;
        Ok(bytes)
    }

    /// The body decoded by its charset, with LF line ends, in memory. It is not rewritten.
    pub fn text(&self) -> Result<String> {
        Ok(self.contents().read_text(self.index, &Progress::default())?.0)
    }

    /// At most `max_len` bytes from the start of [`text`](Self::text), and whether there is more.
    /// The rest is not read.
    ///
    /// ```
    /// let archive = mhtml::Archive::from_bytes("<p>Café au lait")?;
    /// assert_eq!(archive.root().start_of_text(7)?, ("<p>Caf".to_owned(), true));
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn start_of_text(&self, max_len: usize) -> Result<(String, bool)> {
        let mut start = String::new();
        let outcome = self.contents().stream_text(self.index, &Progress::default(), &mut |text| {
            let fitting = text.floor_char_boundary(max_len - start.len());
            start.push_str(&text[..fitting]);
            if fitting < text.len() { Err(Error::Cancelled) } else { Ok(()) }
        });
        match outcome {
            Err(Error::Cancelled) => Ok((start, true)),
            other => other.map(|_| (start, false)),
        }
    }

    /// Streams the transfer-decoded body, and returns what had to be repaired.
    pub fn write_bytes(&self, writer: impl Write) -> Result<Vec<Warning>> {
        write_to(writer, |out| self.contents().stream_bytes(self.index, &Progress::default(), out))
            .map(Vec::from_iter)
    }

    /// Streams [`text`](Self::text) as UTF-8, and returns what had to be repaired or guessed.
    pub fn write_text(&self, writer: impl Write) -> Result<Vec<Warning>> {
        let facts = write_to(writer, |out| {
            self.contents()
                .stream_text(self.index, &Progress::default(), &mut |text| out(text.as_bytes()))
        })?;
        Ok(facts.warnings)
    }

    /// Streams what a reader sees of a page, without the other parts in its frames. For any other
    /// part this is [`write_text`](Self::write_text).
    pub fn write_readable_text(&self, writer: impl Write) -> Result<Vec<Warning>> {
        if self.category() != Category::Page {
            return self.write_text(writer);
        }
        let options = reading::Options {
            extent: Extent::Page(self.index),
            hidden: ReadHidden::Nothing,
            has_pictures: false,
        };
        write_to(writer, |out| {
            let mut text = text::Writer::default();
            let outcome = reading::read(self.site, options, &Progress::default(), &mut |block| {
                text.block(block, out)
            })?;
            text.finish(out).map(|()| outcome.warnings)
        })
    }

    /// Streams the body exactly as it stands in the file, or in the archive that a wrapper holds.
    pub fn write_raw(&self, writer: impl Write) -> Result<()> {
        let span = self.span_in_file(&self.mime_part().body_span);
        write_to(writer, |out| self.contents().message.unwrapped().stream(&span, out))
    }

    fn span_in_file(&self, span: &Span) -> Span {
        self.contents()
            .message
            .original
            .as_ref()
            .map_or(span.clone(), |original| original.span(span))
    }
}
