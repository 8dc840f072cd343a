//! Exports: ask where, make one library call off the UI thread, and say how it went.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mhtml::{
    Archive, ConvertOptions, Error, Existing, Filter, OutputFormat, Progress, UnpackOptions,
};

use crate::document::{Document, next_id, on_own_threads};
use crate::view::{ExportPhase, ExportView, Notice};
use crate::viewer::Viewer;
use crate::{dialogs, platform, wording};

/// A window's latest export.
pub struct Export {
    pub view: ExportView,
    pub progress: Progress,
    path: PathBuf,
}

/// The archive to export. It is fixed before the dialog shows, as the window may move on.
struct Job {
    viewer: Arc<Viewer>,
    label: String,
    document: Arc<Document>,
}

pub fn folder(viewer: &Arc<Viewer>, label: &str, filter: Filter) {
    let Some(job) = Job::new(viewer, label) else { return };
    dialogs::pick_folder(viewer, label, move |parent| {
        let mut paths = mhtml::output_names(&job.document.path).map(|name| parent.join(name));
        let Some(folder) = paths.find(|path| path.symlink_metadata().is_err()) else { return };
        job.run(folder, move |archive, folder, progress| {
            let mut options = UnpackOptions::default();
            (options.filter, options.progress) = (filter, progress);
            options.create_new = true;
            archive.unpack(folder, &options).map(drop)
        });
    });
}

pub fn file(viewer: &Arc<Viewer>, label: &str, format: OutputFormat) {
    let Some(job) = Job::new(viewer, label) else { return };
    let stem = mhtml::output_names(&job.document.path).next().unwrap_or_default();
    let name = format!("{}.{}", stem.to_string_lossy(), format.extension());
    dialogs::pick_new_file(viewer, label, name, move |path| {
        job.run(path, move |archive, path, progress| {
            let mut options = ConvertOptions::default();
            (options.progress, options.front_matter) = (progress, true);
            match format {
                OutputFormat::Markdown => archive.save_markdown(path, Existing::Replace, &options),
                _ => archive
                    .save(path, Existing::Replace, |file| archive.convert(format, file, &options)),
            }
            .map(drop)
        });
    });
}

pub fn part(viewer: &Arc<Viewer>, label: &str, index: usize) {
    let Some(job) = Job::new(viewer, label) else { return };
    let Some(part) = job.document.archive().and_then(|archive| archive.part(index)) else { return };
    dialogs::pick_new_file(viewer, label, part.file_name().to_owned(), move |path| {
        job.run(path, move |archive, path, _| {
            let part = archive.part(index).ok_or(Error::NothingSelected)?;
            archive.save(path, Existing::Replace, |file| part.write_bytes(file)).map(drop)
        });
    });
}

pub fn cancel(viewer: &Viewer, label: &str) {
    viewer.with_slot(label, |slot| slot.export.iter().for_each(|export| export.progress.cancel()));
}

pub fn reveal(viewer: &Viewer, label: &str) {
    let path = viewer.with_slot(label, |slot| Some(slot.export.as_ref()?.path.clone())).flatten();
    if let Some(Err(error)) = path.map(|path| platform::reveal(&path)) {
        viewer.notify(
            label,
            &Notice::Problem { message: format!("The file manager could not be opened: {error}.") },
        );
    }
}

impl Job {
    fn new(viewer: &Arc<Viewer>, label: &str) -> Option<Self> {
        let document = viewer.document(label).filter(|document| document.archive().is_some())?;
        Some(Self { viewer: Arc::clone(viewer), label: label.to_owned(), document })
    }

    fn run(
        self,
        path: PathBuf,
        write: impl FnOnce(&Archive, &Path, Progress) -> mhtml::Result<()> + Send + 'static,
    ) {
        let Self { viewer, label, document } = self;
        let (id, progress) = (next_id(), Progress::default());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let export = Export {
            view: ExportView { id, name, phase: ExportPhase::Running },
            progress: progress.clone(),
            path: path.clone(),
        };
        let has_started = viewer.with_slot(&label, |slot| {
            let is_free =
                slot.export.as_ref().is_none_or(|other| other.view.phase != ExportPhase::Running);
            is_free.then(|| slot.export = Some(export)).is_some()
        });
        if has_started != Some(true) {
            let message =
                "Another export is still running. Try again when it has finished.".to_owned();
            return viewer.notify(&label, &Notice::Problem { message });
        }
        viewer.refresh(&label);
        Arc::clone(&viewer).run_chore(move || {
            let archive = document.archive().ok_or(Error::Cancelled);
            let phase = match archive
                .and_then(|archive| on_own_threads(|| write(archive, &path, progress)))
            {
                Ok(()) => ExportPhase::Done,
                Err(Error::Cancelled) => ExportPhase::Cancelled,
                Err(error) => ExportPhase::Failed {
                    message: wording::sentence(&error, &viewer.settings.path),
                },
            };
            viewer.with_slot(&label, |slot| {
                slot.export.as_mut().map(|export| export.view.phase = phase)
            });
            viewer.refresh(&label);
        });
    }
}
