//! What is remembered of each archive and folder: its title, and where and how it was being read.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use mhtml::Quote;
use serde::{Deserialize, Serialize};

use super::store;
use super::sync::lock;

const VERSION: u64 = 1;
const MOST_ARCHIVES: usize = 200;
const MOST_FOLDERS: usize = 50;

/// An archive or a folder that was opened lately.
#[derive(Clone, PartialEq)]
pub struct Recent {
    pub path: PathBuf,
    /// The archive's title, or else the name of its file.
    pub name: String,
    pub is_folder: bool,
}

/// Where an archive was being read. Only the window's page knows what the numbers mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Place {
    /// The file that is shown, which may be one of Reader's.
    pub file: String,
    /// The first text in the window. In a long page its position counts from the start of its piece.
    pub quote: Option<Quote>,
    /// How many pixels that text lies below the top of the window.
    pub distance: f64,
    pub piece: Option<usize>,
    /// Which element is at the top of the window, and what share of it lies above that. This serves
    /// where there is no quote, or where the quote is not found.
    pub element: Option<usize>,
    pub share: f64,
    pub hides_floating: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub path: String,
    pub title: Option<String>,
    pub zoom: Option<f64>,
    pub place: Place,
}

/// How a folder's list was left. Only the window's page knows what the words mean, and an empty one chooses nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct ListChoice {
    /// The path of the chosen archive, from the folder.
    pub row: String,
    pub order: String,
    pub kind: String,
    pub site: String,
    pub subfolder: String,
    pub has_notes: bool,
    pub is_copy: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct FolderMemory {
    path: String,
    list: ListChoice,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    version: u64,
    /// The newest first.
    archives: Vec<Memory>,
    folders: Vec<FolderMemory>,
}

pub struct Memories {
    path: PathBuf,
    writing: Mutex<()>,
}

impl Memories {
    pub fn of_user() -> Self {
        Self { path: store::path_of("places.json"), writing: Mutex::default() }
    }

    fn stored(&self) -> Stored {
        store::read::<Stored>(&self.path)
            .filter(|stored| stored.version == VERSION)
            .unwrap_or_default()
    }

    pub fn all(&self) -> Vec<Memory> {
        self.stored().archives
    }

    pub fn of(&self, archive: &Path) -> Memory {
        let path = archive.to_string_lossy();
        let known = self.all().into_iter().find(|memory| memory.path == path);
        known.unwrap_or_else(|| Memory { path: path.into(), ..Memory::default() })
    }

    pub fn of_folder(&self, folder: &Path) -> ListChoice {
        self.stored()
            .folders
            .into_iter()
            .find(|known| Path::new(&known.path) == folder)
            .unwrap_or_default()
            .list
    }

    pub fn keep(&self, memory: Memory) {
        self.change(|Stored { archives, .. }| {
            archives.retain(|known| known.path != memory.path);
            archives.insert(0, memory);
            archives.truncate(MOST_ARCHIVES);
        });
    }

    /// `None` forgets it.
    pub fn keep_folder(&self, folder: &Path, list: Option<ListChoice>) {
        self.change(|Stored { folders, .. }| {
            folders.retain(|known| Path::new(&known.path) != folder);
            folders.splice(
                ..0,
                list.map(|list| FolderMemory { path: folder.to_string_lossy().into(), list }),
            );
            folders.truncate(MOST_FOLDERS);
        });
    }

    pub fn rename(&self, old: &Path, new: &Path) {
        self.change(|Stored { archives, .. }| {
            archives.retain(|known| old == new || Path::new(&known.path) != new);
            for known in archives.iter_mut().filter(|known| Path::new(&known.path) == old) {
                known.path = new.to_string_lossy().into();
            }
        });
    }

    fn change(&self, change: impl FnOnce(&mut Stored)) {
        let _writing = lock(&self.writing);
        let before: Stored = store::read(&self.path).unwrap_or_default();
        let mut after = Stored { version: VERSION, ..before.clone() };
        change(&mut after);
        if before.version <= VERSION && after != before {
            store::write(&self.path, &after);
        }
    }

    pub fn clear(&self) {
        let _writing = lock(&self.writing);
        store::write(&self.path, &Stored { version: VERSION, ..Stored::default() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_from_before_quotes_opens_at_its_element() {
        let folder = tempfile::tempdir().unwrap();
        let memories =
            Memories { path: folder.path().join("places.json"), writing: Mutex::default() };
        let place =
            r#"{"file": "b.html", "piece": 2, "element": 7, "share": 0.5, "hides_floating": true}"#;
        let stored =
            format!(r#"{{"version": 1, "archives": [{{"path": "/a", "place": {place}}}]}}"#);
        std::fs::write(&memories.path, stored).unwrap();
        let Place { file, quote, piece, element, share, .. } = memories.of("/a".as_ref()).place;
        assert_eq!((&*file, quote, piece, element, share), ("b.html", None, Some(2), Some(7), 0.5));

        memories.keep_folder(
            "/".as_ref(),
            Some(ListChoice { row: "a".into(), ..ListChoice::default() }),
        );
        memories.rename("/a".as_ref(), "/b".as_ref());
        assert_eq!(
            (memories.of("/b".as_ref()).place.element, &*memories.of_folder("/".as_ref()).row),
            (Some(7), "a")
        );
    }

    #[test]
    fn the_oldest_go_and_a_later_version_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let memories =
            Memories { path: folder.path().join("places.json"), writing: Mutex::default() };
        let keep = |n: usize| {
            memories.keep(Memory { path: format!("/{n}"), zoom: Some(2.0), ..Memory::default() })
        };
        (0..=MOST_ARCHIVES).for_each(keep);
        assert_eq!(["/0", "/1"].map(|path| memories.of(path.as_ref()).zoom), [None, Some(2.0)]);
        std::fs::write(&memories.path, r#"{"version": 2}"#).unwrap();
        keep(0);
        assert_eq!(std::fs::read_to_string(&memories.path).unwrap(), r#"{"version": 2}"#);
    }
}
