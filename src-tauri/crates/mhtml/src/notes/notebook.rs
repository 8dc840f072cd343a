//! Reads an archive's notes from wherever they lie, and writes them so that none is lost.
//!
//! Each change goes into the file beside the archive, and into a copy in the program's own data. That copy stands
//! in where the file cannot be written, makes up for a sync that replaces it, and follows an archive that is moved.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::change::Change;
use super::note::Note;
use super::places::{LARGEST_FILE, NoteFiles, read_json, read_sheet, usual_data_folder};
use super::sheet::{Sheet, VERSION};
use crate::base::source::Source;
use crate::disk::{self, DownloadMark, Existing};
use crate::{Error, Result};

/// After this a writer goes on without the lock. Its own copy then makes up for what another writes over.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// An archive's notes as they are at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// In the order in which they were made.
    pub all: Vec<Note>,
    /// Which file of notes cannot be read, and why. It is never written over.
    pub problem: Option<String>,
    /// Whether the latest change is only in the program's own data, since it could not be written beside the archive.
    pub is_kept_apart: bool,
    /// Whether some are not in the file beside the archive, as after a move. [`Change::Settle`] puts them there.
    pub is_stray: bool,
}

/// The way to an archive's notes.
pub struct Notebook<'a> {
    /// `None` for an archive that came as a stream, and can have no notes.
    path: Option<&'a Path>,
    file: &'a Source,
    /// It gives `None` for a file that has changed since it was opened.
    sha256: Box<dyn Fn() -> Option<String> + 'a>,
    data_folder: Option<PathBuf>,
}

impl std::fmt::Debug for Notebook<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Notebook").field("path", &self.path).finish_non_exhaustive()
    }
}

/// What all files together say.
#[derive(Default)]
struct Gathered {
    sheet: Sheet,
    /// The file beside the archive alone. `None` if that must not be written.
    beside: Option<Sheet>,
    problem: Option<String>,
    is_kept_apart: bool,
    /// Our own copies that cannot be read, and so must not be written.
    unreadable: Vec<PathBuf>,
    /// What is of no more use once the notes have been written.
    superseded: Vec<PathBuf>,
}

/// One of our own copies.
struct OwnCopy {
    archive: PathBuf,
    is_only_copy: bool,
    sheet: Sheet,
}

impl OwnCopy {
    fn read(path: &Path) -> Result<Option<Self>, String> {
        let Some(json) = read_json(path)? else { return Ok(None) };
        Ok(Some(Self {
            archive: json["archive"].as_str().unwrap_or_default().into(),
            is_only_copy: json["isOnlyCopy"] == true,
            sheet: Sheet::of(json["notes"].clone())?,
        }))
    }
}

impl<'a> Notebook<'a> {
    pub(crate) fn new(
        path: Option<&'a Path>,
        file: &'a Source,
        sha256: impl Fn() -> Option<String> + 'a,
    ) -> Self {
        Self { path, file, sha256: Box::new(sha256), data_folder: usual_data_folder() }
    }

    /// Keeps the program's own copies in `folder`, and not in the user's usual folder for data.
    #[must_use]
    pub fn with_data_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { data_folder: Some(folder.into()), ..self }
    }

    fn files(&self) -> Option<(NoteFiles, &'a OsStr)> {
        let (folder, name) = (self.path?.parent()?, self.path?.file_name()?);
        Some((NoteFiles::new(folder, Some(name), self.data_folder.clone()), name))
    }

    /// A number that changes whenever the notes do. It reads no file.
    pub fn stamp(&self) -> Option<u64> {
        self.files().and_then(|(files, name)| files.stamp(name))
    }

    /// It writes nothing.
    pub fn read(&self) -> Notes {
        self.files()
            .map(|(files, name)| self.notes_of(&self.gather(&files, name)))
            .unwrap_or_default()
    }

    /// Makes a change to the notes as they are on the disk now, and writes them whole or not at all. It also
    /// gives the change that undoes it.
    pub fn change(&self, change: Change) -> Result<(Notes, Change)> {
        let refused = |reason: String| Error::Notes(format!("the notes cannot be saved: {reason}"));
        let _locks = self.lock();
        let (files, name) =
            self.files().ok_or_else(|| refused("the archive is no file".to_owned()))?;
        let (mut gathered, sha256) = (self.gather(&files, name), (self.sha256)());
        let file_name = name.to_string_lossy();
        let undo =
            change.apply(&mut gathered.sheet, &file_name, sha256.as_deref()).map_err(refused)?;
        gathered.sheet.items.iter_mut().for_each(|item| item.set_source(&file_name));

        let (archive, notes) = (files.archive(name), gathered.sheet.json());
        let beside = match gathered.beside {
            Some(_) => write(&NoteFiles::path_beside(&archive), &notes),
            None => Err(refused(gathered.problem.clone().unwrap_or_default())),
        };
        gathered.is_kept_apart = beside.is_err();
        let own_path =
            files.own_path(name, self.file.len(), sha256.as_deref().unwrap_or("unknown"));
        let own_path = own_path.filter(|path| !gathered.unreadable.contains(path));
        let own = json!({ "version": VERSION, "archive": archive.to_string_lossy(), "isOnlyCopy": beside.is_err(), "notes": notes });
        let has_own = own_path.as_ref().is_some_and(|path| write(path, &own).is_ok());
        if !has_own {
            beside?;
        }
        // A file that was left beside an old name may be the only one that travels with a folder.
        let is_own = |path: &Path| path.parent() == self.data_folder.as_deref();
        for path in &gathered.superseded {
            if Some(path) != own_path.as_ref() && (is_own(path) || !gathered.is_kept_apart) {
                let _ = fs::remove_file(path);
            }
        }
        Ok((Notes { is_stray: false, ..self.notes_of(&gathered) }, undo))
    }

    fn notes_of(&self, gathered: &Gathered) -> Notes {
        let Gathered { sheet, beside, problem, is_kept_apart, .. } = gathered;
        let sha256 =
            sheet.items.iter().any(|item| item.sha256().is_some()).then(&self.sha256).flatten();
        Notes {
            all: sheet.items.iter().map(|item| item.note(sha256.as_deref())).collect(),
            problem: problem.clone(),
            is_kept_apart: *is_kept_apart,
            is_stray: beside.as_ref().is_some_and(|beside| beside.items != sheet.items),
        }
    }

    fn gather(&self, files: &NoteFiles, name: &OsStr) -> Gathered {
        let (mut gathered, path) =
            (Gathered::default(), NoteFiles::path_beside(&files.archive(name)));
        let has_file = path.symlink_metadata().is_ok();
        gathered.beside =
            gathered.or_problem(&path, read_sheet(&path)).map(Option::unwrap_or_default);
        gathered.sheet = gathered.beside.clone().unwrap_or_default();
        for copy in files.all_beside(name).into_iter().filter(|copy| *copy != path) {
            gathered.take_in(&copy);
        }
        for own_path in files.own_by_path(name) {
            let Some(own) = gathered.own_copy(&own_path) else { continue };
            // A user who has deleted the file wants its notes gone.
            if has_file || own.is_only_copy {
                gathered.is_kept_apart |= own.is_only_copy;
                gathered.sheet.merge(own.sheet);
            }
            gathered.superseded.push(own_path);
        }
        if !has_file {
            for orphan in files.orphans_of(&self.sha256) {
                gathered.take_over(orphan);
            }
        }
        for own_path in files.own_by_content(name, self.file.len(), &self.sha256) {
            let Some(own) = gathered.own_copy(&own_path) else { continue };
            let size_there = own.archive.metadata().ok().map(|facts| facts.len());
            if size_there.is_none() {
                gathered.take_over(NoteFiles::path_beside(&own.archive));
                gathered.superseded.push(own_path);
            }
            // A second copy of an archive has notes of its own.
            if own.is_only_copy || size_there != Some(self.file.len()) {
                gathered.sheet.merge(own.sheet);
            }
        }
        gathered
    }

    /// Other users of the same folder wait for its lock. Windows has none for a folder, so there is one of our own too.
    fn lock(&self) -> Vec<File> {
        let own = self.data_folder.as_ref().and_then(|folder| {
            create_private(folder).ok()?;
            File::options().create(true).append(true).read(true).open(folder.join("lock")).ok()
        });
        let shared = self.path.and_then(|path| File::open(path.parent()?).ok());
        let (locks, start) = (Vec::from_iter(own.into_iter().chain(shared)), Instant::now());
        for lock in &locks {
            while matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
                && start.elapsed() < LONGEST_WAIT
            {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        locks
    }
}

impl Gathered {
    fn or_problem<T>(&mut self, path: &Path, outcome: Result<T, String>) -> Option<T> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let said = outcome.inspect_err(|reason| {
            self.problem.get_or_insert(format!("the notes in “{name}” cannot be read: {reason}"));
        });
        said.ok()
    }

    /// Gives whether the file has been read.
    fn take_in(&mut self, path: &Path) -> bool {
        let sheet = self.or_problem(path, read_sheet(path)).flatten();
        sheet.map(|sheet| self.sheet.merge(sheet)).is_some()
    }

    fn take_over(&mut self, path: PathBuf) {
        if self.take_in(&path) {
            self.superseded.push(path);
        }
    }

    fn own_copy(&mut self, path: &Path) -> Option<OwnCopy> {
        let copy = self.or_problem(path, OwnCopy::read(path));
        if copy.is_none() {
            self.unreadable.push(path.to_owned());
        }
        copy.flatten()
    }
}

fn create_private(folder: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The bytes are on the disk before the file takes the place of the old one.
fn write(path: &Path, json: &Value) -> Result<()> {
    let text = format!("{json:#}\n");
    if text.len() as u64 > LARGEST_FILE {
        let reason = format!(
            "the notes cannot be saved: together they can have at most {} MiB",
            LARGEST_FILE >> 20
        );
        return Err(Error::Notes(reason));
    }
    disk::save(path, Existing::Replace, false, &DownloadMark::default(), |file| {
        file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).map_err(Error::Output)
    })
}
