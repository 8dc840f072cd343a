//! Saving what is made of an archive.

use std::fs::{File, Metadata};
use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::summary::sha256_of;
use crate::base::source::Source;
use crate::disk::{self, DownloadMark, Existing};
use crate::{Progress, Result};

impl Archive {
    /// Saves what `write` produces as `path`. The file appears only once it is complete. If
    /// the system has marked the archive as a download, the file gets the same mark.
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
        let is_source =
            path.is_file() && (self.identity()?.is_at(path)? || is_among(&self.files, path));
        disk::save(path, existing, is_source, &self.mark, write)
    }

    pub(super) fn identity(&self) -> Result<Identity> {
        match self.path.as_ref().filter(|own| own.is_file()).and_then(|own| own.canonicalize().ok())
        {
            Some(real) => Ok(Identity::Path(real)),
            None => Ok(Identity::Bytes {
                len: self.site.contents.message.file().len(),
                sha256: self.sha256()?,
            }),
        }
    }
}

/// The same as [`Archive::save`], for what is made of the archives at several paths. It is never one of them,
/// and has the mark of the first that is a download.
pub fn save_made_of<T>(
    archives: &[PathBuf],
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut File) -> Result<T>,
) -> Result<T> {
    let is_source = is_among(archives, path);
    let mark = archives.iter().map(|one| DownloadMark::of(one)).find(DownloadMark::is_set);
    disk::save(path, existing, is_source, &mark.unwrap_or_default(), write)
}

fn is_among(files: &[PathBuf], path: &Path) -> bool {
    let real = path.canonicalize().ok();
    real.is_some() && files.iter().any(|one| one.canonicalize().ok() == real)
}

/// Tells an archive's own file from all others.
pub(super) enum Identity {
    Path(PathBuf),
    /// An archive that came as a stream has no path to go by.
    Bytes {
        len: u64,
        sha256: String,
    },
}

impl Identity {
    pub(super) fn is_at(&self, path: &Path) -> Result<bool> {
        let Some(found) = path.metadata().ok().filter(Metadata::is_file) else { return Ok(false) };
        match self {
            Self::Path(own) => Ok(path.canonicalize().is_ok_and(|real| real == *own)),
            Self::Bytes { len, .. } if *len != found.len() => Ok(false),
            Self::Bytes { sha256, .. } => {
                let Ok(file) = File::open(path) else { return Ok(false) };
                Ok(sha256_of(&Source::from_file(file)?, &Progress::default())? == *sha256)
            }
        }
    }
}
