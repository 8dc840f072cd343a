//! One open archive: unpacked on a thread of its own into a temporary folder. Nothing here knows
//! about windows.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::SystemTime;

use mhtml::{Archive, Category, Error, OpenOptions, Part, Progress, Purpose, UnpackOptions};

use crate::action::ENCODINGS;
use crate::scratch::Scratch;
use crate::settings::SettingsFile;
use crate::sync::lock;
use crate::view::{DocumentView, PageView, PartDetails, Phase, Report};
use crate::{navigation, scheme, wording};

/// The page shares its process with the panel, so beyond these sizes it would freeze the window.
const LARGEST_PAGE: u64 = 24_000_000;
const MOST_PICTURES: usize = 20_000;
/// From here on, the first layout takes long enough to notice.
const LONG_PAGE: u64 = 200_000;
const LONGEST_PREVIEW: usize = 200_000;

/// Gets a file's path and media type once it is written, or `None` if it never will be.
pub type Waiter = Box<dyn FnOnce(Option<(PathBuf, &'static str)>) + Send>;

struct File {
    media_type: &'static str,
    /// `None` once the file is complete.
    waiters: Option<Vec<Waiter>>,
}

pub struct Document {
    pub id: u64,
    pub path: PathBuf,
    /// A place in [`ENCODINGS`].
    pub encoding: Option<usize>,
    pub progress: Progress,
    modified: Option<SystemTime>,
    phase: Mutex<Phase>,
    opened: OnceLock<(Archive, PageView)>,
    report: OnceLock<Report>,
    files: Mutex<HashMap<String, File>>,
    scratch: Mutex<Option<Scratch>>,
    loader: Mutex<Option<JoinHandle<()>>>,
}

pub fn next_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Runs `work` on threads of its own, so that a long job does not hold up another window.
pub fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

impl Document {
    /// Starts the work, and calls `on_change` after each step of it.
    pub fn open(
        path: PathBuf,
        encoding: Option<usize>,
        settings: Arc<SettingsFile>,
        on_change: impl Fn(&Self) + Send + Sync + 'static,
    ) -> Arc<Self> {
        let document = Arc::new(Self {
            id: next_id(),
            modified: modified(&path),
            path,
            encoding,
            progress: Progress::default(),
            phase: Mutex::new(Phase::Indexing),
            opened: OnceLock::new(),
            report: OnceLock::new(),
            files: Mutex::default(),
            scratch: Mutex::default(),
            loader: Mutex::default(),
        });
        let loading = Arc::clone(&document);
        *lock(&document.loader) = Some(std::thread::spawn(move || {
            let outcome = on_own_threads(|| loading.load(&settings, &on_change));
            if outcome.is_err() {
                loading.discard_files();
            }
            *lock(&loading.phase) = match outcome {
                Ok(()) => Phase::Ready,
                Err(error) => Phase::Failed { message: wording::sentence(&error, &settings.path) },
            };
            on_change(&loading);
        }));
        document
    }

    fn load(
        self: &Arc<Self>,
        settings: &SettingsFile,
        on_change: &impl Fn(&Self),
    ) -> mhtml::Result<()> {
        // Reading a pipe or a device could block where it cannot be cancelled.
        if self.path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Err(Error::Read(std::io::Error::other("it is not a regular file")));
        }
        let mut options = OpenOptions::default();
        options.limits = settings.load().limits();
        options.encoding =
            self.encoding.and_then(|at| ENCODINGS.get(at)).map(|(_, label)| (*label).to_owned());
        options.progress = self.progress.clone();
        let archive = options.open(&self.path)?;

        let scratch = Scratch::new(&std::env::temp_dir()).map_err(Error::Output)?;
        let folder = lock(&self.scratch).insert(scratch).path().to_owned();
        let page = self.page_view(&archive)?;
        let names = archive
            .parts()
            .map(|part| (part.file_name(), part.media_type()))
            .chain([("index.html", "text/html")]);
        let expected = |(name, media_type): (&str, _)| {
            (name.to_owned(), File { media_type, waiters: Some(Vec::new()) })
        };
        *lock(&self.files) = names.map(expected).collect();
        let (archive, page) = self.opened.get_or_init(|| (archive, page));
        *lock(&self.phase) = Phase::Unpacking;
        on_change(self);

        let (document, written_to) = (Arc::clone(self), folder.clone());
        let mut options = UnpackOptions::default();
        options.purpose = Purpose::Viewer(page.prefix.clone());
        options.progress = self.progress.clone();
        options.on_file = Some(Arc::new(move |name| document.release(name, &written_to)));
        let health = archive.unpack(folder, &options)?.health;
        let report = Report { parts: archive.list()?, stats: archive.stats()?, health };
        self.report.get_or_init(|| report);
        Ok(())
    }

    fn page_view(&self, archive: &Archive) -> mhtml::Result<PageView> {
        let summary = archive.summary()?;
        let pictures = archive.parts().filter(|part| part.category() == Category::Image).count();
        let root = archive.root();
        let page_size = if root.is_text() { root.size()? } else { 0 };
        Ok(PageView {
            can_open_original: summary.url.as_deref().is_some_and(navigation::may_open),
            summary,
            prefix: scheme::archive_prefix(self.id),
            is_too_big: pictures > MOST_PICTURES || page_size > LARGEST_PAGE,
            is_long: page_size > LONG_PAGE,
        })
    }

    fn release(&self, name: &str, folder: &Path) {
        let waiting = lock(&self.files)
            .get_mut(name)
            .and_then(|file| Some((file.waiters.take()?, file.media_type)));
        if let Some((waiters, media_type)) = waiting {
            waiters.into_iter().for_each(|waiter| waiter(Some((folder.join(name), media_type))));
        }
    }

    fn discard_files(&self) {
        let files = std::mem::take(&mut *lock(&self.files));
        files
            .into_values()
            .filter_map(|file| file.waiters)
            .flatten()
            .for_each(|waiter| waiter(None));
        let scratch = lock(&self.scratch).take();
        drop(scratch);
    }

    /// Only a name that the library made leads to a file, so no request can leave the folder.
    pub fn when_written(&self, name: &str, waiter: Waiter) {
        let media_type = match lock(&self.files).get_mut(name) {
            Some(File { waiters: Some(waiters), .. }) => return waiters.push(waiter),
            file => file.map(|file| file.media_type),
        };
        let path = lock(&self.scratch).as_ref().map(|scratch| scratch.path().join(name));
        waiter(path.zip(media_type));
    }

    /// Stops the work and removes the folder. This can take a while.
    pub fn close(&self) {
        self.progress.cancel();
        let loader = lock(&self.loader).take();
        // A panic of the loader has been printed already, and the folder must go either way.
        let _ = loader.map(JoinHandle::join);
        self.discard_files();
    }

    pub fn phase(&self) -> Phase {
        lock(&self.phase).clone()
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.phase(), Phase::Failed { .. })
    }

    pub fn is_outdated(&self) -> bool {
        modified(&self.path) != self.modified
    }

    pub fn archive(&self) -> Option<&Archive> {
        self.opened.get().filter(|_| !self.has_failed()).map(|(archive, _)| archive)
    }

    pub fn page(&self) -> Option<&PageView> {
        self.opened.get().filter(|_| !self.has_failed()).map(|(_, page)| page)
    }

    pub fn report(&self) -> Option<&Report> {
        self.report.get()
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into()
    }

    pub fn view(&self) -> DocumentView {
        DocumentView {
            id: self.id,
            file_name: self.file_name(),
            phase: self.phase(),
            page: self.page().cloned(),
        }
    }
}

pub fn part_details(part: Part) -> mhtml::Result<PartDetails> {
    let info = part.info()?;
    let mut preview = vec![0; if part.is_text() { LONGEST_PREVIEW } else { 0 }];
    let mut room = preview.as_mut_slice();
    // A full buffer fails the write, which is how a long part is left unread.
    let is_text_cut = match part.is_text().then(|| part.write_text(Write::by_ref(&mut room))) {
        Some(Err(Error::Output(_))) => true,
        other => other.transpose().map(|_| false)?,
    };
    let unused = room.len();
    preview.truncate(preview.len() - unused);
    Ok(PartDetails {
        headers: part.headers()?,
        text: part.is_text().then(|| preview.utf8_chunks().map(|chunk| chunk.valid()).collect()),
        is_text_cut,
        charset_origin: info.charset_origin.map(mhtml::CharsetOrigin::describe),
        is_too_big: info.size > LARGEST_PAGE,
    })
}
