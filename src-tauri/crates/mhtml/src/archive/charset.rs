//! The order in which a text part's charset is looked for.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252, X_USER_DEFINED};

use super::encoding::{Charset, CharsetOrigin};
use super::{Contents, Syntax, head};
use crate::base::html_scan::charset_labels;
use crate::base::text::{Transcoder, encoding_for_label};
use crate::{Error, Progress, Result};

/// Nearly every declaration stands this early.
const USUAL_HEAD_LEN: usize = 1024;
/// The detector is slow, and sure of its guess long before this.
const LONGEST_GUESSED_FROM: usize = 1 << 20;

impl Contents {
    pub fn charset(&self, part: usize) -> Result<&Charset> {
        if let Some(charset) = self.own_charset(part)? {
            return Ok(charset);
        }
        let mut unusable_label = None;
        self.declared_charset(part, &mut unusable_label)?;
        let (encoding, origin) = self.borrowed_or_guessed_charset(part)?;
        Ok(self.facts[part].charset.get_or_init(|| Charset { encoding, origin, unusable_label }))
    }

    /// The charset, if it is known already or does not depend on the page that uses the part.
    pub fn own_charset(&self, part: usize) -> Result<Option<&Charset>> {
        let cell = &self.facts[part].charset;
        if let Some(charset) = cell.get() {
            return Ok(Some(charset));
        }
        let mut unusable_label = None;
        let found = match self.declared_charset(part, &mut unusable_label)? {
            None => self.is_valid_utf8(part)?.then_some((UTF_8, CharsetOrigin::ValidUtf8)),
            declared => declared,
        };
        Ok(found.map(|(encoding, origin)| {
            cell.get_or_init(|| Charset { encoding, origin, unusable_label })
        }))
    }

    fn declared_charset(
        &self,
        part: usize,
        unusable: &mut Option<String>,
    ) -> Result<Option<(&'static Encoding, CharsetOrigin)>> {
        let (mime_part, syntax) = (self.mime_part(part), self.format(part).syntax);
        let head = self.head(part, USUAL_HEAD_LEN)?;
        if let Some((encoding, _)) = Encoding::for_bom(&head) {
            return Ok(Some((encoding, CharsetOrigin::Bom)));
        }
        // The editor that saved the file as UTF-16 has already decoded its 8-bit parts.
        if self.message.original.is_some() && mime_part.encoding.is_identity() {
            return Ok(Some((UTF_8, CharsetOrigin::Bom)));
        }
        if let Some(encoding) = self.forced_encoding {
            return Ok(Some((encoding, CharsetOrigin::Override)));
        }
        if let Some(label) = &mime_part.declared_charset {
            // Markup in UTF-16 is half zeros, so a label that says otherwise is wrong.
            let fits = |encoding: &&'static Encoding| {
                !encoding.name().starts_with("UTF-16")
                    || syntax == Syntax::PlainText
                    || head.contains(&0)
            };
            match for_label(label).filter(fits) {
                Some(encoding) => return Ok(Some((encoding, CharsetOrigin::MimeHeader))),
                None => *unusable = Some(label.clone()),
            }
        }
        let mut labels = own_labels(&head, syntax);
        if self.format(part).is_page() && !labels.iter().any(|label| for_label(label).is_some()) {
            labels = own_labels(&self.head(part, head::HEAD_LEN)?, syntax);
        }
        for label in labels {
            match for_label(&label) {
                // A declaration that could be read as ASCII is not in UTF-16.
                Some(encoding) => {
                    return Ok(Some((encoding.output_encoding(), CharsetOrigin::Document)));
                }
                None => *unusable = unusable.take().or(Some(label)),
            }
        }
        Ok(None)
    }

    fn borrowed_or_guessed_charset(
        &self,
        part: usize,
    ) -> Result<(&'static Encoding, CharsetOrigin)> {
        let page = self.referring_page(part);
        if self.format(part).syntax == Syntax::Css && self.format(page).is_page() {
            let encoding = self.charset(page)?.encoding;
            if encoding.output_encoding() != UTF_8 {
                return Ok((encoding, CharsetOrigin::ReferringPage));
            }
        }
        let (mut detector, mut seen) = (EncodingDetector::new(Iso2022JpDetection::Deny), 0);
        self.stream_bytes(part, &Progress::default(), &mut |bytes| {
            if seen < LONGEST_GUESSED_FROM && detector.feed(bytes, false) {
                seen += bytes.len();
            }
            Ok(())
        })?;
        Ok((detector.guess(None, Utf8Detection::Deny), CharsetOrigin::Fallback))
    }

    pub fn referrer(&self, part: usize) -> Option<usize> {
        self.facts[part].referrer.get().copied()
    }

    /// The page that uses `part`, through any style sheets in between.
    pub fn referring_page(&self, part: usize) -> usize {
        std::iter::successors(self.referrer(part), |user| self.referrer(*user))
            .take(self.limits.max_frame_depth.min(64) as usize)
            .find(|user| self.format(*user).is_page())
            .unwrap_or(self.root)
    }

    /// A character that is cut off at the very end is forgiven, if whole ones came before it.
    fn is_valid_utf8(&self, part: usize) -> Result<bool> {
        let mut transcoder = Transcoder::new(UTF_8);
        let mut is_ascii = true;
        let outcome = self.stream_bytes(part, &Progress::default(), &mut |bytes| {
            is_ascii &= transcoder.decode(bytes, false).is_ascii();
            if transcoder.malformed == 0 { Ok(()) } else { Err(Error::Cancelled) }
        });
        match outcome {
            Err(Error::Cancelled) => Ok(false),
            other => other.map(|_| !is_ascii || transcoder.decode(&[], true).is_empty()),
        }
    }
}

fn for_label(label: &str) -> Option<&'static Encoding> {
    let encoding = encoding_for_label(label)?;
    // As in HTML: x-user-defined would turn every accent into a private-use character.
    Some(if encoding == X_USER_DEFINED { WINDOWS_1252 } else { encoding })
}

fn own_labels(head: &[u8], syntax: Syntax) -> Vec<String> {
    let start = String::from_utf8_lossy(&head[..head.len().min(256)]);
    let quoted = |text: &str| text.split(['"', '\'']).nth(1).map(str::to_owned);
    let from_xml = || {
        let declaration = start.trim_start().strip_prefix("<?xml")?.split('>').next()?;
        quoted(declaration.split_once("encoding")?.1)
    };
    let from_meta = || charset_labels(head, |label| for_label(label).is_some());
    match syntax {
        Syntax::Html => from_meta().into_iter().chain(from_xml()).collect(),
        Syntax::Xhtml => from_xml().into_iter().chain(from_meta()).collect(),
        Syntax::Xml => from_xml().into_iter().collect(),
        Syntax::Css => {
            start.trim_start().strip_prefix("@charset").and_then(quoted).into_iter().collect()
        }
        Syntax::PlainText | Syntax::Binary => Vec::new(),
    }
}
