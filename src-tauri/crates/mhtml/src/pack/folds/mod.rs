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

/// The edits of some pages, and whether any of those pages has a control or a panel.
struct Group {
    edits: HashMap<usize, Arc<Edits>>,
    has_folds: bool,
}

type Known = Mutex<Option<Arc<Group>>>;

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

    /// The root page, or all others.
    fn group(&self, is_root: bool) -> Result<Arc<Group>> {
        let contents = &self.site.contents;
        let known = if is_root { &self.root } else { &self.others };
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(group) = &*known {
            return Ok(Arc::clone(group));
        }
        let is_wanted =
            |part: &usize| contents.format(*part).is_page() && (*part == contents.root) == is_root;
        let pages: Vec<_> = (0..contents.len()).filter(is_wanted).collect();
        let folds = reading::folds(self.site, &pages, self.progress)?;
        let group = Group {
            edits: folds.iter().map(|(part, it)| (*part, self.edits_for(it).into())).collect(),
            has_folds: folds.iter().any(|(_, it)| !it.all.is_empty() || !it.unsaved.is_empty()),
        };
        Ok(Arc::clone(known.insert(group.into())))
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
        Ok(self.group(page == self.site.contents.root)?.edits.get(&page).cloned())
    }

    fn adds_elements(&self) -> Result<bool> {
        // In the window, the sheets of the root page must not wait for its frames.
        let waits_for_frames = *self.purpose == Purpose::Browser;
        Ok(self.group(true)?.has_folds || (waits_for_frames && self.group(false)?.has_folds))
    }
}
