//! Searching a folder with the index that the app and the command keep.

use std::path::PathBuf;

use mhtml_index::{Entry, Index, Query, Snippet};
use pyo3::prelude::*;
use pythonize::depythonize;

use crate::errors::UsageError;
use crate::options::Opening;
use crate::task;

#[derive(IntoPyObject)]
pub struct Hit {
    file: PathBuf,
    title: Option<String>,
    url: Option<String>,
    date: Option<String>,
    timestamp: Option<i64>,
    snippet: String,
}

/// Gives the hits, and a line for each archive that cannot be searched.
#[pyfunction]
pub fn find(
    py: Python,
    query: &str,
    folder: PathBuf,
    limit: Option<usize>,
    opening: &Bound<PyAny>,
) -> PyResult<(Vec<Hit>, Vec<String>)> {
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
        let hit = |(entry, snippet): (Entry, Snippet)| {
            let file = folder.join(entry.path());
            let Entry { title, url, date, timestamp, .. } = entry;
            Hit { file, title, url, date, timestamp, snippet: snippet.pieces.concat() }
        };
        Ok((snapshot.hits(&ids, &query)?.into_iter().map(hit).collect(), snapshot.problems()?))
    })
}
