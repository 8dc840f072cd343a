//! The archives next to one, in the order in which a file manager lists them.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::{fs, io};

use mhtml::Extension;
use mhtml_index::natural_order;

/// The archive just after (`Greater`) or before (`Less`) `path` in its folder.
pub fn neighbour(path: &Path, side: Ordering) -> io::Result<Option<PathBuf>> {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
    // The open file's own extension counts too: Confluence exports a whole space as `.doc`.
    let is_archive = |other: &PathBuf| {
        let is_hidden =
            other.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_usual = Extension::of(other) == Some(Extension::Archive);
        !is_hidden && (is_usual || extension(other) == extension(path))
    };
    let entries = fs::read_dir(path.parent().unwrap_or(path))?;
    let candidates = entries.flatten().map(|entry| entry.path()).filter(is_archive);
    Ok(candidates.filter(|other| natural_order(other, path) == side && other.is_file()).min_by(
        |a, b| if side == Ordering::Greater { natural_order(a, b) } else { natural_order(b, a) },
    ))
}

/// Why there is no step to take, in words for the window.
pub fn refusal(error: &io::Error) -> String {
    let advice = match error.kind() {
        io::ErrorKind::PermissionDenied if cfg!(target_os = "macos") => {
            " Allow it in System Settings > Privacy & Security > Files & Folders."
        }
        _ => "",
    };
    format!("The archive’s folder cannot be read: {}.{advice}", error.kind())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_count_and_case_does_not() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["page 2.mht", "Page 9.MHTML", "page 10.mhtml", "page 3.txt", "._page 4.mht"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let step = |name, side| neighbour(&folder.path().join(name), side).unwrap();
        assert_eq!(step("page 2.mht", Ordering::Greater), Some(folder.path().join("Page 9.MHTML")));
        assert_eq!(step("page 10.mhtml", Ordering::Less), Some(folder.path().join("Page 9.MHTML")));
        assert_eq!(step("page 10.mhtml", Ordering::Greater), None);
    }
}
