//! The commands for highlights and notes.

use tauri::WebviewWindow;

use super::answer::{Answer, Shared, document_of, failed};
use crate::model::notes::{NoteEdit, NotePlace, NotesView, ShownText};
use crate::model::wording;
use crate::shell::view::CommandError;

#[tauri::command(async)]
pub fn notes(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<NotesView> {
    let document = document_of(&viewer, &window, id)?;
    Ok(document.notes.view(document.archive().ok_or(CommandError::Outdated)?))
}

#[tauri::command(async)]
pub fn place_notes(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    shown: ShownText,
) -> Answer<Vec<NotePlace>> {
    let document = document_of(&viewer, &window, id)?;
    Ok(document.notes.places(document.files().ok_or(CommandError::Outdated)?, &shown))
}

/// Gives the id of the note if one was added.
#[tauri::command(async)]
pub fn edit_notes(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    edit: NoteEdit,
) -> Answer<Option<String>> {
    let model = &viewer.model;
    // The last keys of a note may come just after the window has gone on to another archive.
    let former = || {
        model
            .with_slot(window.label(), |slot| slot.former.upgrade())?
            .filter(|former| former.id == id)
    };
    let document = document_of(&viewer, &window, id).or_else(|error| former().ok_or(error))?;
    let added = document.notes.edit(document.files().ok_or(CommandError::Outdated)?, edit);
    model.collection(window.label()).inspect(|collection| collection.look_again());
    model.look_at_sources();
    added.map_err(|error| failed(wording::sentence(&error, &model.settings().path)))
}
