//! Writes one file, whole or not at all.

use std::fs::File;
use std::io;
use std::path::Path;

use super::Archive;
use crate::{Error, Result};

/// What [`Archive::save`] does about a file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Keep it, and fail.
    Keep,
    /// Replace it, unless it is the archive itself.
    Replace,
}

impl Archive {
    /// Saves what `write` produces as `path`. The file appears only once it is complete.
    ///
    /// ```
    /// let archive = mhtml::Archive::from_bytes("Content-Type: text/plain\n\nhello")?;
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("root.txt");
    /// archive.save(&path, mhtml::Existing::Keep, |file| archive.root().write_bytes(file))?;
    /// assert_eq!(std::fs::read(path)?, b"hello");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save<T>(
        &self,
        path: &Path,
        existing: Existing,
        write: impl FnOnce(&mut File) -> Result<T>,
    ) -> Result<T> {
        let failed = |error| Error::write(path)(error);
        let refused = |reason| Err(failed(io::Error::new(io::ErrorKind::AlreadyExists, reason)));
        let real_source = self.path.as_ref().and_then(|source| source.canonicalize().ok());
        if real_source.is_some() && real_source == path.canonicalize().ok() {
            return refused("it is the archive itself");
        }
        if existing == Existing::Keep && path.symlink_metadata().is_ok() {
            return refused("it exists already");
        }
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return refused("it is not a regular file");
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        // Unlike tempfile's own, a file made this way has the user's usual permissions.
        let mut draft = tempfile::Builder::new()
            .prefix(".mhtml-")
            .make_in(folder, |draft| File::create_new(draft))
            .map_err(failed)?;
        let result = write(draft.as_file_mut()).map_err(|error| match error {
            Error::Output(source) => failed(source),
            other => other,
        })?;
        let kept = match existing {
            Existing::Keep => draft.persist_noclobber(path),
            Existing::Replace => draft.persist(path),
        };
        kept.map(|_| result).map_err(|refusal| failed(refusal.error))
    }
}
