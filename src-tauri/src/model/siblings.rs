//! The archives next to one, in the order in which a file manager lists them.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};

/// The archive just after (`Greater`) or before (`Less`) `path` in its folder.
pub fn neighbour(path: &Path, side: Ordering) -> Option<PathBuf> {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_ascii_lowercase();
    // The open file's own extension counts too: Confluence exports a whole space as `.doc`.
    let is_archive = |other: &PathBuf| {
        let is_hidden =
            other.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && ["mhtml".into(), "mht".into(), extension(path)].contains(&extension(other))
    };
    let candidates =
        fs::read_dir(path.parent()?).ok()?.flatten().map(|entry| entry.path()).filter(is_archive);
    candidates.filter(|other| natural_order(other, path) == side && other.is_file()).min_by(
        |a, b| if side == Ordering::Greater { natural_order(a, b) } else { natural_order(b, a) },
    )
}

fn natural_order(a: &Path, b: &Path) -> Ordering {
    let key = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    alphanumeric_sort::compare_str(key(a), key(b)).then_with(|| a.cmp(b))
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
        let step = |name, side| neighbour(&folder.path().join(name), side);
        assert_eq!(step("page 2.mht", Ordering::Greater), Some(folder.path().join("Page 9.MHTML")));
        assert_eq!(step("page 10.mhtml", Ordering::Less), Some(folder.path().join("Page 9.MHTML")));
        assert_eq!(step("page 10.mhtml", Ordering::Greater), None);
    }
}
