//! What is known of one archive without opening it.

use std::ffi::OsString;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::files::FoundFile;
use crate::fingerprint::Fingerprint;

/// An archive of the folder. Its text comes from the archive: escape it before showing it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// It stays the same for as long as the file has the same path, and fits into 53 bits.
    pub id: u64,
    /// Unlike a `PathBuf`, this can be stored whatever its bytes are.
    path: OsString,
    /// The size of the file in bytes.
    pub size: u64,
    /// When the file was last written, in seconds since 1970.
    pub modified: i64,
    /// As in [`mhtml::Summary`], and cut if it is very long.
    pub title: Option<String>,
    /// The address that it was saved from.
    pub url: Option<String>,
    /// Its `Date` header, as written.
    pub date: Option<String>,
    /// That date in seconds since 1970.
    pub timestamp: Option<i64>,
    /// A word or two, such as `Web page`, `Word` or `E-mail`. It is `None` until the file has been read.
    pub kind: Option<String>,
    /// The index of the part whose picture stands for it.
    pub cover: Option<usize>,
    /// How many highlights and notes it has.
    pub notes: usize,
    /// By this its copies and versions are known.
    pub fingerprint: Fingerprint,
    /// Why it cannot be opened, or why not all of it is searched.
    pub problem: Option<String>,
    /// A sentence on how it is cut off or damaged, if it opens all the same.
    pub damage: Option<String>,
}

impl Entry {
    pub(crate) fn unread(file: &FoundFile) -> Self {
        let path = file.path.clone().into();
        Self { id: file.id(), path, size: file.size, modified: file.modified, ..Self::default() }
    }

    /// When it was saved, or else when its file was written, in seconds since 1970.
    pub fn time(&self) -> i64 {
        self.timestamp.unwrap_or(self.modified)
    }

    /// From the folder.
    pub fn path(&self) -> &Path {
        self.path.as_ref()
    }
}
