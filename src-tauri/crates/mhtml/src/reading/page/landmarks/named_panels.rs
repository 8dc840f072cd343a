//! The panels that a page's tabs and buttons name by their ids.

use std::collections::HashMap;

use super::controls;
use crate::markup::{Event, HEAVIEST_PARTIAL_TREE, NodeRef, Tree, WeightLimit};
use crate::site::Site;
use crate::{Progress, Result};

/// Names past this many are not kept, so that the memory for a long page stays flat.
pub const MOST_NAMES: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NamedBy {
    Button,
    Tab,
}

#[derive(Default)]
pub struct NamedPanels(HashMap<Box<str>, NamedBy>);

impl NamedPanels {
    /// Goes through all of a page that is too long for one tree, and keeps nothing else of it.
    pub fn of_page(site: &Site, part: usize, progress: &Progress) -> Result<Self> {
        let (mut named, mut tree, mut limit) =
            (Self::default(), Tree::new(), WeightLimit(HEAVIEST_PARTIAL_TREE));
        site.emit(&site.job(&progress.uncounted()), part, &mut |event| {
            match event {
                Event::Open(tag) => {
                    tree.open(&tag);
                    let node = tree.node(tree.len() - 1);
                    node.attributes().for_each(|attribute| named.note(node, attribute));
                }
                Event::Close { at, .. } => tree.close(at),
                _ => {}
            }
            if limit.is_passed_by(&tree) {
                tree.drop_before(tree.len());
                limit = WeightLimit::after_drop(&tree);
            }
            Ok(())
        })?;
        Ok(named)
    }

    /// Takes in the panels that one attribute of an element names.
    pub fn note(&mut self, control: NodeRef, attribute: (&str, &str)) {
        for name in controls::targets(control, attribute) {
            if self.0.len() < MOST_NAMES {
                let by = if controls::is_tab(control) { NamedBy::Tab } else { NamedBy::Button };
                self.0.entry(name.into()).and_modify(|known| *known = by.max(*known)).or_insert(by);
            }
        }
    }

    pub fn control_of(&self, panel: NodeRef) -> Option<NamedBy> {
        self.0.get(panel.get("id")?).copied()
    }
}
