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
/// A lower number that is only raised may well be the mark of a note.
const LOWEST_SURE_CENTS: &str = "45";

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
    let is_small =
        |one: &NodeRef| one.text_size() <= LONGEST_PRICE && one.node_count() <= LARGEST_PRICE;
    let price = node.ancestors().take(BOXES_OF_PRICE).take_while(is_small).last()?;
    let around: String = price.raw_text().split_whitespace().collect();
    let whole = number_at_end(line.spans.last()?.text())?;
    // The text for screen readers has the whole price.
    if let Some(sign) =
        [".", ","].into_iter().find(|sign| has_price(&around, &[whole, sign, cents].concat()))
    {
        return Some(sign);
    }
    // After a price that has its cents, a raised number is the mark of a note.
    let has_cents = whole.rsplit_once(['.', ',']).is_some_and(|(_, end)| end.len() == 2);
    if has_cents || !has_price(&around, &[whole, cents].concat()) {
        return None;
    }
    let is_raised = style.shift == Shift::Raised
        || node.kind() == "sup"
        || style.offset[0].is_some_and(|top| top < 0.0);
    let is_likely =
        cents == "00" || cents >= LOWEST_SURE_CENTS || price.descendants().any(is_currency_sign);
    let are_cents = (is_raised && is_likely) || mentions(node, &CENT_SUBSTRINGS);
    are_cents.then(|| decimal_sign(whole, &around))
}

fn number_at_end(text: &str) -> Option<&str> {
    let end = &text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_PRICE))..];
    let number = end.rsplit(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next()?;
    number.starts_with(|c: char| c.is_ascii_digit()).then_some(number)
}

/// Whether a text has this amount with the sign of a currency right before or after it.
fn has_price(text: &str, amount: &str) -> bool {
    text.match_indices(amount).any(|(at, _)| {
        text[..at].ends_with(is_currency) || text[at + amount.len()..].starts_with(is_currency)
    })
}

fn decimal_sign(whole: &str, around: &str) -> &'static str {
    if whole.ends_with(['.', ',']) {
        ""
    } else if whole.contains('.') || (around.contains('€') && !whole.contains(',')) {
        ","
    } else {
        "."
    }
}
