//! One open archive, which is unpacked on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::SystemTime;

use mhtml::{Archive, Error, Limits, OpenOptions, Progress, Purpose, Summary, UnpackOptions};
use serde::Serialize;

use super::cleaning::{Cleaning, CleaningView};
use super::comparison::{self, ComparisonView};
use super::encodings::ENCODINGS;
use super::files::{Files, START_PAGE};
use super::memory::{Memories, Memory, Place};
use super::notes::OpenNotes;
use super::report::Report;
use super::settings::SettingsFile;
use super::sync::lock;
use super::threads::{next_id, on_own_threads};
use super::wording;

/// In characters.
const LONGEST_REMEMBERED_TITLE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Phase {
    Indexing,
    Unpacking,
    Ready,
    Failed { message: String },
}

/// What all documents share.
pub struct Surroundings {
    pub settings: SettingsFile,
    pub memories: Memories,
    /// Those of the command that has started the app, which hold in place of the settings.
    pub limits: Option<Limits>,
    /// The URL under which the files of the document with this id are served.
    pub prefix_of: fn(u64) -> String,
}

/// A file as it is at one moment.
#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// A place in [`ENCODINGS`].
    pub encoding: Option<usize>,
    pub modified: Option<SystemTime>,
    /// Whether its files are written with the highlights in them, which is for paper.
    pub has_notes: bool,
    /// With this, the document is a comparison of the two.
    pub earlier: Option<Earlier>,
    /// With this, it is a clean copy of the file.
    pub cleaning: Option<Arc<Cleaning>>,
}

#[derive(Clone)]
pub struct Earlier {
    pub path: PathBuf,
    /// Whether all of the text is compared, and not only the main content.
    pub is_whole: bool,
}

impl Source {
    pub fn new(path: PathBuf, encoding: Option<usize>) -> Self {
        Self {
            modified: modified(&path),
            path,
            encoding,
            has_notes: false,
            earlier: None,
            cleaning: None,
        }
    }

    /// Whether what is shown is made of the file, and is not the file itself.
    pub fn is_made(&self) -> bool {
        self.earlier.is_some() || self.cleaning.is_some()
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        (&self.path, self.encoding, self.modified) == (&other.path, other.encoding, other.modified)
    }

    pub fn has_changed(&self) -> bool {
        modified(&self.path).is_some_and(|now| Some(now) != self.modified)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

pub struct Document {
    pub id: u64,
    pub source: Source,
    pub progress: Progress,
    pub memory: Mutex<Memory>,
    pub notes: OpenNotes,
    /// The file has been saved again since it was opened.
    pub is_outdated: AtomicBool,
    /// The webview died or hung while it showed this archive.
    pub has_stalled: AtomicBool,
    pub comparison: OnceLock<ComparisonView>,
    pub cleaning: OnceLock<CleaningView>,
    phase: Mutex<Phase>,
    opened: OnceLock<(Arc<Files>, Summary)>,
    report: OnceLock<Report>,
    loader: Mutex<Option<JoinHandle<()>>>,
}

fn remembered_title(title: &str) -> String {
    title.chars().take(LONGEST_REMEMBERED_TITLE).collect()
}

impl Document {
    /// Starts the work, and calls `on_change` after each step of it. It touches no file itself.
    pub fn open(
        source: Source,
        around: Arc<Surroundings>,
        on_change: impl Fn(&Self) + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (progress, memory, is_outdated, has_stalled, opened, report, loader) =
            Default::default();
        let (id, phase) = (next_id(), Mutex::new(Phase::Indexing));
        let document = Arc::new(Self {
            id,
            source,
            progress,
            memory,
            notes: OpenNotes::default(),
            comparison: OnceLock::new(),
            cleaning: OnceLock::new(),
            is_outdated,
            has_stalled,
            phase,
            opened,
            report,
            loader,
        });
        let loading = Arc::clone(&document);
        *lock(&document.loader) = Some(std::thread::spawn(move || {
            let outcome = on_own_threads(|| loading.load(&around, &on_change));
            if outcome.is_err() {
                loading.opened.get().inspect(|(files, _)| files.discard());
            }
            *lock(&loading.phase) = match outcome {
                Ok(()) => Phase::Ready,
                Err(error) => {
                    Phase::Failed { message: wording::sentence(&error, &around.settings.path) }
                }
            };
            on_change(&loading);
        }));
        document
    }

    fn load(&self, around: &Surroundings, on_change: &impl Fn(&Self)) -> mhtml::Result<()> {
        let Source { path, encoding, earlier, cleaning, .. } = &self.source;
        // Reading a pipe or a device could block where it cannot be cancelled.
        if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Err(Error::Read(std::io::Error::other("it is not a regular file")));
        }
        let mut options = OpenOptions::default();
        options.limits = around.limits.unwrap_or_else(|| around.settings.load().limits());
        options.encoding =
            encoding.and_then(|at| ENCODINGS.get(at)).map(|(_, label)| (*label).to_owned());
        options.progress = self.progress.clone();
        let (archive, mut memory) = match earlier {
            None if let Some(cleaning) = cleaning => {
                let (archive, view) = cleaning.preview(&self.progress)?;
                self.cleaning.get_or_init(|| view);
                (archive, cleaning.memory.clone())
            }
            None => (options.open(path)?, around.memories.of(path)),
            Some(earlier) => {
                let (archive, view) =
                    comparison::open([&earlier.path, path], earlier.is_whole, &options)?;
                self.comparison.get_or_init(|| view);
                (archive, Memory::default())
            }
        };
        let summary = archive.summary()?;
        let files =
            Arc::new(Files::new(archive, (around.prefix_of)(self.id), self.source.has_notes)?);

        memory.title = summary.title.as_deref().map(remembered_title);
        if !files.has(&memory.place.file) {
            memory.place = Place { file: START_PAGE.to_owned(), ..Default::default() };
        }
        files.prepare(&memory.place.file);
        *lock(&self.memory) = memory;
        self.opened.get_or_init(|| (Arc::clone(&files), summary));
        *lock(&self.phase) = Phase::Unpacking;
        on_change(self);

        let (mut options, written) = (UnpackOptions::default(), Arc::clone(&files));
        options.purpose = Purpose::Viewer(files.prefix.clone());
        options.progress = self.progress.clone();
        options.notes = self.source.has_notes;
        options.on_file = Some(Arc::new(move |name| written.note_written(name)));
        let archive = &files.archive;
        let health = archive.unpack(&files.folder, &options)?.health;
        let report = Report {
            parts: archive.list()?,
            metadata: archive.metadata_with(&self.progress)?,
            stats: archive.stats()?,
            health,
        };
        lock(&self.memory).title = report.metadata.title.as_deref().map(remembered_title);
        self.report.get_or_init(|| report);
        Ok(())
    }

    /// Stops the work and removes the folder. This can take a while.
    pub fn close(&self) {
        self.progress.cancel();
        let loader = lock(&self.loader).take();
        let _ = loader.map(JoinHandle::join);
        self.opened.get().inspect(|(files, _)| files.discard());
    }

    pub fn phase(&self) -> Phase {
        lock(&self.phase).clone()
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.phase(), Phase::Failed { .. })
    }

    pub fn files(&self) -> Option<&Arc<Files>> {
        if self.has_failed() { None } else { self.opened.get().map(|(files, _)| files) }
    }

    pub fn archive(&self) -> Option<&Archive> {
        self.files().map(|files| &files.archive)
    }

    pub fn summary(&self) -> Option<&Summary> {
        if self.has_failed() { None } else { self.opened.get().map(|(_, summary)| summary) }
    }

    pub fn report(&self) -> Option<&Report> {
        self.report.get()
    }

    /// The file that the window shows, which may be one of Reader's.
    pub fn shown_file(&self) -> String {
        lock(&self.memory).place.file.clone()
    }

    pub fn zoom(&self) -> f64 {
        lock(&self.memory).zoom.unwrap_or(1.0).clamp(0.25, 5.0)
    }

    pub fn file_name(&self) -> String {
        let name = |path: &Path| {
            mhtml::without_overrides(
                &path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(),
            )
        };
        match &self.source.earlier {
            Some(earlier) => format!("{} ↔ {}", name(&earlier.path), name(&self.source.path)),
            None => name(&self.source.path),
        }
    }

    pub fn is_comparison(&self) -> bool {
        self.source.earlier.is_some()
    }

    pub fn is_made(&self) -> bool {
        self.source.is_made()
    }

    /// The name that what is made of it gets, without an extension.
    pub fn stem(&self) -> String {
        let stem = mhtml::output_names(&self.source.path).next().unwrap_or_default();
        match &self.source.cleaning {
            Some(cleaning) => {
                format!("{} clean copy", cleaning.words().out_of_file_name(&stem.to_string_lossy()))
            }
            None if self.is_comparison() => format!("{} changes", stem.display()),
            None => stem.to_string_lossy().into(),
        }
    }
}
