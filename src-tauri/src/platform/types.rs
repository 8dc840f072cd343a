//! What every system's module takes and gives.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use tauri::{AppHandle, WebviewWindow, WebviewWindowBuilder, Wry};

pub type Builder<'a> = WebviewWindowBuilder<'a, Wry, AppHandle>;
/// Hears once whether printing has worked, or why not.
pub type Printed = Sender<Result<(), String>>;

/// In millimetres.
pub const MARGIN: f64 = 15.0;

#[cfg_attr(windows, expect(dead_code, reason = "WebView2's dialog is a part of its own window"))]
pub enum Paper {
    /// `name` is the one that the dialog offers for a file.
    Dialog {
        parent: Option<Box<WebviewWindow>>,
        name: String,
    },
    File(PathBuf),
}

/// What a page without scripts cannot tell us by itself.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only WebKitGTK reports them all"))]
pub enum WebviewEvent {
    Died,
    ContextMenu,
    ZoomIn,
    ZoomOut,
}
