//! Chooses the part that an archive opens on (RFC 2387, section 3.2).

use std::ops::Range;

use encoding_rs::UTF_8;

use super::{Format, Item};
use crate::mime::{Message, RawValue};
use crate::source::span_len;
use crate::{Warning, WarningKind};

/// A mail with nothing to say has a body of a line end or two.
const BLANK_TEXT_LEN: u64 = 4;

pub fn choose(message: &Message, items: &[Item]) -> (usize, Option<Warning>) {
    let any_page = first_page(message, items, 0..items.len());
    let is_attached = |part: usize| {
        let leaf = &message.leaves[part];
        let mut around = std::iter::successors(Some(leaf.group), |g| message.groups[*g].parent);
        leaf.is_attachment || around.any(|group| message.groups[group].is_attachment)
    };
    let body = body(message, items, 0, false)
        .or(any_page.filter(|page| !is_attached(*page)))
        .or_else(|| body(message, items, 0, true))
        .or(any_page);
    // An attached message may have a `start` of its own; only a group around the body counts.
    let start = message
        .groups
        .iter()
        .filter(|group| group.leaves.contains(&body.unwrap_or(0)))
        .find_map(|group| group.start.as_ref());
    let started = start.and_then(|start| named(message, items, &start.address(UTF_8)));
    let warning = (start.is_some() && started.is_none())
        .then(|| Warning::new(WarningKind::StartNotFound, None));
    (started.or(body).unwrap_or(0), warning)
}

/// The page of `group` that is no attachment; of alternatives, the last. A message whose pages are
/// all attached opens on its text, which `may_be_text` asks for.
fn body(message: &Message, items: &[Item], group: usize, may_be_text: bool) -> Option<usize> {
    let own = &message.groups[group];
    let (mut found, mut part) = (None, own.leaves.start);
    while part < own.leaves.end && (found.is_none() || own.is_alternative) {
        let leaf = &message.leaves[part];
        let around = std::iter::successors(Some(leaf.group), |inner| message.groups[*inner].parent);
        let candidate = match around.take_while(|inner| *inner != group).last() {
            Some(child) => {
                part = message.groups[child].leaves.end;
                let is_inline = !message.groups[child].is_attachment;
                is_inline.then(|| body(message, items, child, may_be_text)).flatten()
            }
            None => {
                let format = items[part].format();
                let fits = if may_be_text {
                    format == Format::TEXT && span_len(&leaf.body_span) > BLANK_TEXT_LEN
                } else {
                    format.is_page() && leaf.declared_type.contains("html")
                };
                part += 1;
                (fits && !leaf.is_attachment).then_some(part - 1)
            }
        };
        found = candidate.or(found);
    }
    found
}

/// The first part that says it is a page and is one, else the first that only is one.
fn first_page(message: &Message, items: &[Item], among: Range<usize>) -> Option<usize> {
    let mut pages = among.filter(|part| items[*part].format().is_page());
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
