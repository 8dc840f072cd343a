//! Renames an archive or moves it to the trash, together with what belongs to it. All of that moves or none
//! does, and nothing is ever replaced.

mod moving;
mod trash;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use mhtml::OpenOptions;
use mhtml::notes::NoteFiles;

use moving::{move_all, taken};
pub use trash::Trashed;

/// In bytes. The names of its notes and its folder are longer, and a disk allows 255.
const LONGEST_NAME_FROM_TITLE: usize = 150;
/// In letters, of an extension that is not one of ours.
const LONGEST_OTHER_EXTENSION: usize = 4;
/// Windows allows none of these in a name, and a folder may be synced with it.
const FORBIDDEN: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

pub struct Belongings {
    archive: PathBuf,
    notes: Vec<PathBuf>,
    /// The folder that was saved with the page. ScrapBook's page lies in it.
    folder: Option<PathBuf>,
}

impl Belongings {
    /// `holds_other` says whether a folder has another archive in it, and so has to stay.
    pub fn of(archive: &Path, holds_other: impl FnOnce(&Path) -> bool) -> Self {
        let (place, name) =
            (archive.parent().unwrap_or(archive), archive.file_name().unwrap_or_default());
        let notes = NoteFiles::of_folder(place).all_beside(name);
        let notes = notes.iter().filter_map(|path| Some(place.join(path.file_name()?))).collect();
        let folder = OpenOptions::default().page_folder(archive).ok().flatten();
        let folder = folder.filter(|folder| folder == place || !holds_other(folder));
        Self { archive: archive.to_owned(), notes, folder }
    }

    /// Gives the new path. The archive keeps its extension, which `stem` may repeat.
    pub fn rename(&self, stem: &str) -> io::Result<PathBuf> {
        let refused = |reason: &str| Err(io::Error::other(reason));
        if self.folder.as_deref() == self.archive.parent() {
            return refused("ScrapBook finds its page by this name");
        }
        let (old_name, old_stem) = (name_of(&self.archive), stem_of(&self.archive));
        let (extension, stem) = (&old_name[old_stem.len()..], stem.trim());
        let stem = stem.strip_suffix(extension).unwrap_or(stem);
        if stem.is_empty() || stem.starts_with('.') {
            return refused("a name cannot be empty or start with a dot");
        }
        if stem.contains(|c: char| c.is_control() || FORBIDDEN.contains(&c))
            || mhtml::without_overrides(stem) != stem
        {
            return refused("a name cannot have any of / \\ : * ? \" < > |");
        }
        let target = self.archive.with_file_name(format!("{stem}{extension}"));
        if target == self.archive {
            return Ok(target);
        }
        // Notes that were left under the new name are not this archive's.
        let left_behind = NoteFiles::path_beside(&target);
        if self.notes.is_empty() && left_behind.symlink_metadata().is_ok() {
            return Err(taken(&left_behind));
        }

        // After a crash half way, the notes are found by the archive's hash and the folder by the page's references.
        let mut moves = vec![(self.archive.clone(), target.clone())];
        for notes in &self.notes {
            let mut name = OsString::from(name_of(&target));
            name.push(name_of(notes).get(old_name.len()..).unwrap_or_default());
            moves.push((notes.clone(), notes.with_file_name(name)));
        }
        if let Some(folder) = &self.folder {
            let name = name_of(folder);
            let ending = name.rfind(['_', '.', '-']).map_or("", |at| &name[at..]);
            moves.push((folder.clone(), folder.with_file_name(format!("{stem}{ending}"))));
        }
        moves.retain(|(from, to)| from != to);
        move_all(&moves).map(|()| target)
    }

    /// `may_take_own_folder` is for the folder that ScrapBook's page lies in.
    pub fn paths(self, may_take_own_folder: impl FnOnce(&Path) -> bool) -> Vec<PathBuf> {
        let (own, beside): (Vec<_>, Vec<_>) =
            self.folder.into_iter().partition(|folder| self.archive.starts_with(folder));
        if own.first().is_some_and(|folder| may_take_own_folder(folder)) {
            return own;
        }
        [vec![self.archive], self.notes, beside].concat()
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// `page.mhtml.gz` and `page.dat` give `page`, and `v1.2 notes` itself.
fn stem_of(path: &Path) -> String {
    let name = name_of(path);
    let is_extension = |text: &str| {
        (1..=LONGEST_OTHER_EXTENSION).contains(&text.len())
            && text.chars().all(|c| c.is_ascii_alphabetic())
    };
    let mut stem = name.as_str();
    while let Some((start, end)) = stem.rsplit_once('.').filter(|(start, _)| !start.is_empty())
        && (mhtml::Extension::of(stem).is_some() || (stem == name && is_extension(end)))
    {
        stem = start;
    }
    stem.to_owned()
}

/// A title as the name of a file, to be tried in turn: `Ponds`, `Ponds 2` and so on.
pub fn names_from(title: &str) -> impl Iterator<Item = String> + use<> {
    let plain = mhtml::without_overrides(title)
        .replace(": ", " - ")
        .replace(|c: char| c.is_control() || FORBIDDEN.contains(&c), " ");
    let plain = plain.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = plain[..plain.floor_char_boundary(LONGEST_NAME_FROM_TITLE)]
        .trim_matches(['.', ' '])
        .to_owned();
    (1_u64..).map(move |number| if number == 1 { name.clone() } else { format!("{name} {number}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["a.html", "a.html.notes 2.json", "a.html.notes.json", "a_files"];

    fn saved_page() -> (tempfile::TempDir, Belongings) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("a_files")).unwrap();
        for name in [NAMES[0], NAMES[1], NAMES[2], "a_files/pond.png"] {
            std::fs::write(folder.path().join(name), "<html><img src=a_files/pond.png>").unwrap();
        }
        let belongings = Belongings::of(&folder.path().join("a.html"), |_| false);
        (folder, belongings)
    }

    fn names_in(folder: &Path) -> Vec<String> {
        let mut names: Vec<_> =
            folder.read_dir().unwrap().map(|one| name_of(&one.unwrap().path())).collect();
        names.sort();
        names
    }

    #[test]
    fn notes_and_the_folder_go_along() {
        let (folder, page) = saved_page();
        let renamed = page.rename(" Mill v1.2.html ").unwrap();
        assert_eq!(names_in(folder.path()), NAMES.map(|name| name.replacen('a', "Mill v1.2", 1)));
        assert_eq!(mhtml::Archive::open(renamed).unwrap().parts().len(), 2);
    }

    #[test]
    fn a_taken_name_of_any_of_them_moves_nothing() {
        for taken in ["b.html", "b.html.notes.json", "b_files"] {
            let (folder, page) = saved_page();
            std::fs::write(folder.path().join(taken), "theirs").unwrap();
            assert_eq!(
                page.rename("b").unwrap_err().to_string(),
                format!("“{taken}” exists already")
            );
            assert_eq!(names_in(folder.path()), [&NAMES[..], &[taken]].concat());
            assert_eq!(std::fs::read_to_string(folder.path().join(taken)).unwrap(), "theirs");
        }
    }

    #[test]
    fn the_stem_is_without_each_extension() {
        let stems = ["a.mhtml.gz", "a.dat", "x.com.MHT", "v1.2 notes", "..mht"]
            .map(|name| stem_of(name.as_ref()));
        assert_eq!(stems, ["a", "a", "x.com", "v1.2 notes", "."]);
    }

    #[test]
    fn a_failure_half_way_is_taken_back() {
        let (folder, page) = saved_page();
        // The archive can have this name, and its notes cannot.
        assert!(page.rename(&"b".repeat(245)).is_err());
        assert_eq!(names_in(folder.path()), NAMES);
    }

    #[test]
    fn no_name_leads_out_of_the_folder_or_hides_the_file() {
        let (folder, page) = saved_page();
        for name in ["../b", "b\\c", ".b", " ", "b\u{202E}lmth"] {
            assert!(page.rename(name).is_err(), "{name}");
        }
        assert_eq!(names_in(folder.path()), NAMES);
        assert_eq!(
            Vec::from_iter(names_from("../Ponds: a/b?").take(2)),
            ["Ponds - a b", "Ponds - a b 2"]
        );
    }
}
