//! Moves files and folders, and never onto another.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub fn taken(path: &Path) -> io::Error {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    io::Error::new(io::ErrorKind::AlreadyExists, format!("“{name}” exists already"))
}

/// After a failure, those that were moved go back.
pub fn move_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = move_one(from, to) {
            moves[..done].iter().rev().try_for_each(|(from, to)| move_one(to, from))?;
            return Err(error);
        }
    }
    Ok(())
}

fn move_one(from: &Path, to: &Path) -> io::Result<()> {
    if is_respelling(from, to) {
        return fs::rename(from, to);
    }
    // Network shares refuse the rename that never replaces, so the name is claimed first.
    let is_folder = from.symlink_metadata()?.is_dir();
    let claim = if is_folder { fs::create_dir(to) } else { fs::File::create_new(to).map(drop) };
    claim.map_err(|error| if to.symlink_metadata().is_ok() { taken(to) } else { error })?;
    let release = || if is_folder { fs::remove_dir(to) } else { fs::remove_file(to) };
    // Windows renames no folder onto another, not even an empty one.
    if cfg!(windows) && is_folder {
        return release().and_then(|()| fs::rename(from, to));
    }
    fs::rename(from, to).inspect_err(|_| _ = release())
}

/// On a disk that ignores letter case, such a name looks taken by the file itself.
fn is_respelling(from: &Path, to: &Path) -> bool {
    let caseless = |path: &Path| mhtml::caseless_name(&path.to_string_lossy());
    let is_listed = || {
        let names = to.parent().and_then(|folder| folder.read_dir().ok());
        names.is_none_or(|names| {
            names.flatten().any(|entry| Some(&*entry.file_name()) == to.file_name())
        })
    };
    caseless(from) == caseless(to) && to.symlink_metadata().is_ok() && !is_listed()
}
