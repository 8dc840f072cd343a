//! Creates windows, and follows what happens to them.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use tauri::webview::NewWindowResponse;
use tauri::{
    AppHandle, DragDropEvent, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent, Wry,
};

use crate::document::Document;
use crate::settings::SMALLEST_WINDOW;
use crate::view::Notice;
use crate::viewer::Viewer;
use crate::{menu, navigation, platform, printing, scheme};

pub const APP_NAME: &str = "MHTML Viewer";
/// How far a new window stands from the one in front, in logical pixels.
const CASCADE: f64 = 28.0;

pub fn title(document: Option<&Document>) -> String {
    document.map_or_else(|| APP_NAME.to_owned(), Document::file_name)
}

/// Creates the first windows now, and later ones from another thread: on Windows, making one
/// inside an event handler deadlocks.
pub fn create_as_wanted(viewer: &Arc<Viewer>, wanted: Receiver<String>) {
    wanted.try_iter().for_each(|label| show(viewer, &label));
    let viewer = Arc::clone(viewer);
    std::thread::spawn(move || wanted.iter().for_each(|label| show(&viewer, &label)));
}

fn show(viewer: &Arc<Viewer>, label: &str) {
    let outcome = match (viewer.window(label), viewer.app()) {
        (Some(window), _) => window.unminimize().and_then(|()| window.set_focus()),
        (None, Some(app)) if viewer.with_slot(label, |_| ()).is_some() => {
            create(app, viewer, label).inspect_err(|_| viewer.forget(label))
        }
        (None, _) => Ok(()),
    };
    if let Err(error) = outcome {
        eprintln!("mhtml-viewer cannot show a window: {error}");
    }
}

/// A window that opens no other window and downloads nothing.
pub fn contained<'a>(
    app: &'a AppHandle,
    label: &str,
    url: &str,
) -> tauri::Result<WebviewWindowBuilder<'a, Wry, AppHandle>> {
    let url = WebviewUrl::CustomProtocol(url.parse().map_err(tauri::Error::InvalidUrl)?);
    let builder = WebviewWindowBuilder::new(app, label, url);
    // A force click would load the link into a popover.
    #[cfg(target_os = "macos")]
    let builder = builder.allow_link_preview(false);
    Ok(builder.on_new_window(|_, _| NewWindowResponse::Deny).on_download(|_, _| false))
}

fn create(app: &AppHandle, viewer: &Arc<Viewer>, label: &str) -> tauri::Result<()> {
    let [width, height] = viewer.settings.load().window_size;
    let (navigating, own_label) = (Arc::clone(viewer), label.to_owned());
    let mut builder = contained(app, label, &scheme::ui_url())?
        .title(title(viewer.document(label).as_deref()))
        .inner_size(width, height)
        .min_inner_size(SMALLEST_WINDOW[0], SMALLEST_WINDOW[1])
        .prevent_overflow()
        .on_navigation(move |url| navigation::allows(&navigating, &own_label, url));
    let in_front = viewer.labels().iter().rev().find_map(|other| viewer.window(other));
    builder = match in_front.and_then(|other| {
        Some(other.outer_position().ok()?.to_logical::<f64>(other.scale_factor().ok()?))
    }) {
        Some(corner) => builder.position(corner.x + CASCADE, corner.y + CASCADE),
        None => builder.center(),
    };
    let window = builder.build()?;
    platform::harden(&window)?;
    let (watching, watched) = (Arc::clone(viewer), window.clone());
    window.on_window_event(move |event| on_event(&watching, &watched, event));
    // The archive may have changed since the title above was read.
    viewer.refresh(label);
    Ok(())
}

fn on_event(viewer: &Arc<Viewer>, window: &WebviewWindow, event: &WindowEvent) {
    let label = window.label();
    match event {
        WindowEvent::Focused(true) => {
            viewer.note_focus(label);
            menu::update(viewer);
        }
        WindowEvent::Resized(size) => {
            let is_special = [window.is_maximized(), window.is_fullscreen(), window.is_minimized()];
            if let (false, Ok(scale)) =
                (is_special.into_iter().any(|is| is.unwrap_or(true)), window.scale_factor())
            {
                viewer.with_slot(label, |slot| {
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
                    viewer.note_focus(label);
                    viewer.open(files(paths));
                    false
                }
                _ => false,
            };
            viewer.notify(label, &Notice::Dragging { is_over });
        }
        // The menu knows GTK windows by their address, which a later window may get again.
        WindowEvent::CloseRequested { .. }
            if cfg!(target_os = "linux") && viewer.labels().len() > 1 =>
        {
            drop(window.remove_menu());
        }
        WindowEvent::Destroyed => {
            viewer.forget(label);
            printing::close_window_of(viewer, label);
            menu::update(viewer);
        }
        _ => {}
    }
}
