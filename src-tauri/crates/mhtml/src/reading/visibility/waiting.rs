//! Content that was saved while it waited for a script to show it.

use crate::markup::{NodeRef, is_heading};
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::page::landmarks::controls::{is_popup, mentions, says_it_is_popup};
use crate::reading::page::landmarks::site_areas::{is_main, is_side_bar};
use crate::style::Style;

/// In bytes. A toolbar or a date that shows under the pointer has less text than this.
const SHORTEST_CONTENT: usize = 40;
/// A tooltip that lies over the page has less than this.
const LONGEST_OVERLAY: usize = 400;
/// So many nodes of a box are looked at.
const REACH: usize = 200;

/// A page that was saved before its scripts ran may hide its whole content, or hold it in the boxes
/// that React streams and then moves into place.
pub fn is_whole_content(node: NodeRef) -> bool {
    let is_streamed = node.has("hidden")
        && node.get("id").is_some_and(|id| id.starts_with(conventions::STREAMED_ID_PREFIX));
    let page = node.tree.node(0);

    let is_content = || {
        if [node]
            .into_iter()
            .chain(node.parent())
            .any(|one| is_main(one) && one.text_size() * 4 < node.text_size() * 5)
        {
            return node.descendants().any(|one| one.kind() == "h1");
        }
        let mut tops =
            page.descendants().filter(|one| one.kind() == "h1" && one.text_size() > 0).peekable();
        node.text_size() * 2 > page.text_size()
            && tops.peek().is_some()
            && tops.all(|top| node.holds(top))
    };
    is_streamed
        || (!node.tree.is_partial
            && node.text_size() * 5 > page.text_size()
            && !is_popup(node)
            && !is_side_bar(node)
            && is_content())
}

/// Whether an element is unseen because it was closed or is not in use, and not because it waits.
fn is_marked_inactive(node: NodeRef, page: &Page) -> bool {
    node.get("aria-hidden") == Some("true")
        || node.has("inert")
        || matches!(node.get("role"), Some("alert" | "status"))
        || says_it_is_popup(node)
        || page.landmarks.site_areas.contains_outside_header(node)
}

/// The same by its names, and by the rules for the pointer. The mark of an animation counts for more.
fn seems_inactive(node: NodeRef, page: &Page) -> bool {
    // Of classes such as `hover:shadow`, only those about opacity tell anything.
    let is_for_pointer = |class: &str| {
        class.contains("hover") && (!class.contains(':') || class.contains(":opacity"))
    };
    // No rule of a sheet outdoes the element's own style.
    let has_own_opacity = node.get("style").is_some_and(|own| own.contains("opacity"));
    is_marked_inactive(node, page)
        || is_popup(node)
        || mentions(node, conventions::INACTIVE_SUBSTRINGS)
        || node.classes().any(is_for_pointer)
        || (!has_own_opacity && page.cascade.shows_under_pointer(node))
}

fn is_saved_picture(node: NodeRef, page: &Page) -> bool {
    node.kind() == "img" && page.references.picture(node).is_some()
}

/// Whether an element is a picture that waits for its load event, or is marked for one of the
/// libraries that bring boxes in as the page scrolls.
pub fn awaits_load_or_scroll(node: NodeRef, style: &Style, page: &Page) -> bool {
    if is_saved_picture(node, page) {
        // One that lies over another is mostly the second view of a product, for the pointer.

        let is_alone = !style.is_overlaid
            || node.has(conventions::FILLING_PICTURE_ATTRIBUTE)
            || mentions(node, conventions::LAZY_SUBSTRINGS);
        return is_alone && !seems_inactive(node, page);
    }
    let is_marked = conventions::SCROLL_IN_ATTRIBUTES.iter().any(|name| node.has(name))
        || node.classes().any(|class| conventions::SCROLL_IN_CLASSES.contains(&class));
    is_marked && node.kind() != "img" && !is_marked_inactive(node, page)
}

/// Whether a transparent element is content, and can be shown without covering any.
pub fn fades_in(node: NodeRef, style: &Style, page: &Page) -> bool {
    if seems_inactive(node, page) || style.is_in_rail || node.kind() == "img" {
        return false;
    }
    if style.is_overlaid {
        return node.text_size() > LONGEST_OVERLAY.max(node.tree.node(0).text_size() / 2);
    }
    let start = node.descendants().take(REACH);
    let is_button = |one: &NodeRef| one.kind() == "button" || one.get("role") == Some("button");
    let buttons = start.clone().filter(is_button).map(NodeRef::text_size);
    let text = node.text_size().saturating_sub(buttons.sum());
    // A script that moves each word in by itself leaves its first step in the attribute.
    let is_moved = node.get("style").is_some_and(|own| own.contains("translate"));
    let is_content = |one: NodeRef| match one.kind() {
        "img" => {
            is_saved_picture(one, page) && one.parent().is_some_and(|it| it.kind() != "button")
        }
        "p" => is_sentence(one),
        kind => is_heading(kind) && one.text_size() > 0,
    };
    let shortest = if is_moved || is_named_for_fading(node) { 1 } else { SHORTEST_CONTENT };
    text >= shortest || start.into_iter().any(is_content)
}

fn is_named_for_fading(node: NodeRef) -> bool {
    let is_fading =
        |name: &str| conventions::FADING_SUBSTRINGS.iter().any(|word| name.contains(word));
    mentions(node, conventions::FADING_SUBSTRINGS)
        || node.attributes().any(|(name, _)| is_fading(name))
}

fn is_sentence(paragraph: NodeRef) -> bool {
    let texts = paragraph.descendants().take(REACH).filter(|one| one.text_size() > 0);
    let last = texts.filter_map(NodeRef::as_text).last();
    last.is_some_and(|text| text.trim_end().ends_with(['.', '!', '?', '。']))
}
