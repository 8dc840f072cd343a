//! The `mhtml` command, in Python's process.

use std::ffi::OsString;

use pyo3::prelude::*;

/// `arguments` are those after the program's name. Gives the exit code.
#[pyfunction]
pub fn command(py: Python, mut arguments: Vec<OsString>) -> u8 {
    // Only the command line itself tells a wildcard from a star in quotes. Python's own arguments come first in it.
    if cfg!(windows) {
        let pythons = std::env::args_os().len().saturating_sub(arguments.len());
        arguments = mhtml_cli::arguments().skip(pythons).collect();
    }
    py.detach(|| mhtml_cli::run(["mhtml".into()].into_iter().chain(arguments)))
}
