//! A folder of archives with a cache folder beside it.

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;

use mhtml::OpenOptions;
use mhtml_index::{Entry, Index, Query, Step};
use tempfile::TempDir;

use crate::build::{archive, page};

pub struct Shelf(TempDir);

impl Shelf {
    /// Each archive is given by its name and the HTML of its page.
    pub fn of(pages: &[(&str, &str)]) -> Self {
        let shelf = Self(tempfile::tempdir().unwrap());
        fs::create_dir(shelf.path("")).unwrap();
        pages.iter().for_each(|(name, html)| shelf.write(name, archive(&[page(html)])));
        shelf
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("saved").join(name)
    }

    pub fn caches(&self) -> PathBuf {
        self.0.path().join("caches")
    }

    /// The one folder that holds the index's files.
    pub fn home(&self) -> PathBuf {
        let mut paths =
            self.caches().join("index").read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.find(|path| path.is_dir()).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// As a program finds it that has just started.
    pub fn index(&self) -> Index {
        Index::in_caches(self.path(""), self.caches()).unwrap()
    }

    pub fn updated(&self) -> Index {
        let index = self.index();
        update(&index, &OpenOptions::default());
        index
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.updated().snapshot().entries().unwrap()
    }
}

/// Returns how many files it has read.
pub fn update(index: &Index, options: &OpenOptions) -> usize {
    let read = Cell::new(0);
    let count = |step: Step| read.set(read.get() + usize::from(matches!(step, Step::Read(_))));
    index.update(options, &count).unwrap();
    read.get()
}

pub fn name_of(entry: &Entry) -> String {
    entry.path().to_string_lossy().replace('\\', "/")
}

/// The names of the hits, the best first.
pub fn ranked(index: &Index, query: &str) -> Vec<String> {
    let snapshot = index.snapshot();
    let ids = snapshot.search(&Query::parse(query)).unwrap();
    ids.into_iter().map(|id| name_of(&snapshot.entry(id).unwrap().unwrap())).collect()
}

/// The same by the alphabet, in one line.
pub fn found(index: &Index, query: &str) -> String {
    let mut names = ranked(index, query);
    names.sort();
    names.join(" ")
}
