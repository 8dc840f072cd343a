//! The archives that a command line names, with each folder standing for all that lie under it.

use std::collections::{BTreeSet, HashSet};
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use mhtml::clean::Words;
use mhtml::{Archive, Progress};
use mhtml_index::FoundFile;

use crate::failure::Failure;
use crate::session::Session;
use crate::{naming, parallel};

pub struct Input {
    /// Its place among all inputs.
    pub number: usize,
    /// Which of the command's arguments it is, or lies in.
    pub argument: usize,
    pub file: PathBuf,
    /// The folder that its result belongs in, from the one that `-o` names.
    pub place: PathBuf,
    /// Whether it was found in a folder, rather than named.
    is_found: bool,
}

#[derive(Default)]
pub struct Inputs {
    pub all: Vec<Input>,
    pub has_folder: bool,
    /// The folders that gave no archive, and why.
    pub barren: Vec<(PathBuf, Failure)>,
    /// No result, and no folder of results, has one of these in its name.
    pub blacked_out: Words,
}

impl Inputs {
    /// The process ends after its only archive, and the system then frees that much sooner than we could.
    pub fn close(&self, archive: Archive) {
        if self.all.len() == 1 {
            std::mem::forget(archive);
        }
    }

    pub fn gather(session: &Session, paths: &[PathBuf]) -> Self {
        let mut inputs = Self::default();
        for (argument, path) in paths.iter().enumerate() {
            if !path.is_dir() {
                inputs.add(argument, path.clone(), PathBuf::new(), false);
                continue;
            }
            inputs.has_folder = true;
            // The trees of several folders stand side by side.
            let own_name =
                path.canonicalize().ok().and_then(|real| real.file_name().map(PathBuf::from));
            let top = if paths.len() > 1 { own_name.unwrap_or_default() } else { PathBuf::new() };
            match archives_under(session, path) {
                Ok(found) => {
                    for inner in found {
                        let place: PathBuf =
                            top.iter().chain(inner.parent().into_iter().flatten()).collect();
                        inputs.add(argument, path.join(inner), place, true);
                    }
                }
                Err(failure) => inputs.barren.push((path.clone(), failure)),
            }
        }
        inputs
    }

    fn add(&mut self, argument: usize, file: PathBuf, place: PathBuf, is_found: bool) {
        self.all.push(Input { number: self.all.len(), argument, file, place, is_found });
    }

    /// The path of each input's result from the folder that `-o` names, without its `extension`.
    pub fn names(&self, extension: &str) -> Vec<PathBuf> {
        names_of(self.all.iter(), extension, &self.blacked_out)
    }

    /// Leaves out what an earlier run has written under `base` for the other inputs. `origin` is
    /// given a file that might be such a result, and says which of the [`names`](Self::names) under
    /// `base` would have led to it.
    pub fn leave_out_results(
        &mut self,
        session: &Session,
        base: &Path,
        extension: &str,
        origin: impl Fn(&Path) -> Option<PathBuf>,
    ) {
        let Ok(base) = Path::new(".").join(base).canonicalize() else { return };
        let name_behind = |input: &Input| {
            if !input.is_found || origin(&input.file).is_none() {
                return None;
            }
            let real = input.file.canonicalize().ok()?;
            Some(origin(&real)?.strip_prefix(&base).ok()?.to_owned())
        };
        let suspected: Vec<_> = self.all.iter().map(name_behind).collect();
        let sure = self.all.iter().filter(|input| suspected[input.number].is_none());
        let planned: HashSet<_> =
            names_of(sure, extension, &self.blacked_out).into_iter().collect();
        for (input, name) in std::mem::take(&mut self.all).into_iter().zip(suspected) {
            if name.is_some_and(|name| planned.contains(&name)) {
                session.console.warn(&input.file, &"left out as an earlier run's result")
            } else {
                self.add(input.argument, input.file, input.place, input.is_found)
            }
        }
    }

    /// Calls `report` in the order of the inputs. Those of a folder are worked on at the same time.
    pub fn each<Done: Send>(
        &self,
        session: &Session,
        work: impl Fn(&Input) -> Done + Sync,
        mut report: impl FnMut(&Input, Done) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if !self.has_folder {
            return self.all.iter().try_for_each(|input| report(input, work(input)));
        }
        session.console.has_bars.store(false, Relaxed);
        parallel::in_order(&self.all, work, report)
    }

    /// Every folder that is needed for the places under `base`, the outer ones first.
    pub fn tree(&self, base: &Path) -> BTreeSet<PathBuf> {
        if !self.has_folder {
            return BTreeSet::new();
        }
        let places: BTreeSet<_> = self.all.iter().map(|input| base.join(&input.place)).collect();
        let folders = places.iter().flat_map(|place| place.ancestors());
        folders
            .filter(|folder| !folder.as_os_str().is_empty())
            .map(|folder| folder.components().collect())
            .collect()
    }

    /// Makes the tree first, so that no failure on one thread takes back a folder that another needs.
    /// What is still empty at the end goes again. A folder that cannot be made fails its own files.
    pub fn in_tree<T>(&self, base: &Path, work: impl FnOnce() -> T) -> T {
        let made: Vec<_> = self
            .tree(base)
            .into_iter()
            .filter(|folder| std::fs::create_dir(folder).is_ok())
            .collect();
        let outcome = work();
        made.iter().rev().for_each(|folder| _ = std::fs::remove_dir(folder));
        outcome
    }
}

fn names_of<'a>(
    inputs: impl Iterator<Item = &'a Input>,
    extension: &str,
    blacked_out: &Words,
) -> Vec<PathBuf> {
    let paths: Vec<_> = inputs
        .map(|input| [&input.file, &input.place].map(|path| naming::without(path, blacked_out)))
        .collect();
    let files: Vec<_> =
        paths.iter().map(|[file, place]| (file.as_path(), place.as_path())).collect();
    let branches: BTreeSet<_> = files.iter().flat_map(|(_, place)| place.ancestors()).collect();
    naming::plan(&files, &Vec::from_iter(branches), extension)
}

fn archives_under(session: &Session, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let (files, mut archives) =
        (mhtml_index::files_under(folder, &Progress::default())?, Vec::new());
    let is_archive =
        |file: &FoundFile| file.has_archive_name() || file.open(folder, &session.options).is_some();
    let mut passed_over = 0;
    let Ok(()) = parallel::in_order::<_, _, Infallible>(&files, is_archive, |file, counts| {
        if counts {
            archives.push(file.path.clone());
        }
        passed_over += usize::from(!counts && file.has_page_name());
        Ok(())
    });
    session.console.passed_over(folder, passed_over);
    if archives.is_empty() { Err(Failure::NoArchive) } else { Ok(archives) }
}
