//! The library's results as Python's plain values.

use std::io::{self, Write};

use mhtml::Progress;
use mhtml::document::{DataTable, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDateTime, PyDelta};
use serde::Serialize;

/// Becomes the dictionaries and lists that its JSON would be read as.
pub struct Plain<T>(pub T);

impl<'py, T: Serialize> IntoPyObject<'py> for Plain<T> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(pythonize::pythonize(py, &self.0)?)
    }
}

/// Output in memory. Where a `Vec` would end the interpreter for lack of room, this gives an error.
pub struct Buffer<'a> {
    bytes: Vec<u8>,
    progress: &'a Progress,
}

impl<'a> Buffer<'a> {
    /// What `write` has written, beside its own result.
    pub fn of<T>(
        progress: &'a Progress,
        write: impl FnOnce(&mut Self) -> mhtml::Result<T>,
    ) -> mhtml::Result<(Vec<u8>, Plain<T>)> {
        let mut buffer = Self { bytes: Vec::new(), progress };
        write(&mut buffer).map(|result| (buffer.bytes, Plain(result)))
    }
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.progress.is_cancelled() {
            return Err(io::Error::other(mhtml::Error::Cancelled));
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(IntoPyObject)]
pub struct Table {
    title: String,
    lines_above: Vec<String>,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl From<DataTable> for Table {
    fn from(DataTable { title, lines_above, columns, rows, .. }: DataTable) -> Self {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Cell).collect()).collect();
        Self { title, lines_above, columns, rows }
    }
}

struct Cell(Value);

impl<'py> IntoPyObject<'py> for Cell {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        /// A larger float may stand for several integers.
        const LARGEST_INTEGER: f64 = (1_u64 << 53) as f64;
        const DAY: i64 = 86_400_000;
        let duration = |milliseconds: i64| {
            let [days, rest] = [milliseconds / DAY, milliseconds % DAY].map(|part| part as i32);
            PyDelta::new(py, days, rest / 1000, rest % 1000 * 1000, true)
        };
        match self.0 {
            Value::Empty => Ok(py.None().into_bound(py)),
            Value::Text(text) => text.into_bound_py_any(py),
            Value::Number(number) if number.fract() == 0.0 && number.abs() < LARGEST_INTEGER => {
                (number as i64).into_bound_py_any(py)
            }
            Value::Number(number) => number.into_bound_py_any(py),
            Value::Date(since_1970) => {
                PyDateTime::new(py, 1970, 1, 1, 0, 0, 0, 0, None)?.add(duration(since_1970)?)
            }
            Value::Duration(milliseconds) => duration(milliseconds).map(Bound::into_any),
        }
    }
}
