//! The library's errors as Python's exceptions.

use std::io;
use std::path::{Path, PathBuf};

use mhtml::Error as Library;
use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(mhtml._errors, Error);
import_exception!(mhtml._errors, LimitError);
import_exception!(mhtml._errors, NotAnArchiveError);
import_exception!(mhtml._errors, NothingSelectedError);
import_exception!(mhtml._errors, UsageError);
import_exception!(mhtml._errors, WrapperError);

pub enum Failure {
    Library(Library),
    Index(mhtml_index::Error),
}

impl From<Library> for Failure {
    fn from(error: Library) -> Self {
        Self::Library(error)
    }
}

impl From<mhtml_index::Error> for Failure {
    fn from(error: mhtml_index::Error) -> Self {
        Self::Index(error)
    }
}

impl Failure {
    /// `source` is the archive or the folder that was being read.
    pub fn raised(self, py: Python, source: Option<&Path>) -> PyErr {
        let with_file = |message: String| (message, source.map(PathBuf::from));
        let error = match self {
            Self::Index(mhtml_index::Error::Folder(cause)) => return of_system(py, cause, source),
            Self::Index(other) => return Error::new_err(with_file(other.to_string())),
            Self::Library(error) => error,
        };
        let message = error.to_string();
        match error {
            Library::Read(cause) => of_system(py, cause, source),
            Library::Write { path, source: cause, .. } => of_system(py, cause, Some(&path)),
            Library::Output(cause) => of_system(py, cause, None),
            Library::Limit { limit, .. } => LimitError::new_err(with_file(format!(
                "{message}; raise it with {}",
                limit.setting()
            ))),
            Library::Folder
            | Library::Empty
            | Library::NotAnArchive { .. }
            | Library::Crawl { .. }
            | Library::NoParts => NotAnArchiveError::new_err(with_file(message)),
            Library::BrokenWrapper { .. }
            | Library::Encrypted
            | Library::SeveralArchives { .. } => WrapperError::new_err(with_file(message)),
            Library::NothingSelected | Library::NoTable => {
                NothingSelectedError::new_err(with_file(message))
            }
            Library::UnknownEncoding(_)
            | Library::SourceInsideTarget(_)
            | Library::BadSelector(_) => UsageError::new_err(message),
            _ => Error::new_err(with_file(message)),
        }
    }
}

/// The same exception as Python's own `open` would raise, with its number and its file.
fn of_system(py: Python, cause: io::Error, path: Option<&Path>) -> PyErr {
    let (message, path) = (cause.to_string(), path.map(|path| path.as_os_str().to_owned()));
    match (cause.raw_os_error(), path) {
        (Some(code), Some(path)) => {
            let message = message.trim_end_matches(&format!(" (os error {code})")).to_owned();
            // Only Windows reads the last of these, which is its own kind of number.
            PyOSError::new_err((code, message, path, code))
        }
        (None, Some(path)) => {
            PyErr::from_type(PyErr::from(cause).get_type(py), (py.None(), message, path))
        }
        (_, None) => cause.into(),
    }
}
