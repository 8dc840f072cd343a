//! Tabs that nothing but their classes and their place mark: a row of short labels, and after it as
//! many panels.

use rustc_hash::{FxHashMap, FxHashSet};

use super::controls::{is_content, leads_away, takes_click};
use crate::markup::{NodeId, NodeRef, Tree};
use crate::reading::conventions;
use crate::reading::names::{self, Words};

const MOST_TABS: usize = 24;
/// In bytes of text.
const LONGEST_LABEL: usize = 80;
/// So many boxes may lie around a strip, and around its panels.
const WRAPPERS: usize = 3;
/// So many nodes of a label are looked at, and so many classes of a panel.
const NODES_OF_LABEL: usize = 16;
const MOST_CLASSES: usize = 8;
/// The first panel is among so many nodes after the strip, or at the start of a wrapper.
const NODES_BEFORE_PANEL: usize = 8;

/// Whether an element is marked as a panel, or as the box around the panels.
type IsMarked<'a> = dyn Fn(NodeRef) -> bool + 'a;

#[derive(Default)]
pub struct Tabs {
    /// The strip of each label.
    strips: FxHashMap<NodeId, NodeId>,
    panels: FxHashSet<NodeId>,
}

impl Tabs {
    /// Panels that a control names are left to that control.
    pub fn of(tree: &Tree, has_control: impl Fn(NodeRef) -> bool) -> Self {
        let (mut tabs, mut tried) = (Self::default(), FxHashSet::default());
        // Every word for a strip has "tab" or "Tab" in it, which is quicker to see than a name's words.
        let has_tab =
            |classes: &str| classes.as_bytes().windows(3).any(|it| matches!(it, b"tab" | b"Tab"));
        let may_be_named = |one: &NodeRef| one.get("class").is_some_and(has_tab);
        let nodes = tree.node(0).descendants().filter(may_be_named);
        // The name may be on the labels, on their strip or on a box around that.
        let strips = nodes
            .filter(|one| is_named(*one, &conventions::STRIP_WORDS))
            .flat_map(|one| [one.parent(), Some(one), one.elements().next()]);
        for strip in strips.flatten().filter(|strip| tried.insert(strip.id)) {
            let Some(labels) = labels_of(strip) else { continue };
            let is_named_as_panel = |node: NodeRef| is_named(node, &conventions::PANEL_WORDS);
            let Some(panels) = panels_after(strip, labels.len(), &is_named_as_panel) else {
                continue;
            };
            // A second strip for another layout has the same shape as a row of panels, but says no more.
            let says_more = text_size_of(&panels) > 2 * text_size_of(&labels);
            if says_more && !panels.iter().any(|panel| has_control(*panel)) {
                tabs.add(strip, &labels, &panels);
            }
        }
        tree.node(0).descendants().for_each(|node| tabs.add_widget(node));
        tabs
    }

    /// Takes in the tabs of a framework that we know, if the element is their strip.
    fn add_widget(&mut self, strip: NodeRef) {
        for (name, _) in strip.attributes() {
            let name = name.strip_prefix("data-").unwrap_or(name);
            let Some(widget) =
                conventions::TAB_WIDGETS.iter().find(|it| it.strip_attribute == name)
            else {
                continue;
            };
            let is_deck = |node: NodeRef| node.classes().any(|class| class == widget.deck_class);
            if let Some(labels) = labels_of(strip)
                && let Some(panels) = panels_after(strip, labels.len(), &is_deck)
            {
                self.add(strip, &labels, &panels);
            }
        }
    }

    fn add(&mut self, strip: NodeRef, labels: &[NodeRef], panels: &[NodeRef]) {
        self.strips.extend(labels.iter().map(|label| (label.id, strip.id)));
        self.panels.extend(panels.iter().map(|panel| panel.id));
    }

    pub fn strip_of<'a>(&self, label: NodeRef<'a>) -> Option<NodeRef<'a>> {
        self.strips.get(&label.id).map(|strip| label.tree.node(*strip))
    }

    pub fn is_panel(&self, node: NodeRef) -> bool {
        self.panels.contains(&node.id)
    }
}

fn text_size_of(nodes: &[NodeRef]) -> usize {
    nodes.iter().map(|one| one.text_size()).sum()
}

fn is_named(node: NodeRef, wanted: &Words) -> bool {
    let mut words = Vec::new();
    names::add_words_in(node.get("class").unwrap_or_default(), &mut words);
    wanted.has_any(&words)
}

/// The element that takes the click of each tab, if all are short, alike and no links to other pages.
fn labels_of(strip: NodeRef<'_>) -> Option<Vec<NodeRef<'_>>> {
    let items = strip.elements().take(2 * MOST_TABS).filter(|one| one.text_size() > 0);
    let items: Vec<_> = items.collect();
    let is_label = |one: &NodeRef| {
        one.kind() == items[0].kind()
            && one.text_size() <= LONGEST_LABEL
            && !one.descendants().take(NODES_OF_LABEL).any(leads_away)
    };
    let is_strip = (2..=MOST_TABS).contains(&items.len()) && items.iter().all(is_label);
    is_strip.then(|| items.into_iter().map(pressed_in).collect())
}

fn pressed_in(item: NodeRef<'_>) -> NodeRef<'_> {
    item.descendants().take(NODES_OF_LABEL).find(takes_click).unwrap_or(item)
}

/// The panels stand after the strip, or in the box that does.
fn panels_after<'a>(
    strip: NodeRef<'a>,
    count: usize,
    is_marked: &IsMarked,
) -> Option<Vec<NodeRef<'a>>> {
    let around =
        strip.ancestors().take(WRAPPERS).take_while(|one| one.text_size() == strip.text_size());
    let has_text = |one: &NodeRef| is_content(one) && one.text_size() > 0;
    let mut first = [strip]
        .into_iter()
        .chain(around)
        .find_map(|one| one.later_siblings().take(NODES_BEFORE_PANEL).find(has_text))?;
    for _ in 0..=WRAPPERS {
        if let Some(panels) = panels_from(first, count, is_marked) {
            return Some(panels);
        }
        first = first.children().take(NODES_BEFORE_PANEL).find(has_text)?;
    }
    None
}

/// `first` and its later siblings, or those of them that share one of its classes, if there are just so many.
fn panels_from<'a>(
    first: NodeRef<'a>,
    count: usize,
    is_marked: &IsMarked,
) -> Option<Vec<NodeRef<'a>>> {
    let later = first.later_siblings().take(4 * MOST_TABS).filter(is_content);
    let all: Vec<_> = [first].into_iter().chain(later).collect();
    let sharing = |class: &str| -> Vec<_> {
        all.iter().copied().filter(|one| one.classes().any(|own| own == class)).collect()
    };
    let is_in_named_box = || first.parent().is_some_and(is_marked);
    let are_panels = |some: &Vec<NodeRef>| {
        some.len() == count
            && some.iter().all(|one| one.kind() == first.kind())
            && (some.iter().all(|one| is_marked(*one)) || is_in_named_box())
    };
    first.classes().take(MOST_CLASSES).map(sharing).chain([all.clone()]).find(are_panels)
}
