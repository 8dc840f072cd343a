//! Notes the panels and the controls of a page.

use std::collections::HashSet;

use super::types::{Fold, Folds, Nearby, Panel, Saved, Waiting};
use super::{notices, places};
use crate::markup::{NodeRef, TagRange, is_void};
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::page::landmarks::controls;
use crate::reading::visibility::closed_boxes;
use crate::reading::visibility::state::{self, State};
use crate::reading::visibility::walk::Visit;
use crate::style::Concealment;

/// No more panels than this are noted, nor controls, so that the memory for a long page stays flat.
const MOST: usize = 50_000;
/// The bytes of text in a line of a narrow card.
const SHORT_LINE: f32 = 20.0;
const SHORTEST_CUT: usize = 40;
/// A button with more bytes of text holds what it opens.
const LONGEST_OFFER: usize = 120;
/// Of one panel, and of one control.
const MOST_CLASSES: usize = 8;
const MOST_TARGETS: usize = 16;
/// Each is looked for among so many of an element's first nodes.
const NODES_BEFORE_PICTURE: usize = 64;
const NODES_BEFORE_TEXT: usize = 32;
const NODES_BEFORE_FIELD: usize = 8;
/// So many boxes may lie around a control, the last of which may be a tab's strip.
const BOXES_AROUND_CONTROL: usize = 4;

pub struct SeenPanel {
    box_number: usize,
    pub panel: Panel,
    pub shadow_root: Option<TagRange>,
    /// As controls name it.
    pub names: Vec<Box<str>>,
    /// The id of the tab that it says it belongs to.
    pub labelled_by: Option<Box<str>>,
    /// Its parent, if it is one of several that show in turn.
    pub deck: Option<TagRange>,
    /// The control that stands beside it.
    pub neighbour: Option<TagRange>,
}

pub struct SeenControl {
    box_number: usize,
    pub tag: TagRange,
    pub shadow_root: Option<TagRange>,
    pub id: Option<Box<str>>,
    pub targets: Vec<Box<str>>,
    /// The element around it and its fellows, if it is a tab.
    pub strip: Option<TagRange>,
    /// What it says of its panels: that they are open or chosen, or that they are not.
    pub says_open: Option<bool>,
    /// Whether it leads to another page.
    pub is_link: bool,
}

#[derive(Default)]
pub struct Survey {
    /// Where two surveyors share a page, the number of the box that is being noted.
    pub box_number: usize,
    pub panels: Vec<SeenPanel>,
    pub controls: Vec<SeenControl>,
    pub notices: Vec<Fold>,
    /// The buttons that offer more and name no panel. Those that no panel stands beside have lost theirs.
    pub offers: Vec<TagRange>,
    /// All that needs no linking of controls and panels.
    pub found: Folds,
    /// The ids that controls name and that have content, even if it is hidden.
    pub ids_with_content: HashSet<Box<str>>,
}

/// Tells the box around tabs or panels from others. It may be a `body` whose tag the page has left out.
fn group_of(node: NodeRef) -> TagRange {
    node.tag_range().unwrap_or(TagRange { start: 0, end: 0 })
}

fn shadow_root_of(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    node.ancestors().find(|one| one.is_shadow_root())
}

fn has_content(node: NodeRef) -> bool {
    let is_replaced = |one: NodeRef| matches!(one.kind(), "img" | "iframe" | "video" | "svg");
    node.text_size() > 0
        || node.shadow_root().is_some()
        || node.descendants().take(NODES_BEFORE_PICTURE).any(is_replaced)
}

fn is_link(node: NodeRef, page: &Page) -> bool {
    let leaves = |href: &str| !page.references.stays_in_page(node, href);
    node.get("href").is_some_and(leaves) && page.references.link(node).is_some()
}

/// The element that holds a control's switch, unless it works without scripts or can hold nothing of ours.
fn switch_holder(control: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let control = if control.kind() == "tr" { control.elements().next()? } else { control };
    let works = control.descendants().take(NODES_BEFORE_FIELD).any(|one| match one.kind() {
        "input" => !matches!(one.get("type"), Some("button" | "hidden")),
        "label" => one.has("for"),
        kind => matches!(kind, "summary" | "select" | "textarea"),
    });
    (!works && !is_void(control.kind()) && control.kind() != "svg").then_some(control)
}

impl Survey {
    pub fn note_ids_with_content(&mut self, page: &Page) {
        let nodes = page.tree.node(0).descendants();
        let named = nodes.filter(|one| page.landmarks.is_panel(*one) && has_content(*one));
        self.ids_with_content.extend(named.filter_map(|one| one.get("id").map(Box::from)));
    }

    pub fn note(&mut self, visit: Visit, page: &Page) {
        if self.has_room() {
            self.note_panel(visit, page);
            self.note_other(visit, page);
            self.note_notice(visit, page);
        }
    }

    /// The same as if one surveyor had noted all boxes.
    pub fn joined(mut self, other: Self) -> Self {
        self.panels.extend(other.panels);
        self.panels.sort_by_key(|panel| panel.box_number);
        self.controls.extend(other.controls);
        self.controls.sort_by_key(|control| control.box_number);
        self.notices.extend(other.notices);
        self.notices.sort_by_key(|notice| notice.panels[0].tag);
        self.offers.extend(other.offers);
        self.found.waiting.extend(other.found.waiting);
        self.found.menus.extend(other.found.menus);
        self.found.ends.extend(other.found.ends);
        self.ids_with_content.extend(other.ids_with_content);
        self
    }

    fn has_room(&self) -> bool {
        let Folds { waiting, menus, .. } = &self.found;
        [
            self.panels.len(),
            self.controls.len(),
            self.notices.len(),
            self.offers.len(),
            waiting.len(),
            menus.len(),
        ]
        .iter()
        .all(|len| *len < MOST)
    }

    fn note_other(&mut self, visit: Visit, page: &Page) {
        let node = visit.node;
        if let Some(control) = control(node, page, self.box_number) {
            switch_holder(node).inspect(|holder| self.note_end(*holder));
            self.controls.push(control);
        } else if offers_more(node, page)
            && !has_hidden_text_beside(visit, page)
            && let Some(holder) = switch_holder(node)
        {
            self.note_end(holder);
            self.offers.extend(holder.tag_range());
        }
        if node.kind() == "details" && !node.has("open") && closed_boxes::is_menu(node, page) {
            self.found.menus.extend(node.tag_range());
        }
    }

    /// A notice that lies over the page is a panel that its own buttons close.
    fn note_notice(&mut self, visit: Visit, page: &Page) {
        let Some(tag) = visit.node.tag_range() else { return };
        let buttons =
            notices::closing_buttons(visit).into_iter().filter(|one| !is_link(*one, page));
        let holders: Vec<_> = buttons.filter_map(switch_holder).collect();
        if holders.is_empty() {
            return;
        }
        holders.iter().for_each(|holder| self.note_end(*holder));
        let panel = Panel {
            tag,
            saved: Saved::Open,
            lacks_box: None,
            is_displaced: true,
            has_content: true,
            first_text: None,
            nearby: Nearby::default(),
        };
        self.notices.push(Fold {
            panels: vec![panel],
            controls: holders.into_iter().filter_map(NodeRef::tag_range).collect(),
            strip: None,
            shadow_root: shadow_root_of(visit.node).and_then(NodeRef::tag_range),
        });
    }

    fn note_end(&mut self, node: NodeRef) {
        if let Some(tag) = node.tag_range().filter(|tag| !self.found.ends.contains_key(tag)) {
            self.found.ends.extend(places::end_of(node).map(|end| (tag, end)));
        }
    }

    fn note_panel(&mut self, Visit { node, styled, parent, .. }: Visit, page: &Page) {
        let Some(tag) = node.tag_range() else { return };
        let style = &styled.own;
        let turns_invisible = style.is_invisible && !parent.is_invisible;
        let state = match state::by_style(node, style, page) {
            State::Shown if turns_invisible => state::by_invisibility(node, style, page),
            state => state,
        };
        let is_removed = style.concealment == Some(Concealment::Removed);
        let is_collapsed = style.concealment == Some(Concealment::Collapsed) || style.has_shut_rows;
        let is_named = page.landmarks.is_panel(node);
        let may_be_cut = || {
            let lines = match style.concealment {
                Some(Concealment::Clipped(lines)) => f32::from(lines),
                _ => style.size[1].unwrap_or_default() / 20.0,
            };
            node.text_size() > SHORTEST_CUT.max((lines * SHORT_LINE) as usize)
                && !closed_boxes::is_page(node)
                && !page.stays_closed(node)
        };
        let has_fixed_height = style.cuts_off && style.size[1].is_some();
        let saved = match state {
            State::Waiting => {
                let style = css_to_show(node, style.is_overlaid, is_removed, turns_invisible);
                self.found.waiting.push(Waiting { tag, style });
                return;
            }
            State::Closed => Saved::Closed,
            State::Cut { is_sure } if may_be_cut() => Saved::Cut { is_sure },
            State::Shown
                if has_fixed_height
                    && may_be_cut()
                    && controls::more_button_after(node).is_some() =>
            {
                Saved::Cut { is_sure: false }
            }
            State::Shown if closed_boxes::is_in_deck(node, page) => Saved::Open,
            State::Shown if is_named && !page.stays_closed(node) => Saved::Open,
            _ => return,
        };
        let neighbour = match saved {
            Saved::Open => None,
            Saved::Cut { .. } => controls::more_button_after(node),
            Saved::Closed => controls::control_before(node, &page.landmarks.runs)
                .or_else(|| controls::more_button_after(node))
                .or_else(|| {
                    if is_collapsed && !is_named { controls::label_before(node) } else { None }
                }),
        };
        let neighbour = neighbour
            .filter(|one| (saved != Saved::Closed || !node.holds(*one)) && !is_link(*one, page))
            .and_then(switch_holder);
        let cut = matches!(saved, Saved::Cut { .. }).then_some(node);
        let shadow_root = shadow_root_of(node);
        [neighbour, cut, shadow_root].into_iter().flatten().for_each(|one| self.note_end(one));
        let is_leaf = |one: &NodeRef| {
            one.is_element()
                && one.text_size() > 0
                && one.elements().next().is_none()
                && !state::is_never_read(*one)
                && !one.ancestors().take_while(|it| it.id > node.id).any(|it| it.kind() == "svg")
        };
        let panel = Panel {
            tag,
            saved,
            lacks_box: is_removed.then_some(style.display),
            is_displaced: style.is_overlaid || style.concealment == Some(Concealment::OutOfSight),
            has_content: has_content(node),
            first_text: node
                .descendants()
                .take(NODES_BEFORE_TEXT)
                .find(is_leaf)
                .and_then(NodeRef::tag_range),
            nearby: places::nearby(node),
        };
        // The box that slides open is often around the panel that the button names.
        let reach = if saved == Saved::Open { 1 } else { closed_boxes::BOXES_AROUND_PANEL };
        let ids = node.descendants().take(reach).filter(|one| one.text_size() == node.text_size());
        let mut names: Vec<_> = ids.filter_map(|one| one.get("id").map(Box::from)).collect();
        if saved == Saved::Closed {
            names.extend(node.classes().take(MOST_CLASSES).map(|class| format!(".{class}").into()));
        }
        let parent_as_deck =
            if closed_boxes::is_in_deck(node, page) { node.parent() } else { None };
        self.panels.push(SeenPanel {
            box_number: self.box_number,
            panel,
            shadow_root: shadow_root.and_then(NodeRef::tag_range),
            names,
            labelled_by: node.get("aria-labelledby").map(Box::from),
            deck: parent_as_deck.map(group_of),
            neighbour: neighbour.and_then(NodeRef::tag_range),
        });
    }
}

/// Whether an element is a button in the content that says it has more to show.
fn offers_more(node: NodeRef, page: &Page) -> bool {
    let is_button = matches!(node.kind(), "button" | "a") || node.get("role") == Some("button");
    is_button
        && (1..LONGEST_OFFER).contains(&node.text_size())
        && (node.get("aria-expanded") == Some("false") || controls::is_offer(node))
        && !controls::opens_popup(node)
        && !node.has("href")
        && !node
            .descendants()
            .take(NODES_BEFORE_TEXT)
            .skip(1)
            .any(|one| one.get("role") == Some("button"))
        && !node.ancestors().any(|one| matches!(one.kind(), "a" | "summary" | "label"))
        && !page.stays_closed(node)
}

/// What such a button opens may have been saved, even if it was not taken for a panel.
fn has_hidden_text_beside(visit: Visit, page: &Page) -> bool {
    let button = visit.node;
    let wrappers = button
        .ancestors()
        .take(BOXES_AROUND_CONTROL)
        .take_while(|one| one.text_size() == button.text_size());
    let mut neighbours = [button]
        .into_iter()
        .chain(wrappers)
        .flat_map(|one| [one.element_before(), one.element_after()])
        .flatten();
    neighbours.any(|one| {
        one.text_size() > 0 && !controls::is_announcement(one) && visit.look_at(one, page).is_none()
    })
}

fn control(node: NodeRef, page: &Page, box_number: usize) -> Option<SeenControl> {
    let is_candidate = |(name, _): (&str, &str)| {
        matches!(name, "aria-controls" | "role" | "href") || name.starts_with("data-")
    };
    let own_strip = page.landmarks.tabs.strip_of(node);
    let is_label = own_strip.is_some();
    if !is_label && !node.attributes().any(is_candidate) {
        return None;
    }
    let named = node.attributes().flat_map(|attribute| controls::targets(node, attribute));
    let goes_by_order = is_label || controls::is_indicator(node);
    let mut targets: Vec<Box<str>> =
        if goes_by_order { Vec::new() } else { named.take(MOST_TARGETS).map(Box::from).collect() };
    let is_tab = is_label || controls::is_tab(node);
    if targets.is_empty() && !is_tab {
        return None;
    }
    // A control that closed the box around itself could not open it again.
    let around: Vec<_> = node.ancestors().filter_map(|one| one.get("id")).collect();
    targets.retain(|target| !around.contains(&&**target));
    let is_strip = |one: &NodeRef| {
        one.get("role") == Some("tablist") || matches!(one.kind(), "ul" | "ol" | "nav")
    };
    let strip = own_strip
        .or_else(|| node.ancestors().take(BOXES_AROUND_CONTROL).find(is_strip))
        .or(node.parent());
    let selected = if is_tab { node.get("aria-selected") } else { None };
    let said = selected.or(node.get("aria-expanded"));
    let is_collapse = controls::toggle_of(node) == Some(conventions::COLLAPSE_TOGGLE);
    Some(SeenControl {
        box_number,
        tag: switch_holder(node)?.tag_range()?,
        shadow_root: shadow_root_of(node).and_then(NodeRef::tag_range),
        id: node.get("id").map(Box::from),
        targets,
        strip: if is_tab { strip.map(group_of) } else { None },
        says_open: said.map(|said| said == "true").or(is_collapse.then_some(true)),
        is_link: is_link(node, page),
    })
}

/// The declarations that show an element which waits, as its script would have left it.
fn css_to_show(
    node: NodeRef,
    is_overlaid: bool,
    is_removed: bool,
    turns_invisible: bool,
) -> String {
    let is_moved = !is_overlaid && node.kind() != "img";
    let declarations = [
        (true, "opacity:1"),
        (true, "pointer-events:auto"),
        (is_moved, "transform:none"),
        (is_moved, "filter:none"),
        (is_removed, "display:block"),
        (turns_invisible, "visibility:visible"),
    ];
    declarations
        .iter()
        .filter(|(is_needed, _)| *is_needed)
        .flat_map(|(_, it)| [it, "!important;"])
        .collect()
}
