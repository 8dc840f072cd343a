//! What a page has folded, by which controls it opens, and what only waits to be shown. Each is told
//! by where its start tag stands in the page's text, so that a page can be written with marks on them.

// None of these imports one that comes after it.
mod found;
mod signs;

mod places;

mod survey;

mod linking;

pub use found::{End, Fold, Folds, Panel, Saved};

use crate::site::Site;
use crate::style::Sheets;
use crate::{Error, Progress, Result};

/// The folds of these pages, which share the work on their style sheets.
pub fn folds(site: &Site, parts: &[usize], progress: &Progress) -> Result<Vec<(usize, Folds)>> {
    let progress = &progress.uncounted();
    let budget = site.budget();
    let sheets = Sheets::new(&site.contents, &site.resolver, &budget, progress);
    let (mut signs, mut all) = (signs::Signs::new(site, progress), Vec::new());
    for part in parts {
        let mut work = || match signs.may_have_folds(*part)? {
            true => survey::of(site, *part, &sheets, progress).map(|it| Some(linking::link(it))),
            false => Ok(None),
        };
        match work() {
            // It is for the writing of the page to tell of that.
            Err(Error::Limit { .. }) => {}
            other => all.extend(other?.map(|folds| (*part, folds))),
        }
    }
    Ok(all)
}
