//! What the elements of a page say about each other: what they open, and what they link to.

use std::collections::HashSet;

use super::controls;
use super::notes::Notes;
use super::references::References;
use super::runs::Runs;
use super::tabs::Tabs;
use crate::markup::{NodeRef, Tree};

/// Names past this many are not kept, so that the memory for a long page stays flat.
const MOST_NAMES: usize = 100_000;

#[derive(Default)]
pub struct Landmarks {
    /// The ids of the panels that a tab or a button opens in place.
    panels: HashSet<Box<str>>,
    linked: HashSet<Box<str>>,
    pub notes: Notes,
    pub runs: Runs,
    pub tabs: Tabs,
}

impl Landmarks {
    /// Takes in what the tree has now. A partial one has no notes, as they may lie in what it lacks.
    pub fn survey(&mut self, tree: &Tree, references: &References) {
        for node in tree.node(0).descendants() {
            for (name, value) in node.attributes() {
                let fragment =
                    value.rsplit_once('#').filter(|_| name == "href").map(|(_, fragment)| fragment);
                if self.panels.len() < MOST_NAMES {
                    self.panels.extend(controls::targets(node, (name, value)).map(Box::from));
                }
                self.linked
                    .extend(fragment.filter(|_| self.linked.len() < MOST_NAMES).map(Box::from));
            }
        }
        // These go by the ids of nodes, which change when a partial tree drops its start.
        self.runs = Runs::default();
        self.tabs = Tabs::of(tree, |node| self.is_panel(node));
        if !tree.is_partial {
            self.notes = Notes::of(tree, references);
        }
    }

    pub fn is_panel(&self, node: NodeRef) -> bool {
        node.get("id").is_some_and(|id| self.panels.contains(id))
    }

    pub fn is_linked(&self, name: &str) -> bool {
        self.linked.contains(name)
    }
}
