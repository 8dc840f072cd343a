//! What every command takes and gives.

use std::fmt::Display;
use std::sync::Arc;

use tauri::{State, WebviewWindow};

use crate::model::Document;
use crate::shell::view::CommandError;
use crate::shell::viewer::Viewer;

pub type Shared<'a> = State<'a, Arc<Viewer>>;
pub type Answer<T> = Result<T, CommandError>;

pub fn failed(error: impl Display) -> CommandError {
    CommandError::Failed { message: error.to_string() }
}

pub fn document_of(viewer: &Viewer, window: &WebviewWindow, id: u64) -> Answer<Arc<Document>> {
    viewer
        .model
        .document(window.label())
        .filter(|document| document.id == id)
        .ok_or(CommandError::Outdated)
}
