//! An archive's blocks, which are read only a little ahead of the loop that takes them.

use std::path::Path;
use std::sync::Arc;

use mhtml::Warning;
use mhtml::document::Block;
use pyo3::prelude::*;

use crate::options::Reading;
use crate::results::Plain;
use crate::task::Task;

/// A dictionary for each block, and then one list.
#[derive(IntoPyObject)]
enum Piece {
    Block(Plain<Block>),
    End(Plain<Vec<Warning>>),
}

#[pyclass(frozen, module = "mhtml._native")]
pub struct Blocks(Task<Piece>);

impl Blocks {
    pub fn of(
        archive: Arc<mhtml::Archive>,
        path: Option<&Path>,
        reading: Reading,
    ) -> PyResult<Self> {
        Ok(Self(Task::start(path, move |progress, tell| {
            let options = reading.options(progress);
            let converted =
                archive.for_each_block(&options, |one| tell(Piece::Block(Plain(one))))?;
            _ = tell(Piece::End(Plain(converted.warnings)));
            Ok(())
        })?))
    }
}

#[pymethods]
impl Blocks {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Piece>> {
        self.0.next(py)
    }
}
