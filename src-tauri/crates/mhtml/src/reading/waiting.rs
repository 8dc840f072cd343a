//! Content that was saved while it waited for a script to show it.

use super::controls::{is_popup, mentions, stays_closed};
use super::page::Page;
use crate::markup::{NodeRef, is_heading};
use crate::style::Style;

/// In bytes. A toolbar or a date that shows under the pointer has less text than this.
const SHORTEST_CONTENT: usize = 40;
/// A tooltip that lies over the page has less than this.
pub const LONGEST_OVERLAY: usize = 400;
/// So many nodes of a box are looked at.
const REACH: usize = 200;
const ANIMATED: [&str; 5] = ["data-aos", "data-sr-id", "data-sal", "data-animate", "data-w-id"];
/// These are transparent until the pointer is over them, until there is something to say, or until
/// they are opened.
const PASSING: [&str; 8] =
    ["hover", "toast", "alert", "snackbar", "placeholder", "collapsed", "closed", "inactive"];
const SIDE_BARS: [&str; 3] = ["sidenav", "drawer", "offcanvas"];

/// A page that was saved before its scripts ran may hide its whole content, or hold it in the boxes
/// that React streams and then moves into place.
pub fn is_whole_content(node: NodeRef) -> bool {
    let is_streamed = node.has("hidden") && node.get("id").is_some_and(|id| id.starts_with("S:"));
    let page = node.tree.node(0);
    let is_main = |one: NodeRef| one.kind() == "main" || one.get("role") == Some("main");
    let is_content = || {
        if [node]
            .into_iter()
            .chain(node.parent())
            .any(|one| is_main(one) && one.ink() * 4 < node.ink() * 5)
        {
            return node.descendants().any(|one| one.kind() == "h1");
        }
        let mut tops =
            page.descendants().filter(|one| one.kind() == "h1" && one.ink() > 0).peekable();
        node.ink() * 2 > page.ink() && tops.peek().is_some() && tops.all(|top| node.holds(top))
    };
    is_streamed
        || (!node.tree.is_partial && node.ink() * 5 > page.ink() && !is_popup(node) && is_content())
}

fn is_passing(node: NodeRef) -> bool {
    node.get("aria-hidden") == Some("true")
        || node.has("inert")
        || matches!(node.get("role"), Some("alert" | "status"))
        || stays_closed(node)
        || mentions(node, &PASSING)
        || node
            .ancestors()
            .take(8)
            .any(|one| mentions(one, &SIDE_BARS) && one.ink() * 2 < one.tree.node(0).ink())
}

fn is_saved_picture(node: NodeRef, page: &Page) -> bool {
    node.kind() == "img" && page.references.picture(node).is_some()
}

/// Whether an element is a picture that waits for its load event, or is marked for one of the
/// libraries that bring boxes in as the page scrolls.
pub fn is_announced(node: NodeRef, style: &Style, page: &Page) -> bool {
    let is_announced = match node.kind() {
        // One that lies over another is mostly the second view of a product, for the pointer.
        "img" => is_saved_picture(node, page) && (!style.is_overlaid || mentions(node, &["lazy"])),
        _ => {
            ANIMATED.iter().any(|name| node.has(name))
                || node.classes().any(|class| matches!(class, "wow" | "elementor-invisible"))
        }
    };
    is_announced && !is_passing(node)
}

/// Whether a transparent element is content, and can be shown without covering any.
pub fn fades_in(node: NodeRef, style: &Style, page: &Page) -> bool {
    if is_passing(node) || node.kind() == "img" {
        return false;
    }
    if style.is_overlaid {
        return node.ink() > LONGEST_OVERLAY.max(node.tree.node(0).ink() / 2);
    }
    let start = node.descendants().take(REACH);
    let buttons = start.clone().filter(|one| one.kind() == "button").map(NodeRef::ink);
    let text = node.ink().saturating_sub(buttons.sum());
    // A script that moves each word in by itself leaves its first step in the attribute.
    let is_moved = node.get("style").is_some_and(|own| own.contains("translate"));
    text >= if is_moved { 1 } else { SHORTEST_CONTENT } || { start }.any(|one| {
        (is_heading(one.kind()) && one.ink() > 0)
            || (is_saved_picture(one, page) && one.parent().is_some_and(|it| it.kind() != "button"))
    })
}
