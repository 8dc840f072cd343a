//! Chooses the part that an archive opens on (RFC 2387, section 3.2).

use std::ops::Range;

use encoding_rs::UTF_8;

use super::Item;
use crate::mime::{Message, RawValue};
use crate::{Warning, WarningKind};

pub fn choose(message: &Message, items: &[Item]) -> (usize, Option<Warning>) {
    let everything = 0..items.len();
    let first_page = first_page(message, items, everything);
    // An attached message may have a `start` of its own; only a group around the body counts.
    let start = message
        .groups
        .iter()
        .filter(|group| group.leaves.contains(&first_page.unwrap_or(0)))
        .find_map(|group| group.start.as_ref());
    let started = start.and_then(|start| named(message, items, &start.address(UTF_8)));
    let warning = (start.is_some() && started.is_none())
        .then(|| Warning::new(WarningKind::StartNotFound, None));
    (started.or(first_page).unwrap_or(0), warning)
}

/// The first part that says it is a page and is one, else the first that only is one.
fn first_page(message: &Message, items: &[Item], among: Range<usize>) -> Option<usize> {
    let mut pages = among.filter(|part| items[*part].format.is_page());
    let is_declared = |part: &usize| message.leaves[*part].declared_type.contains("html");
    pages.clone().find(is_declared).or_else(|| pages.next())
}

fn named(message: &Message, items: &[Item], start: &str) -> Option<usize> {
    let start = start.strip_prefix("cid:").unwrap_or(start);
    let is_start =
        |name: &Option<RawValue>| name.as_ref().is_some_and(|n| n.address(UTF_8) == start);
    let leaf = message
        .leaves
        .iter()
        .position(|leaf| is_start(&leaf.content_id) || is_start(&leaf.location));
    leaf.or_else(|| {
        let leaves = &message.groups.iter().find(|group| is_start(&group.content_id))?.leaves;
        first_page(message, items, leaves.clone()).or_else(|| leaves.clone().next())
    })
}

impl super::Contents {
    /// The page that stands for a nested multipart as a whole.
    pub fn page_of_group(&self, group: usize) -> Option<usize> {
        first_page(&self.message, &self.items, self.message.groups[group].leaves.clone())
    }
}
