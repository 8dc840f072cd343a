//! Tells from a page's words alone that it has no folds, which spares reading it with its styles.

use std::sync::LazyLock;

use crate::archive::Syntax;
use crate::base::WordSearch;
use crate::reading::conventions;
use crate::site::Site;
use crate::{Error, Progress, Result};

/// Without one of these words no style hides anything, no control says that it is closed, and there is no notice.
static HIDING: LazyLock<WordSearch> = LazyLock::new(|| {
    WordSearch::new([
        "none", "hidden", "opacity", "clip", "collapse", "aria-", "<details", "cookie", "dialog",
    ])
});
/// A long page is read only if its own markup has one of these, as nearly any has something hidden.
static OPENING: LazyLock<WordSearch> = LazyLock::new(|| {
    let standard = ["<details", "aria-expanded", "aria-controls", "tabpanel", " hidden"];
    let styles = ["opacity", "clamp", "display:none", "display: none"];
    let of_tabs = conventions::TAB_WIDGETS.iter().map(|widget| widget.strip_attribute);
    let of_folds = conventions::FOLD_MARKERS_OF_LONG_PAGES.iter().copied();
    WordSearch::new(standard.into_iter().chain(styles).chain(of_tabs).chain(of_folds))
});
/// In bytes.
const LONG: u64 = 4 << 20;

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
            return self.has_any(page, &OPENING);
        }
        Ok(self.has_any(page, &HIDING)? || self.do_sheets_hide()?)
    }

    fn do_sheets_hide(&mut self) -> Result<bool> {
        if self.do_sheets_hide.is_none() {
            let contents = &self.site.contents;
            let sheets =
                (0..contents.len()).filter(|it| contents.format(*it).syntax == Syntax::Css);
            let found =
                sheets.map(|it| self.has_any(it, &HIDING)).find(|it| !matches!(it, Ok(false)));
            self.do_sheets_hide = Some(found.transpose()?.is_some());
        }
        Ok(self.do_sheets_hide == Some(true))
    }

    fn has_any(&self, part: usize, words: &WordSearch) -> Result<bool> {
        let contents = &self.site.contents;
        // The words are ASCII, so in nearly any charset the bytes need no decoding.
        if !contents.charset(part)?.encoding.is_ascii_compatible() {
            return Ok(true);
        }
        let (mut seam, mut is_found) = (Vec::new(), false);
        let outcome = contents.stream_bytes(part, self.progress, &mut |bytes| {
            // A word may lie across two pieces of the text.
            seam.drain(..seam.len().saturating_sub(WordSearch::LONGEST));
            seam.extend(bytes.iter().take(WordSearch::LONGEST));
            is_found = words.finds_any_in(&seam) || words.finds_any_in(bytes);
            if bytes.len() > WordSearch::LONGEST {
                seam = bytes[bytes.len() - WordSearch::LONGEST..].to_vec();
            }
            if is_found { Err(Error::Cancelled) } else { Ok(()) }
        });
        if is_found { Ok(true) } else { outcome.map(|_| false) }
    }
}
