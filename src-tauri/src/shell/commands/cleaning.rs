//! The commands for the Privacy tab and for a clean copy.

use mhtml::Error;
use mhtml::privacy::Privacy;
use tauri::WebviewWindow;

use super::answer::{Answer, Shared, document_of, refusal};
use crate::model::{CopyChange, on_own_threads};
use crate::shell::view::CommandError;

/// It is not in the report, since it reads every page once more.
#[tauri::command(async)]
pub fn privacy(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<Privacy> {
    let document = document_of(&viewer, &window, id)?;
    let archive = document.archive().ok_or(CommandError::Outdated)?;
    on_own_threads(|| archive.privacy(&document.progress)).map_err(|error| refusal(&viewer, &error))
}

#[tauri::command(async)]
pub fn change_copy(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    change: CopyChange,
) -> Answer<()> {
    let document = document_of(&viewer, &window, id)?;
    viewer.model.change_copy(window.label(), &document, change).map_err(|error| match error {
        // The copy that the window shows is still sound.
        Error::NotClean(reason) => {
            CommandError::Failed { message: format!("Nothing was changed: {reason}.") }
        }
        other => refusal(&viewer, &other),
    })
}
