//! Makes the folds of a page work without its scripts, and shows what waited for one.

// None of these imports one that comes after it.
mod marks;

mod switches;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

pub use marks::FoldMark;

use super::placement::Purpose;
use crate::markup::Edits;
use crate::reading::{self, Folds};
use crate::rewrite::Editor;
use crate::site::Site;
use crate::{Progress, Result};

type Known = Mutex<Option<HashMap<usize, Arc<Edits>>>>;

pub struct Unfolder<'a> {
    site: &'a Site,
    purpose: &'a Purpose,
    progress: &'a Progress,
    /// The root page must not wait for the others, and those are read together as they share their sheets.
    root: Known,
    others: Known,
}

impl<'a> Unfolder<'a> {
    pub fn new(site: &'a Site, purpose: &'a Purpose, progress: &'a Progress) -> Self {
        Self { site, purpose, progress, root: Known::default(), others: Known::default() }
    }

    fn edits_for(&self, folds: &Folds) -> Edits {
        let mut edits = Edits::default();
        folds.waiting.iter().for_each(|one| edits.at(one.tag).style.clone_from(&one.style));
        marks::add(folds, &mut edits);
        if *self.purpose == Purpose::Browser {
            switches::add(folds, &mut edits);
        }
        edits
    }
}

impl Editor for Unfolder<'_> {
    fn edits(&self, page: usize) -> Result<Option<Arc<Edits>>> {
        let contents = &self.site.contents;
        let is_root = page == contents.root;
        let known = if is_root { &self.root } else { &self.others };
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.is_none() {
            let is_wanted = |part: &usize| {
                contents.format(*part).is_page() && (*part == contents.root) == is_root
            };
            let pages: Vec<_> = (0..contents.len()).filter(is_wanted).collect();
            let folds = reading::folds(self.site, &pages, self.progress)?;
            *known =
                Some(folds.iter().map(|(part, it)| (*part, self.edits_for(it).into())).collect());
        }
        Ok(known.as_ref().and_then(|known| known.get(&page).cloned()))
    }
}
