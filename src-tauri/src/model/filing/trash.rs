//! The system's trash, and the way back from it.

use std::io;
use std::path::PathBuf;

use super::moving::taken;

/// What has been moved to the trash in one go.
#[derive(Default)]
pub struct Trashed {
    /// Where each was, and where it is if the system says that.
    items: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Trashed {
    /// Moves all of `paths`, or after a failure none.
    pub fn of(paths: Vec<PathBuf>) -> io::Result<Self> {
        let mut trashed = Self::default();
        for path in paths {
            match system::trash(&path) {
                Ok(place) => trashed.items.push((path, place)),
                Err(error) => return trashed.put_back().and(Err(error)),
            }
        }
        Ok(trashed)
    }

    /// If one of their names has been taken meanwhile, all stay in the trash.
    pub fn put_back(&self) -> io::Result<()> {
        match self.items.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            Some((path, _)) => Err(taken(path)),
            None if self.items.is_empty() => Ok(()),
            None => system::put_back(&self.items),
        }
    }
}

const GONE: &str = "it is no longer in the trash";

#[cfg(not(target_os = "macos"))]
mod system {
    use std::io;
    use std::path::{Path, PathBuf};

    pub fn trash(path: &Path) -> io::Result<Option<PathBuf>> {
        trash::delete(path)
            .map(|()| None)
            .map_err(|_| io::Error::other("its folder cannot be changed, or its disk has no trash"))
    }

    pub fn put_back(items: &[(PathBuf, Option<PathBuf>)]) -> io::Result<()> {
        let all = trash::os_limited::list().map_err(io::Error::other)?;
        let latest = |(path, _): &(PathBuf, _)| {
            let folder = path.parent()?.canonicalize().ok()?;
            let has_name = |item: &&trash::TrashItem| Some(&*item.name) == path.file_name();
            let own = all
                .iter()
                .filter(has_name)
                .filter(|item| item.original_parent.canonicalize().is_ok_and(|its| its == folder));
            own.max_by_key(|item| item.time_deleted).cloned()
        };
        let found: Vec<_> =
            items.iter().map(latest).collect::<Option<_>>().ok_or(io::Error::other(super::GONE))?;
        trash::os_limited::restore_all(found).map_err(io::Error::other)
    }
}

#[cfg(target_os = "macos")]
mod system {
    use std::io;
    use std::path::{Path, PathBuf};

    use objc2_foundation::{NSFileManager, NSURL};

    use crate::model::filing::moving::move_all;

    pub fn trash(path: &Path) -> io::Result<Option<PathBuf>> {
        let (url, mut place) =
            (NSURL::from_file_path(path).ok_or(io::ErrorKind::InvalidFilename)?, None);
        NSFileManager::defaultManager()
            .trashItemAtURL_resultingItemURL_error(&url, Some(&mut place))
            .map_err(|error| io::Error::other(error.localizedDescription().to_string()))?;
        Ok(place.and_then(|place| place.to_file_path()))
    }

    pub fn put_back(items: &[(PathBuf, Option<PathBuf>)]) -> io::Result<()> {
        let moves = items.iter().map(|(path, place)| {
            Some((place.clone().filter(|place| place.exists())?, path.clone()))
        });
        move_all(&moves.collect::<Option<Vec<_>>>().ok_or(io::Error::other(super::GONE))?)
    }
}
