//! What the window's page may call. Commands take ids and the names of an archive's files, never
//! paths or URLs, and each acts on the calling window alone.

mod answer;
mod cleaning;
mod clipboard;
mod collection;
mod notes;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use mhtml::{Quote, QuoteMatch};
use tauri::WebviewWindow;
use tauri::ipc::{Invoke, Response};

use super::action::{Action, SHORTCUTS};
use super::view::{
    CommandError, DocumentView, PageView, Popup, ProgressView, RecentView, WindowState,
};
use super::viewer::{APP_NAME, Viewer};
use super::{dispatch, exporting, navigation, popup, watchdog};
use crate::model::sync::lock;
use crate::model::{Document, Export, LongPage, PartDetails, Place, wording};
use crate::platform;
use answer::{Answer, Shared, document_of, failed, refusal};

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        window_state,
        progress,
        report,
        checksum,
        questions,
        page_warnings,
        part_details,
        part_text,
        piece_html,
        piece_texts,
        piece_with_anchor,
        piece_with_quote,
        find_quote,
        perform,
        save_part,
        remember_panel,
        remember_reader_type,
        remember_place,
        show_context_menu,
        cleaning::privacy,
        cleaning::change_copy,
        clipboard::copy,
        clipboard::copy_selection,
        clipboard::copy_picture,
        notes::notes,
        notes::place_notes,
        notes::edit_notes,
        collection::row_changes,
        collection::search_rows,
        collection::row_snippet,
        collection::select_rows,
        collection::show_row,
        collection::list_choice,
        collection::remember_list,
        collection::last_read,
        collection::rename_row,
        collection::trash_rows,
        collection::put_back
    ]
}

fn long_page(
    viewer: &Viewer,
    window: &WebviewWindow,
    id: u64,
    file: &str,
) -> Answer<Arc<LongPage>> {
    document_of(viewer, window, id)?
        .files()
        .and_then(|files| files.long_page(file))
        .ok_or(CommandError::Outdated)
}

/// The title and the zoom change here, with the page, so that a page which hangs keeps its own.
#[tauri::command]
fn window_state(viewer: Shared, window: WebviewWindow) -> Answer<WindowState> {
    let model = &viewer.model;
    let held = model.with_slot(window.label(), |slot| {
        slot.shown = slot.document().map(|document| document.id);
        (slot.document().cloned(), slot.export.as_ref().map(|export| export.view.clone()))
    });
    let (document, export) = held.ok_or(CommandError::Outdated)?;
    let (settings, zoom) =
        (model.settings().load(), document.as_ref().map_or(1.0, |document| document.zoom()));
    let collection = model.collection(window.label());
    let own = collection.as_ref().map(|folder| (folder.view().name, folder.path.clone()));
    let (title, path) =
        own.or(document.as_ref().map(|open| (open.file_name(), open.source.path.clone()))).unzip();
    window
        .set_title(title.as_deref().unwrap_or(APP_NAME))
        .and_then(|()| window.set_zoom(zoom))
        .map_err(failed)?;
    platform::represent(&window, path);
    let recent = model.recent().into_iter().map(|one| RecentView {
        place: one
            .path
            .parent()
            .and_then(Path::file_name)
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        name: one.name,
        is_folder: one.is_folder,
    });
    Ok(WindowState {
        document: document.as_deref().map(view_of),
        collection: collection.map(|collection| collection.view()),
        export,
        zoom,
        panel_width: settings.panel_width,
        panel_open: settings.panel_open,
        reader_size: settings.reader_size,
        reader_width: settings.reader_width,
        recent: recent.collect(),
        shortcuts: SHORTCUTS.to_vec(),
        system: std::env::consts::OS,
    })
}

fn view_of(document: &Document) -> DocumentView {
    let page = document.summary().zip(document.files()).map(|(summary, files)| PageView {
        can_open_original: summary.url.as_deref().is_some_and(navigation::may_open),
        summary: summary.clone(),
        prefix: files.prefix.clone(),
        place: lock(&document.memory).place.clone(),
    });
    DocumentView {
        id: document.id,
        file_name: document.file_name(),
        phase: document.phase(),
        page,
        comparison: document.comparison.get().copied(),
        is_clean_copy: document.source.cleaning.is_some(),
        cleaning: document.cleaning.get().cloned(),
        is_outdated: document.is_outdated.load(Relaxed),
        has_stalled: document.has_stalled.load(Relaxed),
        notes_revision: document.notes.revision.load(Relaxed),
    }
}

#[tauri::command]
fn progress(viewer: Shared, window: WebviewWindow) -> Answer<ProgressView> {
    let view = viewer.model.with_slot(window.label(), |slot| ProgressView {
        opening: slot.document().map_or(0.0, |document| document.progress.fraction()),
        export: slot.export.as_ref().map_or(0.0, Export::fraction),
    });
    view.ok_or(CommandError::Outdated)
}

/// Answers with a `Report`, which can be too large to copy.
#[tauri::command(async)]
fn report(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<Response> {
    let document = document_of(&viewer, &window, id)?;
    serde_json::to_string(document.report().ok_or(CommandError::Outdated)?)
        .map(Response::new)
        .map_err(failed)
}

/// What the user has to know about one of Reader's pages, once that has been made.
#[tauri::command]
fn page_warnings(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    file: &str,
) -> Answer<Option<String>> {
    let document = document_of(&viewer, &window, id)?;
    let mut warnings = document.files().ok_or(CommandError::Outdated)?.warnings_of(file);
    // The panel has those that hold for the archive in any view.
    if let Some(report) = document.report() {
        warnings.retain(|warning| !report.health.warnings.contains(warning));
    }
    Ok(wording::of_warnings(&warnings))
}

/// The file's SHA-256. It is not in the report, which would then wait for all of a large file.
#[tauri::command(async)]
fn checksum(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<String> {
    let document = document_of(&viewer, &window, id)?;
    let archive = document.archive().ok_or(CommandError::Outdated)?;
    archive.sha256_with(&document.progress).map_err(|error| refusal(&viewer, &error))
}

#[tauri::command(async)]
fn questions(viewer: Shared, window: WebviewWindow, id: u64) -> Answer<Vec<String>> {
    let document = document_of(&viewer, &window, id)?;
    let archive = document.archive().ok_or(CommandError::Outdated)?;
    crate::model::questions::of(archive).map_err(failed)
}

fn with_part<T>(
    viewer: &Viewer,
    window: &WebviewWindow,
    id: u64,
    index: usize,
    read: impl FnOnce(mhtml::Part) -> mhtml::Result<T>,
) -> Answer<T> {
    let document = document_of(viewer, window, id)?;
    let part =
        document.archive().and_then(|archive| archive.part(index)).ok_or(CommandError::Outdated)?;
    read(part).map_err(|error| failed(wording::sentence(&error, &viewer.model.settings().path)))
}

#[tauri::command(async)]
fn part_details(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    index: usize,
) -> Answer<PartDetails> {
    with_part(&viewer, &window, id, index, PartDetails::of)
}

/// What a reader sees of a page that is not being shown.
#[tauri::command(async)]
fn part_text(viewer: Shared, window: WebviewWindow, id: u64, index: usize) -> Answer<String> {
    with_part(&viewer, &window, id, index, |part| part.findable_text())
}

#[tauri::command(async)]
fn piece_html(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    file: String,
    piece: usize,
) -> Answer<String> {
    long_page(&viewer, &window, id, &file)?.html(piece).map_err(failed)
}

#[tauri::command(async)]
fn piece_texts(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    file: String,
    first: usize,
) -> Answer<Vec<String>> {
    long_page(&viewer, &window, id, &file)?.texts(first).map_err(failed)
}

#[tauri::command(async)]
fn piece_with_anchor(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    file: String,
    anchor: String,
) -> Answer<Option<usize>> {
    Ok(long_page(&viewer, &window, id, &file)?.piece_with_anchor(&anchor))
}

#[tauri::command(async)]
fn piece_with_quote(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    file: String,
    quotes: Vec<Quote>,
    near: usize,
) -> Answer<Option<usize>> {
    long_page(&viewer, &window, id, &file)?.piece_with_quote(&quotes, near).map_err(failed)
}

/// `text` is the findable text of what the webview has of a page.
#[tauri::command(async)]
fn find_quote(quotes: Vec<Quote>, text: String) -> Option<QuoteMatch> {
    Quote::find_first(&quotes, &text)
}

#[tauri::command]
fn perform(viewer: Shared, window: WebviewWindow, action: Action) {
    dispatch::perform(&viewer, Some(window.label()), action);
}

#[tauri::command]
fn save_part(viewer: Shared, window: WebviewWindow, id: u64, index: usize) -> Answer<()> {
    document_of(&viewer, &window, id).map(|_| exporting::part(&viewer, window.label(), index))
}

#[tauri::command]
fn remember_panel(viewer: Shared, width: f64, open: bool) {
    viewer
        .model
        .settings()
        .update(|settings| (settings.panel_width, settings.panel_open) = (width, open));
}

#[tauri::command]
fn remember_reader_type(viewer: Shared, size: f64, width: f64) {
    viewer
        .model
        .settings()
        .update(|settings| (settings.reader_size, settings.reader_width) = (size, width));
}

#[tauri::command]
fn remember_place(viewer: Shared, window: WebviewWindow, id: u64, place: Place) -> Answer<()> {
    let document = document_of(&viewer, &window, id)?;
    if document.files().is_some_and(|files| files.has(&place.file)) {
        viewer.model.remember(&document, |memory| memory.place = place);
    }
    Ok(())
}

#[tauri::command]
fn show_context_menu(viewer: Shared, window: WebviewWindow, popup: Popup) -> Answer<()> {
    // A menu's choice goes to the window in front, and on a Mac a right-click brings none there.
    window.set_focus().map_err(failed)?;
    viewer.model.note_focus(window.label());
    let show = || match &popup {
        Popup::Page(pointed) => popup::for_page(&viewer, &window, pointed),
        Popup::Rows => popup::for_rows(&viewer, &window),
        Popup::CleanForms => popup::of_clean_forms(&viewer, &window),
        Popup::Exports => popup::of_exports(&viewer, &window),
    };
    watchdog::paused(show).map_err(failed)
}
