//! The folder beside a note that holds its pictures.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use sha2::{Digest, Sha256};

use super::download_mark::DownloadMark;
use super::output_folder::OutputFolder;
use crate::Result;

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// Is made when the first picture needs it, and goes again unless it is finished.
pub struct PictureFolder {
    path: PathBuf,
    folder: OnceCell<OutputFolder>,
    mark: DownloadMark,
    /// The names of the pictures so far, by the hashes of their bytes.
    saved: RefCell<HashMap<[u8; 32], String>>,
}

impl PictureFolder {
    /// For `note.md` it is `note-images`, unless that name is taken by something other than a folder.
    pub fn beside(note: &Path, mark: DownloadMark) -> Self {
        let stem = note.file_stem().unwrap_or_default().to_string_lossy();
        let path = |number| {
            note.with_file_name(if number == 1 {
                format!("{stem}-images")
            } else {
                format!("{stem}-images-{number}")
            })
        };
        let is_usable =
            |path: &PathBuf| !path.symlink_metadata().is_ok_and(|found| !found.is_dir());
        let path = (1_u64..).map(path).find(is_usable).unwrap_or_default();
        Self { path, folder: OnceCell::new(), mark, saved: RefCell::default() }
    }

    pub fn finish(self) -> Result<()> {
        self.folder.into_inner().map_or(Ok(()), OutputFolder::finish)
    }

    /// Returns the picture's address. A file that is there already is used if it is the same, and
    /// is never replaced.
    pub fn save(&self, wished: &str, bytes: &[u8]) -> Result<String> {
        let hash = Sha256::digest(bytes).into();
        if let Some(known) = self.saved.borrow().get(&hash) {
            return Ok(known.clone());
        }
        let (stem, extension) = wished.rsplit_once('.').unwrap_or((wished, ""));
        let is_same = |name: &str| {
            let path = self.path.join(name);
            let has_same_size = path
                .symlink_metadata()
                .is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64);
            has_same_size && std::fs::read(path).is_ok_and(|own| own == bytes)
        };
        let is_free = |name: &str| self.path.join(name).symlink_metadata().is_err();
        let others = (2_u64..).map(|number| format!("{stem}-{number}.{extension}"));
        let name = [wished.to_owned()]
            .into_iter()
            .chain(others)
            .find(|name| is_free(name) || is_same(name))
            .unwrap_or_default();
        if is_free(&name) {
            let folder = match self.folder.get() {
                Some(folder) => folder,
                None => OutputFolder::create(&self.path, false, false, self.mark.clone())
                    .map(|new| self.folder.get_or_init(|| new))?,
            };
            folder.write(&name, false, |out| out(bytes))?;
        }
        let folder = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        let url = format!(
            "{}/{}",
            percent_encode(folder, IN_PATH),
            percent_encode(name.as_bytes(), IN_PATH)
        );
        self.saved.borrow_mut().insert(hash, url.clone());
        Ok(url)
    }
}
