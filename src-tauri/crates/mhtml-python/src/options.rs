//! The dictionaries of choices that the package passes, as the library's options.

use std::path::PathBuf;

use mhtml::clean::{CleanOptions, Edit};
use mhtml::{
    Category, ConvertFlag, ConvertOptions, Filter, Limits, OpenOptions, Progress, UnpackOptions,
};
use pyo3::prelude::*;
use pythonize::depythonize;
use serde::Deserialize;

#[derive(FromPyObject)]
pub enum Source {
    Bytes(pyo3::pybacked::PyBackedBytes),
    Path(PathBuf),
}

#[derive(Deserialize)]
pub struct Opening {
    encoding: Option<String>,
    limits: Limits,
}

impl Opening {
    pub fn options(self, progress: &Progress) -> OpenOptions {
        let mut options = OpenOptions::default();
        (options.encoding, options.limits) = (self.encoding, self.limits);
        options.progress = progress.clone();
        options
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    article: bool,
    all: bool,
    front_matter: bool,
    no_images: bool,
    notes: bool,
}

impl Reading {
    pub fn options(self, progress: &Progress) -> ConvertOptions {
        let mut options = ConvertOptions::default();
        (options.article, options.all, options.notes) = (self.article, self.all, self.notes);
        (options.front_matter, options.no_images) = (self.front_matter, self.no_images);
        options.progress = progress.clone();
        options
    }
}

#[derive(Deserialize)]
pub struct Cleaning {
    redact: Vec<String>,
    remove: Vec<String>,
    no_origin: bool,
}

impl Cleaning {
    pub fn options(self, progress: &Progress) -> CleanOptions {
        let mut options = CleanOptions::default();
        options.edits.extend(self.remove.into_iter().map(Edit::Remove));
        options.edits.extend(self.redact.into_iter().map(Edit::Redact));
        (options.no_origin, options.progress) = (self.no_origin, progress.clone());
        options
    }
}

/// Whether a choice of `Reading` has a meaning for a format.
#[pyfunction]
pub fn fits(flag: &Bound<PyAny>, to: &Bound<PyAny>) -> PyResult<bool> {
    Ok(depythonize::<ConvertFlag>(flag)?.fits(depythonize(to)?))
}

#[derive(Deserialize)]
pub struct Unpacking {
    only: Option<Category>,
    without: Vec<Category>,
    dry_run: bool,
    clear: bool,
}

impl Unpacking {
    pub fn options(self, progress: &Progress) -> UnpackOptions {
        let mut options = UnpackOptions::default();
        let start = self.only.map_or(Filter::all(), Filter::only);
        options.filter = self.without.into_iter().fold(start, Filter::without);
        (options.dry_run, options.clear) = (self.dry_run, self.clear);
        options.progress = progress.clone();
        options
    }
}
