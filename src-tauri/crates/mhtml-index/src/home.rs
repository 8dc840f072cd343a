//! The folder that holds one index, and the lock that lets one program at a time change it.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mhtml::Progress;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result, unwritten};
use crate::schema::{self, SPLITTER, VERSION};
use crate::words::Splitter;

const GLANCE: Duration = Duration::from_millis(50);

pub struct Home(PathBuf);

/// The system lifts it when the program ends, however that happens.
pub struct Lock(#[expect(dead_code, reason = "it is held, and never read")] File);

impl Home {
    pub fn new(caches: &Path, folder: &Path) -> Self {
        let digest = Sha256::digest(folder.as_os_str().as_encoded_bytes());
        Self(
            caches
                .join("index")
                .join(digest[..12].iter().map(|byte| format!("{byte:02x}")).collect::<String>()),
        )
    }

    /// The index, unless there is none that this version can use. Checking reads all of it.
    pub fn open(&self, must_check: bool) -> Option<tantivy::Index> {
        fs::read_to_string(self.0.join("version")).ok().filter(|version| version == VERSION)?;
        let open = || {
            let index = tantivy::Index::open_in_dir(&self.0)
                .ok()
                .filter(|index| index.schema() == schema::schema())?;
            (!must_check || index.validate_checksum().ok()?.is_empty()).then_some(index)
        };
        // tantivy trusts its own files, and may panic at a damaged one.
        catch_unwind(AssertUnwindSafe(open)).ok()?.map(with_splitter)
    }

    /// Replaces whatever is there by an empty index.
    pub fn create(&self, lock: &Lock) -> Result<tantivy::Index> {
        // Windows keeps a folder that another program is looking at, and an emptied one will do.
        let is_empty = || fs::read_dir(&self.0).is_ok_and(|mut files| files.next().is_none());
        self.remove(lock).or_else(|error| if is_empty() { Ok(()) } else { Err(error) })?;
        private_folder(&self.0).map_err(|error| self.failed(error))?;
        let index = tantivy::Index::create_in_dir(&self.0, schema::schema())
            .map_err(|error| self.failed(error))?;
        fs::write(self.0.join("version"), VERSION).map_err(|error| self.failed(error))?;
        Ok(with_splitter(index))
    }

    pub fn remove(&self, _: &Lock) -> Result<()> {
        match fs::remove_dir_all(&self.0) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.failed(error)),
            _ => Ok(()),
        }
    }

    /// Calls `on_wait` if another program has the lock.
    pub fn lock(&self, progress: &Progress, on_wait: impl FnOnce()) -> Result<Lock> {
        let made = private_folder(self.0.parent().unwrap_or(&self.0));
        let file = made
            .and_then(|()| File::create(self.0.with_extension("lock")))
            .map_err(|error| self.failed(error))?;
        let mut on_wait = Some(on_wait);
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Lock(file)),
                Err(TryLockError::Error(error)) => return Err(self.failed(error)),
                Err(TryLockError::WouldBlock) if progress.is_cancelled() => {
                    return Err(Error::Cancelled);
                }
                Err(TryLockError::WouldBlock) => {
                    on_wait.take().map_or_else(|| std::thread::sleep(GLANCE), |tell| tell())
                }
            }
        }
    }

    pub fn failed(&self, error: impl Into<tantivy::TantivyError>) -> Error {
        unwritten(&self.0, error.into())
    }
}

fn with_splitter(index: tantivy::Index) -> tantivy::Index {
    index.tokenizers().register(SPLITTER, Splitter);
    index
}

/// On Windows the user's profile sees to it that nobody else can enter.
fn private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
