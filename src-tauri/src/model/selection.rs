//! Exports several archives of a collection into one new folder, in the tree that they had.

use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use mhtml::{Error, Existing};

use super::collection::Collection;
use super::export::{Export, ExportPhase, Output};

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
            output.write(
                &archive,
                &output.free_path(inner, &place(inner)),
                Existing::Keep,
                export.progress.clone(),
            )
        });
        failures.extend(written.err().map(|error| format!("“{}”: {error}", inner.display())));
        export.done.fetch_add(1, Relaxed);
    }
    let (failed, is_cancelled) = (failures.len(), export.progress.is_cancelled());
    if is_cancelled || failed == ids.len() {
        let _ = fs::remove_dir_all(&export.path);
    }
    failures.truncate(MOST_NAMED);
    failures.extend((failed > MOST_NAMED).then(|| format!("and {} more", failed - MOST_NAMED)));
    let message = format!("{failed} of {} archives failed. {}.", ids.len(), failures.join("; "));
    Ok(match failed {
        _ if is_cancelled => ExportPhase::Cancelled,
        0 => ExportPhase::Done,
        _ if failed == ids.len() => ExportPhase::Failed { message },
        _ => ExportPhase::Partial { message },
    })
}
