//! The files in which an archive's notes may lie: beside it, and in the program's own data.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use serde_json::Value;

use super::sheet::{Sheet, hex_digest};
use crate::base::source::Source;

const ENDING: &str = ".notes.json";
/// What a program that syncs leaves of the name when it keeps two versions, as in `a.mht.notes (conflicted copy).json`.
const STEM_ENDING: &str = ".notes";
/// In bytes.
pub const LARGEST_FILE: u64 = 16 << 20;
/// Some disks count time in such steps, so a folder that has changed within them may change unseen.
const COARSEST_TIME: Duration = Duration::from_secs(2);
const MOST_LISTINGS: usize = 16;

/// The folders that were listed last, each with the time of its latest change. A batch asks once for each archive.
type Listings = HashMap<PathBuf, (SystemTime, Arc<Listing>)>;
static LISTINGS: LazyLock<Mutex<Listings>> = LazyLock::new(Mutex::default);

#[derive(Debug, Default)]
struct Listing {
    /// Those that end in `.json`, in order.
    names: Vec<OsString>,
    /// The files of notes whose archive is gone, by the SHA-256 that it had.
    orphans: OnceLock<HashMap<String, Vec<PathBuf>>>,
}

impl Listing {
    fn of(folder: &Path) -> Arc<Self> {
        let Ok(changed) = folder.metadata().and_then(|facts| facts.modified()) else {
            return Arc::default();
        };
        let listings = || LISTINGS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = listings().get(folder).filter(|(time, _)| *time == changed) {
            return Arc::clone(known);
        }
        let is_settled = changed.elapsed().is_ok_and(|age| age > COARSEST_TIME);
        let all = std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        let mut names: Vec<_> =
            all.filter(|name| name.as_encoded_bytes().ends_with(b".json")).collect();
        names.sort_unstable();
        let listing = Arc::new(Self { names, orphans: OnceLock::new() });
        if is_settled {
            let mut listings = listings();
            if listings.len() >= MOST_LISTINGS {
                listings.clear();
            }
            listings.insert(folder.to_owned(), (changed, Arc::clone(&listing)));
        }
        listing
    }

    fn starting_with<'a>(&'a self, start: &'a OsStr) -> impl Iterator<Item = &'a OsString> {
        let rest = &self.names[self.names.partition_point(|name| name.as_os_str() < start)..];
        rest.iter().take_while(|name| name.as_encoded_bytes().starts_with(start.as_encoded_bytes()))
    }
}

/// Knows which archives of one folder have notes, without opening any.
#[derive(Debug)]
pub struct NoteFiles {
    /// With no symbolic link in it.
    folder: PathBuf,
    beside: Arc<Listing>,
    data_folder: Option<PathBuf>,
    own: Arc<Listing>,
}

impl NoteFiles {
    /// It lists the folder.
    pub fn of_folder(folder: &Path) -> Self {
        Self::new(folder, None, usual_data_folder())
    }

    /// `name` is that of the one archive that will be asked about.
    pub(super) fn new(folder: &Path, name: Option<&OsStr>, data_folder: Option<PathBuf>) -> Self {
        let folder = folder.canonicalize().unwrap_or(folder.to_owned());
        let own = data_folder.as_deref().map(Listing::of).unwrap_or_default();
        // macOS asks the user before a folder is listed, which one who takes no notes is spared.
        let is_spared = cfg!(target_os = "macos")
            && own.names.is_empty()
            && name.is_some_and(|name| !Self::path_beside(&folder.join(name)).exists());
        let beside = if is_spared { Arc::default() } else { Listing::of(&folder) };
        Self { folder, beside, data_folder, own }
    }

    /// Where the notes of the archive at `path` belong.
    pub fn path_beside(path: &Path) -> PathBuf {
        let mut beside = path.as_os_str().to_owned();
        beside.push(ENDING);
        beside.into()
    }

    /// A number that changes whenever the notes of the archive with this name do. `None` if it has no file of notes.
    pub fn stamp(&self, name: &OsStr) -> Option<u64> {
        let files = [self.all_beside(name), self.own_by_path(name)].concat();
        let mut hasher = DefaultHasher::new();
        for facts in files.iter().flat_map(|path| path.symlink_metadata()) {
            (facts.len(), facts.modified().ok()).hash(&mut hasher);
        }
        (!files.is_empty()).then(|| hasher.finish())
    }

    pub(super) fn archive(&self, name: &OsStr) -> PathBuf {
        self.folder.join(name)
    }

    /// The file of notes, and its copies from a sync.
    pub fn all_beside(&self, name: &OsStr) -> Vec<PathBuf> {
        let mut stem = name.to_owned();
        stem.push(STEM_ENDING);
        self.beside.starting_with(&stem).map(|name| self.folder.join(name)).collect()
    }

    /// Our own copy is named `PATH-SIZE-SHA256.json`, where the first is a hash of the archive's path.
    pub(super) fn own_path(&self, name: &OsStr, size: u64, sha256: &str) -> Option<PathBuf> {
        Some(self.data_folder.as_ref()?.join(format!("{}-{size}-{sha256}.json", self.key_of(name))))
    }

    fn key_of(&self, name: &OsStr) -> String {
        hex_digest(self.archive(name).as_os_str().as_encoded_bytes())[..16].to_owned()
    }

    pub(super) fn own_by_path(&self, name: &OsStr) -> Vec<PathBuf> {
        let Some(folder) = &self.data_folder else { return Vec::new() };
        if self.own.names.is_empty() {
            return Vec::new();
        }
        self.own.starting_with(self.key_of(name).as_ref()).map(|name| folder.join(name)).collect()
    }

    /// Our copies for other paths that had the same file. `sha256` is asked only if one had the same size.
    pub(super) fn own_by_content(
        &self,
        name: &OsStr,
        size: u64,
        sha256: impl FnOnce() -> Option<String>,
    ) -> Vec<PathBuf> {
        let (key, middle) = (self.key_of(name), format!("-{size}-"));
        let names = self.own.names.iter().filter_map(|name| name.to_str());
        let alike: Vec<_> =
            names.filter(|name| name.contains(&middle) && !name.starts_with(&key)).collect();
        let Some(sha256) = (!alike.is_empty()).then(sha256).flatten() else { return Vec::new() };
        let same = alike.into_iter().filter(|name| name.contains(&sha256));
        same.filter_map(|name| Some(self.data_folder.as_ref()?.join(name))).collect()
    }

    /// The files in this folder that have notes on the same file under a name that it no longer has.
    pub(super) fn orphans_of(&self, sha256: impl FnOnce() -> Option<String>) -> Vec<PathBuf> {
        let orphans = self.beside.orphans.get_or_init(|| {
            let mut by_hash: HashMap<String, Vec<PathBuf>> = HashMap::new();
            for name in self.beside.names.iter().filter_map(|name| name.to_str()) {
                let is_orphan = name
                    .strip_suffix(ENDING)
                    .is_some_and(|archive| !self.folder.join(archive).exists());
                let path = self.folder.join(name);
                if is_orphan
                    && let Ok(Some(sheet)) = read_sheet(&path)
                    && let Some(sha256) = sheet.items.iter().rev().find_map(|item| item.sha256())
                {
                    by_hash.entry(sha256.to_owned()).or_default().push(path);
                }
            }
            by_hash
        });
        let own = (!orphans.is_empty()).then(sha256).flatten();
        own.and_then(|sha256| orphans.get(&sha256).cloned()).unwrap_or_default()
    }
}

pub fn usual_data_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("mhtml-viewer").join("notes"))
}

/// `None` if there is no such file. The error says what is wrong with it.
pub fn read_json(path: &Path) -> Result<Option<Value>, String> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let file = Source::of_regular_file(path).ok_or("it is a link, or it cannot be read")?;
    if file.len() > LARGEST_FILE {
        return Err(format!("it has more than {} MiB", LARGEST_FILE >> 20));
    }
    let bytes = file.head(&(0..file.len()), usize::MAX).map_err(|error| error.to_string())?;
    let json = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0);
    json.map(Some).map_err(|error| format!("it is damaged: {error}"))
}

pub fn read_sheet(path: &Path) -> Result<Option<Sheet>, String> {
    read_json(path)?.map(Sheet::of).transpose()
}
