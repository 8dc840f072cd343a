//! The files of an open archive, each to be had as soon as it is written.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, RwLock};

use mhtml::viewer::ViewerPage;
use mhtml::{Archive, Category, Error, Progress, Warning};

use super::growing::{Growing, wait_while};
use super::long_page::LongPage;
use super::scratch::{self, Scratch};
use super::sync::lock;
use super::threads::on_own_threads;

pub const START_PAGE: &str = "index.html";
/// No part's name has a `~`.
pub const ARTICLE: &str = "~article.html";
pub const CONTENT: &str = "~content.html";
pub const CONTENT_FIRST: &str = "~content-first.html";
pub const EVERYTHING: &str = "~everything.html";
pub const ALL_SECTIONS: &str = "~sections.html";
const MADE_PAGES: [(&str, ViewerPage); 5] = [
    (CONTENT_FIRST, ViewerPage::ContentFirst),
    (CONTENT, ViewerPage::Content),
    (ARTICLE, ViewerPage::Article),
    (EVERYTHING, ViewerPage::Everything),
    (ALL_SECTIONS, ViewerPage::AllSections),
];

/// A longer page takes the webview more than a moment to lay out, and so comes in pieces.
const LONGEST_WHOLE_PAGE: u64 = 1_500_000;
/// The same in an archive with very many pictures, which all load with their page.
const LONGEST_WHOLE_GALLERY: u64 = 150_000;
const MANY_PICTURES: usize = 1500;

/// Files are read here and not on the threads that unpack, where they would wait until those are done.
static READERS: LazyLock<Option<rayon::ThreadPool>> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());

pub enum Body {
    File { path: PathBuf, media_type: &'static str },
    LongPage(Arc<LongPage>),
}

/// Is told whether the file has been written, or never will be.
type Waiter = Box<dyn FnOnce(bool) + Send>;

struct Entry {
    media_type: &'static str,
    /// `None` once the file is complete, and for a page that is made when it is asked for.
    waiters: Option<Vec<Waiter>>,
    made: Arc<Made>,
}

#[derive(Default)]
struct Made {
    /// The warnings about the page, or `None` if it could not be made.
    warnings: OnceLock<Option<Vec<Warning>>>,
    long_page: OnceLock<Option<Arc<LongPage>>>,
}

pub struct Files {
    pub archive: Archive,
    /// The URL under which the files are served. It ends in `/`.
    pub prefix: String,
    pub folder: PathBuf,
    longest_whole: u64,
    has_notes: bool,
    entries: Mutex<HashMap<String, Entry>>,
    /// Whoever writes into the folder holds this, so that the folder goes only afterwards.
    scratch: RwLock<Option<Scratch>>,
    making: Progress,
}

impl Files {
    pub fn new(archive: Archive, prefix: String, has_notes: bool) -> mhtml::Result<Self> {
        let scratch = Scratch::new(&scratch::parent()).map_err(Error::Output)?;
        let entry = |name: &str, media_type, waiters| {
            (name.to_owned(), Entry { media_type, waiters, made: Arc::default() })
        };
        let parts = archive
            .parts()
            .map(|part| (part.file_name(), part.media_type()))
            .chain([(START_PAGE, "text/html")]);
        let parts = parts.map(|(name, media_type)| entry(name, media_type, Some(Vec::new())));
        let entries = Mutex::new(
            parts.chain(MADE_PAGES.map(|(name, _)| entry(name, "text/html", None))).collect(),
        );
        let pictures = archive.parts().filter(|part| part.category() == Category::Image).count();
        Ok(Self {
            longest_whole: if pictures > MANY_PICTURES {
                LONGEST_WHOLE_GALLERY
            } else {
                LONGEST_WHOLE_PAGE
            },
            folder: scratch.path().to_owned(),
            scratch: RwLock::new(Some(scratch)),
            making: Progress::default(),
            archive,
            prefix,
            has_notes,
            entries,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        lock(&self.entries).contains_key(name)
    }

    pub fn note_written(&self, name: &str) {
        let waiters = lock(&self.entries).get_mut(name).and_then(|entry| entry.waiters.take());
        waiters.into_iter().flatten().for_each(|waiter| waiter(true));
    }

    /// Removes the folder. This can take a while.
    pub fn discard(&self) {
        self.making.cancel();
        let entries = std::mem::take(&mut *lock(&self.entries));
        entries
            .into_values()
            .filter_map(|entry| entry.waiters)
            .flatten()
            .for_each(|waiter| waiter(false));
        drop(self.scratch.write().unwrap_or_else(PoisonError::into_inner).take());
    }

    /// Calls `then` on another thread once the file can be had. Only a name that we made leads to a
    /// file, so no request can leave the folder.
    pub fn fetch(
        self: &Arc<Self>,
        name: &str,
        must_be_whole: bool,
        then: impl FnOnce(Option<Body>) + Send + 'static,
    ) {
        let mut entries = lock(&self.entries);
        let Some(Entry { media_type, waiters, made }) = entries.get_mut(name) else {
            drop(entries);
            return then(None);
        };
        let (files, name, made, media_type) =
            (Arc::clone(self), name.to_owned(), Arc::clone(made), *media_type);
        let is_page = is_page(&name);
        let go_on = move |is_written: bool| {
            let work = move || {
                let file = || Some(Body::File { path: files.folder.join(&name), media_type });
                then(if !is_written {
                    None
                } else if is_page {
                    files.page(&name, &made, must_be_whole)
                } else {
                    file()
                });
            };
            // Making or splitting a page can take long, and must not hold up the pictures.
            match READERS.as_ref() {
                Some(pool) if !is_page => pool.spawn(work),
                _ => drop(std::thread::spawn(work)),
            }
        };
        match waiters {
            Some(waiters) => waiters.push(Box::new(go_on)),
            None => go_on(true),
        }
    }

    /// Gets a page ready before the webview asks for it. A long one is split while it is written.
    pub fn prepare(self: &Arc<Self>, name: &str) {
        if !is_page(name) {
            return;
        }
        let made = lock(&self.entries).get(name).map(|entry| Arc::clone(&entry.made));
        let Some(made) = made else { return };
        let (files, name) = (Arc::clone(self), name.to_owned());
        std::thread::spawn(move || {
            wait_while(|| files.is_awaited(&name) && !files.is_long(&files.folder.join(&name)));
            files.page(&name, &made, false);
        });
    }

    fn is_awaited(&self, name: &str) -> bool {
        lock(&self.entries).get(name).is_some_and(|entry| entry.waiters.is_some())
    }

    fn is_long(&self, page: &Path) -> bool {
        page.metadata().is_ok_and(|found| found.len() > self.longest_whole)
    }

    fn page(&self, name: &str, made: &Made, must_be_whole: bool) -> Option<Body> {
        let scratch = self.scratch.read().unwrap_or_else(PoisonError::into_inner);
        let path = scratch.as_ref()?.path().join(name);
        if let Some((_, page)) = MADE_PAGES.into_iter().find(|(own, _)| *own == name) {
            let write = || {
                let file = File::create_new(&path).map_err(Error::Output)?;
                if self.has_notes {
                    self.archive.write_viewer_page_with_notes(
                        page,
                        &self.prefix,
                        file,
                        &self.making,
                    )
                } else {
                    self.archive.write_viewer_page(page, &self.prefix, file, &self.making)
                }
            };
            made.warnings.get_or_init(|| on_own_threads(write).ok()).as_ref()?;
        }
        let is_long = !must_be_whole && self.is_long(&path);
        let split = || {
            let page =
                Growing { file: File::open(&path).ok()?, is_growing: || self.is_awaited(name) };
            on_own_threads(|| LongPage::split(page, &self.folder, &self.making)).ok().map(Arc::new)
        };
        // A page that cannot be split is still shown.
        let long_page = is_long.then(|| made.long_page.get_or_init(split).clone()).flatten();
        Some(long_page.map_or(Body::File { path, media_type: "text/html" }, Body::LongPage))
    }

    /// Those of a page that is made when it is asked for, such as Reader's.
    pub fn warnings_of(&self, name: &str) -> Vec<Warning> {
        let entries = lock(&self.entries);
        entries.get(name).and_then(|entry| entry.made.warnings.get()?.clone()).unwrap_or_default()
    }

    /// The page by this name, if it has been split.
    pub fn long_page(&self, name: &str) -> Option<Arc<LongPage>> {
        lock(&self.entries).get(name)?.made.long_page.get()?.clone()
    }
}

fn is_page(name: &str) -> bool {
    name.ends_with(".html")
}
