//! What can go wrong, and the exit code that each thing gives.

use std::io;
use std::path::{Path, PathBuf};

use mhtml::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// Partial failure, nothing selected, no match, or damage or changes found.
    Partial = 1,
    Usage = 2,
    BadInput = 3,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}{hint}", hint = hint(.0))]
    Library(#[from] Error),
    #[error(transparent)]
    Index(#[from] mhtml_index::Error),
    #[error("there is no archive in this folder")]
    NoArchive,
    #[error("{0}")]
    Usage(String),
    #[error("there is no part {0:?}; `mhtml list` shows them")]
    NoSuchPart(String),
    #[error("--strict allows no guess or repair, and this archive needs {0}")]
    Strict(usize),
    #[error("{} exists already; --force replaces it", .0.display())]
    Exists(PathBuf),
    #[error("{} is an archive itself, so it is not replaced", .0.display())]
    IsArchive(PathBuf),
    #[error("{} is not a folder, so it is not cleared", .0.display())]
    NoFolder(PathBuf),
    #[error("cannot create {folder}: {1}", folder = .0.display())]
    Folder(PathBuf, #[source] io::Error),
    /// Something on this computer that the command needs.
    #[error("{0}")]
    Lacking(&'static str),
    /// Nobody reads the rest of a batch's output. This is the status of the files so far.
    #[error("standard output is closed")]
    ReaderGone(Status),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Library(Error::Output(error))
    }
}

fn hint(error: &Error) -> String {
    match error {
        Error::Limit { limit, .. } => {
            format!("; raise it with --{}", limit.setting().replace('_', "-"))
        }
        _ => String::new(),
    }
}

impl Failure {
    pub fn status(&self) -> Status {
        match self {
            Self::Usage(_)
            | Self::Library(
                Error::UnknownEncoding(_) | Error::SourceInsideTarget(_) | Error::BadSelector(_),
            ) => Status::Usage,
            Self::NoSuchPart(_)
            | Self::Strict(_)
            | Self::Lacking(_)
            | Self::Exists(_)
            | Self::IsArchive(_)
            | Self::NoFolder(_)
            | Self::Folder(..)
            | Self::Library(
                Error::Write { .. }
                | Error::Output(_)
                | Error::NothingSelected
                | Error::NoTable
                | Error::NotClean(_),
            ) => Status::Partial,
            Self::ReaderGone(status) => *status,
            Self::Library(Error::Cancelled) | Self::Index(mhtml_index::Error::Cancelled) => {
                Status::Interrupted
            }
            Self::Index(mhtml_index::Error::Store(_)) => Status::Partial,
            Self::Library(_) | Self::Index(_) | Self::NoArchive => Status::BadInput,
        }
    }

    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Library(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Whether another program has taken the name that was chosen for the result.
    pub fn is_name_taken(&self, name: &Path) -> bool {
        matches!(self, Self::Library(Error::Write { path, source, .. })
            if path == name && source.kind() == io::ErrorKind::AlreadyExists)
            && name.symlink_metadata().is_ok()
    }

    /// Whether going on to the next file would be pointless.
    pub fn ends_batch(&self) -> bool {
        matches!(self, Self::Library(Error::Output(_) | Error::Cancelled))
    }
}
