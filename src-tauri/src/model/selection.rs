//! Exports several archives of a collection into one new folder, in the tree that they had, or
//! into one book or PDF.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use mhtml::{Book, Error, Existing, Warning};

use super::collection::Collection;
use super::export::{Export, ExportPhase, Extent, Output};
use super::wording;

/// How many of the files that failed are named, and of those with warnings.
const MOST_NAMED: usize = 3;

/// A bad archive is left out and named. If all are, or the work is cancelled, the folder goes again.
pub fn export(
    collection: &Collection,
    ids: &[u64],
    output: Output,
    export: &Export,
) -> mhtml::Result<ExportPhase> {
    let paths: Vec<_> =
        ids.iter().map(|id| collection.paths_of(*id).unwrap_or_default().0).collect();
    let place = |inner: &Path| export.path.join(inner.parent().unwrap_or(inner));
    fs::create_dir(&export.path).map_err(Error::Output)?;
    // With the tree made first, no archive's own folder can take the name of a branch.
    paths.iter().for_each(|inner| _ = fs::create_dir_all(place(inner)));
    let mut remarks = Remarks::default();
    for (id, inner) in ids.iter().zip(&paths).take_while(|_| !export.progress.is_cancelled()) {
        let written = collection.archive(*id, &export.progress).and_then(|archive| {
            let path = output.free_path(inner, &place(inner));
            output.write(&archive, &path, Existing::Keep, export.progress.clone())
        });
        remarks.add(inner, written);
        export.done.fetch_add(1, Relaxed);
    }
    let phase = remarks.phase(export);
    if matches!(phase, ExportPhase::Cancelled | ExportPhase::Failed { .. }) {
        let _ = fs::remove_dir_all(&export.path);
    }
    Ok(phase)
}

/// Chapters that are numbered come in their order, whichever way the list is sorted.
fn in_order_of_names(collection: &Collection, ids: &[u64]) -> Vec<(u64, PathBuf)> {
    let mut named: Vec<_> =
        ids.iter().map(|id| (*id, collection.paths_of(*id).unwrap_or_default().0)).collect();
    named.sort_by(|a, b| mhtml_index::natural_order(&a.1, &b.1));
    named
}

/// The book has the name of its file.
pub fn book(
    collection: &Collection,
    ids: &[u64],
    extent: Extent,
    export: &Export,
) -> mhtml::Result<ExportPhase> {
    let (title, options) =
        (export.path.file_stem().unwrap_or_default(), extent.options(export.progress.clone()));
    let (mut book, mut remarks) = (Book::new(Some(&title.to_string_lossy()))?, Remarks::default());
    for (id, inner) in in_order_of_names(collection, ids) {
        if export.progress.is_cancelled() {
            break;
        }
        let added = collection.archive(id, &export.progress).and_then(|it| book.add(&it, &options));
        remarks.add(&inner, added.map(|converted| converted.warnings));
        export.done.fetch_add(1, Relaxed);
    }
    let phase = remarks.phase(export);
    if !matches!(phase, ExportPhase::Cancelled | ExportPhase::Failed { .. }) {
        book.save(&export.path, Existing::Replace)?;
    }
    Ok(phase)
}

/// `bind` writes the PDF of some archives to a path, and gives the warnings about each or the reason why it is left out.
pub fn pdf(
    collection: &Collection,
    ids: &[u64],
    export: &Export,
    bind: impl FnOnce(&[PathBuf], &Path) -> Result<Vec<Result<Vec<Warning>, String>>, String>,
) -> mhtml::Result<ExportPhase> {
    let (named, folder) =
        (in_order_of_names(collection, ids), tempfile::tempdir().map_err(Error::Output)?);
    let paths: Vec<_> =
        named.iter().map(|(id, _)| collection.paths_of(*id).unwrap_or_default().1).collect();
    let (draft, mut remarks) = (folder.path().join("pages.pdf"), Remarks::default());
    let outcomes = match bind(&paths, &draft) {
        _ if export.progress.is_cancelled() => return Ok(ExportPhase::Cancelled),
        outcomes => outcomes.map_err(|reason| Error::Output(io::Error::other(reason)))?,
    };
    named.iter().zip(outcomes).for_each(|((_, inner), outcome)| remarks.add(inner, outcome));
    let phase = remarks.phase(export);
    if !matches!(phase, ExportPhase::Cancelled | ExportPhase::Failed { .. }) {
        mhtml::save_made_of(&paths, &export.path, Existing::Replace, |file| {
            io::copy(&mut File::open(&draft).map_err(Error::Output)?, file).map_err(Error::Output)
        })?;
    }
    Ok(phase)
}

/// A line for each archive that failed, and for each that was written with warnings.
#[derive(Default)]
struct Remarks {
    failures: Vec<String>,
    warnings: Vec<String>,
}

impl Remarks {
    fn add(&mut self, file: &Path, outcome: Result<Vec<Warning>, impl ToString>) {
        let line = |text: &str| format!("“{}”: {}", file.display(), text.trim_end_matches('.'));
        match outcome {
            Ok(warnings) => {
                self.warnings.extend(wording::of_warnings(&warnings).as_deref().map(line))
            }
            Err(error) => self.failures.push(line(&error.to_string())),
        }
    }

    fn phase(self, export: &Export) -> ExportPhase {
        let has_all_failed = self.failures.len() == export.count;
        let verb = if self.warnings.len() == 1 { "has warnings" } else { "have warnings" };
        let sentences = [(self.failures, "failed"), (self.warnings, verb)];
        let sentences =
            sentences.into_iter().filter_map(|(lines, verb)| sentence(lines, verb, export.count));
        let message = sentences.collect::<Vec<_>>().join(" ");
        if export.progress.is_cancelled() {
            ExportPhase::Cancelled
        } else if message.is_empty() {
            ExportPhase::Done
        } else if has_all_failed {
            ExportPhase::Failed { message }
        } else {
            ExportPhase::Partial { message }
        }
    }
}

fn sentence(mut lines: Vec<String>, verb: &str, total: usize) -> Option<String> {
    let count = lines.len();
    if count > MOST_NAMED {
        lines.truncate(MOST_NAMED);
        lines.push(format!("and {} more", count - MOST_NAMED));
    }
    (count > 0).then(|| format!("{count} of {total} archives {verb}. {}.", lines.join("; ")))
}
