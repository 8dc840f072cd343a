//! The archives and folders that were opened last.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::Workspace;
use crate::model::cover::{self, Cover, LARGEST_WITH_COVER};
use crate::model::memory::Recent;
use crate::model::sync::lock;

impl Workspace {
    pub fn recent(&self) -> Vec<Recent> {
        lock(&self.recent).clone()
    }

    /// Lists the recent archives that are there now. A disk that is away hides its files only for so long.
    pub fn look_at_recent(self: &Arc<Self>) {
        let workspace = Arc::clone(self);
        std::thread::spawn(move || {
            // One look at a time, so that the latest is also the last.
            static LOOKING: Mutex<()> = Mutex::new(());
            let _looking = lock(&LOOKING);
            let memories = workspace.around.memories.all();
            let listed = |path: String| {
                let title = memories
                    .iter()
                    .find(|memory| memory.path == path)
                    .and_then(|memory| memory.title.clone());
                let path = Some(PathBuf::from(path)).filter(|path| path.exists())?;
                let name = title.unwrap_or(path.file_name()?.to_string_lossy().into());
                Some(Recent {
                    name: mhtml::without_overrides(&name),
                    is_folder: path.is_dir(),
                    path,
                })
            };
            let recent: Vec<_> =
                workspace.settings().load().recent.into_iter().filter_map(listed).collect();
            if std::mem::replace(&mut *lock(&workspace.recent), recent.clone()) != recent {
                workspace.labels().iter().for_each(|label| workspace.note_change(label));
                // On macOS the menu is there with no window.
                workspace.note_change("");
            }
        });
    }

    /// By its place in the list. Only an empty window has that list.
    pub fn cover_of_recent(&self, label: &str, at: usize) -> Option<Cover> {
        let is_empty = self.with_slot(label, |slot| slot.is_vacant())?;
        let is_small = |path: &PathBuf| {
            path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_WITH_COVER)
        };
        let path =
            Some(self.recent().get(at)?.path.clone()).filter(|path| is_empty && is_small(path))?;
        cover::of_part(mhtml::Archive::open(path).ok()?.cover()?)
    }

    pub fn clear_recent(self: &Arc<Self>) {
        self.settings().update(|settings| settings.recent.clear());
        self.around.memories.clear();
        self.look_at_recent();
    }
}
