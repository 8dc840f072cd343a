//! What all documents of one export share.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::deferred::Deferred;
use super::policy::Policy;
use super::sprite::Sprite;
use crate::archive::{Contents, Format};
use crate::base::text::TextSink;
use crate::markup::Edits;
use crate::producer::{LinkedFonts, Producer};
use crate::resolve::Resolver;
use crate::style::KeptSheets;
use crate::{Limit, Progress, Result};

/// What a copy of a text part counts for at least, so that tiny frames cannot multiply for long.
const LEAST_DOCUMENT_COST: u64 = 16 << 10;

/// Changes the text of pages before they are rewritten.
pub trait Editor: Sync {
    fn edits(&self, page: usize) -> Result<Option<Arc<Edits>>>;

    /// Whether a page gets elements of ours, of which its selectors must take no notice.
    fn adds_elements(&self) -> Result<bool>;
}

/// Marks a reader's highlights in each page before it is rewritten.
pub trait Marker: Sync {
    fn mark(&self, html: &str, is_root: bool, out: &mut TextSink) -> Result<()>;
}

/// All that the rewritten text of a style sheet depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct SheetUse {
    /// The sheets and drawings that it is inlined into, and last itself.
    pub chain: Vec<usize>,
    pub depth: u64,
    pub is_behind_link: bool,
}

#[derive(Clone)]
pub(super) struct InlinedSheet {
    pub url: String,
    /// The bytes that each copy counts for.
    pub len: u64,
}

/// One export: what is shared between the parts that it writes, on any thread.
pub struct Rewriter<'a> {
    pub(super) contents: &'a Contents,
    pub(super) resolver: &'a Resolver,
    pub(super) producer: &'a Producer,
    pub(super) policy: &'a dyn Policy,
    pub progress: &'a Progress,
    pub editor: Option<&'a dyn Editor>,
    pub marker: Option<&'a dyn Marker>,
    /// The sheets that need not be decoded again.
    pub sheets: Option<&'a KeptSheets>,
    copied_bytes: AtomicU64,
    inlined: Mutex<HashSet<usize>>,
    pub(super) deferred: Deferred,
    /// The SVG files that have been parsed, by part.
    sprites: Mutex<HashMap<usize, Arc<Sprite>>>,
    /// The style sheets that have been inlined, since a page can link to one again and again. A
    /// sheet's text is kept from its second use on.
    pub(super) inlined_sheets: Mutex<HashMap<SheetUse, Option<InlinedSheet>>>,
    pub(super) fonts: LinkedFonts,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        contents: &'a Contents,
        resolver: &'a Resolver,
        producer: &'a Producer,
        policy: &'a dyn Policy,
        progress: &'a Progress,
    ) -> Self {
        Self {
            contents,
            resolver,
            producer,
            policy,
            progress,
            editor: None,
            marker: None,
            sheets: None,
            copied_bytes: AtomicU64::default(),
            inlined: Mutex::default(),
            deferred: Deferred::new(),
            sprites: Mutex::default(),
            inlined_sheets: Mutex::default(),
            fonts: LinkedFonts::default(),
        }
    }

    /// Counts bytes that the output has more often than the archive against the limit.
    pub fn count_copy(&self, len: u64) -> Result<()> {
        if len == 0 {
            return Ok(());
        }
        let total = self.copied_bytes.fetch_add(len, Relaxed).saturating_add(len);
        self.contents.limits.check(Limit::InlineSize, total)
    }

    /// The first copy of a picture, a font or a film is free.
    pub(super) fn count_inlined(&self, part: usize, len: u64) -> Result<()> {
        let is_first = self.inlined.lock().unwrap_or_else(PoisonError::into_inner).insert(part);
        self.count_copy(match self.contents.format(part) {
            format if format.is_page() || format == Format::CSS => len.max(LEAST_DOCUMENT_COST),
            _ if is_first => 0,
            _ => len,
        })
    }

    pub fn data_url(&self, format: Format, text: Vec<u8>) -> String {
        data_url_start(format) + &self.deferred.text(text)
    }

    pub(super) fn sprite(&self, part: usize) -> Result<Arc<Sprite>> {
        let mut parsed = self.sprites.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sprite) = parsed.get(&part) {
            return Ok(Arc::clone(sprite));
        }
        let sprite = Sprite::parse(part, &self.contents.read_text(part, self.progress)?.0);
        Ok(Arc::clone(parsed.entry(part).or_insert(Arc::new(sprite))))
    }
}

pub fn data_url_start(format: Format) -> String {
    let media_type = if format.is_page() { Format::HTML.media_type } else { format.media_type };
    let charset = if format.is_text() { ";charset=utf-8" } else { "" };
    format!("data:{media_type}{charset};base64,")
}
