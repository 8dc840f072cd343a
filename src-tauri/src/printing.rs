//! Printing the whole page without the panel.
//!
//! The window's page can print its frame on Linux and Windows. On macOS that does nothing, so
//! there the archive gets a window of its own, with scripts off, and that is printed.

use std::sync::Arc;

use tauri::webview::PageLoadEvent;

use crate::action::Action;
use crate::view::Notice;
use crate::viewer::Viewer;
use crate::{document, scheme, windows};

const LABEL_PREFIX: &str = "print-";

/// The window whose archive the window `label` shows.
pub fn owner_of(label: &str) -> &str {
    label
        .strip_prefix(LABEL_PREFIX)
        .and_then(|rest| rest.split_once('-'))
        .map_or(label, |(_, owner)| owner)
}

pub fn print(viewer: &Arc<Viewer>, label: &str) {
    if !cfg!(target_os = "macos") {
        return viewer.notify(label, &Notice::Act { action: Action::Print });
    }
    close_window_of(viewer, label);
    if let Err(error) = print_in_own_window(viewer, label) {
        viewer.notify(
            label,
            &Notice::Problem { message: format!("The page could not be printed: {error}.") },
        );
    }
}

fn print_in_own_window(viewer: &Viewer, label: &str) -> tauri::Result<()> {
    let (Some(app), Some(document)) = (viewer.app(), viewer.document(label)) else { return Ok(()) };
    let prefix = scheme::archive_prefix(document.id);
    let own_label = format!("{LABEL_PREFIX}{}-{label}", document::next_id());
    windows::contained(app, &own_label, &format!("{prefix}index.html"))?
        .title(format!("Print {}", document.file_name()))
        .inner_size(820.0, 720.0)
        .disable_javascript()
        .on_navigation(move |url| {
            url.scheme() == "about"
                || (url.as_str().starts_with(&prefix)
                    && mhtml::ViewerLink::parse(url.as_str()).is_none())
        })
        .on_page_load(|window, load| {
            if load.event() == PageLoadEvent::Finished
                && let Err(error) = window.print()
            {
                eprintln!("mhtml-viewer cannot print: {error}");
            }
        })
        .build()
        .map(drop)
}

/// Closes the print window of the window `label`, and says whether there was one.
pub fn close_window_of(viewer: &Viewer, label: &str) -> bool {
    let windows = viewer.app().map(tauri::Manager::webview_windows).unwrap_or_default();
    windows
        .iter()
        .any(|(other, window)| other != label && owner_of(other) == label && window.close().is_ok())
}
