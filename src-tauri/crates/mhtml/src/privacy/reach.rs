//! The parts that the root page leads to, by any way.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use crate::producer::PageUse;
use crate::rewrite::{Aim, Placement, Policy, Usage};
use crate::site::Site;
use crate::{Progress, Result};

/// Notes the parts that the rewriter asks about.
#[derive(Default)]
struct Asked(Mutex<Vec<usize>>);

pub fn used_parts(site: &Site, progress: &Progress) -> Result<BTreeSet<usize>> {
    let (asked, root) = (Asked::default(), site.contents.root);
    let rewriter = site.rewriter(&asked, progress);
    site.write_index(&rewriter, &mut |_| Ok(()))?;
    let mut used = BTreeSet::from([root]);
    while let Some(part) = { asked.0.lock().unwrap_or_else(PoisonError::into_inner).pop() } {
        if used.insert(part) && site.contents.format(part).is_text() {
            rewriter.write_part(part, &mut |_| Ok(()))?;
        }
    }
    Ok(used)
}

impl Policy for Asked {
    fn place(&self, part: usize, _: Usage) -> Placement {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(part);
        Placement::Url("about:blank".to_owned())
    }

    fn place_link(&self, part: usize, _: Aim) -> Placement {
        self.place(part, Usage::Frame)
    }

    fn page_use(&self) -> PageUse {
        PageUse::Linked
    }
}
