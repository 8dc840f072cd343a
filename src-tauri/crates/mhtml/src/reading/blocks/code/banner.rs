//! The name of the language and the buttons that a site puts above or below a block of code.

use super::{boxes, language};
use crate::markup::{NodeRef, is_heading};
use crate::reading::blocks::sentence::is_in_sentence;
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::page::landmarks::controls;
use crate::reading::visibility::walk::Visit;

/// In bytes of text. A banner may also have the name of a file.
const LONGEST_BANNER: usize = 200;
const LONGEST_LABELS: usize = 64;
/// In nodes, with the drawings of its icons.
const LARGEST_BANNER: u32 = 120;
/// So many boxes of its banner may lie around a label.
const BOXES_AROUND_LABEL: usize = 6;
/// The code is among so many siblings on each side of its banner.
const NEIGHBOURS: usize = 8;

/// An element of a banner that says nothing but the language, or what its buttons do.
pub struct Label<'a> {
    pub language: Option<&'static str>,
    /// The code, or a box around it.
    pub code: NodeRef<'a>,
}

pub fn label<'a>(visit: Visit<'a>, page: &Page) -> Option<Label<'a>> {
    let node = visit.node;
    if !is_only_labels(node) || (node.kind() != "button" && is_in_sentence(node)) {
        return None;
    }
    // A link to the code's file is more than a button.
    if node.descendants().chain(node.parent()).any(controls::leads_away) {
        return None;
    }
    let is_small =
        |one: &NodeRef| one.text_size() <= LONGEST_BANNER && one.node_count() <= LARGEST_BANNER;
    let boxes =
        [node].into_iter().chain(node.ancestors()).take(BOXES_AROUND_LABEL).take_while(is_small);
    for banner in boxes {
        // The labels of a strip of tabs say which of several blocks is which.
        if languages_in(banner).count() > 1 || banner.descendants().any(is_written_by_author) {
            return None;
        }
        if let Some(code) = code_beside(banner, visit, page) {
            let language = languages_in(node).next();
            // The code before it has been written by now, so the label has to stay unless that names its language.
            let is_stated = || {
                code.descendants().take(NEIGHBOURS).any(|one| language::stated_by(one).is_some())
            };
            return (language.is_none() || code.id > node.id || is_stated())
                .then_some(Label { language, code });
        }
    }
    None
}

fn texts_in(node: NodeRef<'_>) -> impl Iterator<Item = (NodeRef<'_>, &str)> {
    let texts = node.descendants().filter_map(|one| Some((one, one.as_text()?)));
    texts.filter(|(one, text)| one.text_size() > 0 && text.contains(char::is_alphanumeric))
}

fn languages_in(node: NodeRef<'_>) -> impl Iterator<Item = &'static str> {
    texts_in(node).filter_map(|(_, text)| language::named_by(text))
}

fn is_only_labels(node: NodeRef) -> bool {
    if !(1..=LONGEST_LABELS).contains(&node.text_size()) || node.node_count() > LARGEST_BANNER {
        return false;
    }
    let is_on_copy_button = |text: NodeRef| {
        let mut holders =
            text.ancestors().take(BOXES_AROUND_LABEL).take_while(|one| node.holds(*one));
        holders
            .any(|one| one.kind() == "button" && controls::mentions(one, &[conventions::COPY_STEM]))
    };
    let mut texts = texts_in(node).peekable();
    texts.peek().is_some()
        && texts.all(|(one, text)| language::is_label(text) || is_on_copy_button(one))
}

fn is_written_by_author(node: NodeRef) -> bool {
    is_heading(node.kind())
        || matches!(node.kind(), "pre" | "code" | "li" | "dt" | "td" | "th")
        || node.get("role") == Some("tab")
        || controls::mentions(node, conventions::PERSON_SUBSTRINGS)
}

/// A banner stands right before its code. Where it follows, or is a paragraph, the two have a box to themselves.
fn code_beside<'a>(banner: NodeRef<'a>, visit: Visit, page: &Page) -> Option<NodeRef<'a>> {
    let parent = banner.parent()?;

    let has_own_box = |code: &NodeRef| {
        let mut others = parent.children().filter(|one| one.id != code.id && one.id != banner.id);
        parent.children().nth(NEIGHBOURS).is_none() && !others.any(|one| is_content(&one))
    };
    let later = banner.later_siblings().take(NEIGHBOURS).find(is_content);
    let later = later.filter(|code| banner.kind() != "p" || has_own_box(code));
    let earlier = banner.earlier_siblings().take(NEIGHBOURS).find(is_content).filter(has_own_box);
    later
        .into_iter()
        .chain(earlier)
        .find(|one| one.is_element() && boxes::wraps_code(*one, visit, page))
}

/// Other labels and a gutter may stand between a banner and its code.
fn is_content(node: &NodeRef) -> bool {
    let has_words =
        || texts_in(*node).take(NEIGHBOURS).any(|(_, text)| text.contains(char::is_alphabetic));
    let holds_code = || node.descendants().take(NEIGHBOURS).any(|one| one.kind() == "pre");
    node.text_size() > 0 && (holds_code() || (has_words() && !is_only_labels(*node)))
}
