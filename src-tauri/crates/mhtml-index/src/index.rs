//! The index of one folder, and keeping it up to date.

use std::collections::HashSet;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use mhtml::{OpenOptions, Progress};

use crate::belongings::files_under;
use crate::entry::Entry;
use crate::error::{Error, Result, store};
use crate::files::{FoundFile, own_caches};
use crate::home::Home;
use crate::reading;
use crate::snapshot::Snapshot;
use crate::writing::{Writer, read_all};

/// Windows refuses to replace a file that another program has open, such as a virus scanner, and
/// tantivy gives up at once. What was stored until then is not read again.
const RETRIES: u32 = if cfg!(windows) { 4 } else { 0 };

/// The search index of a folder. It can be shared between threads.
pub struct Index {
    folder: PathBuf,
    home: Home,
    latest: Mutex<Arc<Snapshot>>,
    /// The ids of the HTML files that the folder had when it was last listed.
    pages: Mutex<Vec<u64>>,
}

/// What [`Index::update`] tells as it goes.
#[derive(Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// The folder has been looked through, and [`Index::snapshot`] has what was stored before.
    #[non_exhaustive]
    Listed {
        /// How many files are new or changed.
        to_read: usize,
        /// Those of them that have an archive's name, with no more than the file system says.
        unread: &'a [Entry],
        /// The ids of the files that are no longer there.
        gone: &'a [u64],
    },
    /// Another program is updating the index. When it has ended, the folder is listed again.
    Waiting,
    /// A file has been read. One that is no archive has no entry.
    Read(Option<&'a Entry>),
    /// What has been read so far can now be searched.
    Stored,
}

impl Index {
    /// The index of `folder`, under the user's cache folder. Nothing is read or written yet.
    pub fn of(folder: impl AsRef<Path>) -> Result<Self> {
        Self::in_caches(folder, own_caches().ok_or(store("the user has no cache folder"))?)
    }

    /// The same under another folder, which should lie outside `folder`.
    pub fn in_caches(folder: impl AsRef<Path>, caches: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref().canonicalize().map_err(Error::Folder)?;
        if !folder.is_dir() {
            return Err(Error::Folder(io::ErrorKind::NotADirectory.into()));
        }
        Ok(Self {
            home: Home::new(caches.as_ref(), &folder),
            folder,
            latest: Mutex::default(),
            pages: Mutex::default(),
        })
    }

    /// What [`update`](Self::update) has found or stored last. Before the first it is empty.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.latest.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Reads the files that are new or changed, with these options, and drops those that are gone.
    pub fn update(&self, options: &OpenOptions, tell: &dyn Fn(Step)) -> Result<()> {
        let is_sound = self.load(true).is_some();
        let mut files = files_under(&self.folder, &options.progress)?;
        // With nothing to do there is no need for the lock, so searches do not wait for each other.
        if self.plan(&files, options, tell).is_empty() && is_sound {
            return Ok(());
        }
        let mut has_waited = false;
        let lock = self.home.lock(&options.progress, || {
            has_waited = true;
            tell(Step::Waiting);
        })?;
        if has_waited {
            files = files_under(&self.folder, &options.progress)?;
        }
        retrying(RETRIES, |is_first| {
            let index = self.load(!is_sound).map_or_else(|| self.home.create(&lock), Ok)?;
            let is_news = has_waited || !is_first;
            let plan = self.plan(&files, options, if is_news { tell } else { &|_| {} });
            self.carry_out(&plan, &index, options, tell)
        })?;
        if options.progress.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// How many HTML files the last [`update`](Self::update) has passed over, since no browser had saved them.
    pub fn passed_over(&self) -> usize {
        let (known, pages) =
            (self.snapshot(), self.pages.lock().unwrap_or_else(PoisonError::into_inner));
        pages
            .iter()
            .filter(|id| known.files.contains_key(id) && matches!(known.entry(**id), Ok(None)))
            .count()
    }

    /// Deletes the index. The folder itself is never touched.
    pub fn forget(&self, progress: &Progress) -> Result<()> {
        self.set(Snapshot::default());
        self.home.remove(&self.home.lock(progress, || {})?)
    }

    fn set(&self, snapshot: Snapshot) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(snapshot);
    }

    /// Takes a snapshot of what is stored, or an empty one if that cannot be used.
    fn load(&self, must_check: bool) -> Option<tantivy::Index> {
        let with_snapshot = |index| {
            Some((catch_unwind(AssertUnwindSafe(|| Snapshot::of(&index))).ok()?.ok()?, index))
        };
        let (snapshot, index) = self.home.open(must_check).and_then(with_snapshot).unzip();
        self.set(snapshot.unwrap_or_default());
        index
    }

    fn plan<'a>(
        &self,
        files: &'a [FoundFile],
        options: &OpenOptions,
        tell: &dyn Fn(Step),
    ) -> Plan<'a> {
        let (known, there) =
            (self.snapshot(), files.iter().map(FoundFile::id).collect::<HashSet<_>>());
        let is_current = |file: &FoundFile| {
            known
                .files
                .get(&file.id())
                .is_some_and(|(stamp, _)| reading::stamps(file, options).contains(stamp))
        };
        let pages = files.iter().filter(|file| file.has_page_name()).map(FoundFile::id);
        *self.pages.lock().unwrap_or_else(PoisonError::into_inner) = pages.collect();
        let to_read: Vec<_> = files.iter().filter(|file| !is_current(file)).collect();
        let gone: Vec<_> = known.files.keys().copied().filter(|id| !there.contains(id)).collect();
        let unread: Vec<_> = to_read
            .iter()
            .filter(|file| file.has_archive_name())
            .map(|file| Entry::unread(file))
            .collect();
        tell(Step::Listed { to_read: to_read.len(), unread: &unread, gone: &gone });
        Plan { to_read, gone }
    }

    fn carry_out(
        &self,
        plan: &Plan,
        index: &tantivy::Index,
        options: &OpenOptions,
        tell: &dyn Fn(Step),
    ) -> Result<()> {
        let failed = |error: tantivy::TantivyError| self.home.failed(error);
        let (mut writer, known) = (Writer::new(index).map_err(failed)?, self.snapshot());
        let stored = || {
            self.set(Snapshot::of(index).map_err(store)?);
            tell(Step::Stored);
            Ok(())
        };
        plan.gone.iter().for_each(|id| writer.remove(*id));
        read_all(&plan.to_read, &self.folder, options, |record| {
            if known.files.contains_key(&record.id) {
                writer.remove(record.id);
            }
            tell(Step::Read(record.entry.as_ref()));
            if writer.add(&record).map_err(failed)? { stored() } else { Ok(()) }
        })?;
        writer.finish().map_err(failed).and_then(|()| stored())
    }
}

/// Tells `attempt` whether it is the first, and waits a little longer before each further one.
fn retrying(retries: u32, mut attempt: impl FnMut(bool) -> Result<()>) -> Result<()> {
    (1..=retries).fold(attempt(true), |outcome, retry| match outcome {
        Err(Error::Store(_)) => {
            std::thread::sleep(Duration::from_millis(50) * retry);
            attempt(false)
        }
        settled => settled,
    })
}

struct Plan<'a> {
    to_read: Vec<&'a FoundFile>,
    gone: Vec<u64>,
}

impl Plan<'_> {
    fn is_empty(&self) -> bool {
        self.to_read.is_empty() && self.gone.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_refused_write_is_tried_again() {
        let attempts = |outcomes: Vec<Result<()>>| {
            let (mut outcomes, mut firsts) = (outcomes.into_iter(), Vec::new());
            let outcome = retrying(2, |is_first| {
                firsts.push(is_first);
                outcomes.next().unwrap_or(Err(store("denied")))
            });
            (firsts, outcome.is_ok())
        };
        assert_eq!(attempts(vec![Err(store("denied")), Ok(())]), (vec![true, false], true));
        assert_eq!(attempts(vec![Err(Error::Cancelled)]), (vec![true], false));
        assert_eq!(attempts(vec![]), (vec![true, false, false], false));
    }
}
