//! What the window's page may call. Commands take ids and never paths or URLs, and each acts on
//! the calling window alone.

use std::sync::Arc;

use tauri::ipc::{Invoke, Response};
use tauri::{State, WebviewWindow};

use crate::action::Action;
use crate::document::{self, Document};
use crate::view::{CommandError, PartDetails, ProgressView, WindowState};
use crate::viewer::Viewer;
use crate::{dispatch, exporting, wording};

type Shared<'a> = State<'a, Arc<Viewer>>;

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        window_state,
        progress,
        report,
        part_details,
        perform,
        save_part,
        remember_panel
    ]
}

fn document_of(
    viewer: &Viewer,
    window: &WebviewWindow,
    id: u64,
) -> Result<Arc<Document>, CommandError> {
    viewer
        .document(window.label())
        .filter(|document| document.id == id)
        .ok_or(CommandError::Outdated)
}

#[tauri::command]
fn window_state(viewer: Shared, window: WebviewWindow) -> Result<WindowState, CommandError> {
    viewer.window_state(window.label()).ok_or(CommandError::Outdated)
}

#[tauri::command]
fn progress(viewer: Shared, window: WebviewWindow) -> Result<ProgressView, CommandError> {
    let view = viewer.with_slot(window.label(), |slot| ProgressView {
        opening: slot.document.as_ref().map_or(0.0, |document| document.progress.fraction()),
        export: slot.export.as_ref().map_or(0.0, |export| export.progress.fraction()),
    });
    view.ok_or(CommandError::Outdated)
}

/// Answers with a [`Report`](crate::view::Report), which can be too large to copy.
#[tauri::command(async)]
fn report(viewer: Shared, window: WebviewWindow, id: u64) -> Result<Response, CommandError> {
    let document = document_of(&viewer, &window, id)?;
    let json = serde_json::to_string(document.report().ok_or(CommandError::Outdated)?);
    json.map(Response::new).map_err(|error| CommandError::Failed { message: error.to_string() })
}

#[tauri::command(async)]
fn part_details(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    index: usize,
) -> Result<PartDetails, CommandError> {
    let document = document_of(&viewer, &window, id)?;
    let part =
        document.archive().and_then(|archive| archive.part(index)).ok_or(CommandError::Outdated)?;
    document::part_details(part).map_err(|error| CommandError::Failed {
        message: wording::sentence(&error, &viewer.settings.path),
    })
}

#[tauri::command]
fn perform(viewer: Shared, window: WebviewWindow, action: Action) {
    dispatch::perform(&viewer, Some(window.label()), action);
}

#[tauri::command]
fn save_part(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    index: usize,
) -> Result<(), CommandError> {
    document_of(&viewer, &window, id).map(|_| exporting::part(&viewer, window.label(), index))
}

#[tauri::command]
fn remember_panel(viewer: Shared, width: f64, open: bool) {
    viewer.settings.update(|settings| (settings.panel_width, settings.panel_open) = (width, open));
}
