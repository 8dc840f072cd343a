//! An open folder of archives, whose list and index follow it on a thread of their own.

mod kin;
mod rows;
mod watch;

pub use rows::RowChanges;
#[cfg(test)]
pub use {
    kin::{Kin, Likeness},
    rows::Row,
};

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use mhtml::{Archive, OpenOptions, Progress};
use mhtml_index::{Entry, Index, Query, Step};
use serde::Serialize;

use super::cover::{self, Cover, LARGEST_WITH_COVER};
use super::document::Surroundings;
use super::memory::ListChoice;
use super::sync::lock;
use super::threads::next_id;
use super::wording;
use rows::Rows;
use watch::Watch;

/// While files are being read, the window hears of them no more often than this.
const NEWS_PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CollectionView {
    pub id: u64,
    pub name: String,
    /// The folder has been looked through at least once.
    pub is_listed: bool,
    /// How many files have been read of those that are new or changed.
    pub read: usize,
    pub to_read: usize,
    /// How many HTML files are not listed, since no browser saved them.
    pub passed_over: usize,
    /// Another program is indexing the folder.
    pub is_waiting: bool,
    /// It goes up whenever a search may give other results.
    pub edition: u64,
    pub problem: Option<String>,
}

pub struct Collection {
    pub id: u64,
    /// As the user has named it.
    pub path: PathBuf,
    /// The same with no symbolic link in it.
    folder: PathBuf,
    index: mhtml_index::Result<Index>,
    around: Arc<Surroundings>,
    view: Mutex<CollectionView>,
    rows: Mutex<Rows>,
    progress: Progress,
    wake: SyncSender<()>,
    worker: Mutex<Option<JoinHandle<()>>>,
}

impl Collection {
    pub fn open(
        path: PathBuf,
        around: Arc<Surroundings>,
        on_change: impl Fn() + Send + 'static,
    ) -> Arc<Self> {
        let (id, (wake, wakes)) = (next_id(), watch::channel());
        let folder = path.canonicalize().unwrap_or(path.clone());
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
        let name = mhtml::without_overrides(&name);
        let view = Mutex::new(CollectionView { id, name, ..CollectionView::default() });
        let (index, (rows, progress, worker)) = (Index::of(&folder), Default::default());
        let collection =
            Arc::new(Self { id, path, folder, index, around, view, rows, progress, wake, worker });
        let own = Arc::clone(&collection);
        *lock(&collection.worker) = Some(std::thread::spawn(move || {
            let watch = Watch::new(&own.folder, own.wake.clone(), wakes);
            while !own.progress.is_cancelled() {
                let outcome = own.index.as_ref().map_err(ToString::to_string);
                let outcome = outcome.and_then(|index| {
                    own.update(index, &on_change).map_err(|error| error.to_string())
                });
                own.change_view(|view| {
                    (view.is_listed, view.is_waiting, view.to_read) = (true, false, 0);
                    view.problem = outcome.err().as_deref().map(wording::as_sentence);
                });
                on_change();
                watch.wait(|| own.progress.is_cancelled());
            }
        }));
        collection
    }

    fn update(&self, index: &Index, on_change: &dyn Fn()) -> mhtml_index::Result<()> {
        let told = Cell::new(Instant::now());
        index.update(&self.options(), &|step| {
            let is_urgent = !matches!(step, Step::Read(_));
            self.follow(index, step);
            if is_urgent || told.get().elapsed() > NEWS_PAUSE {
                told.set(Instant::now());
                on_change();
            }
        })?;
        let entries = index.snapshot().entries()?;
        lock(&self.rows).replace_all(entries.iter());
        self.change_view(|view| view.passed_over = index.passed_over());
        Ok(())
    }

    fn follow(&self, index: &Index, step: Step) {
        match step {
            Step::Listed { to_read, unread, gone, .. } => {
                let (known, gone) =
                    (index.snapshot().entries().unwrap_or_default(), HashSet::<_>::from_iter(gone));
                lock(&self.rows).replace_all(
                    known.iter().filter(|entry| !gone.contains(&entry.id)).chain(unread),
                );
                self.change_view(|view| {
                    (view.is_listed, view.is_waiting, view.read, view.to_read) =
                        (true, false, 0, to_read);
                    view.edition += 1;
                });
            }
            Step::Waiting => self.change_view(|view| view.is_waiting = true),
            Step::Read(entry) => {
                entry.inspect(|entry| lock(&self.rows).set(entry.id, Some(entry)));
                self.change_view(|view| view.read += 1);
            }
            _ => self.change_view(|view| view.edition += 1),
        }
    }

    fn change_view(&self, change: impl FnOnce(&mut CollectionView)) {
        change(&mut lock(&self.view));
    }

    fn options(&self) -> OpenOptions {
        let mut options = OpenOptions::default();
        (options.limits, options.progress) =
            (self.around.settings.load().limits(), self.progress.clone());
        options
    }

    pub fn view(&self) -> CollectionView {
        lock(&self.view).clone()
    }

    pub fn changes_since(&self, revision: u64) -> RowChanges {
        lock(&self.rows).since(revision)
    }

    /// `None` for a query with no word in it.
    pub fn search(&self, query: &str) -> mhtml_index::Result<Option<Vec<u64>>> {
        let query = Query::parse(query);
        match &self.index {
            Ok(index) if !query.is_empty() => index.snapshot().search(&query).map(Some),
            _ => Ok(None),
        }
    }

    /// Plain text and matches in turn.
    pub fn snippet(&self, id: u64, query: &str) -> Vec<String> {
        let snippet = self
            .index
            .as_ref()
            .ok()
            .and_then(|index| index.snapshot().snippet(id, &Query::parse(query)).ok());
        snippet.unwrap_or_default().pieces
    }

    /// A listed file's path from the folder, and its whole path. It is `None` if a symbolic link has
    /// taken the place of the file, or of a folder above it, since it was listed.
    pub fn paths_of(&self, id: u64) -> Option<(PathBuf, PathBuf)> {
        let inner = lock(&self.rows).get(id)?.path().to_owned();
        let is_inside = self
            .folder
            .join(&inner)
            .canonicalize()
            .is_ok_and(|real| real.starts_with(&self.folder));
        is_inside.then(|| (inner.clone(), self.path.join(inner)))
    }

    pub fn entry(&self, id: u64) -> Option<Entry> {
        lock(&self.rows).get(id).cloned()
    }

    /// Whether an archive other than this one lies under `folder`.
    pub fn has_other_in(&self, folder: &Path, id: u64) -> bool {
        let Ok(inner) = folder.strip_prefix(&self.path) else { return true };
        lock(&self.rows).all().any(|entry| entry.id != id && entry.path().starts_with(inner))
    }

    /// The version of the same page before this one, or else the one after it.
    pub fn neighbouring_version(&self, id: u64) -> Option<u64> {
        let versions = lock(&self.rows).versions_of(id);
        let at = versions.iter().position(|own| *own == id)?;
        versions.get(at.checked_sub(1).unwrap_or(1)).copied()
    }

    /// The paths from the folder of those that were read lately, the last first.
    pub fn last_read(&self) -> Vec<String> {
        let inner = |path: &str| {
            Some(Path::new(path).strip_prefix(&self.path).ok()?.to_string_lossy().into())
        };
        self.around.memories.all().iter().filter_map(|memory| inner(&memory.path)).collect()
    }

    pub fn list_choice(&self) -> ListChoice {
        self.around.memories.of_folder(&self.path)
    }

    pub fn remember(&self, choice: ListChoice) {
        self.around.memories.keep_folder(&self.path, Some(choice));
    }

    pub fn archive(&self, id: u64, progress: &Progress) -> mhtml::Result<Archive> {
        let (_, path) =
            self.paths_of(id).ok_or(mhtml::Error::Read(std::io::ErrorKind::NotFound.into()))?;
        let mut options = self.options();
        options.progress = progress.clone();
        options.open(path)
    }

    pub fn cover(&self, id: u64) -> Option<Cover> {
        let index =
            lock(&self.rows).get(id).filter(|entry| entry.size <= LARGEST_WITH_COVER)?.cover?;
        let archive = self.archive(id, &self.progress).ok()?;
        cover::of_part(archive.part(index)?)
    }

    /// For a change that the folder's watcher cannot see.
    pub fn look_again(&self) {
        let _ = self.wake.try_send(());
    }

    /// Stops the work. This can take a while.
    pub fn close(&self) {
        self.progress.cancel();
        let _ = self.wake.try_send(());
        let worker = lock(&self.worker).take();
        let _ = worker.map(JoinHandle::join);
    }

    /// Closes it, and deletes its index.
    pub fn forget(&self) -> mhtml_index::Result<()> {
        self.close();
        self.around.memories.keep_folder(&self.path, None);
        self.index.as_ref().map_or(Ok(()), |index| index.forget(&Progress::default()))
    }
}
