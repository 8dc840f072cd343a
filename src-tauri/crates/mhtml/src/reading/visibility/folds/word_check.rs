//! Tells from a page's words alone that it has no folds, which spares reading it with its styles.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::archive::Syntax;
use crate::site::Site;
use crate::{Error, Progress, Result};

/// No style hides anything without one of these words, and no control says that it is closed.
const HIDING: [&str; 7] = ["none", "hidden", "opacity", "clip", "collapse", "aria-", "<details"];
/// A long page is read only if its own markup has one of these, as nearly any has something hidden.
const OPENING: [&str; 13] = [
    "<details",
    "aria-expanded",
    "aria-controls",
    "tabpanel",
    "-toggle",
    "spoiler",
    "accordion",
    "collaps",
    "opacity",
    "clamp",
    " hidden",
    "display:none",
    "display: none",
];
static FINDS_HIDING: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| finder(&HIDING));
static FINDS_OPENING: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| finder(&OPENING));
const LONG: u64 = 4 << 20;
/// A word may lie across two pieces of the text.
const OVERLAP: usize = 16;

pub struct WordCheck<'a> {
    site: &'a Site,
    progress: &'a Progress,
    do_sheets_hide: Option<bool>,
}

impl<'a> WordCheck<'a> {
    pub fn new(site: &'a Site, progress: &'a Progress) -> Self {
        Self { site, progress, do_sheets_hide: None }
    }

    pub fn may_have_folds(&mut self, page: usize) -> Result<bool> {
        let Site { contents, producer, .. } = self.site;
        let is_html = producer.is_site() && contents.format(page).syntax == Syntax::Html;
        if !is_html || !producer.leaves_unchanged(&self.site.job(self.progress), page)? {
            return Ok(false);
        }
        if contents.estimated_size(page) > LONG {
            return self.has_any(page, &FINDS_OPENING);
        }
        Ok(self.has_any(page, &FINDS_HIDING)? || self.do_sheets_hide()?)
    }

    fn do_sheets_hide(&mut self) -> Result<bool> {
        if self.do_sheets_hide.is_none() {
            let contents = &self.site.contents;
            let sheets =
                (0..contents.len()).filter(|it| contents.format(*it).syntax == Syntax::Css);
            let found = sheets
                .map(|it| self.has_any(it, &FINDS_HIDING))
                .find(|it| !matches!(it, Ok(false)));
            self.do_sheets_hide = Some(found.transpose()?.is_some());
        }
        Ok(self.do_sheets_hide == Some(true))
    }

    fn has_any(&self, part: usize, words: &Option<AhoCorasick>) -> Result<bool> {
        let contents = &self.site.contents;
        // The words are ASCII, so in nearly any charset the bytes need no decoding.
        let (Some(words), true) = (words, contents.charset(part)?.encoding.is_ascii_compatible())
        else {
            return Ok(true);
        };
        let (mut window, mut is_found) = (Vec::new(), false);
        let outcome = contents.stream_bytes(part, self.progress, &mut |bytes| {
            window.drain(..window.len().saturating_sub(OVERLAP));
            window.extend(bytes.iter().map(u8::to_ascii_lowercase));
            is_found = words.is_match(&window);
            if is_found { Err(Error::Cancelled) } else { Ok(()) }
        });
        if is_found { Ok(true) } else { outcome.map(|_| false) }
    }
}

/// Only this kind of match is searched for with vector instructions.
fn finder(words: &[&str]) -> Option<AhoCorasick> {
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(words).ok()
}
