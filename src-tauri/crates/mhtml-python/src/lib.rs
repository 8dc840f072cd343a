//! The module `mhtml._native`, which hands calls to the library and plain data back. What Python's
//! users see, with its docs and its defaults, is in `python/mhtml`.
#![cfg(feature = "extension")]

// None of these imports one that comes after it.
mod errors;
mod options;
mod results;

mod task;

mod blocks;

mod archive;
mod command;
mod find;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::archive::{Archive, open};
    #[pymodule_export]
    use crate::blocks::Blocks;
    #[pymodule_export]
    use crate::command::command;
    #[pymodule_export]
    use crate::find::find;
    #[pymodule_export]
    use crate::options::fits;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
