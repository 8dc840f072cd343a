//! Finds out which two archives the user wants compared.

use std::path::PathBuf;
use std::sync::Arc;

use super::dialogs;
use super::viewer::Viewer;

/// Two rows that are selected, or one with its version before. Else it asks for a file to hold against the open one.
pub fn compare(viewer: &Arc<Viewer>, label: &str) {
    if let Some(paths) = selected_pair(viewer, label) {
        return viewer.model.compare(label, paths);
    }
    let open = viewer.model.document(label).filter(|open| !open.has_failed());
    ask(viewer, label, open.map(|open| open.source.path.clone()));
}

pub fn selected_pair(viewer: &Viewer, label: &str) -> Option<[PathBuf; 2]> {
    let collection = viewer.model.collection(label)?;
    let [one, other] = match viewer.model.selection(label)[..] {
        [one, other] => [one, other],
        [one] => [collection.neighbouring_version(one)?, one],
        _ => return None,
    };
    Some([collection.paths_of(one)?.1, collection.paths_of(other)?.1])
}

/// The two may lie in different folders, so one can be chosen after the other.
fn ask(viewer: &Arc<Viewer>, label: &str, known: Option<PathBuf>) {
    let (asking, own_label) = (Arc::clone(viewer), label.to_owned());
    let title = if known.is_some() { "Compare With" } else { "Choose Archives to Compare" };
    dialogs::pick_archives(viewer, Some(label), title, move |mut paths| {
        if let (Some(known), 1) = (known, paths.len()) {
            paths.insert(0, known);
        }
        match <[PathBuf; 2]>::try_from(paths) {
            Ok(both) => asking.model.compare(&own_label, both),
            Err(mut paths) if paths.len() == 1 => ask(&asking, &own_label, paths.pop()),
            Err(_) => asking.say(&own_label, "Choose two archives to compare."),
        }
    });
}
