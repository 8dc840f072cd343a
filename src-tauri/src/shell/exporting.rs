//! Exports: ask where, and have the model make one library call in the background.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mhtml::{
    Archive, ConvertOptions, Error, Existing, Filter, OutputFormat, Progress, UnpackOptions,
};

use super::viewer::Viewer;
use super::{dialogs, navigation, printing};
use crate::model::Document;
use crate::platform::Paper;

/// The archive to export. It is fixed before the dialog shows, as the window may move on.
#[derive(Clone)]
struct Job {
    viewer: Arc<Viewer>,
    label: String,
    document: Arc<Document>,
}

pub fn folder(viewer: &Arc<Viewer>, label: &str, filter: Filter) {
    let Some(job) = Job::new(viewer, label) else { return };
    dialogs::pick_folder(viewer, label, move |parent| {
        let mut paths =
            mhtml::output_names(&job.document.source.path).map(|name| parent.join(name));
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
    let name = format!("{}.{}", job.document.stem(), format.extension());
    job.ask_and_run(name, move |archive, path, progress| {
        let mut options = ConvertOptions::default();
        (options.progress, options.front_matter) = (progress, true);
        match format {
            OutputFormat::Markdown => archive.save_markdown(path, Existing::Replace, &options),
            _ => archive
                .save(path, Existing::Replace, |file| archive.convert(format, file, &options)),
        }
        .map(drop)
    });
}

pub fn pdf(viewer: &Arc<Viewer>, label: &str) {
    let Some(job) = Job::new(viewer, label) else { return };
    let Job { viewer, label, document } = job.clone();
    job.ask_and_run(format!("{}.pdf", document.stem()), move |archive, path, progress| {
        let folder = tempfile::tempdir().map_err(Error::Output)?;
        let draft = folder.path().join("page.pdf");
        let outcome =
            printing::on_paper(&viewer, &label, &document, Paper::File(draft.clone()), &progress);
        outcome.map_err(|reason| {
            if progress.is_cancelled() {
                Error::Cancelled
            } else {
                Error::Output(io::Error::other(reason))
            }
        })?;
        let copy = |file: &mut File| io::copy(&mut File::open(&draft)?, file);
        archive.save(path, Existing::Replace, |file| copy(file).map_err(Error::Output)).map(drop)
    });
}

pub fn part(viewer: &Arc<Viewer>, label: &str, index: usize) {
    let Some(job) = Job::new(viewer, label) else { return };
    let Some(part) = job.document.archive().and_then(|archive| archive.part(index)) else { return };
    let name = part.file_name().to_owned();
    job.ask_and_run(name, move |archive, path, _| {
        let part = archive.part(index).ok_or(Error::NothingSelected)?;
        archive.save(path, Existing::Replace, |file| part.write_bytes(file)).map(drop)
    });
}

pub fn cancel(viewer: &Viewer, label: &str) {
    viewer
        .model
        .with_slot(label, |slot| slot.export.iter().for_each(|export| export.progress.cancel()));
}

pub fn reveal(viewer: &Arc<Viewer>, label: &str) {
    let path =
        viewer.model.with_slot(label, |slot| Some(slot.export.as_ref()?.path.clone())).flatten();
    path.into_iter().for_each(|path| navigation::reveal(viewer, label, path));
}

impl Job {
    fn new(viewer: &Arc<Viewer>, label: &str) -> Option<Self> {
        let document =
            viewer.model.document(label).filter(|document| document.archive().is_some())?;
        Some(Self { viewer: Arc::clone(viewer), label: label.to_owned(), document })
    }

    fn ask_and_run(
        self,
        name: String,
        write: impl FnOnce(&Archive, &Path, Progress) -> mhtml::Result<()> + Send + 'static,
    ) {
        let (viewer, label) = (Arc::clone(&self.viewer), self.label.clone());
        dialogs::pick_new_file(&viewer, &label, name, move |path| self.run(path, write));
    }

    fn run(
        self,
        path: PathBuf,
        write: impl FnOnce(&Archive, &Path, Progress) -> mhtml::Result<()> + Send + 'static,
    ) {
        if !self.viewer.model.export(&self.label, self.document, path, write) {
            self.viewer.say(
                &self.label,
                "Another export is still running. Try again when it has finished.",
            );
        }
    }
}
