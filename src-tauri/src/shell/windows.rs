//! Creates windows, and follows what happens to them.

use std::sync::Arc;

use tauri::{DragDropEvent, WebviewWindow, WindowEvent};

use super::action::Action;
use super::view::Notice;
use super::viewer::{APP_NAME, Viewer};
use super::{dispatch, menu, navigation, origin, watchdog};
use crate::model::settings::SMALLEST_WINDOW;
use crate::platform::{self, WebviewEvent};

/// How far a new window stands from the one in front, in logical pixels.
const CASCADE: f64 = 28.0;

pub fn show(viewer: &Arc<Viewer>, label: &str) {
    let outcome = match viewer.window(label) {
        Some(window) => window.unminimize().and_then(|()| window.set_focus()),
        None if viewer.model.with_slot(label, |_| ()).is_some() => {
            create(viewer, label).inspect_err(|_| viewer.model.forget(label))
        }
        None => Ok(()),
    };
    if let Err(error) = outcome {
        eprintln!("mhtml-viewer cannot show a window: {error}");
    }
}

fn create(viewer: &Arc<Viewer>, label: &str) -> tauri::Result<()> {
    let model = &viewer.model;
    let [width, height] = model.settings().load().window_size;
    let (navigating, own_label) = (Arc::clone(viewer), label.to_owned());
    let mut builder = viewer
        .contained_window(label, &origin::ui_url())?
        .title(model.document(label).map_or(APP_NAME.to_owned(), |document| document.file_name()))
        .inner_size(width, height)
        .min_inner_size(SMALLEST_WINDOW[0], SMALLEST_WINDOW[1])
        .prevent_overflow()
        .on_navigation(move |url| navigation::allows(&navigating, &own_label, url));
    let in_front = model.labels().iter().rev().find_map(|other| viewer.window(other));
    builder = match in_front.and_then(|other| {
        Some(other.outer_position().ok()?.to_logical::<f64>(other.scale_factor().ok()?))
    }) {
        Some(corner) => builder.position(corner.x + CASCADE, corner.y + CASCADE),
        None => builder.center(),
    };
    let window = builder.build()?;
    let (told, label) = (Arc::clone(viewer), label.to_owned());
    platform::harden(&window, move |event| match event {
        WebviewEvent::Died => watchdog::recover(&told, &label),
        WebviewEvent::ContextMenu => told.notify(&label, &Notice::ContextMenu),
        WebviewEvent::ZoomIn => dispatch::perform(&told, Some(&label), Action::ZoomIn),
        WebviewEvent::ZoomOut => dispatch::perform(&told, Some(&label), Action::ZoomOut),
    })?;
    let (watching, watched) = (Arc::clone(viewer), window.clone());
    window.on_window_event(move |event| on_event(&watching, &watched, event));
    Ok(())
}

fn on_event(viewer: &Arc<Viewer>, window: &WebviewWindow, event: &WindowEvent) {
    let label = window.label();
    match event {
        WindowEvent::Focused(true) => {
            viewer.model.note_focus(label);
            viewer.model.look_at_recent();
            menu::update(viewer);
        }
        WindowEvent::Resized(size) => {
            let is_special = [window.is_maximized(), window.is_fullscreen(), window.is_minimized()];
            if let (false, Ok(scale)) =
                (is_special.into_iter().any(|is| is.unwrap_or(true)), window.scale_factor())
            {
                viewer.model.with_slot(label, |slot| {
                    slot.size = Some(size.to_logical::<f64>(scale).into())
                });
            }
        }
        WindowEvent::DragDrop(drag) => {
            // A picture or link dragged out of the page arrives here too, as a URL.
            let files = |paths: &[std::path::PathBuf]| {
                paths.iter().filter(|path| path.is_absolute()).cloned().collect::<Vec<_>>()
            };
            let is_over = match drag {
                DragDropEvent::Over { .. } => return,
                DragDropEvent::Enter { paths, .. } => !files(paths).is_empty(),
                DragDropEvent::Drop { paths, .. } => {
                    viewer.model.note_focus(label);
                    viewer.model.open(files(paths));
                    false
                }
                _ => false,
            };
            viewer.notify(label, &Notice::Dragging { is_over });
        }
        // The menu knows GTK windows by their address, which a later window may get again.
        WindowEvent::CloseRequested { .. }
            if cfg!(target_os = "linux") && viewer.model.labels().len() > 1 =>
        {
            drop(window.remove_menu());
        }
        WindowEvent::Destroyed => {
            viewer.model.forget(label);
            menu::update(viewer);
        }
        _ => {}
    }
}
