//! What the MIME parts are: their real types and charsets, and which one is the root.

mod body;
mod charset;
mod format;
mod head;
mod identity;
mod root;
mod sniff;

use std::sync::OnceLock;

use encoding_rs::{Encoding, WINDOWS_1252};
use rayon::prelude::*;

pub use body::TextFacts;
pub use charset::{Charset, CharsetOrigin};
pub use format::{Category, Format, Syntax};
pub use identity::{ArchiveKind, OfficeData, Saver};

use crate::mime::{Message, MimePart, RawValue};
use crate::unwrap::Unwrapped;
use crate::{Limit, Limits, Progress, Result, Warning, WarningKind};

/// What is known of a part beyond its headers.
#[derive(Debug)]
pub struct PartFacts {
    /// What its first bytes and its headers say.
    sniffed: Format,
    /// What the way that it is used says.
    settled: OnceLock<Format>,
    /// The bytes leave the type open, so the way the part is used may settle it.
    pub is_uncertain: bool,
    /// The page or sheet that uses the part, where that is known not to be the root.
    pub referrer: OnceLock<usize>,
    charset: OnceLock<Charset>,
    size: OnceLock<u64>,
    base_href: OnceLock<Option<Box<str>>>,
}

impl PartFacts {
    fn format(&self) -> Format {
        *self.settled.get().unwrap_or(&self.sniffed)
    }
}

#[derive(Debug)]
pub struct Contents {
    pub message: Message,
    pub facts: Vec<PartFacts>,
    pub root: usize,
    pub limits: Limits,
    pub forced_encoding: Option<&'static Encoding>,
    /// The charset of raw 8-bit bytes in headers and URLs: the root page's.
    legacy_encoding: OnceLock<&'static Encoding>,
    root_warning: Option<Warning>,
}

/// Parts that are worth another thread when little is done with each.
pub const PARTS_PER_THREAD: usize = 128;

impl Contents {
    pub fn read(
        input: Unwrapped,
        limits: Limits,
        forced_encoding: Option<&'static Encoding>,
        progress: &Progress,
    ) -> Result<Self> {
        let message = Message::read(input, &limits, progress)?;
        let identify = |mime_part: &MimePart| {
            progress.advance(0)?;
            let head = body::head(&message.source, mime_part, sniff::HEAD_LEN)?;
            let (sniffed, is_uncertain) = sniff::identify(mime_part, &head);
            let (settled, referrer, charset, size, base_href) = Default::default();
            Ok(PartFacts { sniffed, settled, is_uncertain, referrer, charset, size, base_href })
        };
        let parts = message.parts.par_iter().with_min_len(PARTS_PER_THREAD);
        let facts: Vec<PartFacts> = parts.map(identify).collect::<Result<_>>()?;
        let (root, root_warning) = root::choose(&message, &facts);
        // The page may be what lies too deep.
        if message.is_past_depth && !facts[root].format().is_page() {
            limits.check(Limit::Depth, u64::MAX)?;
        }
        let legacy_encoding = OnceLock::new();
        let contents =
            Self { message, facts, root, limits, forced_encoding, legacy_encoding, root_warning };
        contents.check_size(progress)?;
        Ok(contents)
    }

    pub fn len(&self) -> usize {
        self.facts.len()
    }

    pub fn mime_part(&self, part: usize) -> &MimePart {
        &self.message.parts[part]
    }

    pub fn format(&self, part: usize) -> Format {
        self.facts[part].format()
    }

    /// Whether the root part is a page, rather than something that a page of ours has to show.
    pub fn has_root_page(&self) -> bool {
        self.format(self.root).is_page()
    }

    /// Settles an uncertain type. The part's charset and base must not have been asked for yet.
    pub fn settle_format(&self, part: usize, format: Format) {
        self.facts[part].settled.get_or_init(|| format);
    }

    pub fn legacy_encoding(&self) -> &'static Encoding {
        self.legacy_encoding.get().copied().unwrap_or_else(|| {
            let encoding = self.charset(self.root).ok().map(|charset| charset.encoding);
            let is_legacy =
                |encoding: &&'static Encoding| encoding.output_encoding() != encoding_rs::UTF_8;
            self.legacy_encoding.get_or_init(|| encoding.filter(is_legacy).unwrap_or(WINDOWS_1252))
        })
    }

    pub fn header_text(&self, value: &RawValue) -> String {
        value.text(self.encoding_of(value))
    }

    pub fn address(&self, value: &Option<RawValue>) -> Option<String> {
        let value = value.as_ref()?;
        Some(value.address(self.encoding_of(value))).filter(|address| !address.is_empty())
    }

    /// Spares a pass over the root page when the value needs no legacy encoding.
    fn encoding_of(&self, value: &RawValue) -> &'static Encoding {
        if value.is_utf8() { WINDOWS_1252 } else { self.legacy_encoding() }
    }

    /// The warnings that need no body to be read.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.message.warnings.clone();
        if self.saver() == Saver::StepsRecorder {
            // It always writes its headers this way.
            warnings.retain(|warning| warning.kind != WarningKind::MissingBlankLine);
        }
        warnings.extend(self.root_warning.clone());
        for (part, mime_part) in self.message.parts.iter().enumerate() {
            if !mime_part.encoding.is_known() {
                let kind = WarningKind::UnknownTransferEncoding;
                warnings.push(Warning::detailed(kind, part, mime_part.encoding.label()));
            }
            let format = self.format(part);
            if format.contradicts(&mime_part.declared_type) {
                let detail = format!("{}, not {}", format.media_type, mime_part.declared_type);
                warnings.push(Warning::detailed(WarningKind::TypeCorrected, part, detail));
            }
        }
        warnings
    }
}
