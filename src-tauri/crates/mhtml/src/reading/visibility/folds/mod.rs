//! What a page has folded, by which controls it opens, and what only waits to be shown. Each is told
//! by where its start tag stands in the page's text, so that a page can be written with marks on them.

// None of these imports one that comes after it.
mod types;
mod word_check;

mod notices;
mod places;

mod survey;

mod linking;
mod surveyor;

pub use types::{End, Fold, Folds, Panel, Saved};

use crate::site::Site;
use crate::{Error, Progress, Result};

/// The folds of these pages, which share the work on their style sheets.
pub fn folds(site: &Site, parts: &[usize], progress: &Progress) -> Result<Vec<(usize, Folds)>> {
    let progress = &progress.uncounted();
    let budget = site.budget();
    let sheets = site.sheets(&budget, progress);
    let (mut word_check, mut all) = (word_check::WordCheck::new(site, progress), Vec::new());
    for part in parts {
        let mut work = || {
            if word_check.may_have_folds(*part)? {
                surveyor::survey(site, *part, &sheets, progress).map(|it| Some(linking::link(it)))
            } else {
                Ok(None)
            }
        };
        match work() {
            // A page past a limit gets no folds. Writing it meets the same limit, and reports that.
            Err(Error::Limit { .. }) => {}
            other => all.extend(other?.map(|folds| (*part, folds))),
        }
    }
    Ok(all)
}
