//! The line numbers of a block of code, and the buttons among its lines.

use super::block::Code;
use super::boxes;
use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::visibility::walk::Visit;
use crate::style::{Display, Flow, Style};

/// So many nodes may wrap the code or its line numbers.
const WRAPPERS: usize = 8;
/// So many words tell nearly any other box from a gutter.
const FIRST_WORDS: usize = 4;
/// In bytes, of the number of one line.
const LONGEST_NUMBER: usize = 12;
/// In bytes, of the text on a button.
const LONGEST_COPY_LABEL: usize = 20;
/// A button is a part of the code if one of so many boxes around it is a `pre` or a `code`.
const BOXES_AROUND_BUTTON: usize = 3;
/// The code is among so many siblings after its line numbers.
const NODES_BEFORE_CODE: usize = 4;

/// Whether an element in a block of code is a button, a toolbar or a line number. A name alone is not
/// enough, since a highlighter may give any word any class.
pub fn is_decoration(visit: Visit, code: &Code) -> bool {
    let (node, style) = (visit.node, &visit.styled.own);
    match node.kind() {
        "button" => {
            let says_copy = node.text_size() < LONGEST_COPY_LABEL
                && node.raw_text().to_lowercase().contains(conventions::COPY_STEM);
            says_copy
                || style.is_overlaid
                || !node
                    .ancestors()
                    .take(BOXES_AROUND_BUTTON)
                    .any(|one| matches!(one.kind(), "pre" | "code"))
        }
        _ if style.display != Display::Inline
            && node.classes().any(|class| conventions::CODE_TOOLBAR_CLASSES.contains(&class)) =>
        {
            true
        }
        _ => {
            let is_own_column =
                visit.parent.flow == Flow::Row || style.display == Display::InlineBox;
            let is_set_apart = code.is_at_line_start()
                && (style.is_unselectable || (is_own_column && counts_its_row(node)));
            (is_named_gutter(node) || is_set_apart)
                && node.text_size() < code.size
                && numbering(node).is_some()
        }
    }
}

/// Whether an element starts a row with a number, and a row beside that starts with the one before or after it.
fn counts_its_row(node: NodeRef) -> bool {
    let number_of = |row: NodeRef| {
        let first = row
            .children()
            .next()
            .filter(|one| one.is_alike(node) && one.text_size() <= LONGEST_NUMBER)?;
        Some(numbering(first)?.0)
    };
    let Some((row, own)) = node.parent().and_then(|row| Some((row, number_of(row)?))) else {
        return false;
    };
    node.earlier_siblings().next().is_none()
        && (row
            .element_before()
            .and_then(number_of)
            .is_some_and(|before| own.checked_sub(1) == Some(before))
            || row
                .element_after()
                .and_then(number_of)
                .is_some_and(|after| after.checked_sub(1) == Some(own)))
}

fn is_named_gutter(node: NodeRef) -> bool {
    node.classes().any(|class| {
        conventions::LINE_NUMBER_CLASSES.contains(&class)
            || conventions::LINE_NUMBER_SUBSTRINGS
                .iter()
                .any(|word| class.to_ascii_lowercase().contains(word))
    })
}

/// Whether an element has the line numbers of the code beside it.
pub fn is_gutter(visit: Visit, page: &Page) -> bool {
    let (node, style) = (visit.node, &visit.styled.own);
    if node.parent().is_none_or(|parent| parent.text_size() == node.text_size()) || node.is_open() {
        return false;
    }
    if node.text_size() > 0 && !words_in(node).take(FIRST_WORDS).all(is_of_gutter) {
        return false;
    }
    if counts_lines_of_next(node, style, visit.parent) {
        return true;
    }
    let is_beside = style.is_overlaid || style.is_floated || visit.parent.flow == Flow::Row;
    let is_marked = if node.text_size() == 0 {
        is_beside && has_numbers_in_attributes(node)
    } else {
        let is_set_apart =
            is_beside || style.is_unselectable || node.get("aria-hidden") == Some("true");
        node.descendants().take(WRAPPERS).any(is_named_gutter)
            || (is_set_apart && numbering(node).is_some_and(|(_, count)| count > 1))
    };
    let later = node.later_siblings().take(NODES_BEFORE_CODE).filter(|one| one.text_size() > 0);
    let earlier = node.earlier_siblings().take(NODES_BEFORE_CODE).filter(|one| one.text_size() > 0);
    is_marked
        && matches!(node.kind(), "div" | "span" | "ul" | "ol")
        && later.chain(earlier).any(|one| boxes::wraps_code(one, visit, page))
        && words_in(node).all(is_of_gutter)
}

fn words_in(node: NodeRef<'_>) -> impl Iterator<Item = &str> {
    node.descendants().filter_map(NodeRef::as_text).flat_map(str::split_whitespace)
}

/// An editor also has arrows there, and its numbers need not be in order.
fn is_of_gutter(word: &str) -> bool {
    word.trim_end_matches(['.', ':']).bytes().all(|byte| byte.is_ascii_digit())
        || !word.contains(char::is_alphanumeric)
}

/// A style shows such numbers.
fn has_numbers_in_attributes(node: NodeRef) -> bool {
    let first = node.elements().next();
    first.is_some_and(|line| {
        line.attributes().any(|(name, value)| name.starts_with("data-") && value == "1")
    })
}

/// The same for the code in a `pre` after it. A program's output can be a number
/// too, so one that no name marks has to count from 1 beside as many lines.
fn counts_lines_of_next(node: NodeRef, style: &Style, parent: &Style) -> bool {
    if !matches!(node.kind(), "td" | "div" | "pre") {
        return false;
    }
    let Some(next) = node.later_siblings().take(NODES_BEFORE_CODE).find(|one| one.is_element())
    else {
        return false;
    };
    let is_code = |one: &NodeRef| matches!(one.kind(), "pre" | "code");
    let Some(code) = next.descendants().take(WRAPPERS).find(is_code) else { return false };

    let is_only_row =
        |row: NodeRef| !row.earlier_siblings().chain(row.later_siblings()).any(NodeRef::is_element);
    let is_beside = matches!(style.display, Display::Cell | Display::InlineBox)
        || style.is_floated
        || style.is_overlaid
        || parent.flow == Flow::Row;
    let start = node.descendants().take(WRAPPERS);
    // A block of code that asks for line numbers has such a name too.
    if start.clone().any(is_named_gutter) {
        return (is_beside || !start.clone().any(|one| is_code(&one))) && numbering(node).is_some();
    }
    is_beside
        && (style.display != Display::Cell || node.parent().is_some_and(is_only_row))
        && start.into_iter().any(|one| one.kind() == "pre")
        && numbering(node).is_some_and(|(first, count)| first == 1 && has_lines(code, count))
}

/// Empty lines at the end may have numbers or not. Lines that are boxes have no line end.
fn has_lines(code: NodeRef, count: usize) -> bool {
    let text = code.raw_text();
    let breaks = code.descendants().filter(|one| one.kind() == "br").count();
    let least = text.trim().lines().count() + breaks.saturating_sub(1);
    let most = 1 + text.matches('\n').count() + (code.node_count() - 1) as usize;
    (least..=most).contains(&count)
}

/// The first number and the count, if all that an element holds is numbers that count up.
fn numbering(node: NodeRef) -> Option<(u32, usize)> {
    let mut numbers =
        words_in(node).map(|word| word.trim_end_matches(['.', ':']).parse::<u32>().ok());
    let (first, mut count) = (numbers.next()??, 1);
    for number in numbers {
        if number? != first.checked_add(count)? {
            return None;
        }
        count += 1;
    }
    (!node.is_open()).then_some((first, count as usize))
}
