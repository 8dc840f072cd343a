//! The folder being written. Nothing in it is overwritten or followed, and a result that is not
//! finished is removed again.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use super::behind::write_behind;
use super::download_mark::DownloadMark;
use crate::base::source::ByteSink;
use crate::{Error, Extension, Result, without_overrides};

pub struct OutputFolder {
    folder: PathBuf,
    /// Innermost first.
    created_folders: Vec<PathBuf>,
    created_files: Mutex<Vec<PathBuf>>,
    /// Where the new files wait, inside the folder, until they can replace all that it holds.
    stage: Option<TempDir>,
    mark: DownloadMark,
}

impl OutputFolder {
    pub fn create(
        folder: &Path,
        must_be_new: bool,
        replaces_all: bool,
        mark: DownloadMark,
    ) -> Result<Self> {
        let mut output = Self {
            folder: folder.to_owned(),
            created_folders: Vec::new(),
            created_files: Mutex::default(),
            stage: None,
            mark,
        };
        let is_new = |path: &&Path| !path.as_os_str().is_empty() && !path.is_dir();
        for path in folder.ancestors().take_while(is_new).collect::<Vec<_>>().into_iter().rev() {
            match fs::create_dir(path) {
                Ok(()) => output.created_folders.insert(0, path.to_owned()),
                // Another program has just made it, so it is not ours to remove.
                Err(_) if path.is_dir() => {}
                Err(error) => return Err(Error::write(folder)(error)),
            }
        }
        let is_ours = output.created_folders.first().is_some_and(|made| made == folder);
        if must_be_new && !is_ours {
            return Err(Error::write(folder)(io::ErrorKind::AlreadyExists.into()));
        }
        if replaces_all && !is_ours {
            output.stage = Some(hidden_folder_in(folder).map_err(Error::write(folder))?);
        }
        Ok(output)
    }

    pub fn is_staged(&self) -> bool {
        self.stage.is_some()
    }

    /// `is_long_page` asks for a second thread.
    pub fn write<T>(
        &self,
        name: &str,
        is_long_page: bool,
        produce: impl FnOnce(&mut ByteSink) -> Result<T>,
    ) -> Result<T> {
        let path = self.stage.as_ref().map_or(self.folder.as_path(), TempDir::path).join(name);
        let failed = |error| Error::write(self.folder.join(name))(error);
        // Exclusive creation fails on a symbolic link, wherever it points.
        let file = File::create_new(&path).map_err(failed)?;
        self.created_files.lock().unwrap_or_else(PoisonError::into_inner).push(path.clone());
        self.mark.put_on(&path);
        let write = |bytes: &[u8]| (&file).write_all(bytes).map_err(failed);
        if is_long_page { write_behind(produce, write) } else { produce(&mut |bytes| write(bytes)) }
    }

    /// Keeps what was written.
    pub fn finish(mut self) -> Result<()> {
        if let Some(stage) = &self.stage {
            swap_in(stage.path(), &self.folder)?;
        }
        self.created_folders.clear();
        self.created_files = Mutex::default();
        Ok(())
    }
}

fn hidden_folder_in(folder: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(".mhtml-").tempdir_in(folder)
}

/// Replaces what `folder` holds by what `stage` holds. The old entries are deleted only when the
/// new ones are in place, and come back if a move fails. A symbolic link is never followed.
fn swap_in(stage: &Path, folder: &Path) -> Result<()> {
    let (mut old, new) = (entries(folder)?, entries(stage)?);
    old.retain(|entry| Some(entry.file_name().as_os_str()) != stage.file_name());
    let mut bin = hidden_folder_in(folder).map_err(Error::write(folder))?;
    let move_to = |to: &Path, entry: &fs::DirEntry| (entry.path(), to.join(entry.file_name()));
    let mut moves: Vec<_> = old.iter().map(|entry| move_to(bin.path(), entry)).collect();
    moves.extend(new.iter().map(|entry| move_to(folder, entry)));
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            let stuck =
                moves[..done].iter().rev().filter(|(from, to)| fs::rename(to, from).is_err());
            bin.disable_cleanup(stuck.count() > 0);
            return Err(Error::write(from)(error));
        }
    }
    let path = bin.path().to_owned();
    bin.close().map_err(Error::write(path))
}

impl Drop for OutputFolder {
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

/// Names for what is made from an archive's file, to be tried in turn: for `page.mhtml` they are
/// `page`, `page-2`, `page-3` and so on.
///
/// ```
/// let names: Vec<_> = mhtml::output_names("saved/page.mhtml".as_ref()).take(2).collect();
/// assert_eq!(names, ["page", "page-2"]);
/// ```
pub fn output_names(archive: &Path) -> impl Iterator<Item = OsString> + use<> {
    let is_usable =
        |stem: &OsString| !stem.to_string_lossy().trim_matches(['.', '-', ' ']).is_empty();
    // `page.mhtml.gz` gives `page`, as the plain file does.
    let inner = archive.with_extension("");
    let is_wrapped = Extension::of(archive) == Some(Extension::Wrapper)
        && Extension::of(&inner).is_some_and(|inner| inner != Extension::Wrapper);
    let archive = if is_wrapped { &inner } else { archive };
    let stem = archive.file_stem().unwrap_or_default();
    let stem = stem.to_str().map_or(stem.to_owned(), |stem| without_overrides(stem).into());
    let stem = Some(stem).filter(is_usable).unwrap_or("archive".into());
    (1_u64..).map(move |number| {
        let mut name = stem.clone();
        if number > 1 {
            name.push(format!("-{number}"));
        }
        name
    })
}
