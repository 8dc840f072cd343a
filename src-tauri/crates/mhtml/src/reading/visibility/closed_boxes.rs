//! Tells the closed boxes of the content, such as tabs and accordions, from those of the site, such
//! as menus, pop-ups and drawers.

use super::waiting;
use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::page::landmarks::controls;
use crate::reading::page::landmarks::named_panels::NamedBy;
use crate::reading::page::landmarks::site_areas;
use crate::style::{Concealment, Style};

/// A badge hangs beside its box, and is in sight there.
const LONGEST_BADGE: usize = 16;
/// The panel that a control names is among so many first nodes of the box that is closed.
pub const BOXES_AROUND_PANEL: usize = 4;

pub fn is_page(node: NodeRef) -> bool {
    matches!(node.kind(), "html" | "body" | "frameset")
}

/// Whether the page's reader had a control in the content to open a concealed element.
pub fn can_be_opened(node: NodeRef, style: &Style, page: &Page) -> bool {
    if node.get("hidden") == Some("until-found")
        || node.has(conventions::CLOSED_PANEL)
        || page.landmarks.notes.lie_in(node)
    {
        return true;
    }
    if node.get("role") == Some("tabpanel") {
        return !page.landmarks.site_areas.contains(node);
    }
    if style.concealment == Some(Concealment::OutOfSight) && controls::is_announcement(node) {
        return false;
    }
    // The box that slides open is often around the panel that the button names.
    let whole = node
        .descendants()
        .take(BOXES_AROUND_PANEL)
        .filter(|one| one.text_size() == node.text_size());
    let named_by = whole.filter_map(|one| page.control_of(one)).max();
    let shows_in_turn = named_by == Some(NamedBy::Tab) || is_in_deck(node, page);
    let is_panel = shows_in_turn
        || named_by.is_some()
        || node.classes().any(|class| conventions::PANEL_CLASSES.contains(&class))
        || controls::control_before(node, &page.landmarks.runs).is_some()
        || controls::is_rest(node);
    // A hidden checkbox beside a control only keeps the state of its fold.
    is_panel
        && node.kind() != "input"
        && !page.stays_closed(node)
        && !site_areas::is_side_bar(node)
        && (shows_in_turn || !opens_over_page(node, style, named_by.is_some()))
}

/// Whether a panel is a pop-up. Not every positioned box is one: a panel may be moved out of sight as
/// a way of hiding it, or belong to a cell of a table or to a fold.
fn opens_over_page(node: NodeRef, style: &Style, is_named: bool) -> bool {
    let is_out_of_sight = style.concealment == Some(Concealment::OutOfSight);
    let is_of_cell = is_named && node.parent().is_some_and(|parent| parent.kind() == "td");
    style.is_fixed
        || (style.is_overlaid && !is_out_of_sight && !is_of_cell && !controls::is_in_fold(node))
}

/// Whether an element is one of several that show in turn. A talk may have its slides in stacks.
pub fn is_in_deck(node: NodeRef, page: &Page) -> bool {
    const LEVELS_OF_TALK: usize = 2;
    let is_talk = |one: NodeRef| one.classes().any(|class| class == conventions::TALK_CLASS);
    node.get("role") == Some("tabpanel")
        || page.landmarks.tabs.is_panel(node)
        || node.get("aria-roledescription") == Some("slide")
        || node.classes().any(|class| conventions::DECK_CLASSES.contains(&class))
        || (matches!(node.kind(), "section" | "article")
            && node.ancestors().take(LEVELS_OF_TALK).any(is_talk))
}

/// A carousel that fades from one slide to the next keeps the others transparent, and so may a spoiler.
pub fn is_fading_slide_or_spoiler(node: NodeRef, page: &Page) -> bool {
    let is_slide = |class: &str| class.rsplit(['-', '_']).next() == Some(conventions::SLIDE_WORD);
    let is_spoiler = [node]
        .into_iter()
        .chain(node.parent())
        .any(|one| controls::mentions(one, conventions::SPOILER_SUBSTRINGS));
    (is_spoiler || node.classes().any(is_slide)) && !page.stays_closed(node)
}

/// A box beside another may well be in sight, unless that other is the window.
pub fn is_closed_drawer(node: NodeRef, style: &Style, page: &Page) -> bool {
    style.is_put_away
        && (style.is_fixed || node.text_size() > LONGEST_BADGE)
        && !is_page(node)
        && !is_in_deck(node, page)
        && (page.stays_closed(node)
            || site_areas::is_side_bar(node)
            || controls::mentions(node, conventions::DRAWER_SUBSTRINGS)
            || (style.is_fixed && !style.hangs_in_margin && !waiting::is_whole_content(node)))
}

/// Whether a box of no height is the panel of an accordion that no attribute or name marks.
pub fn slides_open(node: NodeRef, style: &Style, page: &Page) -> bool {
    !style.is_overlaid
        && !page.stays_closed(node)
        && !site_areas::is_side_bar(node)
        && controls::has_label_beside(node)
}

/// Whether a `details` element opens a menu or a dialog, and no part of the content.
pub fn is_menu(details: NodeRef, page: &Page) -> bool {
    const REACH: usize = 4;
    let is_popup = |one: NodeRef| {
        controls::says_it_is_popup(one) || (one.kind() == "summary" && controls::opens_popup(one))
    };
    page.landmarks.site_areas.contains(details) || details.elements().take(REACH).any(is_popup)
}
