//! Reads bodies on demand, as bytes or as text, without holding them.

use memchr::memmem;

use super::head::{HEAD_LEN, PageHead};
use super::{Category, CharsetOrigin, Contents};
use crate::base::Helper;
use crate::base::source::{ByteSink, Source, span_len};
use crate::base::text::{LineEnds, TextSink, Transcoder};
use crate::mime::{MimePart, TransferEncoding};
use crate::{Error, Limit, Progress, Result, Warning, WarningKind};

/// What decoding a text part has shown.
#[derive(Clone, Debug, Default)]
pub struct TextFacts {
    pub replacements_in_source: u64,
    pub replacements_made: u64,
    pub warnings: Vec<Warning>,
}

/// About the first `len` decoded bytes of a body.
pub fn head(source: &Source, mime_part: &MimePart, len: usize) -> Result<Vec<u8>> {
    let encoded_len =
        if mime_part.encoding == TransferEncoding::Base64 { len * 7 / 5 } else { len };
    let body = &mime_part.body_span;
    let start = Source::Memory(source.head(body, encoded_len)?);
    let mut head = Vec::new();
    mime_part.encoding.decode(&start, &(0..start.len()), &mut |bytes| {
        head.extend_from_slice(bytes);
        Ok(())
    })?;
    Ok(head)
}

impl Contents {
    pub(super) fn head(&self, part: usize, len: usize) -> Result<Vec<u8>> {
        head(&self.message.source, self.mime_part(part), len)
    }

    /// Streams the transfer-decoded body, and returns a warning if its encoding was damaged.
    pub fn stream_bytes(
        &self,
        part: usize,
        progress: &Progress,
        sink: &mut ByteSink,
    ) -> Result<Option<Warning>> {
        let mime_part = self.mime_part(part);
        let mut size = 0;
        let is_damaged = mime_part.encoding.decode(
            &self.message.source,
            &mime_part.body_span,
            &mut |bytes| {
                size += bytes.len() as u64;
                progress.advance(bytes.len() as u64)?;
                sink(bytes)
            },
        )?;
        self.facts[part].size.get_or_init(|| size);
        let kind = WarningKind::BadTransferEncoding;
        Ok(is_damaged.then(|| Warning::detailed(kind, part, mime_part.encoding.label())))
    }

    /// Streams the body as text with LF line ends and no BOM.
    pub fn stream_text(
        &self,
        part: usize,
        progress: &Progress,
        sink: &mut TextSink,
    ) -> Result<TextFacts> {
        let charset = self.charset(part)?;
        let mut transcoder = Transcoder::new(charset.encoding);
        let mut line_ends = LineEnds::default();
        let (mut replacements, mut is_at_start) = (0, true);
        let mut feed = |bytes: &[u8], is_last: bool| {
            let mut text = line_ends.normalise(transcoder.decode(bytes, is_last), is_last);
            if is_at_start {
                text = text.trim_start_matches('\u{FEFF}');
                is_at_start = text.is_empty();
            }
            replacements += memmem::find_iter(text.as_bytes(), "\u{FFFD}").count() as u64;
            sink(text)
        };
        let damage = self.stream_bytes(part, progress, &mut |bytes| feed(bytes, false))?;
        feed(&[], true)?;

        let made = transcoder.malformed;
        let name = charset.encoding.name();
        let warn = |kind, detail: &str| Warning::detailed(kind, part, detail);
        // Nobody reads a script, and in a style sheet only comments and font names are at stake.
        let is_read = !matches!(self.format(part).category, Category::Script | Category::Style);
        let label = if is_read { charset.unusable_label.as_ref() } else { None };
        let is_script = self.format(part).category == Category::Script;
        let warnings = [
            damage,
            label.map(|label| warn(WarningKind::UnknownCharset, label)),
            (is_read && charset.origin == CharsetOrigin::Fallback)
                .then(|| warn(WarningKind::CharsetGuessed, name)),
            (made > 0 && !is_script)
                .then(|| warn(WarningKind::UndecodableText, &format!("{made} in {name}"))),
        ];
        Ok(TextFacts {
            replacements_in_source: replacements.saturating_sub(made),
            replacements_made: made,
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    /// As [`stream_text`](Self::stream_text), for a sink with much to do: a long part is decoded
    /// on another thread, a few chunks ahead.
    pub fn stream_text_ahead(
        &self,
        part: usize,
        progress: &Progress,
        sink: &mut TextSink,
    ) -> Result<TextFacts> {
        const WORTH_A_THREAD: u64 = 1 << 20;
        const CHUNKS_AHEAD: usize = 16;
        if self.estimated_size(part) < WORTH_A_THREAD {
            return self.stream_text(part, progress, sink);
        }
        std::thread::scope(|scope| {
            let (sender, receiver) = std::sync::mpsc::sync_channel(CHUNKS_AHEAD);
            // If the sink fails the receiver goes, which stops the decoder.
            let decode = move || {
                self.stream_text(part, progress, &mut |text| {
                    sender.send(text.to_owned()).map_err(|_| Error::Cancelled)
                })
            };
            let Some(decoder) = Helper::start(scope, decode) else {
                return self.stream_text(part, progress, sink);
            };
            receiver.into_iter().try_for_each(|text| sink(&text))?;
            decoder.finish()
        })
    }

    /// The whole text, for the syntaxes whose parsers cannot stream.
    pub fn read_text(&self, part: usize, progress: &Progress) -> Result<(String, TextFacts)> {
        let mut whole = String::with_capacity(span_len(&self.mime_part(part).body_span) as usize);
        let facts = self.stream_text(part, progress, &mut |text| {
            whole.push_str(text);
            Ok(())
        })?;
        Ok((whole, facts))
    }

    pub fn read_bytes(&self, part: usize, progress: &Progress) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream_bytes(part, progress, &mut |piece| {
            bytes.extend_from_slice(piece);
            Ok(())
        })?;
        Ok(bytes)
    }

    pub fn page_head(&self, part: usize) -> Result<PageHead> {
        if !self.format(part).is_page() {
            return Ok(PageHead::default());
        }
        Ok(PageHead::parse(&self.head_text(part)?))
    }

    /// The start of a text part, far enough to hold a page's head.
    pub fn head_text(&self, part: usize) -> Result<String> {
        let head = self.head(part, HEAD_LEN)?;
        Ok(self.charset(part)?.encoding.decode_with_bom_removal(&head).0.into_owned())
    }

    /// Whether the body is nothing but white space.
    pub fn is_blank(&self, part: usize) -> Result<bool> {
        const LONGEST: usize = 1024;
        let is_short = span_len(&self.mime_part(part).body_span) <= LONGEST as u64;
        Ok(is_short && self.head(part, LONGEST)?.trim_ascii().is_empty())
    }

    /// The page's `<base href>`, kept because every inline style sheet asks for it.
    pub fn base_href(&self, part: usize) -> Result<Option<&str>> {
        let cell = &self.facts[part].base_href;
        let found = if cell.get().is_none() && self.may_have_base(part)? {
            self.page_head(part)?.base
        } else {
            None
        };
        Ok(cell.get_or_init(|| found.map(Into::into)).as_deref())
    }

    /// Much quicker than parsing the head, and few pages have a base.
    fn may_have_base(&self, part: usize) -> Result<bool> {
        if !self.format(part).is_page() {
            return Ok(false);
        }
        let mut head = self.head(part, HEAD_LEN)?;
        head.make_ascii_lowercase();
        Ok(memmem::find(&head, b"<base").is_some()
            || !self.charset(part)?.encoding.is_ascii_compatible())
    }

    /// The size of the transfer-decoded body. The first call may have to read it.
    pub fn size(&self, part: usize, progress: &Progress) -> Result<u64> {
        let (mime_part, size) = (self.mime_part(part), &self.facts[part].size);
        if size.get().is_none() && !mime_part.encoding.is_identity() {
            self.stream_bytes(part, progress, &mut |_| Ok(()))?;
        }
        Ok(*size.get_or_init(|| span_len(&mime_part.body_span)))
    }

    /// About the size of the decoded body, without reading it.
    pub fn estimated_size(&self, part: usize) -> u64 {
        let mime_part = self.mime_part(part);
        match mime_part.encoding {
            TransferEncoding::Base64 => span_len(&mime_part.body_span) / 78 * 57,
            _ => span_len(&mime_part.body_span),
        }
    }

    /// Decoding never makes a body longer, so only a file above the limit has to be measured.
    pub(super) fn check_size(&self, progress: &Progress) -> Result<()> {
        if self.message.source.len() > self.limits.max_size {
            let mut total = 0;
            for part in 0..self.len() {
                total += self.size(part, progress)?;
                self.limits.check(Limit::Size, total)?;
            }
        }
        Ok(())
    }
}
