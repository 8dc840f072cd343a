//! Searching a folder with the index that the app and the command keep.

use std::path::PathBuf;

use mhtml_index::{Hit, Index, Query};
use pyo3::prelude::*;
use pythonize::depythonize;

use crate::errors::UsageError;
use crate::options::Opening;
use crate::results::Plain;
use crate::task;

/// The path comes apart from the rest, since Python can hold one that is no UTF-8.
type Hits = Vec<(PathBuf, Plain<Hit>)>;

/// Gives the hits, and a line for each archive that cannot be searched.
#[pyfunction]
pub fn find(
    py: Python,
    query: &str,
    folder: PathBuf,
    limit: Option<usize>,
    opening: &Bound<PyAny>,
) -> PyResult<(Hits, Vec<String>)> {
    let (query, opening) = (Query::parse(query), depythonize::<Opening>(opening)?);
    if query.is_empty() {
        return Err(UsageError::new_err("the query has no word in it"));
    }
    task::run(py, Some(&folder.clone()), move |progress| {
        let options = opening.options(progress);
        options.validate()?;
        let index = Index::of(&folder)?;
        index.update(&options, &|_| {})?;
        let snapshot = index.snapshot();
        let mut ids = snapshot.search(&query)?;
        ids.truncate(limit.unwrap_or(usize::MAX));
        let hits = snapshot.hits(&ids, &query)?.into_iter().map(|found| Hit::new(&folder, found));
        Ok((hits.map(|hit| (hit.file.clone(), Plain(hit))).collect(), snapshot.problems()?))
    })
}
