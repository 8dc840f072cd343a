//! Which files lie under a folder, and which of them count as archives.

use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use mhtml::{Archive, ArchiveKind, Extension, OpenOptions, Progress};
use walkdir::{DirEntry, WalkDir};

use crate::cloud;
use crate::error::{Error, Result};

const NOT_DOWNLOADED: &str = "it is not downloaded";

/// A file under a folder, or a folder under it that cannot be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoundFile {
    /// From the folder.
    pub path: PathBuf,
    pub(crate) size: u64,
    /// In seconds since 1970.
    pub(crate) modified: i64,
    /// Changes whenever the file does.
    pub(crate) stamp: u64,
    pub(crate) has_notes: bool,
    refusal: Option<io::ErrorKind>,
    /// Its content is in the cloud, and opening it would download it.
    pub is_placeholder: bool,
}

/// Every file under `folder`, in the order of their paths.
pub(crate) fn list(folder: &Path, progress: &Progress) -> Result<Vec<FoundFile>> {
    let folder = folder.canonicalize().map_err(Error::Folder)?;
    folder.read_dir().map_err(Error::Folder)?;
    let own = own_caches().and_then(|own| own.canonicalize().ok()).filter(|own| *own != folder);
    let is_wanted = |entry: &DirEntry| {
        !entry.file_name().as_encoded_bytes().starts_with(b"._")
            && Some(entry.path()) != own.as_deref()
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        if progress.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let inner = |path: &Path| path.strip_prefix(&folder).unwrap_or(path).to_owned();
        match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok((facts, entry)) if facts.is_file() => {
                files.push(FoundFile::new(inner(entry.path()), &facts))
            }
            Ok(_) => {}
            Err(error) => {
                let refusal = error
                    .io_error()
                    .map(io::Error::kind)
                    .filter(|kind| *kind != io::ErrorKind::NotFound);
                let path = if refusal.is_some() { error.path().map(inner) } else { None };
                files.extend(path.map(|path| FoundFile {
                    path,
                    size: 0,
                    modified: 0,
                    stamp: 0,
                    has_notes: false,
                    refusal,
                    is_placeholder: false,
                }));
            }
        }
    }
    Ok(files)
}

pub(crate) fn own_caches() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("mhtml-viewer"))
}

/// A new compiler may hash differently, which only makes every file count as changed once.
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl FoundFile {
    fn new(path: PathBuf, facts: &Metadata) -> Self {
        let time = facts.modified().ok();
        // This time also moves for new permissions, and for a copy that brings its old date along.
        #[cfg(unix)]
        let touched = {
            use std::os::unix::fs::MetadataExt;
            (facts.ctime(), facts.ctime_nsec())
        };
        #[cfg(not(unix))]
        let touched = facts.created().ok();
        let modified =
            time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
        let (size, is_placeholder) = (facts.len(), cloud::is_placeholder(facts));
        // A download need not move any of the times.
        let stamp = hash_of((size, time, touched, is_placeholder));
        Self {
            path,
            size,
            modified: modified.as_secs() as i64,
            stamp,
            has_notes: false,
            refusal: None,
            is_placeholder,
        }
    }

    /// Counts a file of this page's folder as a part of it.
    pub(crate) fn join(&mut self, inner: &Self) {
        self.size = self.size.saturating_add(inner.size);
        self.stamp = hash_of((self.stamp, &inner.path, inner.stamp));
        self.is_placeholder |= inner.is_placeholder;
    }

    /// It has 53 bits, so that JavaScript can hold it.
    pub(crate) fn id(&self) -> u64 {
        hash_of(&self.path) >> 11
    }

    /// Whether its name alone makes it count as an archive.
    pub fn has_archive_name(&self) -> bool {
        Extension::of(&self.path) == Some(Extension::Archive)
    }

    /// Whether it is named as HTML is. It counts as an archive only if a browser or an add-on saved it.
    pub fn has_page_name(&self) -> bool {
        Extension::of(&self.path) == Some(Extension::Page)
    }

    /// Mail and Office's exports, for which it is enough that they open. So it is for a ZIP file.
    fn has_likely_name(&self) -> bool {
        let is_packed = self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case("gz"));
        let inner = if is_packed { &self.path.with_extension("") } else { &self.path };
        Extension::of(inner).is_some_and(|extension| extension != Extension::Page)
    }

    /// Opens it from under `folder`. `None` means that neither its name nor its content is an
    /// archive's. A placeholder is never opened, so it goes by its name.
    pub fn open(&self, folder: &Path, options: &OpenOptions) -> Option<mhtml::Result<Archive>> {
        if let Some(refusal) = self.refusal {
            return Some(Err(mhtml::Error::Read(refusal.into())));
        }
        if self.is_placeholder {
            let refusal = || Err(mhtml::Error::Read(io::Error::other(NOT_DOWNLOADED)));
            return self.has_archive_name().then(refusal);
        }
        let opened = options.open(folder.join(&self.path));
        let is_something_else = || match &opened {
            Ok(archive) => !(archive.is_evident() || self.has_likely_name() && is_message(archive)),
            Err(mhtml::Error::NoParts) => !self.has_likely_name(),
            Err(error) => matches!(error, mhtml::Error::Empty | mhtml::Error::NotAnArchive { .. }),
        };
        (self.has_archive_name() || !is_something_else()).then_some(opened)
    }
}

fn is_message(archive: &Archive) -> bool {
    archive
        .summary()
        .map_or(true, |summary| matches!(summary.kind, ArchiveKind::Mhtml | ArchiveKind::Email))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_is_never_opened() {
        let folder = tempfile::tempdir().expect("a folder");
        for name in ["a.mht", "b.doc"] {
            let message = "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Newts";
            std::fs::write(folder.path().join(name), message).expect("a file");
        }
        let outcomes = |is_placeholder| {
            let files = list(folder.path(), &Progress::default()).expect("a list");
            let open = |file| {
                let opened = FoundFile { is_placeholder, ..file }
                    .open(folder.path(), &OpenOptions::default())?;
                Some(opened.map(drop).map_err(|error| error.to_string()))
            };
            files.into_iter().map(open).collect::<Vec<_>>()
        };
        assert_eq!(outcomes(false), [Some(Ok(())), Some(Ok(()))]);
        let refusal = "the file cannot be read: it is not downloaded".to_owned();
        assert_eq!(outcomes(true), [Some(Err(refusal)), None]);
    }
}
