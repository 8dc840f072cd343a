//! Windows that hold a collection.

use std::path::PathBuf;
use std::sync::Arc;

use super::slot::Slot;
use super::{Event, Workspace, add_slot};
use crate::model::collection::Collection;
use crate::model::sync::lock;

impl Workspace {
    pub fn collection(&self, label: &str) -> Option<Arc<Collection>> {
        self.with_slot(label, |slot| slot.collection.clone())?
    }

    /// The collection with the ids that are selected in it, if those are more than one and the window shows no comparison or clean copy.
    pub fn several_to_export(&self, label: &str) -> Option<(Arc<Collection>, Vec<u64>)> {
        let (ids, shows_made) =
            (self.selection(label), self.document(label).is_some_and(|open| open.is_made()));
        Some((self.collection(label)?, ids)).filter(|(_, ids)| ids.len() > 1 && !shows_made)
    }

    pub fn selection(&self, label: &str) -> Vec<u64> {
        self.with_slot(label, |slot| slot.selection.clone()).unwrap_or_default()
    }

    /// Gives each archive that is selected a window of its own.
    pub fn open_selection(self: &Arc<Self>, label: &str) {
        let Some(collection) = self.collection(label) else { return };
        self.open_with(
            self.selection(label).into_iter().filter_map(|id| Some(collection.paths_of(id)?.1)),
            false,
        );
    }

    /// Returns the label of its window, which is none of those in `used` unless that has it already.
    pub(super) fn open_folder(self: &Arc<Self>, path: PathBuf, used: &[String]) -> String {
        let has_it = |slot: &&Slot| slot.collection.as_ref().is_some_and(|open| open.path == path);
        if let Some(label) = lock(&self.slots).iter().find(has_it).map(|slot| slot.label.clone()) {
            return label;
        }
        let workspace = Arc::clone(self);
        let collection = Collection::open(path.clone(), Arc::clone(&self.around), move || {
            let slots = lock(&workspace.slots);
            slots
                .iter()
                .filter(|slot| slot.collection.is_some())
                .for_each(|slot| workspace.note_change(&slot.label));
        });
        let mut slots = lock(&self.slots);
        let slot =
            match slots.iter().rposition(|slot| slot.is_vacant() && !used.contains(&slot.label)) {
                Some(at) => &mut slots[at],
                None => add_slot(&mut slots),
            };
        (slot.collection, slot.trashed) = (Some(collection), None);
        self.fill(slot, None);
        let label = slot.label.clone();
        drop(slots);
        self.settings().update(|settings| settings.add_recent(&path));
        self.send(Event::Opened(path));
        self.look_at_recent();
        label
    }

    /// Empties the window, and deletes its folder's index. `then` hears how that went.
    pub fn forget_folder(
        self: &Arc<Self>,
        label: &str,
        then: impl FnOnce(mhtml_index::Result<()>) + Send + 'static,
    ) {
        let taken =
            self.with_slot(label, |slot| slot.collection.take().inspect(|_| self.fill(slot, None)));
        let (Some(collection), workspace) = (taken.flatten(), Arc::clone(self)) else { return };
        self.run_chore(move || {
            let path = collection.path.to_string_lossy();
            workspace
                .settings()
                .update(|settings| settings.recent.retain(|recent| *recent != path));
            workspace.look_at_recent();
            then(collection.forget());
        });
    }
}
