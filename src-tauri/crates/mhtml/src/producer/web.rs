//! The sections of a saved site: its root, then the saved pages that links lead to.

use std::collections::{HashSet, VecDeque};

use super::page::Page;
use super::section::Outline;
use crate::Result;

use crate::markup::Event;

pub fn pages(root: &Page) -> Result<Vec<Outline>> {
    let (job, contents) = (root.job, root.job.contents);
    let page_count = (0..contents.len()).filter(|part| contents.format(*part).is_page()).count();
    if page_count < 2 || !contents.has_root_page() {
        return Ok(Vec::new());
    }
    let (mut reached, mut framed) = (HashSet::from([root.part]), HashSet::new());
    let (mut waiting, mut order) = (VecDeque::from([root.part]), Vec::new());
    while let Some(part) = waiting.pop_front() {
        order.push(part);
        let page = job.page(part)?;
        page.emit(&mut |event| {
            let Event::Open(tag) = event else { return Ok(()) };
            let (reference, is_frame) = match tag.kind.as_str() {
                "a" | "area" => (tag.get("href"), false),
                "frame" | "iframe" | "embed" => (tag.get("src"), true),
                "object" => (tag.get("data"), true),
                _ => return Ok(()),
            };
            if let Some(found) = reference.and_then(|reference| page.find_page(reference)) {
                if is_frame && found != part {
                    framed.insert(found);
                }
                if reached.insert(found) {
                    waiting.push_back(found);
                }
            }
            Ok(())
        })?;
    }
    order.retain(|part| *part == root.part || !framed.contains(part));
    order.into_iter().zip(1..).map(|(part, at)| Outline::of_page(&job.page(part)?, at)).collect()
}
