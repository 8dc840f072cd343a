//! The pages of a publication. Unless its author added a navigation bar, nothing links to them.

use super::page::Page;
use super::section::{Outline, SectionKind};
use super::tabs::Tabs;

/// `None` if the root page is the only one.
pub fn pages(root: &Page) -> Option<Tabs> {
    let job = root.job;
    let is_further = |part: &usize| *part != root.part && job.contents.format(*part).is_page();
    let further = job.parts_named(|name| name.starts_with("page")).filter(is_further);
    let page = |(part, number)| Outline::new(SectionKind::Page, format!("Page {number}"), part);
    let sections: Vec<_> =
        [root.part].into_iter().chain(further).zip(1_usize..).map(page).collect();
    (sections.len() > 1).then(|| Tabs::new(sections, None, Vec::new()))
}
