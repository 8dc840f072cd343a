//! What a page draws, and has in words only for screen readers: the stars of a rating, or the tick in a cell.

use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::text::words;
use crate::style::{Concealment, Style};

/// In bytes of text, and in nodes.
const LONGEST: usize = 64;
const LARGEST_DRAWING: u32 = 64;
const HIGHEST_SCORE: f32 = 10.0;
const FEWEST_CELLS: usize = 3;
/// The number may be shown in one of so many boxes around the stars.
const BOXES_AROUND: usize = 3;

/// Whether an unseen element has the only words for such a drawing.
pub fn is_unseen_description(node: NodeRef, style: &Style) -> bool {
    let is_out_of_sight = style.concealment == Some(Concealment::OutOfSight);
    if !is_out_of_sight && style.concealment != Some(Concealment::Transparent) {
        return false;
    }
    let Some(parent) = node.parent() else { return false };
    if !(1..=LONGEST).contains(&node.text_size()) || node.node_count() > LARGEST_DRAWING {
        return false;
    }
    let is_alone = parent.text_size() == node.text_size();
    let is_beside_drawing =
        node.element_before().into_iter().chain(node.element_after()).any(is_wordless);
    // A transparent value may be one that shows only when it is asked for.
    let is_value_of_cell = is_out_of_sight && is_alone && is_beside_drawing && is_cell(parent);
    is_value_of_cell
        || ((is_alone || is_beside_drawing) && untold(&node.raw_text(), node).is_some())
}

/// Whether a box is a cell, or one of several plain boxes that may be those of a row.
fn is_cell(node: NodeRef) -> bool {
    let is_among_boxes = || {
        node.parent().is_some_and(|row| {
            row.elements()
                .take(FEWEST_CELLS)
                .filter(|one| one.kind() == "div" && one.text_size() > 0)
                .count()
                == FEWEST_CELLS
        })
    };
    match node.kind() {
        "td" => true,
        "div" => !node.has("class") && !node.has("role") && is_among_boxes(),
        _ => false,
    }
}

/// The label of a drawing, if that is a rating which nothing near it shows as a number.
pub fn rating_in_label(node: NodeRef) -> Option<String> {
    if node.text_size() > LONGEST
        || !matches!(node.kind(), "span" | "div" | "i" | "svg" | "a" | "p" | "ul")
    {
        return None;
    }
    let label =
        node.get("aria-label").or(node.get("title")).filter(|label| label.len() <= LONGEST)?;
    // Stars may be pictures too, but one picture alone is content.
    let count =
        |kinds: &[&str]| node.descendants().filter(|one| kinds.contains(&one.kind())).count();
    let is_drawing = || {
        is_wordless(node)
            && count(&["img"]) != 1
            && count(&["iframe", "video", "object", "embed", "input"]) == 0
    };
    let rating = untold(label, node)?;
    is_drawing().then_some(rating)
}

fn is_wordless(node: NodeRef) -> bool {
    node.node_count() <= LARGEST_DRAWING
        && node
            .descendants()
            .all(|one| one.as_text().is_none_or(|text| !text.contains(char::is_alphanumeric)))
}

fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    runs.map(|run| run.trim_matches(['.', ','])).filter(|run| !run.is_empty())
}

/// `score` is the first number of the text.
fn is_rating(text: &str, score: &str) -> bool {
    let Some((before, after)) = text.split_once(score) else { return false };
    let has_word = |text: &str, wanted: &[&str]| {
        let mut own = text.split(|c: char| !c.is_alphabetic());
        own.any(|word| wanted.contains(&word))
            || wanted.iter().any(|sign| sign.chars().count() == 1 && text.contains(sign))
    };
    score.replace(',', ".").parse::<f32>().is_ok_and(|score| score <= HIGHEST_SCORE)
        && (has_word(before, conventions::RATING_WORDS)
            || has_word(after, conventions::STAR_WORDS)
            || after.starts_with(" out of "))
}

fn untold(text: &str, node: NodeRef) -> Option<String> {
    let score = numbers_in(text).next()?;
    if !is_rating(&text.to_lowercase(), score) {
        return None;
    }
    let around = || [node].into_iter().chain(node.ancestors().take(BOXES_AROUND));
    // The stars with which a user gives a rating have such labels too.
    let is_control =
        |one: NodeRef| matches!(one.kind(), "label" | "input") || one.get("role") == Some("radio");
    let is_one_star = node.kind() == "button"
        || node
            .element_before()
            .into_iter()
            .chain(node.element_after())
            .any(|other| other.is_alike(node) && other.has("aria-label"));
    let small = around()
        .take_while(|one| {
            one.text_size() <= node.text_size() + LONGEST && one.node_count() <= 2 * LARGEST_DRAWING
        })
        .last()?;
    let mut other_texts =
        small.descendants().filter(|one| !node.holds(*one)).filter_map(NodeRef::as_text);
    let is_told = other_texts.any(|other| numbers_in(other).next() == Some(score));
    (!is_told && !is_one_star && !around().any(is_control)).then(|| words(text))
}
