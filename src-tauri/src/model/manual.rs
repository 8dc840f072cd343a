//! The manual, which the build has made into an archive so that the app can show it like any other.

use std::path::PathBuf;
use std::{fs, io};

const ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/manual.mhtml"));

pub fn path() -> PathBuf {
    let caches = dirs::cache_dir().unwrap_or_else(std::env::temp_dir);
    caches.join("mhtml-viewer").join("help").join("MHTML Viewer Help.mhtml")
}

/// A file that is current is left alone, as a window may be showing it.
pub fn install() -> io::Result<PathBuf> {
    let path = path();
    if !fs::read(&path).is_ok_and(|bytes| bytes == ARCHIVE) {
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(&path, ARCHIVE)?;
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_link_leads_to_a_heading_or_a_page() {
        let (archive, folder) =
            (mhtml::Archive::from_bytes(super::ARCHIVE).unwrap(), tempfile::tempdir().unwrap());
        archive.unpack(&folder, &Default::default()).unwrap();
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        let mut links = 0;
        for name in archive.parts().map(|part| part.file_name()) {
            for link in read(name).split("<a href=\"").skip(1) {
                let href = link.split('"').next().unwrap();
                let (file, anchor) = href.split_once('#').unwrap_or((href, ""));
                let target = read(if file.is_empty() { name } else { file });
                assert!(
                    anchor.is_empty() || target.contains(&format!("id=\"{anchor}\"")),
                    "{name}: {href}"
                );
                links += 1;
            }
        }
        assert!(links > 10);
    }
}
