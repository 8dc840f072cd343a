//! Lists that are made of plain boxes. An item has its bullet, its number or its tick in a first box of
//! its own, or from a style.

use super::labels::number_in;
use crate::markup::{NodeRef, is_heading};
use crate::style::Styled;

const BULLETS: [&str; 6] = ["•", "◦", "▪", "‣", "⁃", "∙"];
/// In bytes of text.
const LONGEST_MARKER: usize = 4;
/// In nodes. A tick may be drawn with several boxes.
const LARGEST_MARKER: u32 = 16;
/// So many siblings and so many first nodes are looked at.
const REACH: usize = 16;
const SAMPLE: usize = 200;
/// In bytes of text. A list of longer items is a feed of posts or cards.
const LONGEST_ITEM: usize = 400;

/// Whether an element is small and stands first before a text. Its marker may come from a style, so
/// that is known only once it has been read.
pub fn may_hold_marker(node: NodeRef) -> bool {
    let is_content = |one: NodeRef| {
        (one.is_element() && one.get("type") != Some("hidden")) || one.text_size() > 0
    };
    let is_next_marker = |one: NodeRef| {
        one.is_alike(node)
            && (one.text_size(), one.node_count()) == (node.text_size(), node.node_count())
    };
    node.text_size() <= LONGEST_MARKER
        && node.node_count() <= LARGEST_MARKER
        && !node.earlier_siblings().take(REACH).any(is_content)
        && is_marker_or_empty(node)
        && node.later_siblings().take(REACH).any(|one| one.text_size() > 0)
        && !node.later_siblings().take(REACH).any(is_next_marker)
}

fn is_marker_or_empty(node: NodeRef) -> bool {
    if node.text_size() > 0 {
        return is_marker(node.raw_text().trim());
    }
    node.descendants().all(|one| one.kind() != "img")
}

pub fn is_marker(text: &str) -> bool {
    let is_counted = |label: &str| {
        number_in(label).is_some() || (label.len() == 1 && label.starts_with(char::is_alphabetic))
    };
    BULLETS.contains(&text)
        || matches!(text, "☐" | "☒")
        || text.strip_suffix(['.', ')']).is_some_and(is_counted)
}

pub fn has_bullet_before(node: NodeRef, styled: &Styled) -> bool {
    let Some(content) = styled.before.as_ref().and_then(|before| before.content.as_deref()) else {
        return false;
    };
    node.text_size() > 0
        && BULLETS.contains(&content.trim_matches(['"', '\'', ' ']))
        && node
            .element_before()
            .into_iter()
            .chain(node.element_after())
            .any(|other| other.is_alike(node))
}

/// Whether a box with the role of a list has short items with no headings.
pub fn has_plain_items(list: NodeRef) -> bool {
    let is_title = |one: NodeRef| is_heading(one.kind()) || one.get("role") == Some("heading");
    list.elements().take(REACH).all(|item| item.text_size() <= LONGEST_ITEM)
        && !list.descendants().take(SAMPLE).any(is_title)
}
