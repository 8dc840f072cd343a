//! What can be exported, and a window's latest export.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mhtml::{
    Archive, ConvertOptions, Error, Existing, Filter, OutputFormat, Progress, UnpackOptions,
    Warning,
};
use serde::Serialize;

use super::files::{ARTICLE, EVERYTHING};
use super::threads::next_id;
use super::wording;

#[derive(Clone, Copy)]
pub enum Output {
    Folder(Filter),
    File(OutputFormat, Extent),
    /// The notes alone, as Markdown.
    Notes,
}

/// What the window shows of an archive. An export as one file gives the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Page,
    Reader,
    AllContent,
}

impl Shown {
    pub fn of_file(name: &str) -> Self {
        match name {
            ARTICLE => Self::Reader,
            EVERYTHING => Self::AllContent,
            _ => Self::Page,
        }
    }
}

/// What goes into a file.
#[derive(Clone, Copy)]
pub struct Extent {
    pub shown: Shown,
    pub has_notes: bool,
}

impl Extent {
    pub fn options(self, progress: Progress) -> ConvertOptions {
        let mut options = ConvertOptions::default();
        (options.progress, options.front_matter, options.notes) = (progress, true, self.has_notes);
        (options.article, options.all) =
            (self.shown == Shown::Reader, self.shown == Shown::AllContent);
        options
    }
}

#[derive(Clone)]
pub struct Export {
    pub view: ExportView,
    pub progress: Progress,
    pub path: PathBuf,
    /// For a selection: how many archives it has, and how many of them are done.
    pub count: usize,
    pub done: Arc<AtomicUsize>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportView {
    /// Tells one export from the next.
    pub id: u64,
    pub name: String,
    pub phase: ExportPhase,
}

#[derive(Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum ExportPhase {
    Running,
    Done,
    /// It was written, and the user has to know how it differs from what was asked for.
    Partial {
        message: String,
    },
    Cancelled,
    Failed {
        message: String,
    },
}

impl ExportPhase {
    /// That of an export which was written with these warnings.
    pub fn after(warnings: &[Warning]) -> Self {
        wording::of_warnings(warnings).map_or(Self::Done, |message| Self::Partial { message })
    }
}

impl Export {
    pub fn new(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let view = ExportView { id: next_id(), name, phase: ExportPhase::Running };
        Self { view, progress: Progress::default(), path, count: 1, done: Arc::default() }
    }

    pub fn fraction(&self) -> f64 {
        match self.count {
            1 => self.progress.fraction(),
            count => self.done.load(Relaxed) as f64 / count as f64,
        }
    }
}

impl Output {
    /// The first path in `folder` that is named after `source` and is free.
    pub fn free_path(self, source: &Path, folder: &Path) -> PathBuf {
        let extension = match self {
            Self::File(format, _) => format.extension(),
            Self::Notes => OutputFormat::Markdown.extension(),
            Self::Folder(_) => "",
        };
        let mut paths = mhtml::output_names(source)
            .map(|name| folder.join(name).with_added_extension(extension));
        paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// A folder is always new, whatever `existing` says.
    pub fn write(
        self,
        archive: &Archive,
        path: &Path,
        existing: Existing,
        progress: Progress,
    ) -> mhtml::Result<Vec<Warning>> {
        let (format, view) = match self {
            Self::File(format, view) => (format, view),
            Self::Notes => {
                let report = archive.note_report(&progress)?;
                if report.notes.is_empty() {
                    return Err(Error::Notes("the archive has no notes".to_owned()));
                }
                let markdown = report.markdown(true);
                archive.save(path, existing, |file| {
                    file.write_all(markdown.as_bytes()).map_err(Error::Output)
                })?;
                return Ok(report.warnings);
            }
            Self::Folder(filter) => {
                let mut options = UnpackOptions::default();
                (options.filter, options.progress, options.create_new) = (filter, progress, true);
                return archive.unpack(path, &options).map(|unpacked| unpacked.health.warnings);
            }
        };
        let options = view.options(progress);
        let converted = match format {
            OutputFormat::Markdown => archive.save_markdown(path, existing, &options)?,
            _ => archive.save(path, existing, |file| archive.convert(format, file, &options))?,
        };
        Ok(converted.warnings)
    }
}
