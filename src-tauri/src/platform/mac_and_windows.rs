//! Here the system's webview and menus need little help.

use std::path::Path;

use tauri::WebviewWindow;

use super::types::Builder;

pub fn before_any_thread() {}

pub fn connect_to_display() -> Result<(), String> {
    Ok(())
}

/// Neither system can end a webview's process, so the window has to be replaced.
pub fn restart_webview(_: &WebviewWindow) -> bool {
    false
}

/// This turns off the page's scripts, and leaves those that the app evaluates.
pub fn build_without_scripts(builder: Builder, size: [f64; 2]) -> tauri::Result<WebviewWindow> {
    builder.inner_size(size[0], size[1]).disable_javascript().build()
}

/// These are the system's own menu items here, which never come to us.
pub fn edit(_: &WebviewWindow, _: &'static str) {}

pub fn reveal(path: &Path) -> std::io::Result<()> {
    tauri_plugin_opener::reveal_item_in_dir(path).map_err(std::io::Error::other)
}
