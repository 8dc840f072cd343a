//! All that is known of the page that is being read.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};

use super::landmarks::Landmarks;
use super::references::References;
use crate::markup::{NodeId, NodeRef, Tree};
use crate::producer::Workbook;
use crate::reading::page::landmarks::controls;
use crate::reading::page::landmarks::named_panels::{NamedBy, NamedPanels};
use crate::rewrite::Rewriter;
use crate::site::{Loaded, Site};
use crate::style::Cascade;
use crate::{Progress, Result};

pub struct Page<'a> {
    pub site: &'a Site,
    pub part: usize,
    /// The workbook, if this page is one of its sheets.
    pub workbook: Option<Workbook>,
    /// The root page's tree belongs to the archive, once it is whole.
    pub tree: Cow<'a, Tree>,
    pub loaded: Loaded,
    pub cascade: Cascade<'a>,
    pub references: References<'a>,
    pub landmarks: Landmarks,
    /// Makes the pictures that stand in the page safe. Without it they have no source.
    pub rewriter: Option<&'a Rewriter<'a>>,
    pub progress: &'a Progress,
    /// The elements of its drawings by their ids, once one has been asked for.
    pub drawn_ids: OnceCell<HashMap<Box<str>, NodeId>>,
    /// The SVG files in frames whose words have been read.
    pub framed_drawings: RefCell<HashSet<usize>>,

    /// The named panels of all of a page whose tree is partial, once they have been asked for.
    pub all_panels: OnceCell<NamedPanels>,
}

impl<'a> Page<'a> {
    /// One that is still empty.
    pub fn new(
        site: &'a Site,
        part: usize,
        cascade: Cascade<'a>,
        is_framed: bool,
        progress: &'a Progress,
    ) -> Result<Self> {
        let (workbook, landmarks, rewriter, drawn_ids, framed_drawings, loaded) =
            Default::default();
        Ok(Self {
            site,
            part,
            workbook,
            tree: Cow::Owned(Tree::new()),
            references: References::new(site, part, is_framed, cascade.budget())?,
            cascade,
            landmarks,
            rewriter,
            progress,
            drawn_ids,
            framed_drawings,
            loaded,
            all_panels: OnceCell::new(),
        })
    }

    /// Whether its archive keeps its tree, so that another reading has it at once.
    pub fn is_kept(&self) -> bool {
        matches!(self.tree, Cow::Borrowed(_))
    }

    /// What kind of control names a closed panel. In a long page it may come much later.
    pub fn control_of(&self, panel: NodeRef) -> Option<NamedBy> {
        let known = self.landmarks.panels.control_of(panel);
        if known.is_some() || !self.tree.is_partial || !panel.has("id") {
            return known;
        }
        // The reading itself meets the same error, and reports it.
        let read = || NamedPanels::of_page(self.site, self.part, self.progress).unwrap_or_default();
        self.all_panels.get_or_init(read).control_of(panel)
    }

    /// Whether a box is a menu, a dialog or a tooltip, or belongs to the site and not to the content.
    pub fn stays_closed(&self, node: NodeRef) -> bool {
        controls::is_popup(node) || self.landmarks.site_areas.contains(node)
    }
}
