//! The options of a form or a quiz, and which of them were chosen. A browser saves no tick that the
//! user has set, so that is often only in ARIA or in the class that a script has given the option.

use super::controls::mentions;
use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::names::{self, Words};

/// So many boxes around a field may belong to its option, and each has at most so many nodes.
const BOXES_OF_OPTION: usize = 3;
const LARGEST_OPTION: u32 = 64;
const BOXES_OF_DRAWN_OPTION: usize = 4;
/// The other options are among so many siblings on each side.
const NEIGHBOURS: usize = 16;

pub fn is_field(node: NodeRef) -> bool {
    let is_tickable =
        |kind: &str| kind.eq_ignore_ascii_case("radio") || kind.eq_ignore_ascii_case("checkbox");
    node.kind() == "input" && node.get("type").is_some_and(is_tickable)
}

fn is_drawn_field(node: NodeRef) -> bool {
    matches!(node.get("role"), Some("radio" | "checkbox")) && node.has("aria-checked")
}

/// The boxes around a field that hold no other, from the inside out.
fn boxes_of(field: NodeRef<'_>) -> impl Iterator<Item = NodeRef<'_>> {
    let is_own = |one: &NodeRef| {
        one.node_count() <= LARGEST_OPTION
            && one.descendants().filter(|it| is_field(*it)).count() == 1
    };
    field.ancestors().take(BOXES_OF_OPTION).take_while(is_own)
}

/// Whether an element is the label of an option, with the field in it.
pub fn is_option(node: NodeRef) -> bool {
    let is_small = node.text_size() > 0 && node.node_count() <= LARGEST_OPTION;
    (node.kind() == "label" || is_drawn_field(node))
        && is_small
        && node.descendants().any(|one| is_field(one) || is_drawn_field(one))
}

/// Sites hide the field of an option and draw their own in its place. Other unseen fields open menus and tabs.
pub fn is_redrawn(field: NodeRef) -> bool {
    is_field(field) && boxes_of(field).any(|one| one.kind() == "label" && one.text_size() > 0)
}

/// The sign for a field, or for a box that has the role of one.
pub fn sign_of(node: NodeRef) -> Option<&'static str> {
    // The switches of a toolbar have this role too, and no words.
    let has_words = || {
        [node]
            .into_iter()
            .chain(node.ancestors().take(BOXES_OF_DRAWN_OPTION))
            .any(|one| one.text_size() > 0 && one.node_count() <= LARGEST_OPTION)
    };
    let is_chosen = if is_drawn_field(node) && has_words() {
        node.get("aria-checked") == Some("true")
    } else if is_field(node)
        && !node.has("role")
        && !node.has("aria-hidden")
        && !boxes_of(node).any(is_drawn_field)
    {
        node.has("checked") || boxes_of(node).any(|option| is_marked_among_options(option, node))
    } else if is_bare_option(node) {
        has_class_of_chosen(node)
    } else {
        state_of_task(node)?
    };
    Some(if is_chosen { "☒" } else { "☐" })
}

fn has_word(node: NodeRef, wanted: &Words) -> bool {
    let mut words = Vec::new();
    names::add_words_of(node, &mut words);
    wanted.has_any(&words)
}

fn has_class_of_chosen(node: NodeRef) -> bool {
    let mut words = Vec::new();
    for class in node.classes().filter(|class| !class.contains(':') && !class.contains("not")) {
        names::add_words_in(class, &mut words);
    }
    conventions::CHOSEN_WORDS.has_any(&words) && !words.contains(&names::word("un"))
}

fn has_no_field(node: NodeRef) -> bool {
    node.text_size() > 0
        && node.node_count() <= LARGEST_OPTION
        && !node.descendants().any(|one| one.kind() == "input" || is_drawn_field(one))
}

fn fellows(option: NodeRef<'_>) -> impl Iterator<Item = NodeRef<'_>> {
    let siblings =
        option.earlier_siblings().take(NEIGHBOURS).chain(option.later_siblings().take(NEIGHBOURS));
    siblings.filter(move |one| one.kind() == option.kind())
}

/// Whether an item of a list of tasks is done. A style draws its tick. `None` if no item of the list says.
fn state_of_task(item: NodeRef) -> Option<bool> {
    let list = item.parent().filter(|list| list.kind() == "ul" && item.kind() == "li")?;
    let stated = item.get("data-checked").or(list.get("data-checked"));
    let is_done = |one: NodeRef| {
        has_class_of_chosen(one)
            || one.classes().any(|class| conventions::DONE_CLASSES.contains(&class))
    };
    let is_known = stated.is_some()
        || (mentions(list, conventions::TASK_LIST_SUBSTRINGS)
            && (is_done(item) || fellows(item).any(is_done)));
    (is_known && has_no_field(item)).then(|| stated.map_or(is_done(item), |state| state == "true"))
}

/// Whether a box is named as an option, and it or one beside it is marked as chosen.
fn is_bare_option(node: NodeRef) -> bool {
    let may_be_named = node
        .get("class")
        .is_some_and(|class| ["ption", "nswer", "hoice"].iter().any(|end| class.contains(end)));
    let is_named = |one: NodeRef| has_word(one, &conventions::OPTION_WORDS) && has_no_field(one);
    let is_in_field = || {
        node.ancestors()
            .take(BOXES_OF_OPTION)
            .any(|one| one.kind() == "label" || is_drawn_field(one))
    };
    may_be_named
        && is_named(node)
        && !is_in_field()
        && fellows(node)
            .any(|one| is_named(one) && has_class_of_chosen(one) != has_class_of_chosen(node))
}

/// A class that the other options have too says that they can be used. A saved tick counts for more than any class.
fn is_marked_among_options(option: NodeRef, field: NodeRef) -> bool {
    // A tab or a step is active too, whatever became of the box to tick in it.
    let is_active = |node: NodeRef| {
        field.get("type") == Some("radio")
            && node.classes().any(|class| class.rsplit(['-', '_']).next() == Some("active"))
    };
    let is_marked = |node: NodeRef| has_class_of_chosen(node) || is_active(node);
    let field_in = |other| {
        NodeRef::descendants(other)
            .take(LARGEST_OPTION as usize)
            .find(|one| is_field(*one) && one.get("name") == field.get("name"))
    };
    let others = || fellows(option).filter_map(|other| Some((other, field_in(other)?)));
    is_marked(option)
        && others().any(|(other, _)| !is_marked(other))
        && others().all(|(_, other)| !other.has("checked"))
}
