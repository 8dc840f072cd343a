//! Windows that show a clean copy in place of their archive.

use std::sync::Arc;

use super::Workspace;
use crate::model::cleaning::{Cleaning, CopyChange};
use crate::model::document::{Document, Source};
use crate::model::sync::lock;
use crate::model::threads::on_own_threads;

impl Workspace {
    /// It goes on with the edits that were last made to the same file in this window.
    pub fn start_cleaning(self: &Arc<Self>, label: &str) {
        let Some(open) = self.document(label).filter(|open| !open.is_made()) else { return };
        let Some(files) = open.files() else { return };
        self.with_slot(label, |slot| {
            let earlier = slot.last_cleaning.clone().filter(|last| last.is_same_file(&open.source));
            let new = || Source {
                cleaning: Some(Cleaning::new(Arc::clone(files)).into()),
                ..open.source.clone()
            };
            self.fill(slot, Some(earlier.unwrap_or_else(new)));
        });
    }

    /// The window keeps what it shows until the new copy is there.
    pub fn change_copy(
        self: &Arc<Self>,
        label: &str,
        open: &Document,
        change: CopyChange,
    ) -> mhtml::Result<()> {
        let cleaning = open.source.cleaning.as_ref().ok_or(mhtml::Error::Cancelled)?;
        let memory = lock(&open.memory).clone();
        let next = on_own_threads(|| cleaning.changed(change, memory, &open.progress))?;
        let source = Source { cleaning: Some(next.into()), ..open.source.clone() };
        self.with_slot(label, |slot| {
            if slot.document().is_some_and(|own| own.id == open.id) {
                slot.last_cleaning = Some(source.clone());
                self.fill(slot, Some(source));
            }
        });
        Ok(())
    }
}
