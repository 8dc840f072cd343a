//! The system's mark on a file that came from the internet. What is taken out of such a file has to
//! have it too, or an attachment would open without Gatekeeper's question or Office's Protected View.

use std::path::Path;

/// The mark of one file, which is empty if it has none.
#[derive(Clone, Debug, Default)]
pub struct DownloadMark(Vec<u8>);

impl DownloadMark {
    pub fn of(file: &Path) -> Self {
        Self(system::read(file).unwrap_or_default())
    }

    pub fn is_set(&self) -> bool {
        !self.0.is_empty()
    }

    /// Some disks cannot hold a mark, which is no reason not to write to them.
    pub fn put_on(&self, file: &Path) {
        if self.is_set() {
            let _ = system::write(file, &self.0);
        }
    }
}

#[cfg(any(target_os = "macos", target_os = "linux"))]
mod system {
    use std::io;
    use std::path::Path;

    use rustix::fs::{XattrFlags, getxattr, setxattr};

    /// Linux has no mark of its own. It keeps a Mac's under this name on a shared disk.
    const NAME: &str = if cfg!(target_os = "macos") {
        "com.apple.quarantine"
    } else {
        "user.com.apple.quarantine"
    };
    const LONGEST: usize = 4096;

    pub fn read(file: &Path) -> io::Result<Vec<u8>> {
        let mut mark = [0; LONGEST];
        let len = getxattr(file, NAME, &mut mark[..])?;
        Ok(mark[..len].to_vec())
    }

    pub fn write(file: &Path, mark: &[u8]) -> io::Result<()> {
        Ok(setxattr(file, NAME, mark, XattrFlags::empty())?)
    }
}

#[cfg(not(any(target_os = "macos", target_os = "linux")))]
mod system {
    use std::ffi::OsString;
    use std::path::Path;
    use std::{fs, io};

    /// Windows keeps the mark in a second stream of the file. Other systems have none.
    fn stream_of(file: &Path) -> io::Result<OsString> {
        let mut stream = file.as_os_str().to_owned();
        stream.push(":Zone.Identifier");
        if cfg!(windows) { Ok(stream) } else { Err(io::ErrorKind::Unsupported.into()) }
    }

    pub fn read(file: &Path) -> io::Result<Vec<u8>> {
        fs::read(stream_of(file)?)
    }

    pub fn write(file: &Path, mark: &[u8]) -> io::Result<()> {
        fs::write(stream_of(file)?, mark)
    }
}
