//! Renaming and trashing the archives of a collection, and what follows from that for windows and memories.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Workspace;
use crate::model::collection::Collection;
use crate::model::filing::{self, Belongings, Trashed};

/// So many numbers are tried after a title that is taken.
const MOST_NAMESAKES: usize = 1000;

impl Workspace {
    /// Without a `stem` the archive is named after its title. Gives its new path from the folder.
    pub fn rename(
        self: &Arc<Self>,
        collection: &Collection,
        id: u64,
        stem: Option<&str>,
    ) -> io::Result<PathBuf> {
        let (inner, path) = collection.paths_of(id).ok_or(io::ErrorKind::NotFound)?;
        let belongings = Belongings::of(&path, |folder| collection.has_other_in(folder, id));
        let renamed = match (stem, collection.entry(id).and_then(|entry| entry.title)) {
            (Some(stem), _) => belongings.rename(stem)?,
            (None, None) => return Err(io::Error::other("it has no title")),
            (None, Some(title)) => {
                let is_taken = |outcome: &io::Result<_>| {
                    outcome
                        .as_ref()
                        .is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
                };
                let mut tries = filing::names_from(&title)
                    .take(MOST_NAMESAKES)
                    .map(|name| belongings.rename(&name));
                tries.find(|outcome| !is_taken(outcome)).ok_or(io::ErrorKind::AlreadyExists)??
            }
        };
        self.around.memories.rename(&path, &renamed);
        self.settings().update(|settings| {
            for recent in settings.recent.iter_mut().filter(|recent| Path::new(recent) == path) {
                *recent = renamed.to_string_lossy().into();
            }
        });
        self.follow(collection, &path, Some(&renamed));
        Ok(inner.with_file_name(renamed.file_name().unwrap_or_default()))
    }

    /// The window keeps the way back.
    pub fn trash(
        self: &Arc<Self>,
        label: &str,
        collection: &Collection,
        ids: &[u64],
    ) -> io::Result<()> {
        let (mut archives, mut paths) = (Vec::new(), Vec::new());
        for id in ids {
            let (_, path) = collection
                .paths_of(*id)
                .filter(|(_, path)| path.is_file())
                .ok_or(io::ErrorKind::NotFound)?;
            let holds_other = |folder: &Path| collection.has_other_in(folder, *id);
            paths.extend(
                Belongings::of(&path, holds_other)
                    .paths(|folder| folder != collection.path && !holds_other(folder)),
            );
            archives.push(path);
        }
        paths.sort();
        paths.dedup();
        let trashed = Trashed::of(paths)?;
        self.with_slot(label, |slot| slot.trashed = Some(Arc::new(trashed)));
        archives.iter().for_each(|path| self.follow(collection, path, None));
        Ok(())
    }

    pub fn put_back(&self, label: &str, collection: &Collection) -> io::Result<()> {
        self.with_slot(label, |slot| slot.trashed.clone())
            .flatten()
            .map_or(Ok(()), |trashed| trashed.put_back())?;
        self.with_slot(label, |slot| slot.trashed = None);
        collection.look_again();
        Ok(())
    }

    /// A window that kept the old path would write its notes beside nothing.
    fn follow(self: &Arc<Self>, collection: &Collection, old: &Path, new: Option<&Path>) {
        for label in self.labels() {
            if let Some(open) =
                self.document(&label).filter(|open| open.source.path == old && !open.is_made())
            {
                self.replace(&label, new.map(|path| (path.to_owned(), open.source.encoding)));
            }
        }
        collection.look_again();
        self.look_at_recent();
    }
}
