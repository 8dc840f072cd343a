//! What the elements of a page say about each other: what they open, and what they link to.

use std::collections::HashSet;

use super::named_panels::{MOST_NAMES, NamedPanels};
use super::named_rows::NamedRows;
use super::notes::Notes;
use super::runs::Runs;
use super::site_areas::SiteAreas;
use super::tabs::Tabs;
use crate::markup::{NodeRef, Tree};
use crate::reading::page::references::References;

#[derive(Default)]
pub struct Landmarks {
    pub panels: NamedPanels,
    linked: HashSet<Box<str>>,
    pub named_rows: NamedRows,
    pub notes: Notes,
    pub runs: Runs,
    pub site_areas: SiteAreas,
    pub tabs: Tabs,
}

impl Landmarks {
    /// Takes in what the tree has now. A partial one has no notes, as they may lie in what it lacks.
    pub fn survey(&mut self, tree: &Tree, references: &References) {
        for node in tree.node(0).descendants() {
            for (name, value) in node.attributes() {
                self.panels.note(node, (name, value));
                if name == "href"
                    && self.linked.len() < MOST_NAMES
                    && let Some((_, fragment)) = value.rsplit_once('#')
                {
                    self.linked.insert(fragment.into());
                }
            }
        }
        // These go by the ids of nodes, which change when a partial tree drops its start.
        self.runs = Runs::default();
        self.named_rows = NamedRows::default();
        self.site_areas = SiteAreas::of(tree);
        self.tabs = Tabs::of(tree, |node| self.is_panel(node));
        if !tree.is_partial {
            self.notes = Notes::of(tree, references);
        }
    }

    pub fn is_panel(&self, node: NodeRef) -> bool {
        self.panels.control_of(node).is_some()
    }

    pub fn is_linked(&self, name: &str) -> bool {
        self.linked.contains(name)
    }
}
