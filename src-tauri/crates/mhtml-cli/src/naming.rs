//! The name of each input's result. It follows from the inputs alone, so that a second run agrees.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use mhtml::clean::Words;

/// The same for all paths that some disk takes for one.
pub fn key_of(path: &Path) -> String {
    mhtml::caseless_name(&path.components().collect::<PathBuf>().to_string_lossy())
}

/// The path with none of the words in any of its names.
pub fn without(path: &Path, words: &Words) -> PathBuf {
    let new_name = |name: &OsStr| match words.out_of_file_name(&name.to_string_lossy()) {
        Cow::Owned(new) => OsString::from(new),
        Cow::Borrowed(_) => name.to_owned(),
    };
    path.iter().map(new_name).collect()
}

/// For each file and the folder that its result belongs in, a path of its own without an extension.
/// None is one of the `branches` once it has the `extension`.
pub fn plan(files: &[(&Path, &Path)], branches: &[&Path], extension: &str) -> Vec<PathBuf> {
    let mut taken: HashSet<_> = branches.iter().map(|branch| key_of(branch)).collect();
    let mut claim = |path: &PathBuf| taken.insert(key_of(&path.with_added_extension(extension)));
    let mut order: Vec<_> = (0..files.len()).collect();
    order.sort_by_key(|at| files[*at].0);
    let (mut planned, mut namesakes) = (vec![PathBuf::new(); files.len()], Vec::new());
    // `a-2.mht` keeps its own name, so the namesakes of `a.mht` choose last.
    for at in order {
        let (file, place) = files[at];
        planned[at] = place.join(mhtml::output_names(file).next().unwrap_or_default());
        if !claim(&planned[at]) {
            namesakes.push(at);
        }
    }
    let mut tried = HashMap::new();
    for at in namesakes {
        let (file, place) = files[at];
        let tried = tried.entry(key_of(&planned[at])).or_insert(0);
        let paths = mhtml::output_names(file).skip(*tried).map(|name| place.join(name));
        planned[at] = paths.inspect(|_| *tried += 1).find(&mut claim).unwrap_or_default();
    }
    planned
}
