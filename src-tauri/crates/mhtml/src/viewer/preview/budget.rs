//! The policy of a preview: parts get in, in the order of the page, for as long as there is room.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use url::Url;

use crate::archive::{Contents, Syntax};
use crate::producer::PageUse;
use crate::rewrite::{Aim, DEAD_END, Placement, Policy, Usage};
use crate::{Error, Result};

/// A webview lays out this many tags, end tags included, in about a second.
const MOST_TAGS: usize = 60_000;
/// What a frame or style sheet counts for at least, since each costs the webview a document.
const LEAST_DOCUMENT_COST: u64 = 16 << 10;
/// Quick Look turns `cid:` into an address under a scheme of its own.
const SOURCES: &str = "data: cid: x-apple-ql-id: x-apple-ql-id2:";

#[derive(Default)]
pub struct Spent {
    pub html: Vec<u8>,
    /// How much of `html` ends between tags.
    pub whole: usize,
    pub attached: BTreeSet<usize>,
    pub left_out: BTreeSet<usize>,
    tags: usize,
    attached_bytes: u64,
    /// Attached and inlined parts together.
    part_bytes: u64,
}

pub struct Budget<'a> {
    contents: &'a Contents,
    most: u64,
    spent: Mutex<Spent>,
}

/// The name under which the page asks for an attachment, after `cid:`.
pub fn id_of(contents: &Contents, part: usize) -> String {
    format!("part{part}.{}", contents.format(part).extension)
}

impl<'a> Budget<'a> {
    pub fn new(contents: &'a Contents, most: u64) -> Self {
        Self { contents, most, spent: Mutex::default() }
    }

    pub fn spent(&self) -> MutexGuard<'_, Spent> {
        self.spent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut spent = self.spent();
        if (spent.html.len() + bytes.len()) as u64 + spent.attached_bytes > self.most {
            return Err(Error::Cancelled);
        }
        spent.tags += memchr::memchr_iter(b'<', bytes).count();
        spent.html.extend_from_slice(bytes);
        Ok(())
    }

    /// A quarter of the room is kept for the page's own text, and no film takes more than another.
    fn admits(&self, spent: &mut Spent, part: usize, usage: Usage, cost: u64) -> bool {
        let fits = spent.part_bytes + cost <= self.most / 4 * 3
            && spent.html.len() as u64 + spent.attached_bytes + cost <= self.most
            && (usage != Usage::Media || cost <= self.most / 4);
        if fits {
            spent.part_bytes += cost;
        } else {
            spent.left_out.insert(part);
        }
        fits
    }
}

impl Policy for Budget<'_> {
    fn place(&self, part: usize, usage: Usage) -> Placement {
        // Masks and fonts must come from the page's own origin, and text has references of its own.
        if !matches!(usage, Usage::Image | Usage::Media)
            || self.contents.format(part).syntax != Syntax::Binary
        {
            return self.place_in_data_url(part, usage);
        }
        let (mut spent, size) = (self.spent(), self.contents.estimated_size(part));
        if !spent.attached.contains(&part) {
            if !self.admits(&mut spent, part, usage, size) {
                return Placement::Omitted;
            }
            spent.attached.insert(part);
            spent.attached_bytes += size;
        }
        Placement::Url(format!("cid:{}", id_of(self.contents, part)))
    }

    /// Quick Look cannot see a `cid:` inside base64.
    fn place_in_data_url(&self, part: usize, usage: Usage) -> Placement {
        let least =
            if matches!(usage, Usage::Style | Usage::Frame) { LEAST_DOCUMENT_COST } else { 0 };
        // Base64 inside base64 nearly doubles the size.
        let cost = self.contents.estimated_size(part).max(least) * 2;
        if self.admits(&mut self.spent(), part, usage, cost) {
            Placement::Inline
        } else {
            Placement::Omitted
        }
    }

    fn place_link(&self, _: usize, _: Aim) -> Placement {
        Placement::Omitted
    }

    fn page_use(&self) -> PageUse {
        PageUse::Joined
    }

    fn inlines_frames(&self) -> bool {
        true
    }

    /// The preview cannot ask before it follows a link, as the window does.
    fn outside_link(&self, _: Url) -> String {
        DEAD_END.to_owned()
    }

    fn leaves_links_to_browser(&self) -> bool {
        false
    }

    fn sources(&self) -> Option<String> {
        Some(SOURCES.to_owned())
    }

    fn at_clean_break(&self) -> Result<()> {
        let mut spent = self.spent();
        let is_too_long = spent.tags > MOST_TAGS && spent.whole < spent.html.len();
        spent.whole = spent.html.len();
        if is_too_long { Err(Error::Cancelled) } else { Ok(()) }
    }
}
