//! Writes a multipart/related message (RFC 2557). Every body is base64, so no text can end a part early.

use encodify::base64;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::Result;
use crate::base::source::ByteSink;

/// What would end a header, or be taken for its syntax.
const UNSAFE_IN_HEADER: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\');
/// A line of base64 holds so many bytes.
const BYTES_PER_LINE: usize = 57;
/// An encoded word holds so many, which keeps its line under the 76 characters of RFC 2047.
const BYTES_PER_WORD: usize = 39;
/// In bytes. A longer text is written as encoded words, which can be folded anywhere.
const LONGEST_PLAIN_TEXT: usize = 900;

/// The headers of a part. One that is empty is left out.
#[derive(Clone, Copy, Default)]
pub struct Label<'a> {
    pub media_type: &'a str,
    pub charset: &'a str,
    /// Without its angle brackets.
    pub content_id: &'a str,
    pub location: &'a str,
    pub base: &'a str,
    pub file_name: &'a str,
}

/// The top headers of a message. One that is empty is left out.
#[derive(Clone, Copy, Default)]
pub struct Top<'a> {
    /// Each with its name. They may hold any text.
    pub texts: &'a [(&'a str, &'a str)],
    /// The address that the page was saved from, where Chrome looks for it.
    pub address: &'a str,
    /// The `Content-ID` of the root.
    pub start: &'a str,
}

/// Takes the parts of one multipart.
pub struct Parts<'a, 'b> {
    out: &'a mut ByteSink<'b>,
    depth: usize,
}

/// Writes a whole message with the parts that `fill` adds.
pub fn message<T>(
    top: Top,
    out: &mut ByteSink,
    fill: impl FnOnce(&mut Parts) -> Result<T>,
) -> Result<T> {
    let mut headers: String =
        top.texts.iter().map(|(name, text)| header(name, &encoded_text(text))).collect();
    headers += &header("Snapshot-Content-Location", &address(top.address));
    headers += "MIME-Version: 1.0\r\n";
    out(headers.as_bytes())?;
    Parts { out, depth: 0 }.multipart(top.start, fill)
}

/// An address as it stands in a header.
pub fn address(url: &str) -> String {
    utf8_percent_encode(url, UNSAFE_IN_HEADER).to_string()
}

impl Parts<'_, '_> {
    /// Adds a part with the bytes that `produce` writes.
    pub fn add<T>(
        &mut self,
        label: Label,
        produce: impl FnOnce(&mut ByteSink) -> Result<T>,
    ) -> Result<T> {
        self.add_base64(label, |out| {
            let mut write_lines = |bytes: &[u8]| {
                out((base64::MIME.encode(bytes).trim_end().to_owned() + "\r\n").as_bytes())
            };
            let mut waiting = Vec::new();
            let result = produce(&mut |bytes| {
                waiting.extend_from_slice(bytes);
                match waiting.len() - waiting.len() % BYTES_PER_LINE {
                    0 => Ok(()),
                    whole_lines => write_lines(waiting.drain(..whole_lines).as_slice()),
                }
            })?;
            if !waiting.is_empty() {
                write_lines(&waiting)?;
            }
            Ok(result)
        })
    }

    /// Adds a part for which `produce` writes base64.
    pub fn add_base64<T>(
        &mut self,
        label: Label,
        produce: impl FnOnce(&mut ByteSink) -> Result<T>,
    ) -> Result<T> {
        let headers = format!("--{}\r\n{}\r\n", self.boundary(), label.headers());
        (self.out)(headers.as_bytes())?;
        let result = produce(self.out)?;
        (self.out)(b"\r\n").map(|()| result)
    }

    /// Adds a multipart whose parts no reference from outside it can reach.
    pub fn add_group(&mut self, fill: impl FnOnce(&mut Parts) -> Result<()>) -> Result<()> {
        let delimiter = format!("--{}\r\n", self.boundary());
        (self.out)(delimiter.as_bytes())?;
        Parts { out: self.out, depth: self.depth + 1 }.multipart("", fill)
    }

    fn multipart<T>(
        mut self,
        start: &str,
        fill: impl FnOnce(&mut Parts) -> Result<T>,
    ) -> Result<T> {
        let boundary = self.boundary();
        let start = around(";\r\n\tstart=\"<", start, ">\"");
        let content_type = format!(
            "Content-Type: multipart/related;\r\n\ttype=\"text/html\"{start};\r\n\tboundary=\"{boundary}\"\r\n\r\n"
        );
        (self.out)(content_type.as_bytes())?;
        let result = fill(&mut self)?;
        (self.out)(format!("--{boundary}--\r\n").as_bytes()).map(|()| result)
    }

    /// It cannot turn up in a body, since base64 has no hyphen, nor in a label, which has no spaces.
    fn boundary(&self) -> String {
        format!("next part-{}-of the archive", self.depth)
    }
}

impl Label<'_> {
    fn headers(&self) -> String {
        let charset = around("; charset=\"", self.charset, "\"");
        let content_type = if self.media_type.is_empty() {
            String::new()
        } else {
            address(self.media_type) + &charset
        };
        [
            header("Content-Type", &content_type),
            header("Content-ID", &around("<", self.content_id, ">")),
            header("Content-Transfer-Encoding", "base64"),
            header("Content-Location", &address(self.location)),
            header("Content-Base", &address(self.base)),
            header("Content-Disposition", &disposition(self.file_name)),
        ]
        .concat()
    }
}

fn header(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{name}: {value}\r\n") }
}

/// `value` made safe and set between two texts, or nothing if it is empty.
fn around(before: &str, value: &str, after: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{before}{}{after}", address(value)) }
}

/// A name outside ASCII is written as RFC 2231 says.
fn disposition(file_name: &str) -> String {
    if file_name.is_ascii() {
        around("inline; filename=\"", file_name, "\"")
    } else {
        around("inline; filename*=utf-8''", file_name, "")
    }
}

/// `text` as it is if that is safe, and else as encoded words (RFC 2047).
fn encoded_text(mut text: &str) -> String {
    let is_plain = text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && !text.contains("=?")
        && text.len() <= LONGEST_PLAIN_TEXT;
    if is_plain {
        return text.to_owned();
    }
    let mut words = Vec::new();
    while !text.is_empty() {
        let (word, rest) = text.split_at(text.floor_char_boundary(BYTES_PER_WORD));
        words.push(format!("=?utf-8?B?{}?=", base64::STANDARD.encode(word)));
        text = rest;
    }
    words.join("\r\n ")
}
