//! The private temporary folder of an open archive.
//!
//! Beside each folder stands a file that is locked for as long as the folder is in use. The system
//! lifts the lock when a run is killed, which tells the next run that the folder is left over.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const PREFIX: &str = "mhtml-viewer-";
const LOCK_SUFFIX: &str = ".in-use";

/// Where the folders are. macOS clears its temporary folder of what has not been used for three
/// days, even under an open window, so there they are among the caches.
pub fn parent() -> PathBuf {
    let caches = if cfg!(target_os = "macos") { dirs::cache_dir() } else { None };
    let own = caches.map(|caches| caches.join("mhtml-viewer").join("open"));
    own.filter(|own| private_folder().recursive(true).create(own).is_ok())
        .unwrap_or_else(std::env::temp_dir)
}

pub struct Scratch {
    folder: PathBuf,
    lock: NamedTempFile,
}

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Self> {
        let lock = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(LOCK_SUFFIX)
            .rand_bytes(12)
            .tempfile_in(parent)?;
        lock.as_file().lock()?;
        let folder = lock.path().with_extension("");
        private_folder().create(&folder)?;
        Ok(Self { folder, lock })
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What cannot be removed now keeps its lock file, for a later sweep.
        if remove_folder(&self.folder).is_err() {
            self.lock.disable_cleanup(true);
        }
    }
}

/// Makes folders that only their owner can enter. On Windows the user's profile sees to that.
pub fn private_folder() -> DirBuilder {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
}

fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Removes what killed runs have left in `parent`.
pub fn sweep(parent: &Path) {
    let is_lock = |entry: &fs::DirEntry| {
        let is_named = |name: &str| name.starts_with(PREFIX) && name.ends_with(LOCK_SUFFIX);
        entry.file_name().to_str().is_some_and(is_named)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for path in fs::read_dir(parent)
        .into_iter()
        .flatten()
        .flatten()
        .filter(is_lock)
        .map(|entry| entry.path())
    {
        // A lock file is there a moment before it is locked; its folder is there only after.
        let folder = path.with_extension("");
        if folder.is_dir() && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = remove_folder(&folder).and_then(|()| fs::remove_file(&path));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sweep_takes_only_what_a_dead_run_left() {
        let parent = tempfile::tempdir().unwrap();
        let alive = Scratch::new(parent.path()).unwrap();
        let (dead, foreign) =
            (parent.path().join("mhtml-viewer-dead"), parent.path().join("mhtml-viewer-src"));
        for folder in [&dead, &foreign] {
            fs::create_dir(folder).unwrap();
        }
        fs::write(dead.with_extension("in-use"), "").unwrap();

        sweep(parent.path());
        assert_eq!([alive.path().exists(), dead.exists(), foreign.exists()], [true, false, true]);
        drop(alive);
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 1);
    }
}
