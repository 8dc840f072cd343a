//! Parts copied into the text that refers to them, and documents that come as `data:` URLs.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;

use encodify::base64;
use encoding_rs::{Encoding, UTF_8};

use super::context::Context;
use super::{css, to_bytes, write_body};
use crate::archive::Format;
use crate::{Limit, Result};

/// What a copy of a text part counts for at least, so that tiny frames cannot multiply for long.
const LEAST_DOCUMENT_COST: u64 = 16 << 10;

impl Context<'_> {
    /// The rewritten part; `None` if it holds the document that asks for it.
    pub fn inline_bytes(&self, part: usize, is_link: bool) -> Result<Option<Vec<u8>>> {
        self.within(part, |inner| {
            inner.is_behind_link |= is_link;
            to_bytes(|out| write_body(inner, out))
        })
    }

    /// Runs `produce` in the context of `part`, and counts its result against the limit.
    pub fn within(
        &self,
        part: usize,
        produce: impl FnOnce(&mut Context) -> Result<Vec<u8>>,
    ) -> Result<Option<Vec<u8>>> {
        let findings = RefCell::default();
        let Some(mut inner) = self.enter(part, &findings)? else { return Ok(None) };
        let bytes = produce(&mut inner)?;
        let warnings = &mut self.findings.borrow_mut().warnings;
        warnings.append(&mut findings.borrow_mut().warnings);

        let rewriter = self.rewriter;
        let is_repeat = rewriter.was_inlined[part].swap(true, Relaxed);
        let cost = match rewriter.contents.format(part) {
            format if format.is_page() || format == Format::CSS => {
                (bytes.len() as u64).max(LEAST_DOCUMENT_COST)
            }
            _ if is_repeat => bytes.len() as u64,
            _ => 0,
        };
        let total = rewriter.inlined_bytes.fetch_add(cost, Relaxed) + cost;
        rewriter.contents.limits.check(Limit::InlineSize, total)?;
        Ok(Some(bytes))
    }

    pub fn inline_url(&self, part: usize, is_link: bool) -> Result<Option<String>> {
        let format = self.rewriter.contents.format(part);
        Ok(self.inline_bytes(part, is_link)?.map(|bytes| data_url(format, &bytes)))
    }

    /// A `data:` style sheet can name local files like any other, so it is rewritten too.
    pub fn embedded_style(&self, url: &str) -> Result<Option<String>> {
        let Some((_, text)) = read_data_url(url) else { return Ok(None) };
        let rewritten = css::rewrite(&self.embedded()?, &text)?;
        Ok(Some(data_url(Format::CSS, rewritten.as_bytes())))
    }
}

pub fn data_url(format: Format, bytes: &[u8]) -> String {
    let media_type = if format.is_page() { Format::HTML.media_type } else { format.media_type };
    let charset = if format.is_text() { ";charset=utf-8" } else { "" };
    let mut url = format!("data:{media_type}{charset};base64,");
    base64::STANDARD.encode_append(bytes, &mut url);
    url
}

/// The declared format of a `data:` URL, and its content as text.
pub fn read_data_url(url: &str) -> Option<(Option<Format>, String)> {
    let url = data_url::DataUrl::process(url).ok()?;
    let mime = url.mime_type();
    let label = mime.get_parameter("charset").filter(|label| *label != "US-ASCII");
    let encoding = label.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(UTF_8);
    let text = encoding.decode(&url.decode_to_vec().ok()?.0).0.into_owned();
    Some((Format::declared(&format!("{}/{}", mime.type_, mime.subtype)), text))
}
