//! Exports several archives of a collection into one new folder, in the tree that they had, or
//! into one book.

use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use mhtml::{Book, Error, Existing};

use super::collection::Collection;
use super::export::{Export, ExportPhase, Output, Shown};
use super::origin_mark;

/// How many of the files that failed are named.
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
    let mut failures = Vec::new();
    for (id, inner) in ids.iter().zip(&paths).take_while(|_| !export.progress.is_cancelled()) {
        let written = collection.archive(*id, &export.progress).and_then(|archive| {
            let path = output.free_path(inner, &place(inner));
            output.write(&archive, &path, Existing::Keep, export.progress.clone())?;
            collection.paths_of(*id).inspect(|(_, source)| origin_mark::pass_on(source, &path));
            Ok(())
        });
        failures.extend(written.err().map(|error| format!("“{}”: {error}", inner.display())));
        export.done.fetch_add(1, Relaxed);
    }
    let phase = phase_after(failures, export);
    if matches!(phase, ExportPhase::Cancelled | ExportPhase::Failed { .. }) {
        let _ = fs::remove_dir_all(&export.path);
    }
    Ok(phase)
}

/// The chapters come in the order of `ids`, and the book has the name of its file.
pub fn book(
    collection: &Collection,
    ids: &[u64],
    shown: Shown,
    export: &Export,
) -> mhtml::Result<ExportPhase> {
    let (title, options) =
        (export.path.file_stem().unwrap_or_default(), shown.options(export.progress.clone()));
    let (mut book, mut failures) = (Book::new(Some(&title.to_string_lossy()))?, Vec::new());
    for id in ids.iter().take_while(|_| !export.progress.is_cancelled()) {
        let added =
            collection.archive(*id, &export.progress).and_then(|it| book.add(&it, &options));
        let inner = collection.paths_of(*id).unwrap_or_default().0;
        failures.extend(added.err().map(|error| format!("“{}”: {error}", inner.display())));
        export.done.fetch_add(1, Relaxed);
    }
    let phase = phase_after(failures, export);
    if !matches!(phase, ExportPhase::Cancelled | ExportPhase::Failed { .. }) {
        book.save(&export.path, Existing::Replace)?;
    }
    Ok(phase)
}

fn phase_after(mut failures: Vec<String>, export: &Export) -> ExportPhase {
    let (failed, count) = (failures.len(), export.count);
    failures.truncate(MOST_NAMED);
    failures.extend((failed > MOST_NAMED).then(|| format!("and {} more", failed - MOST_NAMED)));
    let message = format!("{failed} of {count} archives failed. {}.", failures.join("; "));
    match failed {
        _ if export.progress.is_cancelled() => ExportPhase::Cancelled,
        0 => ExportPhase::Done,
        _ if failed == count => ExportPhase::Failed { message },
        _ => ExportPhase::Partial { message },
    }
}
