//! An archive unpacked into a temporary folder, for looking at.

use std::fs;

use mhtml::{Archive, ConvertOptions, Health, OutputFormat, Purpose, UnpackOptions, WarningKind};
use tempfile::TempDir;

use crate::build::archive;
use crate::oracle::assert_every_output_contained;

pub struct Folder {
    pub archive: Archive,
    pub health: Health,
    pub path: TempDir,
}

impl Folder {
    pub fn of(parts: &[Vec<u8>]) -> Self {
        Self::of_bytes(archive(parts))
    }

    pub fn of_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::with(bytes, &UnpackOptions::default())
    }

    pub fn with(bytes: impl Into<Vec<u8>>, options: &UnpackOptions) -> Self {
        let (archive, path) = (Archive::from_bytes(bytes).unwrap(), tempfile::tempdir().unwrap());
        let health = archive.unpack(&path, options).unwrap().health;
        Self { archive, health, path }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path.path().join(name)).unwrap()
    }

    /// The root page after the policy that we put in its head.
    pub fn index(&self) -> String {
        self.read("index.html").split_once("content=\"off\">").unwrap().1.to_owned()
    }

    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let read = |entry: fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
        };
        let mut files: Vec<_> = fs::read_dir(&self.path).unwrap().flatten().map(read).collect();
        files.sort();
        files
    }

    pub fn names(&self) -> Vec<&str> {
        self.archive.parts().map(|part| part.file_name()).collect()
    }

    pub fn missing(&self) -> Vec<&str> {
        self.health.missing.iter().map(|missing| missing.url.as_str()).collect()
    }

    pub fn warnings(&self) -> Vec<(Option<usize>, WarningKind)> {
        self.health.warnings.iter().map(|warning| (warning.part, warning.kind)).collect()
    }
}

/// One of the archives in `fixtures/cases`.
pub fn case(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../../../fixtures/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn convert(bytes: impl Into<Vec<u8>>, format: OutputFormat) -> String {
    let mut out = Vec::new();
    Archive::from_bytes(bytes)
        .unwrap()
        .convert(format, &mut out, &ConvertOptions::default())
        .unwrap();
    String::from_utf8(out).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted}\nis not in\n{text}");
}

/// The root page of the folder and of the viewer, and the single file, all checked by the oracle.
pub fn shown(bytes: &[u8]) -> [String; 3] {
    assert_every_output_contained(&Archive::from_bytes(bytes).unwrap());
    let mut for_viewer = UnpackOptions::default();
    for_viewer.purpose = Purpose::Viewer("arc://localhost/a/1/".into());
    let (folder, viewer) = (Folder::of_bytes(bytes), Folder::with(bytes, &for_viewer));
    [folder.index(), viewer.index(), convert(bytes, OutputFormat::Html)]
}

/// Checks the pages of [`shown`] and the text.
#[track_caller]
pub fn assert_everywhere(bytes: &[u8], in_order: &[&str]) {
    for output in shown(bytes).into_iter().chain([convert(bytes, OutputFormat::Text)]) {
        assert_in_order(&output, in_order);
    }
}

#[track_caller]
pub fn assert_in_order(text: &str, wanted: &[&str]) {
    let mut rest = text;
    for piece in wanted {
        rest =
            rest.split_once(piece).unwrap_or_else(|| panic!("{piece}\nis not next in\n{text}")).1;
    }
}
