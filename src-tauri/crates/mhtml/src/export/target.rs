//! The folder being written. Nothing in it is overwritten or followed, and a result that is not
//! finished is removed again.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::source::ByteSink;
use crate::{Error, Result};

pub struct Target {
    folder: PathBuf,
    /// Innermost first.
    created_folders: Vec<PathBuf>,
    created_files: Mutex<Vec<PathBuf>>,
}

impl Target {
    pub fn create(folder: &Path) -> Result<Self> {
        let is_new =
            |path: &&Path| !path.as_os_str().is_empty() && path.symlink_metadata().is_err();
        let created_folders = folder.ancestors().take_while(is_new).map(Path::to_owned).collect();
        let target =
            Self { folder: folder.to_owned(), created_folders, created_files: Mutex::default() };
        fs::create_dir_all(folder).map_err(Error::write(folder))?;
        Ok(target)
    }

    pub fn write<T>(
        &self,
        name: &str,
        produce: impl FnOnce(&mut ByteSink) -> Result<T>,
    ) -> Result<T> {
        let path = self.folder.join(name);
        let failed = |error| Error::write(&path)(error);
        // Exclusive creation fails on a symbolic link, wherever it points.
        let mut file = File::create_new(&path).map_err(failed)?;
        self.created_files.lock().unwrap_or_else(PoisonError::into_inner).push(path.clone());
        produce(&mut |bytes| file.write_all(bytes).map_err(failed))
    }

    /// Keeps what was written.
    pub fn finish(mut self) {
        self.created_folders.clear();
        self.created_files = Mutex::default();
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // The error that led here is the one to report, so failures to tidy up are passed over.
        for file in self.created_files.get_mut().unwrap_or_else(PoisonError::into_inner) {
            let _ = fs::remove_file(file);
        }
        for folder in &self.created_folders {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn entries(folder: &Path) -> Result<Vec<fs::DirEntry>> {
    match fs::read_dir(folder).and_then(Iterator::collect) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        other => other.map_err(Error::write(folder)),
    }
}

pub fn existing_names(folder: &Path) -> Result<Vec<String>> {
    Ok(entries(folder)?.iter().map(|entry| entry.file_name().to_string_lossy().into()).collect())
}

/// Fails with [`Error::SourceInsideTarget`] if clearing `folder` would delete `source`, or a link
/// on the way to it. Unpacking checks its own archive; this is for the others of a batch.
pub fn ensure_outside(source: &Path, folder: &Path) -> Result<()> {
    let Ok(real_folder) = folder.canonicalize() else { return Ok(()) };
    let absolute = std::path::absolute(source).map_err(Error::Read)?;
    let is_inside =
        |path: &Path| path.canonicalize().is_ok_and(|real| real.starts_with(&real_folder));
    let is_link_inside = |path: &Path| path.is_symlink() && path.parent().is_some_and(is_inside);
    if is_inside(&absolute) || absolute.ancestors().any(is_link_inside) {
        return Err(Error::SourceInsideTarget(folder.to_owned()));
    }
    Ok(())
}

/// Empties `folder`. A symbolic link is removed, and what it points to is left alone.
pub fn clear(folder: &Path) -> Result<()> {
    entries(folder)?.iter().try_for_each(|entry| {
        let path = entry.path();
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let removed = if is_folder { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
        removed.map_err(Error::write(path))
    })
}

/// Names for what is made from an archive's file, to be tried in turn: for `page.mhtml` they are
/// `page`, `page-2`, `page-3` and so on.
///
/// ```
/// let names: Vec<_> = mhtml::output_names("saved/page.mhtml".as_ref()).take(2).collect();
/// assert_eq!(names, ["page", "page-2"]);
/// ```
pub fn output_names(archive: &Path) -> impl Iterator<Item = OsString> + use<> {
    let is_usable =
        |stem: &&OsStr| !stem.to_string_lossy().trim_matches(['.', '-', ' ']).is_empty();
    let stem = archive.file_stem().filter(is_usable).unwrap_or("archive".as_ref()).to_owned();
    (1_u64..).map(move |number| {
        let mut name = stem.clone();
        if number > 1 {
            name.push(format!("-{number}"));
        }
        name
    })
}
