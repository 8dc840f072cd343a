//! What every system's module takes and gives.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use tauri::{AppHandle, WebviewWindow, WebviewWindowBuilder, Wry};

pub type Builder<'a> = WebviewWindowBuilder<'a, Wry, AppHandle>;
/// Hears once whether printing has worked, or why not.
pub type Printed = Sender<Result<(), String>>;

/// In millimetres.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub size: [f64; 2],
    pub margin: f64,
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only GTK's dialog needs it all"))]
pub struct PrintJob {
    pub parent: Option<WebviewWindow>,
    /// The one that the dialog offers for a file.
    pub name: String,
    pub pdf: PathBuf,
    /// Leaves in a PDF only the pages that are wanted.
    pub keep_pages: fn(&Path, &[bool]) -> Result<(), String>,
}

/// What a page without scripts cannot tell us by itself.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only WebKitGTK reports them all"))]
pub enum WebviewEvent {
    Died,
    ContextMenu,
    ZoomIn,
    ZoomOut,
}
