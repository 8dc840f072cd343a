//! The commands of a collection's list. A row's id leads to a file only in the calling window's own
//! collection.

use std::io;
use std::sync::Arc;

use tauri::WebviewWindow;

use super::answer::{Answer, Shared, failed};
use crate::model::{Collection, ListChoice, RowChanges};
use crate::shell::menu;
use crate::shell::view::CommandError;

fn collection_of(viewer: &Shared, window: &WebviewWindow, id: u64) -> Answer<Arc<Collection>> {
    viewer
        .model
        .collection(window.label())
        .filter(|open| open.id == id)
        .ok_or(CommandError::Outdated)
}

#[tauri::command(async)]
pub fn row_changes(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    since: u64,
) -> Answer<RowChanges> {
    Ok(collection_of(&viewer, &window, id)?.changes_since(since))
}

#[tauri::command(async)]
pub fn search_rows(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    query: String,
) -> Answer<Option<Vec<u64>>> {
    collection_of(&viewer, &window, id)?.search(&query).map_err(failed)
}

#[tauri::command(async)]
pub fn row_snippet(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    row: u64,
    query: String,
) -> Answer<Vec<String>> {
    Ok(collection_of(&viewer, &window, id)?.snippet(row, &query))
}

#[tauri::command]
pub fn select_rows(viewer: Shared, window: WebviewWindow, rows: Vec<u64>) {
    viewer.model.with_slot(window.label(), |slot| slot.selection = rows);
    menu::update(&viewer);
}

#[tauri::command]
pub fn show_row(viewer: Shared, window: WebviewWindow, id: u64, row: u64) -> Answer<()> {
    let paths = collection_of(&viewer, &window, id)?.paths_of(row);
    // The webview would go on caching the pictures and style sheets of every archive that it has shown.
    // The app stores nothing in there, and a failure costs only that memory.
    let _ = window.clear_all_browsing_data();
    viewer.model.replace(window.label(), paths.clone().map(|(_, path)| (path, None)));
    paths.map(drop).ok_or(failed("That file is no longer in this folder."))
}

#[tauri::command(async)]
pub fn list_choice(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<ListChoice> {
    Ok(collection_of(&viewer, &window, id)?.list_choice())
}

#[tauri::command]
pub fn remember_list(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    choice: ListChoice,
) -> Answer<()> {
    collection_of(&viewer, &window, id).map(|collection| collection.remember(choice))
}

#[tauri::command(async)]
pub fn last_read(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<Vec<String>> {
    Ok(collection_of(&viewer, &window, id)?.last_read())
}

/// `stem` is a name and never a path. Without one the archive is named after its title. Answers with the row's new path.
#[tauri::command(async)]
pub fn rename_row(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    row: u64,
    stem: Option<String>,
) -> Answer<String> {
    let renamed = viewer.model.rename(&*collection_of(&viewer, &window, id)?, row, stem.as_deref());
    Ok(renamed.map_err(refusal("It was not renamed"))?.to_string_lossy().into())
}

#[tauri::command(async)]
pub fn trash_rows(viewer: Shared, window: WebviewWindow, id: u64, rows: Vec<u64>) -> Answer<()> {
    let collection = collection_of(&viewer, &window, id)?;
    viewer
        .model
        .trash(window.label(), &collection, &rows)
        .map_err(refusal("Nothing was moved to the trash"))
}

#[tauri::command(async)]
pub fn put_back(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<()> {
    viewer
        .model
        .put_back(window.label(), &*collection_of(&viewer, &window, id)?)
        .map_err(refusal("Nothing was put back"))
}

fn refusal(start: &str) -> impl FnOnce(io::Error) -> CommandError {
    move |error| {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "the file is no longer there".to_owned(),
            io::ErrorKind::InvalidFilename => {
                "the name is too long, or this disk does not allow it".to_owned()
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                "its folder cannot be changed".to_owned()
            }
            _ => error.to_string(),
        };
        failed(format!("{start}: {}.", reason.trim_end_matches('.')))
    }
}
