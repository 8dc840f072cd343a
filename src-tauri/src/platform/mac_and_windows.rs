//! Here the system's webview and menus need no help, apart from revealing a file.

use std::path::Path;
use std::process::Command;

use tauri::WebviewWindow;

use crate::action::Action;

pub fn before_any_thread() {}

pub fn harden(_: &WebviewWindow) -> tauri::Result<()> {
    Ok(())
}

/// The Edit menu is made of the system's own items, which never come here.
pub fn edit(_: &WebviewWindow, _: Action) {}

pub fn reveal(path: &Path) -> std::io::Result<()> {
    let (program, flag) =
        if cfg!(windows) { ("explorer", "/select,") } else { ("/usr/bin/open", "-R") };
    let mut child = Command::new(program).arg(flag).arg(path).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
