//! What every command takes and gives.

use std::fmt::Display;
use std::sync::Arc;

use tauri::{State, WebviewWindow};

use crate::model::{Document, wording};
use crate::shell::view::CommandError;
use crate::shell::viewer::Viewer;

pub type Shared<'a> = State<'a, Arc<Viewer>>;
pub type Answer<T> = Result<T, CommandError>;

pub fn failed(error: impl Display) -> CommandError {
    CommandError::Failed { message: error.to_string() }
}

/// Work is cancelled when its window moves on.
pub fn refusal(viewer: &Viewer, error: &mhtml::Error) -> CommandError {
    match error {
        mhtml::Error::Cancelled => CommandError::Outdated,
        _ => failed(wording::sentence(error, &viewer.model.settings().path)),
    }
}

pub fn document_of(viewer: &Viewer, window: &WebviewWindow, id: u64) -> Answer<Arc<Document>> {
    viewer
        .model
        .document(window.label())
        .filter(|document| document.id == id)
        .ok_or(CommandError::Outdated)
}
