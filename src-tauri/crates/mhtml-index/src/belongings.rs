//! Makes one file of an archive and what belongs to it: the folder that was saved with a page, and notes.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use mhtml::notes::NoteFiles;
use mhtml::{OpenOptions, Progress, is_sign_of_page_folder};

use crate::error::{Error, Result};
use crate::files::{self, FoundFile};

/// Every file under `folder`, in the order of their names. Symbolic links are not followed, as they
/// could lead out of it. The Finder's `._` files and this program's own caches are left out.
///
/// A saved page stands for the files in its own folder too, and those are not listed.
pub fn files_under(folder: &Path, progress: &Progress) -> Result<Vec<FoundFile>> {
    let mut files = files::list(folder, progress)?;
    add_notes(folder, &mut files);
    let (places, mut is_joined) = (places_with_signs(folder, &files), vec![false; files.len()]);
    for at in 0..files.len() {
        if progress.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let page = &files[at];
        let place = page.path.parent().unwrap_or(&page.path).to_owned();
        if is_joined[at] || !page.has_page_name() || page.is_placeholder || !places.contains(&place)
        {
            continue;
        }
        let Some(own) = folder_of(folder, page) else { continue };
        // The list is sorted, so the files of a folder stand together.
        let first = files.partition_point(|file| file.path < own);
        let end = first + files[first..].partition_point(|file| file.path.starts_with(&own));
        for inner in (first..end).filter(|inner| *inner != at) {
            let file = files[inner].clone();
            // ScrapBook's page lies in its folder, and has nothing in the folders below that.
            let is_own = own != place || file.path.parent() == Some(&own);
            if is_own && !file.has_archive_name() {
                files[at].join(&file);
                is_joined[inner] = true;
            }
        }
    }
    Ok(files
        .into_iter()
        .zip(is_joined)
        .filter_map(|(file, is_joined)| (!is_joined).then_some(file))
        .collect())
}

/// A change to an archive's notes counts as one to the archive.
fn add_notes(folder: &Path, files: &mut [FoundFile]) {
    let mut by_folder = HashMap::new();
    for file in files {
        let (Some(place), Some(name)) = (file.path.parent(), file.path.file_name()) else {
            continue;
        };
        let notes = by_folder
            .entry(place.to_owned())
            .or_insert_with(|| NoteFiles::of_folder(&folder.join(place)));
        if let Some(stamp) = notes.stamp(name) {
            (file.stamp, file.has_notes) = (files::hash_of((file.stamp, stamp)), true);
        }
    }
}

/// The folders in which a page may have a folder of its own. Elsewhere no page has to be read.
fn places_with_signs(folder: &Path, files: &[FoundFile]) -> HashSet<PathBuf> {
    let is_sign = |name: Option<&OsStr>| {
        name.is_some_and(|name| is_sign_of_page_folder(&name.to_string_lossy()))
    };
    let paths = files.iter().flat_map(|file| file.path.ancestors());
    let signs = paths.filter(|path| is_sign(path.file_name()));
    let mut places: HashSet<_> =
        signs.flat_map(|sign| [Some(sign), sign.parent()]).flatten().collect();
    if is_sign(folder.file_name()) {
        places.insert(Path::new(""));
    }
    places.into_iter().map(Path::to_owned).collect()
}

/// From `folder`.
fn folder_of(folder: &Path, page: &FoundFile) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let own = OpenOptions::default().page_folder(folder.join(&page.path)).ok()??;
    Some(own.strip_prefix(&folder).ok()?.to_owned())
}
