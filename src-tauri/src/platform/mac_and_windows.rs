//! Here the system's webview and menus need little help.

use std::path::Path;
use std::process::Command;

use tauri::WebviewWindow;

use super::types::{Builder, WebviewEvent};

pub fn before_any_thread() {}

pub fn harden(_: &WebviewWindow, _: impl Fn(WebviewEvent)) -> tauri::Result<()> {
    Ok(())
}

/// Neither system can end a webview's process, so the window has to be replaced.
pub fn restart_webview(_: &WebviewWindow) -> bool {
    false
}

/// This turns off the page's scripts, and leaves those that the app evaluates.
pub fn build_without_scripts(builder: Builder) -> tauri::Result<WebviewWindow> {
    builder.disable_javascript().build()
}

/// These are the system's own menu items here, which never come to us.
pub fn edit(_: &WebviewWindow, _: &'static str) {}

pub fn reveal(path: &Path) -> std::io::Result<()> {
    let (program, flag) =
        if cfg!(windows) { ("explorer", "/select,") } else { ("/usr/bin/open", "-R") };
    let mut child = Command::new(program).arg(flag).arg(path).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
