//! The state of one window, which exists before the window does.

use std::sync::{Arc, Weak};

use crate::model::collection::Collection;
use crate::model::document::{Document, Source};
use crate::model::export::Export;
use crate::model::filing::Trashed;

#[derive(Default)]
pub struct Slot {
    pub(super) label: String,
    pub(super) document: Option<Arc<Document>>,
    /// The one that it had before, for a moment longer.
    pub former: Weak<Document>,
    /// With one, the document is the archive that is chosen in its list.
    pub(super) collection: Option<Arc<Collection>>,
    /// The ids of the rows that are selected in that list.
    pub selection: Vec<u64>,
    /// What was last moved to the trash from that list.
    pub(super) trashed: Option<Arc<Trashed>>,
    /// The clean copy that was last edited here, so that leaving it loses no work.
    pub(super) last_cleaning: Option<Source>,
    pub export: Option<Export>,
    /// In logical pixels, while the window is neither maximised nor full screen.
    pub size: Option<[f64; 2]>,
    /// The outside link that the user is being asked about.
    pub pending_link: Option<String>,
    /// The id of the document that the window's page last heard of.
    pub shown: Option<u64>,
}

impl Slot {
    pub fn document(&self) -> Option<&Arc<Document>> {
        self.document.as_ref()
    }

    pub(super) fn is_vacant(&self) -> bool {
        self.collection.is_none() && self.document().is_none_or(|document| document.has_failed())
    }
}
