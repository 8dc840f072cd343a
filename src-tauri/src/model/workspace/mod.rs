//! Which window holds what. Every way of opening a file ends in [`Workspace::open`].

mod cleaning;
mod comparisons;
mod exports;
mod filing;
mod folders;
mod recent;
mod slot;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use mhtml::Limits;

use super::document::{Document, Phase, Source, Surroundings};
use super::manual;
use super::memory::Recent;
use super::memory::{Memories, Memory};
use super::settings::SettingsFile;
use super::sync::lock;
use super::threads::next_id;
use slot::Slot;

/// An archive is kept for so long after its window has left it, so that a note that is being written is not lost.
const TIME_FOR_LAST_KEYS: Duration = Duration::from_secs(2);

/// A window is named by its label.
pub enum Event {
    Changed(String),
    /// The window is to be created, or brought forward.
    Wanted(String),
    /// The window is to ask which file or folder to open.
    Asking {
        label: String,
        for_folder: bool,
    },
    /// An archive has joined the recent ones.
    Opened(PathBuf),
}

pub struct Workspace {
    around: Arc<Surroundings>,
    /// The window that last had the focus comes last. No file is touched under this lock.
    slots: Mutex<Vec<Slot>>,
    /// The archives that are open only to be printed, by their labels.
    unseen: Mutex<HashMap<String, Arc<Document>>>,
    recent: Mutex<Vec<Recent>>,
    events: Sender<Event>,
    /// Work that must end before the app does: exports, and the removal of folders.
    chores: Mutex<Vec<JoinHandle<()>>>,
    /// Whether exports have the notes. It is off at each start, since notes are private.
    pub exports_notes: AtomicBool,
    /// Held while shutting down, so that a second way out waits for the first.
    ending: Mutex<()>,
}

impl Workspace {
    pub fn new(
        prefix_of: fn(u64) -> String,
        limits: Option<Limits>,
    ) -> (Arc<Self>, Receiver<Event>) {
        let (events, receiver) = mpsc::channel();
        let around = Arc::new(Surroundings {
            settings: SettingsFile::of_user(),
            memories: Memories::of_user(),
            limits,
            prefix_of,
        });
        let (slots, unseen, recent, chores, exports_notes, ending) = Default::default();
        (
            Arc::new(Self { around, slots, unseen, recent, events, chores, exports_notes, ending }),
            receiver,
        )
    }

    pub fn settings(&self) -> &SettingsFile {
        &self.around.settings
    }

    /// `use_slot` must touch no file and no window: all windows wait for it.
    pub fn with_slot<T>(&self, label: &str, use_slot: impl FnOnce(&mut Slot) -> T) -> Option<T> {
        lock(&self.slots).iter_mut().find(|slot| slot.label == label).map(use_slot)
    }

    pub fn document(&self, label: &str) -> Option<Arc<Document>> {
        let in_window = self.with_slot(label, |slot| slot.document().cloned());
        in_window.unwrap_or_else(|| lock(&self.unseen).get(label).cloned())
    }

    pub fn labels(&self) -> Vec<String> {
        lock(&self.slots).iter().map(|slot| slot.label.clone()).collect()
    }

    pub fn front_label(&self) -> Option<String> {
        self.labels().pop()
    }

    pub fn note_focus(&self, label: &str) {
        lock(&self.slots).sort_by_key(|slot| slot.label == label);
    }

    pub fn note_change(&self, label: &str) {
        self.send(Event::Changed(label.to_owned()));
    }

    fn send(&self, event: Event) {
        // The receiver goes only when the app ends.
        let _ = self.events.send(event);
    }

    /// Opens `paths`, or with none shows a window all the same.
    pub fn open_or_show(self: &Arc<Self>, paths: Vec<PathBuf>) {
        if paths.is_empty() {
            let label = self
                .front_label()
                .unwrap_or_else(|| add_slot(&mut lock(&self.slots)).label.clone());
            self.send(Event::Wanted(label));
        }
        self.open(paths);
    }

    /// A file dialog with no window to hang on would freeze a Mac app, so it gets an empty one.
    pub fn ask_in_new_window(&self, for_folder: bool) {
        let label = add_slot(&mut lock(&self.slots)).label.clone();
        self.send(Event::Wanted(label.clone()));
        self.send(Event::Asking { label, for_folder });
    }

    /// Gives each archive or folder its own window: the one that has it already, an empty one, or a new one.
    pub fn open(self: &Arc<Self>, paths: impl IntoIterator<Item = PathBuf>) {
        self.open_with(paths, true);
    }

    /// `may_be_in_list` says whether a folder's window will do, if that shows the archive.
    fn open_with(self: &Arc<Self>, paths: impl IntoIterator<Item = PathBuf>, may_be_in_list: bool) {
        // A bad file's message must not make way for the next file of the same request.
        let mut used = Vec::new();
        for path in paths {
            if path.is_dir() {
                let label = self.open_folder(path, &used);
                self.send(Event::Wanted(label.clone()));
                used.push(label);
                continue;
            }
            let source = Source::new(path, None);
            let mut slots = lock(&self.slots);
            let showing = slots.iter().position(|slot| {
                (may_be_in_list || slot.collection.is_none())
                    && slot
                        .document()
                        .is_some_and(|open| open.source.path == source.path && !open.is_made())
            });
            let vacant =
                || slots.iter().rposition(|slot| slot.is_vacant() && !used.contains(&slot.label));
            let slot = match showing.or_else(vacant) {
                Some(at) => &mut slots[at],
                None => add_slot(&mut slots),
            };
            if slot.is_vacant()
                || slot.document().is_some_and(|open| open.source.modified != source.modified)
            {
                self.fill(slot, Some(source));
            }
            self.send(Event::Wanted(slot.label.clone()));
            used.push(slot.label.clone());
        }
    }

    /// Opens an archive for no window, and does not remember it. Returns the label that it goes by.
    pub fn open_unseen(&self, path: PathBuf, encoding: Option<usize>, has_notes: bool) -> String {
        let source = Source { has_notes, ..Source::new(path, encoding) };
        let document = Document::open(source, Arc::clone(&self.around), |_| {});
        let label = format!("unseen-{}", next_id());
        lock(&self.unseen).insert(label.clone(), document);
        label
    }

    pub fn close_unseen(&self, label: &str) {
        if let Some(document) = lock(&self.unseen).remove(label) {
            document.progress.cancel();
            self.run_chore(move || document.close());
        }
    }

    /// Puts another archive, in a chosen encoding, or none at all into a window.
    pub fn replace(self: &Arc<Self>, label: &str, archive: Option<(PathBuf, Option<usize>)>) {
        let source = archive.map(|(path, encoding)| Source::new(path, encoding));
        self.with_slot(label, |slot| self.fill(slot, source));
    }

    /// Moves what a window holds into a new one. The caller closes the old window.
    pub fn rehouse(&self, label: &str) {
        let new = format!("window-{}", next_id());
        self.with_slot(label, |slot| slot.label.clone_from(&new));
        self.send(Event::Wanted(new));
    }

    fn fill(self: &Arc<Self>, slot: &mut Slot, source: Option<Source>) {
        // Stepping through a collection must not push all else out of the recent files.
        let (workspace, is_alone) = (
            Arc::clone(self),
            slot.collection.is_none() && source.as_ref().is_none_or(|own| !own.is_made()),
        );
        let on_change = move |document: &Document| {
            workspace.note_document(document);
            let path = &document.source.path;
            if is_alone && document.phase() == Phase::Unpacking && *path != manual::path() {
                workspace.settings().update(|settings| settings.add_recent(path));
                workspace.send(Event::Opened(path.clone()));
                workspace.remember(document, |_| {});
                workspace.look_at_recent();
            }
        };
        let open = |source| Document::open(source, Arc::clone(&self.around), on_change);
        if let Some(old) = std::mem::replace(&mut slot.document, source.map(open)) {
            old.progress.cancel();
            slot.former = Arc::downgrade(&old);
            self.run_chore(move || {
                old.close();
                // No chore waits for this, so the app can end meanwhile.
                std::thread::spawn(move || {
                    std::thread::sleep(TIME_FOR_LAST_KEYS);
                    drop(old);
                });
            });
        }
        self.note_change(&slot.label);
    }

    fn note_document(&self, document: &Document) {
        let holds_it = |slot: &&Slot| slot.document().is_some_and(|own| own.id == document.id);
        lock(&self.slots).iter().filter(holds_it).for_each(|slot| self.note_change(&slot.label));
    }

    pub fn remember(&self, document: &Document, change: impl FnOnce(&mut Memory)) {
        let mut memory = lock(&document.memory);
        change(&mut memory);
        let changed = memory.clone();
        drop(memory);
        if !document.is_made() {
            self.around.memories.keep(changed);
        }
    }

    /// Notices archives that have been saved again since they were opened, and notes that have changed.
    pub fn look_at_sources(&self) {
        for document in self.labels().iter().filter_map(|label| self.document(label)) {
            let has_new_notes =
                document.archive().is_some_and(|archive| document.notes.notice_change(archive));
            if has_new_notes
                || (document.source.has_changed() && !document.is_outdated.swap(true, Relaxed))
            {
                self.note_document(&document);
            }
        }
    }

    /// Ends all that a window had under way.
    pub fn forget(self: &Arc<Self>, label: &str) {
        let slot = lock(&self.slots).extract_if(.., |slot| slot.label == label).next();
        let Some(mut slot) = slot else { return };
        self.fill(&mut slot, None);
        if let Some(collection) = slot.collection {
            self.run_chore(move || collection.close());
        }
        slot.export.iter().for_each(|export| export.progress.cancel());
        if let Some(size) = slot.size {
            self.settings().update(|settings| settings.window_size = size);
        }
    }

    fn run_chore(&self, chore: impl FnOnce() + Send + 'static) {
        let mut chores = lock(&self.chores);
        chores.retain(|running| !running.is_finished());
        chores.push(std::thread::spawn(chore));
    }

    pub fn shut_down(self: &Arc<Self>) {
        let _ending = lock(&self.ending);
        self.labels().iter().for_each(|label| self.forget(label));
        let unseen: Vec<_> = lock(&self.unseen).keys().cloned().collect();
        unseen.iter().for_each(|label| self.close_unseen(label));
        let chores = std::mem::take(&mut *lock(&self.chores));
        for chore in chores {
            drop(chore.join());
        }
    }
}

fn add_slot(slots: &mut Vec<Slot>) -> &mut Slot {
    slots.push_mut(Slot { label: format!("window-{}", next_id()), ..Slot::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_window_one_is_made_before_a_file_is_asked_for() {
        let (workspace, events) = Workspace::new(|_| String::new(), None);
        workspace.ask_in_new_window(false);
        let [Event::Wanted(made), Event::Asking { label: asking, .. }] =
            &events.try_iter().collect::<Vec<_>>()[..]
        else {
            panic!("other events")
        };
        assert_eq!((made, vec![asking.clone()]), (asking, workspace.labels()));
    }
}
