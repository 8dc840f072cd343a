//! The archives that a command line names, with each folder standing for all that lie under it.

use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use mhtml::Progress;
use mhtml_index::FoundFile;

use crate::failure::Failure;
use crate::parallel;
use crate::session::Session;

pub struct Input {
    /// Its place among all inputs.
    pub number: usize,
    pub file: PathBuf,
    /// The folder that its result belongs in, from the one that `-o` names.
    pub place: PathBuf,
    /// How many inputs before it have the same place and the same name for their result.
    pub namesakes: usize,
}

#[derive(Default)]
pub struct Inputs {
    pub all: Vec<Input>,
    pub has_folder: bool,
    /// The folders that gave no archive, and why.
    pub barren: Vec<(PathBuf, Failure)>,
}

impl Inputs {
    pub fn gather(session: &Session, paths: &[PathBuf]) -> Self {
        let (mut inputs, mut names) = (Self::default(), HashMap::new());
        for path in paths {
            if !path.is_dir() {
                inputs.add(path.clone(), PathBuf::new(), 0);
                continue;
            }
            inputs.has_folder = true;
            // The trees of several folders stand side by side.
            let own_name =
                path.canonicalize().ok().and_then(|real| real.file_name().map(PathBuf::from));
            let top = own_name.filter(|_| paths.len() > 1).unwrap_or_default();
            match archives_under(session, path) {
                Ok(found) => {
                    for inner in found {
                        let place: PathBuf =
                            top.iter().chain(inner.parent().into_iter().flatten()).collect();
                        let name =
                            place.join(mhtml::output_names(&inner).next().unwrap_or_default());
                        let count = names.entry(name.to_string_lossy().to_lowercase()).or_insert(0);
                        inputs.add(path.join(inner), place, *count);
                        *count += 1;
                    }
                }
                Err(failure) => inputs.barren.push((path.clone(), failure)),
            }
        }
        inputs
    }

    fn add(&mut self, file: PathBuf, place: PathBuf, namesakes: usize) {
        self.all.push(Input { number: self.all.len(), file, place, namesakes });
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
        let places: BTreeSet<_> = self
            .all
            .iter()
            .filter(|_| self.has_folder)
            .map(|input| base.join(&input.place))
            .collect();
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

fn archives_under(session: &Session, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let (files, mut archives) =
        (mhtml_index::files_under(folder, &Progress::default())?, Vec::new());
    let is_archive =
        |file: &FoundFile| file.has_archive_name() || file.open(folder, &session.options).is_some();
    let Ok(()) = parallel::in_order::<_, _, Infallible>(&files, is_archive, |file, counts| {
        archives.extend(counts.then(|| file.path.clone()));
        Ok(())
    });
    if archives.is_empty() { Err(Failure::NoArchive) } else { Ok(archives) }
}
