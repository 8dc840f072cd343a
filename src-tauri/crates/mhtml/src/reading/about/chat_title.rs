//! The title of a chat. Its tab often has only the name or the slogan of the site.

use std::cmp::Reverse;

use super::site_names::{self, SiteNames};
use super::{labels, speakers};
use crate::markup::NodeRef;
use crate::reading::names::{self, Words, word};
use crate::reading::text::words;

const CHAT: Words = Words::new("chat conversation thread");
/// In characters. A first question that stands for the title is cut here.
const LONGEST_QUESTION: usize = 80;
/// In bytes.
const SHORTEST_QUESTION: usize = 12;

/// `tab` is the text of `<title>`, and `address` that of the page.
pub fn find(root: NodeRef, tab: &str, address: &str, site: &SiteNames) -> Option<String> {
    // A chat's own title stands before the site's name, and a slogan after it.
    let first_part = &tab[site_names::parts_of(tab).swap_remove(0)];
    if !site.has(first_part) && !tab.is_empty() {
        return Some(site.cut_from(tab).to_owned());
    }
    let text_of = |node: NodeRef| {
        let text = words(
            node.descendants().find(|one| !one.is_element() && one.text_size() > 0)?.as_text()?,
        );
        (!site.has(&text) && text.chars().count() > 1).then_some(text)
    };
    let small = || root.descendants().filter(|one| labels::is_small(*one));
    let is_current = |node: &NodeRef| {
        node.kind() == "a"
            && (node.get("aria-current") == Some("page") || node.get("href") == Some(address))
    };
    let is_named_so = |node: &NodeRef| {
        let mut names = Vec::new();
        names::add_words_of(*node, &mut names);
        names.contains(&word("title")) && CHAT.has_any(&names)
    };
    // The list of other chats may name each of its entries so.
    let named: Vec<_> = small().filter(is_named_so).filter_map(text_of).collect();
    let only_named =
        if named.iter().all(|one| *one == named[0]) { named.first().cloned() } else { None };
    only_named
        .or_else(|| small().filter(is_current).find_map(text_of))
        .or_else(|| speakers::first_question(root).and_then(start_of))
        .or_else(|| box_to_rename(root).and_then(text_of))
}

fn start_of(question: NodeRef) -> Option<String> {
    let is_said = |text: &NodeRef| {
        let mut around = text.ancestors().take_while(|one| one.id > question.id);
        !around.any(|one| one.kind() == "button" || crate::markup::is_heading(one.kind()))
    };
    let texts = question.descendants().filter(|one| !one.is_element() && one.text_size() > 0);
    // A shorter text before the question is a name or the initials on a picture.
    let said =
        texts.filter(is_said).min_by_key(|one| Reverse(one.text_size().min(SHORTEST_QUESTION)))?;
    let text = words(said.as_text()?.trim_start_matches(['#', ' ', '\n']));
    match text.char_indices().nth(LONGEST_QUESTION) {
        Some((end, _)) => Some(format!(
            "{}…",
            text[..end].rsplit_once(' ').map_or(&text[..end], |(start, _)| start)
        )),
        None => Some(text),
    }
}

/// Where no name tells anything, the title is the last plain box before the talk that can take the focus.
fn box_to_rename(root: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let is_long = |one: &NodeRef| !one.is_element() && one.text_size() > super::dates::LONGEST;
    let is_plain_box = |one: &NodeRef| {
        one.get("tabindex") == Some("0")
            && !one.has("role")
            && one.node_count() == 2
            && labels::is_small(*one)
    };
    root.descendants()
        .skip_while(|one| !is_plain_box(one))
        .take_while(|one| !is_long(one))
        .filter(is_plain_box)
        .last()
}
