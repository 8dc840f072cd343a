//! Why an archive cannot be used at all. Damage that can be read around is a [`Warning`](crate::Warning).

use std::io;
use std::path::PathBuf;

use lol_html::errors::RewritingError;

use crate::Limit;

/// The result of this crate's fallible calls.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Input that is unusable or past a limit, or output that cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused to open or read the input.
    #[error("the file cannot be read: {0}")]
    Read(#[source] io::Error),
    /// The path names a folder.
    #[error("this is a folder, not a web archive")]
    Folder,
    /// The input has no bytes, or only white space.
    #[error("the file is empty")]
    Empty,
    /// The input is neither a MIME message nor HTML.
    #[error("this is not a web archive: {}", match looks_like {
        Some("zip") => "it looks like a .zip file with no archive in it".to_owned(),
        Some("sh") => "it looks like a script".to_owned(),
        Some(extension) => format!("it looks like a .{extension} file"),
        None => "it has neither MIME headers nor HTML".to_owned(),
    })]
    #[non_exhaustive]
    NotAnArchive {
        /// The usual extension of the format that the bytes are in, where that is known.
        looks_like: Option<&'static str>,
    },
    /// The input has an archive's headers and nothing after them.
    #[error("the archive ends before its first part")]
    NoParts,
    /// The file was cut or overwritten after it was opened.
    #[error("the file changed while it was open")]
    Changed,
    /// The archive is past one of its [`Limits`](crate::Limits).
    #[error("the archive is past the limit of {value} {}", limit.unit())]
    #[non_exhaustive]
    Limit {
        /// Which limit.
        limit: Limit,
        /// What it was set to.
        value: u64,
    },
    /// A charset override is not a label of the WHATWG Encoding Standard.
    #[error("{0:?} is not the name of a text encoding")]
    UnknownEncoding(String),
    /// A file or folder could not be made or written. Nothing of the result is left behind.
    #[error("cannot write {}: {source}", path.display())]
    #[non_exhaustive]
    Write {
        /// What was being written.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The writer that the caller gave has failed.
    #[error("cannot write the output: {0}")]
    Output(#[source] io::Error),
    /// Clearing the target folder would delete the archive.
    #[error("the archive lies inside {}, so that folder cannot be cleared", .0.display())]
    SourceInsideTarget(PathBuf),
    /// The filter leaves no part to write.
    #[error("the archive has no part of the kind asked for")]
    NothingSelected,
    /// A workbook was asked for, and no page has a table of data.
    #[error("the archive has no table of data to put into a workbook")]
    NoTable,
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// The HTML parser gave up on a page.
    #[error("a page cannot be parsed: {0}")]
    Markup(String),
    /// For a caller that has caught a panic, and goes on with other archives. No call returns it.
    #[error("the file has brought out a fault in this program")]
    Panicked,
    /// A ZIP file, a gzip file or a Safari archive cannot be unpacked.
    #[error("the {format} cannot be unpacked: {reason}")]
    #[non_exhaustive]
    BrokenWrapper {
        /// What kind of file it is, in words.
        format: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The input is the record of a web crawl, which has many pages and needs their scripts to be shown.
    #[error("this is a {format} file, the record of a web crawl: open it with ReplayWeb.page")]
    #[non_exhaustive]
    Crawl {
        /// `WARC` or `WACZ`.
        format: &'static str,
    },
    /// An archive's notes cannot be read or saved. It is a whole sentence.
    #[error("{0}")]
    Notes(String),
    /// A clean copy was asked to remove something by a text that is no CSS selector.
    #[error("{0:?} is not a CSS selector")]
    BadSelector(String),
    /// A clean copy cannot be made, or would not be clean. Nothing of it is written.
    #[error("no clean copy can be made: {0}")]
    NotClean(String),
    /// A ZIP file needs a password.
    #[error("the ZIP file is encrypted, so unzip it with its password first")]
    Encrypted,
    /// A ZIP file holds more than one archive.
    #[error("the ZIP file holds {} archives, so unzip it and open one: {}", names.len(), first_of(names))]
    #[non_exhaustive]
    SeveralArchives {
        /// Their names inside the ZIP file. Escape them before showing them.
        names: Vec<String>,
    },
}

fn first_of(names: &[String]) -> String {
    const MOST: usize = 20;
    const LONGEST_NAME: usize = 200;
    let shown =
        names.iter().take(MOST).map(|name| name.chars().take(LONGEST_NAME).collect::<String>());
    let rest = names.len().checked_sub(MOST).filter(|rest| *rest > 0);
    shown.chain(rest.map(|rest| format!("and {rest} more"))).collect::<Vec<_>>().join(", ")
}

impl Error {
    pub(crate) fn broken(format: &'static str, reason: impl ToString) -> Self {
        Self::BrokenWrapper { format, reason: reason.to_string() }
    }

    /// Our own errors come back from the parser's handlers in a box.
    pub(crate) fn of_parser(error: RewritingError) -> Self {
        match error {
            RewritingError::ContentHandlerError(inner) => {
                inner.downcast().map_or_else(|other| Self::Markup(other.to_string()), |ours| *ours)
            }
            other => Self::Markup(other.to_string()),
        }
    }

    pub(crate) fn write(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Write { path: path.into(), source }
    }
}
