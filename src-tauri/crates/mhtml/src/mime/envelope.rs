//! Tells from a file's first bytes whether it is a MIME message, bare HTML or something else.

use super::headers::{Headers, field_name};
use super::lines::{lines, starts_with_ignoring_case};
use crate::source::{CHUNK, Source, Span};
use crate::{Error, Limits, Result};

pub enum Envelope {
    /// The headers, and the span from their first byte to the end of the file.
    Message(Headers, Span),
    Html,
}

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

pub fn read(source: &Source, limits: &Limits) -> Result<Envelope> {
    let head = source.head(&(0..source.len()), CHUNK)?;
    let mut text = head.as_slice();
    while let Some(rest) = text.strip_prefix(UTF8_BOM) {
        text = rest;
    }
    let text = text.trim_ascii_start();
    if text.is_empty() && head.len() < CHUNK {
        return Err(Error::Empty);
    }
    if text.starts_with(b"<") && has_html_tag(text) {
        return Ok(Envelope::Html);
    }
    if lines(text).take(4).any(|line| field_name(line).is_some()) {
        limits.check_file_size(source.len())?;
        let span = (head.len() - text.len()) as u64..source.len();
        let headers = Headers::read(source, &span, limits)?;
        if is_message(&headers) || starts_with_part(text) {
            return Ok(Envelope::Message(headers, span));
        }
    }
    match infer::get(&head).map(|format| format.extension()) {
        None if has_tag(&text[..text.len().min(1024)], &["html", "!doctype html"]) => {
            Ok(Envelope::Html)
        }
        looks_like => Err(Error::NotAnArchive { looks_like }),
    }
}

fn is_message(headers: &Headers) -> bool {
    let has = |name: &str| headers.get(name).is_some();
    has("content-type")
        || has("mime-version")
        || (has("from") && ["subject", "date", "to"].into_iter().any(has))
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

fn has_tag(text: &[u8], names: &[&str]) -> bool {
    memchr::memchr_iter(b'<', text).any(|at| {
        let tag = &text[at + 1..];
        names.iter().any(|name| {
            starts_with_ignoring_case(tag, name)
                && tag.get(name.len()).is_some_and(|next| b"> \t\r\n/".contains(next))
        })
    })
}
