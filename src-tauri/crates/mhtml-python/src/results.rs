//! The library's results as Python's plain values.

use std::io::{self, Write};

use mhtml::Progress;
use mhtml::document::{DataTable, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDateTime, PyDelta, PyString};
use serde::Serialize;

const LEAST_STEP: usize = 4 << 20;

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

/// A result in memory, which Python gets as `str` or as `bytes`.
pub struct Content {
    bytes: Vec<u8>,
    is_text: bool,
}

impl Content {
    /// What `write` has written, beside its own result.
    pub fn of<T>(
        is_text: bool,
        progress: &Progress,
        write: impl FnOnce(&mut Buffer) -> mhtml::Result<T>,
    ) -> mhtml::Result<(Self, Plain<T>)> {
        let mut buffer = Buffer { bytes: Vec::new(), progress };
        write(&mut buffer).map(|result| (Self { bytes: buffer.bytes, is_text }, Plain(result)))
    }
}

impl<'py> IntoPyObject<'py> for Content {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    /// PyO3's own conversions would panic where these raise `MemoryError`.
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let fill = |room: &mut [u8]| {
            room.copy_from_slice(&self.bytes);
            Ok(())
        };
        if self.is_text {
            PyString::from_bytes(py, &self.bytes).map(Bound::into_any)
        } else {
            PyBytes::new_with(py, self.bytes.len(), fill).map(Bound::into_any)
        }
    }
}

/// Where a `Vec` would end the interpreter for lack of room, this gives an error.
pub struct Buffer<'a> {
    bytes: Vec<u8>,
    progress: &'a Progress,
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.progress.is_cancelled() {
            return Err(io::Error::other(mhtml::Error::Cancelled));
        }
        // Room that is never written to costs nothing, and each step of growing is a copy.
        if bytes.len() > self.bytes.capacity() - self.bytes.len() {
            self.bytes.try_reserve(bytes.len().max(LEAST_STEP))?;
        }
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
