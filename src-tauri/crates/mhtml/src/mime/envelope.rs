//! Tells from a file's first bytes whether it is a MIME message, bare HTML or something else.

use encoding_rs::UTF_8;

use super::headers::{Headers, field_name};
use super::lines::{lines, starts_with_ignoring_case};
use super::outside::{self, has_tag};
use crate::base::source::{CHUNK, Source, Span};
use crate::{Error, Limits, Result, Warning};

/// A file starts as a message does if one of so many first lines is a header.
const LINES_BEFORE_HEADER: usize = 4;

pub enum Envelope {
    /// The headers, the span from their first byte to the end of the file, and a warning if
    /// something else comes before them.
    Message(Headers, Span, Option<Warning>),
    Html,
}

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Whether a stream that starts like this is an archive, or more of it has to be read to tell.
/// One that is surely none is refused.
pub fn is_sure_start(start: &[u8], limits: &Limits) -> Result<bool> {
    let text = UTF_8.decode(start).0;
    let is_in_headers = Headers::parse(text.trim_start().as_bytes()).len > start.len() as u64 / 4;
    let is_utf16 = encoding_rs::Encoding::for_bom(start).is_some_and(|(bom, _)| bom != UTF_8);
    let bytes = if is_utf16 { text.as_bytes() } else { start };
    match read(&Source::Memory(bytes.to_vec()), limits) {
        // The header that settles it may be still to come.
        Err(Error::NotAnArchive { .. }) if is_in_headers => Ok(false),
        verdict => verdict.map(|_| true),
    }
}

/// Whether a file that starts with `head` starts with headers that leave no doubt of what it is.
pub fn is_message(head: &[u8], limits: &Limits) -> bool {
    let text = UTF_8.decode(head).0.into_owned();
    matches!(read(&Source::Memory(text.into()), limits), Ok(Envelope::Message(headers, _, None)) if outside::is_evident(&headers))
}

/// Whether a file that starts with `head`, in UTF-8 or the like, is bare HTML.
pub fn is_page(head: &[u8], limits: &Limits) -> bool {
    without_lead(head).starts_with(b"<")
        && matches!(read(&Source::Memory(head.to_vec()), limits), Ok(Envelope::Html))
}

/// Whether a file that starts with `head` holds the records of a web crawl. They look much like MIME.
fn is_warc(head: &[u8]) -> bool {
    matches!(without_lead(head), [b'W', b'A', b'R', b'C', b'/', b'0'..=b'9', b'.', ..])
}

/// `head` without the byte order marks and the white space that it starts with.
fn without_lead(mut head: &[u8]) -> &[u8] {
    while let Some(rest) = head.strip_prefix(UTF8_BOM) {
        head = rest;
    }
    head.trim_ascii_start()
}

pub fn read(source: &Source, limits: &Limits) -> Result<Envelope> {
    let head = source.head(&(0..source.len()), CHUNK)?;
    let text = without_lead(&head);
    if text.is_empty() && head.len() < CHUNK {
        return Err(Error::Empty);
    }
    if is_warc(text) {
        return Err(Error::Crawl { format: "WARC" });
    }
    // Scripts that send mail hold whole messages.
    if text.starts_with(b"#!") {
        return Err(Error::NotAnArchive { looks_like: Some("sh") });
    }
    let message_at = |skipped: usize, warning: Option<Warning>| {
        limits.check_file_size(source.len())?;
        let span = (head.len() - text.len() + skipped) as u64..source.len();
        let headers = Headers::read(source, &span, limits)?;
        let is_message = outside::is_message(&headers) || starts_with_part(text);
        Ok::<_, Error>(is_message.then_some(Envelope::Message(headers, span, warning)))
    };
    // An mbox file puts a line of its own before the headers.
    let starts_well = field_name(text).is_some() || text.starts_with(b"From ");
    if (starts_well || starts_with_part(text))
        && let Some(message) = message_at(0, None)?
    {
        return Ok(message);
    }
    let looks_like = infer::get(&head).map(|format| format.extension());
    if looks_like.is_none_or(|extension| extension == "html")
        && let Some((skipped, warning)) = outside::before_headers(text)
        && let Some(message) = message_at(skipped, Some(warning))?
    {
        return Ok(message);
    }
    if text.starts_with(b"<") && has_html_tag(text) {
        return Ok(Envelope::Html);
    }
    if lines(text).take(LINES_BEFORE_HEADER).any(|line| field_name(line).is_some())
        && let Some(message) = message_at(0, None)?
    {
        return Ok(message);
    }
    match looks_like {
        None if has_tag(&text[..text.len().min(1024)], &["html", "!doctype html"]) => {
            Ok(Envelope::Html)
        }
        looks_like => Err(Error::NotAnArchive { looks_like }),
    }
}

/// Whether the envelope is lost and the file starts at a boundary.
fn starts_with_part(text: &[u8]) -> bool {
    text.starts_with(b"--")
        && lines(text).nth(1).is_some_and(|line| starts_with_ignoring_case(line, "content-"))
}

fn has_html_tag(text: &[u8]) -> bool {
    const TAGS: [&str; 14] = [
        "!doctype html",
        "html",
        "head",
        "body",
        "meta",
        "div",
        "p",
        "table",
        "h1",
        "h2",
        "img",
        "br",
        "span",
        "frameset",
    ];
    has_tag(text, &TAGS)
}
