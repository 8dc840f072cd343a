//! Writes one file, whole or not at all.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use super::download_mark::DownloadMark;
use crate::{Error, Result};

/// What [`Archive::save`](crate::Archive::save) does about a file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Keep it, and fail.
    Keep,
    /// Replace it, unless it is the archive itself. The new file gets its permissions.
    Replace,
}

/// `is_source` says that the archive itself lies at `path`.
pub fn save<T>(
    path: &Path,
    existing: Existing,
    is_source: bool,
    mark: &DownloadMark,
    write: impl FnOnce(&mut File) -> Result<T>,
) -> Result<T> {
    let failed = |error| Error::write(path)(error);
    let refused = |reason| Err(failed(io::Error::new(io::ErrorKind::AlreadyExists, reason)));
    if is_source {
        return refused("it is the archive itself");
    }
    if existing == Existing::Keep && path.symlink_metadata().is_ok() {
        return refused("it exists already");
    }
    let replaced = path.metadata().ok();
    if replaced.as_ref().is_some_and(|found| !found.is_file()) {
        return refused("it is not a regular file");
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    // Unlike tempfile's own, a file made this way has the user's usual permissions.
    let mut draft = tempfile::Builder::new()
        .prefix(".mhtml-")
        .make_in(folder, |draft| File::create_new(draft))
        .map_err(failed)?;
    mark.put_on(draft.path());
    if let Some(replaced) = replaced {
        take_access_from(&replaced, draft.as_file()).map_err(failed)?;
    }
    let result = write(draft.as_file_mut()).map_err(|error| match error {
        Error::Output(source) => failed(source),
        other => other,
    })?;
    // Network shares refuse the rename that never replaces, so the name is claimed first.
    if existing == Existing::Keep {
        File::create_new(path).map_err(failed)?;
    }
    draft.persist(path).map_err(|refusal| {
        if existing == Existing::Keep {
            let _ = std::fs::remove_file(path);
        }
        failed(refusal.error)
    })?;
    // Where the mark is a file of its own, as under Wine, the rename has left it behind.
    mark.put_on(path);
    Ok(result)
}

/// Gives `draft` the owner and permissions of the file that it replaces, before it has any content.
fn take_access_from(replaced: &Metadata, draft: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to a group of their own.
        let _ = fchown(draft, Some(replaced.uid()), Some(replaced.gid()))
            .or_else(|_| fchown(draft, None, Some(replaced.gid())));
    }
    // A disk with no permissions of its own refuses any change, and needs none.
    if draft.metadata()?.permissions() == replaced.permissions() {
        return Ok(());
    }
    draft.set_permissions(replaced.permissions())
}
