//! A hit as a script is given it.

use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use crate::entry::Entry;
use crate::snippet::Snippet;

/// An archive that a query has found, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// Its path, which starts with that of the folder.
    #[serde(serialize_with = "as_text")]
    pub file: PathBuf,
    /// As in its [`Entry`].
    pub title: Option<String>,
    /// The address that it was saved from.
    pub url: Option<String>,
    /// Its `Date` header, as written.
    pub date: Option<String>,
    /// That date in seconds since 1970.
    pub timestamp: Option<i64>,
    /// The line that best shows the match.
    pub snippet: String,
}

impl Hit {
    /// Makes one of a result of [`Snapshot::hits`](crate::Snapshot::hits) in `folder`.
    pub fn new(folder: &Path, (entry, snippet): (Entry, Snippet)) -> Self {
        let file = folder.join(entry.path());
        let Entry { title, url, date, timestamp, .. } = entry;
        Self { file, title, url, date, timestamp, snippet: snippet.pieces.concat() }
    }
}

/// serde would refuse a path that is no UTF-8.
fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}
