//! Prices whose cents are small and raised, with no decimal sign that shows.

use super::line::Line;
use crate::markup::NodeRef;
use crate::reading::page::landmarks::controls::mentions;
use crate::style::{Shift, Style};

/// The pieces of a price lie in one of so many boxes, which has at most so many bytes of text and nodes.
const BOXES_OF_PRICE: usize = 3;
const LONGEST_PRICE: usize = 80;
const LARGEST_PRICE: u32 = 32;
const CENT_SUBSTRINGS: [&str; 3] = ["cents", "fraction", "decimal"];

fn is_currency(c: char) -> bool {
    matches!(c, '$' | '£' | '¥' | '￥' | '\u{20A0}'..='\u{20BF}')
}

fn only_text(node: NodeRef<'_>) -> Option<&str> {
    if node.node_count() == 2 { node.children().next()?.as_text().map(str::trim) } else { None }
}

pub fn is_currency_sign(node: NodeRef) -> bool {
    only_text(node).is_some_and(|text| text.chars().count() == 1 && text.starts_with(is_currency))
}

/// What has to stand between the line and the element, if that has the cents of the price before it.
pub fn sign_before_cents(node: NodeRef, style: &Style, line: &Line) -> Option<&'static str> {
    if node.text_size() != 2 || node.kind() == "a" {
        return None;
    }
    let cents = only_text(node).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()))?;
    let before = line.spans.last()?.text();
    let whole = before.rsplit(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next()?;
    let is_small =
        |one: &NodeRef| one.text_size() <= LONGEST_PRICE && one.node_count() <= LARGEST_PRICE;
    let around = node.ancestors().take(BOXES_OF_PRICE).take_while(is_small).last()?.raw_text();
    if !whole.starts_with(|c: char| c.is_ascii_digit()) || !around.contains(is_currency) {
        return None;
    }
    // The text for screen readers has the whole price.
    let stated =
        [".", ","].into_iter().find(|sign| around.contains(&[whole, sign, cents].concat()));
    let is_raised =
        style.shift == Shift::Raised || node.kind() == "sup" || mentions(node, &CENT_SUBSTRINGS);
    // After a price that has its cents, a raised number is the mark of a note.
    let has_cents = whole.rsplit_once(['.', ',']).is_some_and(|(_, end)| end.len() == 2);
    match stated {
        Some(sign) => Some(sign),
        None if !is_raised || has_cents => None,
        None if whole.ends_with(['.', ',']) => Some(""),
        None if whole.contains('.') || (around.contains('€') && !whole.contains(',')) => {
            Some(",")
        }
        None => Some("."),
    }
}
