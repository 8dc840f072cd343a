//! Windows that show what has changed between two archives.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Event, Workspace, add_slot};
use crate::model::document::{Earlier, Source};
use crate::model::sync::lock;

impl Workspace {
    /// It takes the place of the page in a folder's window or an empty one, and else gets a window of its own.
    pub fn compare(self: &Arc<Self>, label: &str, [earlier, later]: [PathBuf; 2]) {
        let source = Source {
            earlier: Some(Earlier { path: earlier, is_whole: false }),
            ..Source::new(later, None)
        };
        let mut slots = lock(&self.slots);
        let own = slots.iter().position(|slot| {
            slot.label == label && (slot.is_vacant() || slot.collection.is_some())
        });
        let slot = match own {
            Some(at) => &mut slots[at],
            None => add_slot(&mut slots),
        };
        self.fill(slot, Some(source));
        self.send(Event::Wanted(slot.label.clone()));
    }

    /// Opens what the window shows anew. `toggles_whole` changes a comparison between the main content and all of the text.
    pub fn reload(self: &Arc<Self>, label: &str, toggles_whole: bool) {
        let Some(open) = self.document(label) else { return };
        let Source { path, encoding, earlier, .. } = &open.source;
        let earlier =
            earlier.clone().map(|one| Earlier { is_whole: one.is_whole ^ toggles_whole, ..one });
        let source = Source { earlier, ..Source::new(path.clone(), *encoding) };
        self.with_slot(label, |slot| self.fill(slot, Some(source)));
    }
}
