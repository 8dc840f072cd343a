//! Exports: ask where, and have the model make one library call in the background.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use mhtml::{Archive, Error, Existing, OutputFormat, Progress, Warning};

use super::viewer::Viewer;
use super::{dialogs, navigation, printing};
use crate::model::paper::Order;
use crate::model::{Collection, Document, Export, ExportPhase, Output, Shown, selection};

/// The archive to export. It is fixed before the dialog shows, as the window may move on.
#[derive(Clone)]
struct Job {
    viewer: Arc<Viewer>,
    label: String,
    document: Arc<Document>,
}

/// Exports what is selected in a collection, or else the window's archive.
pub fn export(viewer: &Arc<Viewer>, label: &str, output: Output) {
    if let Some((collection, ids)) = viewer.model.several_to_export(label) {
        return several(viewer, label, collection, ids, output);
    }
    let Some(job) = Job::new(viewer, label) else { return };
    let write = move |archive: &Archive, path: &Path, progress| {
        output.write(archive, path, Existing::Replace, progress)
    };
    match output {
        Output::File(format, _) if let Some(cleaning) = job.document.source.cleaning.clone() => {
            let name = format!("{}.{}", job.document.stem(), format.extension());
            job.ask_and_run(name, move |_, path, progress| cleaning.save(format, path, &progress));
        }
        Output::File(format, _) => {
            // The dialog must not offer to replace the archive itself.
            let own = job.document.source.path.extension();
            let is_namesake = !job.document.is_comparison()
                && own.is_some_and(|own| own.eq_ignore_ascii_case(format.extension()));
            let addition = if is_namesake { " export" } else { "" };
            let name = format!("{}{addition}.{}", job.document.stem(), format.extension());
            job.ask_and_run(name, write);
        }
        Output::Notes
            if job
                .document
                .archive()
                .is_some_and(|archive| job.document.notes.all(archive).is_empty()) =>
        {
            viewer.say(label, "This archive has no notes yet. Select some text to highlight it.");
        }
        Output::Notes => {
            let name = format!("{} notes.md", job.document.stem());
            job.ask_and_run(name, write);
        }
        Output::Folder(_) => dialogs::pick_destination(viewer, label, move |parent| {
            let folder = output.free_path(&job.document.source.path, &parent);
            job.run(folder, write);
        }),
    }
}

fn several(
    viewer: &Arc<Viewer>,
    label: &str,
    collection: Arc<Collection>,
    mut ids: Vec<u64>,
    output: Output,
) {
    if matches!(output, Output::Notes) {
        ids.retain(|id| collection.entry(*id).is_some_and(|entry| entry.notes > 0));
        if ids.is_empty() {
            return viewer.say(label, "None of these archives has notes.");
        }
    }
    let (asking, own_label) = (Arc::clone(viewer), label.to_owned());
    if let Output::File(OutputFormat::Epub, extent) = output {
        let name = format!("{}.epub", collection.view().name);
        return dialogs::pick_new_file(viewer, label, name, move |path| {
            let export = Export { count: ids.len(), ..Export::new(path) };
            start(&asking, &own_label, export, move |export| {
                selection::book(&collection, &ids, extent, export)
            });
        });
    }
    dialogs::pick_destination(viewer, label, move |parent| {
        // The last dot of a name is taken for the start of its extension.
        let name = format!("{} export.", collection.view().name);
        let folder = Output::Folder(mhtml::Filter::all()).free_path(name.as_ref(), &parent);
        let export = Export { count: ids.len(), ..Export::new(folder) };
        start(&asking, &own_label, export, move |export| {
            selection::export(&collection, &ids, output, export)
        });
    });
}

fn start(
    viewer: &Viewer,
    label: &str,
    export: Export,
    write: impl FnOnce(&Export) -> mhtml::Result<ExportPhase> + Send + 'static,
) {
    if !viewer.model.export(label, export, write) {
        viewer.say(label, "Another export is still running. Try again when it has finished.");
    }
}

pub fn pdf(viewer: &Arc<Viewer>, label: &str) {
    if let Some((collection, ids)) = viewer.model.several_to_export(label) {
        return pdf_of_several(viewer, label, collection, ids);
    }
    let Some(job) = Job::new(viewer, label) else { return };
    let Job { viewer, label, document } = job.clone();
    job.ask_and_run(format!("{}.pdf", document.stem()), move |archive, path, progress| {
        let folder = tempfile::tempdir().map_err(Error::Output)?;
        let (draft, order) = (folder.path().join("page.pdf"), &printing::usual_order(&viewer));
        let job = printing::Job {
            viewer: &viewer,
            label: &label,
            served_as: &label,
            document: &document,
            order,
            progress: &progress,
        };
        let warnings = job.write_pdf(&draft).map_err(|reason| {
            if progress.is_cancelled() {
                Error::Cancelled
            } else {
                Error::Output(io::Error::other(reason))
            }
        })?;
        let copy = |file: &mut File| io::copy(&mut File::open(&draft)?, file);
        archive.save(path, Existing::Replace, |file| copy(file).map_err(Error::Output))?;
        Ok(warnings)
    });
}

fn pdf_of_several(viewer: &Arc<Viewer>, label: &str, collection: Arc<Collection>, ids: Vec<u64>) {
    let (own_viewer, own_label) = (Arc::clone(viewer), label.to_owned());
    let article = viewer
        .model
        .document(label)
        .is_some_and(|open| Shown::of_file(&open.shown_file()) == Shown::Reader);
    dialogs::pick_new_file(viewer, label, format!("{}.pdf", collection.view().name), move |path| {
        let title = path.file_stem().map(|stem| stem.to_string_lossy().into());
        let (viewer, export) =
            (Arc::clone(&own_viewer), Export { count: ids.len(), ..Export::new(path) });
        start(&own_viewer, &own_label, export, move |export| {
            let order = Order { article, title, ..printing::usual_order(&viewer) };
            selection::pdf(&collection, &ids, export, |archives, draft| {
                let count = || _ = export.done.fetch_add(1, Relaxed);
                printing::bind(&viewer, archives, &order, draft, &export.progress, count)
            })
        });
    });
}

pub fn part(viewer: &Arc<Viewer>, label: &str, index: usize) {
    let Some(job) = Job::new(viewer, label) else { return };
    let Some(part) = job.document.archive().and_then(|archive| archive.part(index)) else { return };
    let name = part.file_name().to_owned();
    job.ask_and_run(name, move |archive, path, _| {
        let part = archive.part(index).ok_or(Error::NothingSelected)?;
        archive.save(path, Existing::Replace, |file| part.write_bytes(file))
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
    if let Some(path) = path {
        navigation::reveal(viewer, label, path);
    }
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
        write: impl FnOnce(&Archive, &Path, Progress) -> mhtml::Result<Vec<Warning>> + Send + 'static,
    ) {
        let (viewer, label) = (Arc::clone(&self.viewer), self.label.clone());
        dialogs::pick_new_file(&viewer, &label, name, move |path| self.run(path, write));
    }

    fn run(
        self,
        path: PathBuf,
        write: impl FnOnce(&Archive, &Path, Progress) -> mhtml::Result<Vec<Warning>> + Send + 'static,
    ) {
        let Self { viewer, label, document } = self;
        start(&viewer, &label, Export::new(path), move |export| {
            let archive = document.archive().ok_or(Error::Cancelled)?;
            Ok(ExportPhase::after(&write(archive, &export.path, export.progress.clone())?))
        });
    }
}
