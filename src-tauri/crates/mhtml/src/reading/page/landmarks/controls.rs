//! The elements by which a page's reader opens what is folded, and the boxes that open over the page.

use super::runs::Runs;
use crate::markup::{NodeRef, is_heading};
use crate::reading::conventions;
use crate::reading::names;

/// In bytes of text.
const LONGEST_QUESTION: usize = 400;
const LONGEST_OFFER: usize = 48;
const SHORTEST_SENTENCE: usize = 60;
/// In nodes, of a collapsed box or table.
const LONGEST_HEAD: usize = 256;
const POPUP_ROLES: [&str; 6] = ["menu", "menubar", "listbox", "dialog", "alertdialog", "tooltip"];
/// So many boxes may lie around a panel or a control.
const WRAPPERS: usize = 2;
/// A control is among so many siblings on each side of its panel, white space included.
const NEIGHBOURS: usize = 4;
/// What a control does shows in so many of its first nodes.
const START_OF_CONTROL: usize = 8;

/// Whether a class or the id has one of these in it. Unlike [`names::Words`], that may be a part of a word.
pub fn mentions(node: NodeRef, parts: &[&str]) -> bool {
    const LONGEST_ID: usize = 256;
    node.classes().chain(node.get("id").filter(|id| id.len() <= LONGEST_ID)).any(|name| {
        parts.iter().any(|part| {
            name.as_bytes().windows(part.len()).any(|own| own.eq_ignore_ascii_case(part.as_bytes()))
        })
    })
}

pub fn is_popup(node: NodeRef) -> bool {
    says_it_is_popup(node) || mentions(node, conventions::POPUP_SUBSTRINGS)
}

/// The same by its element or its role alone. A class such as `dropdown` may also be an accordion's.
pub fn says_it_is_popup(node: NodeRef) -> bool {
    conventions::POPUP_ELEMENTS.contains(&node.kind())
        || node.has("popover")
        || node.get("role").is_some_and(|role| POPUP_ROLES.contains(&role))
}

/// Whether a control opens a menu or a dialog.
pub fn opens_popup(control: NodeRef) -> bool {
    control.get("aria-haspopup").is_some_and(|value| value != "false")
        || control.get("role") == Some("combobox")
        || toggle_of(control).is_some_and(|kind| {
            kind != conventions::COLLAPSE_TOGGLE && !conventions::TAB_TOGGLES.contains(&kind)
        })
}

/// What Bootstrap is told to do with a control.
pub fn toggle_of(control: NodeRef<'_>) -> Option<&str> {
    conventions::TOGGLE_ATTRIBUTES.iter().find_map(|name| control.get(name))
}

/// Whether a control is the dot of a slide.
pub fn is_indicator(control: NodeRef) -> bool {
    conventions::SLIDE_DOT_ATTRIBUTES.iter().any(|name| control.has(name))
}

pub fn is_tab(control: NodeRef) -> bool {
    let is_in_strip = || {
        let mut words = Vec::new();
        let lists =
            control.ancestors().take(WRAPPERS).filter(|one| matches!(one.kind(), "ul" | "nav"));
        lists.for_each(|list| names::add_words_of(list, &mut words));
        conventions::LINK_STRIP_WORDS.has_any(&words)
    };
    control.get("role") == Some("tab")
        || toggle_of(control).is_some_and(|kind| conventions::TAB_TOGGLES.contains(&kind))
        || is_indicator(control)
        || (control.get("href").is_some_and(|href| href.contains('#')) && is_in_strip())
}

/// The panels that one attribute of a control names: each by its id, or by a dot and its class.
pub fn targets<'a>(
    control: NodeRef<'a>,
    (name, value): (&str, &'a str),
) -> impl Iterator<Item = &'a str> + use<'a> {
    let opens = || toggle_of(control).is_some() || control.has("aria-expanded") || is_tab(control);
    let named = match name {
        "href" => match value.rsplit_once('#') {
            Some((_, fragment)) if opens() => fragment,
            _ => "",
        },
        _ if conventions::TARGET_ATTRIBUTES.contains(&name) => value,
        _ => "",
    };
    let named = if named.is_empty() || opens_popup(control) { "" } else { named };
    named.split_ascii_whitespace().map(|id| id.trim_start_matches('#'))
}

pub fn is_content(node: &NodeRef) -> bool {
    node.is_element() && !matches!(node.kind(), "style" | "script" | "link" | "template" | "br")
}

/// The control that a panel follows, as an answer follows its question and a spoiler its button.
pub fn control_before<'a>(panel: NodeRef<'a>, runs: &Runs) -> Option<NodeRef<'a>> {
    if let Some(toggle) = toggle_of_collapsed(panel) {
        return Some(toggle);
    }
    let before = [runs.start_of(panel), panel]
        .into_iter()
        .find_map(|one| one.earlier_siblings().take(NEIGHBOURS).find(is_content))?;
    let is_closed = |one: &NodeRef| one.get("aria-expanded") == Some("false");
    if let Some(control) = before.descendants().take(START_OF_CONTROL).find(is_closed) {
        return (!opens_popup(control) && !control.has("aria-controls")).then_some(control);
    }
    let is_question = is_heading(before.kind())
        || matches!(before.kind(), "dt" | "button" | "a" | "div" | "label");
    let opens = (before.kind() == "dt" && panel.kind() == "dd")
        || (says_it_opens(before) && has_substance(panel))
        || (is_question && invites(before) && is_text(panel))
        || (is_question
            && (1..LONGEST_QUESTION).contains(&before.text_size())
            && is_in_fold(panel));
    opens.then_some(before)
}

/// Whether an element is a button, or a link that leads nowhere, whose words or names say that it opens
/// something. What is hidden after any other button may be private, or the answer to a click.
fn says_it_opens(node: NodeRef) -> bool {
    let text = short_text(node, LONGEST_QUESTION);
    let offers = conventions::SHOWING_WORDS.iter().any(|word| text.trim_start().starts_with(word))
        || text.contains(['?', '？'])
        || text.trim_end().ends_with('+');
    let opens = |one: NodeRef| {
        let takes_press = one.kind() == "button"
            || one.get("role") == Some("button")
            || (one.kind() == "a" && !leads_away(one));
        ((takes_press && offers) || mentions(one, conventions::TOGGLE_SUBSTRINGS))
            && !opens_popup(one)
            && !one.has("aria-controls")
    };
    let mut whole =
        node.descendants().take(START_OF_CONTROL).filter(|one| one.text_size() == node.text_size());
    !text.is_empty() && whole.any(opens)
}

/// Whether a box has sentences, code or a table, which a menu or a notice lacks.
fn has_substance(panel: NodeRef) -> bool {
    let is_sentence = |one: NodeRef| {
        one.kind() == "p"
            && one.node_count() < LONGEST_HEAD as u32
            && one.raw_text().trim_end().ends_with(['.', '。'])
    };
    let is_telling = |one: NodeRef| {
        matches!(one.kind(), "pre" | "table") || (one.id != panel.id && is_sentence(one))
    };
    // What is hidden after the button of a form is its answer for when it has been sent.
    let is_answer = is_announcement(panel)
        || panel.ancestors().take(NEIGHBOURS).any(|one| one.kind() == "form");
    !is_answer && (is_text(panel) || panel.descendants().take(START_OF_CONTROL).any(is_telling))
}

/// The short text right before a box that slides open, or before a box around it.
pub fn label_before(panel: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let wrappers =
        panel.ancestors().take(WRAPPERS).take_while(|one| one.text_size() == panel.text_size());
    let before = [panel].into_iter().chain(wrappers).find_map(NodeRef::element_before)?;
    let mut start = before.descendants().take(START_OF_CONTROL);
    let is_label = (1..LONGEST_QUESTION).contains(&before.text_size())
        && !start.any(|one| opens_popup(one) || leads_away(one));
    is_label.then_some(before)
}

/// Whether a box is there for a screen reader to announce what changes.
pub fn is_announcement(node: NodeRef) -> bool {
    matches!(node.get("role"), Some("status" | "alert" | "log")) || node.has("aria-live")
}

/// Whether a short text stands right before or after a box, or a box around it. Nothing may say so,
/// but that is what opens a box which slides open.
pub fn has_label_beside(panel: NodeRef) -> bool {
    let wrappers =
        panel.ancestors().take(WRAPPERS).take_while(|one| one.text_size() == panel.text_size());
    let is_label = |one: NodeRef| {
        (one.text_size() > 0 || one.kind() == "button")
            && one.text_size() < LONGEST_QUESTION
            && !one.descendants().take(START_OF_CONTROL).any(opens_popup)
    };
    [panel].into_iter().chain(wrappers).any(|one| {
        let mut earlier = one.earlier_siblings().take(NEIGHBOURS).filter(is_content);
        let later = one.later_siblings().take(NEIGHBOURS).find(is_content);
        earlier.any(is_label)
            || later.is_some_and(|it| it.text_size() < LONGEST_OFFER && is_label(it))
    })
}

/// Whether a panel or a box around it is named as an accordion or a spoiler is.
pub fn is_in_fold(panel: NodeRef) -> bool {
    [panel]
        .into_iter()
        .chain(panel.ancestors().take(WRAPPERS))
        .any(|one| mentions(one, conventions::FOLD_SUBSTRINGS))
}

/// A wiki's collapsed box or table has its button somewhere in its head, which may be far from the panel.
fn toggle_of_collapsed(panel: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let is_part =
        matches!(panel.kind(), "tr" | "tbody") || mentions(panel, conventions::FOLD_SUBSTRINGS);
    if !is_part {
        return None;
    }
    let is_collapsed = |one: &NodeRef| {
        conventions::WIKI_COLLAPSED_SUBSTRINGS.iter().all(|name| mentions(*one, &[name]))
    };
    let whole = panel.ancestors().take(WRAPPERS).find(is_collapsed)?;
    let head = whole.descendants().skip(1).take(LONGEST_HEAD).take_while(|one| one.id < panel.id);
    head.filter(|one| one.text_size() > 0 && !one.holds(panel))
        .find(|one| mentions(*one, conventions::WIKI_TOGGLE_SUBSTRINGS) && !opens_popup(*one))
}

/// The button that offers the rest of a text: at its end, after it, or after the box around it.
pub fn more_button_after(panel: NodeRef<'_>) -> Option<NodeRef<'_>> {
    // The button is one of the next two boxes, which may have white space and scripts between them.
    const NODES_AFTER: usize = 6;
    const BOXES_AFTER: usize = 2;
    const MOST_CHILDREN: usize = 256;
    let boxes =
        [panel].into_iter().chain(panel.parent().filter(|it| it.text_size() == panel.text_size()));
    let later = boxes.flat_map(|one| {
        one.later_siblings().take(NODES_AFTER).filter(is_content).take(BOXES_AFTER)
    });
    let last = panel.elements().take(MOST_CHILDREN).last();
    // One that lies over the end of the text may stand anywhere in the markup.
    let offer = later.chain(last).chain(panel.elements().next()).find(|one| is_offer(*one))?;
    Some(offer.descendants().find(takes_click).unwrap_or(offer))
}

/// Whether an element is a link or a button with words on it.
pub fn takes_click(node: &NodeRef) -> bool {
    matches!(node.kind(), "a" | "button") && node.text_size() > 0
}

/// The text of a small element, in lower case.
fn short_text(node: NodeRef, longest: usize) -> String {
    let is_short = (1..longest).contains(&node.text_size()) && node.node_count() < 32;
    if is_short { node.raw_text().to_lowercase() } else { String::new() }
}

pub fn is_offer(node: NodeRef) -> bool {
    let text = short_text(node, LONGEST_OFFER);
    let text = text.trim_matches(|c: char| !c.is_alphanumeric());
    (text == "more" || conventions::OFFERS.iter().any(|offer| text.starts_with(offer)))
        && !node.descendants().any(opens_popup)
}

pub fn leads_away(node: NodeRef) -> bool {
    node.get("href").is_some_and(|href| !href.contains('#') && !href.starts_with("javascript:"))
}

/// Whether an element asks a question, or is a button that offers more.
fn invites(control: NodeRef) -> bool {
    const NODES_BEFORE_BUTTON: usize = 4;
    let text = short_text(control, LONGEST_QUESTION / 2);
    let is_button = control.descendants().take(NODES_BEFORE_BUTTON).any(|one| {
        (one.kind() == "button" || one.get("role") == Some("button")) && !opens_popup(one)
    });
    // A headline may ask a question too, and then it leads to its article.
    (text.trim_end().ends_with(['?', '？']) && !control.descendants().any(leads_away))
        || (is_button && (is_offer(control) || text.contains("details")))
}

/// Whether an element has sentences, and is no menu and no form.
pub fn is_text(node: NodeRef) -> bool {
    const NODES_LOOKED_AT: usize = 64;
    let mut start = node.descendants().take(NODES_LOOKED_AT);
    start.clone().any(|one| one.as_text().is_some() && one.text_size() > SHORTEST_SENTENCE)
        && !start.any(|one| matches!(one.kind(), "form" | "input" | "textarea"))
}

/// Whether a hidden box has the rest of a text, with the button for it behind. One that starts as the box
/// before it does is a longer copy, and counts only if that box says that it was cut.
pub fn is_rest(node: NodeRef) -> bool {
    let earlier = || node.earlier_siblings().take(NEIGHBOURS).find(|one| one.text_size() > 0);
    let has_more = |earlier: NodeRef| {
        (earlier.is_element() && ends_with_ellipsis(earlier))
            || (is_text(node) && !goes_on_from(node, earlier))
    };
    earlier().is_some_and(has_more)
        && more_button_after(node).is_some_and(|offer| !node.holds(offer))
}

/// Whether two boxes start with the same words, and the first has no less text.
fn goes_on_from(whole: NodeRef, start: NodeRef) -> bool {
    const NODES_COMPARED: usize = 16;
    const LETTERS_COMPARED: usize = 24;
    let first_letters = |one: NodeRef| -> String {
        let texts = one.descendants().take(NODES_COMPARED).filter_map(NodeRef::as_text);
        texts.flat_map(str::chars).filter(|c| c.is_alphanumeric()).take(LETTERS_COMPARED).collect()
    };
    whole.text_size() >= start.text_size() && first_letters(whole) == first_letters(start)
}

pub fn ends_with_ellipsis(node: NodeRef) -> bool {
    let last = node.tree.node(node.end() - 1).as_text().unwrap_or_default().trim_end();
    last.ends_with('…') || last.ends_with("...")
}
