//! Reads and writes the app's JSON files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn path_of(name: &str) -> PathBuf {
    dirs::config_dir().unwrap_or_default().join("mhtml-viewer").join(name)
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_str(fs::read_to_string(path).ok()?.trim_start_matches('\u{FEFF}')).ok()
}

/// The file is replaced whole, and only its owner can read it. A failure is only logged.
pub fn write(path: &Path, value: &impl Serialize) {
    let write = || {
        let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec_pretty(value)?)?;
        draft.persist(path).map(drop).map_err(io::Error::from)
    };
    if let Err(error) = write() {
        eprintln!("mhtml-viewer cannot save {}: {error}", path.display());
    }
}
