//! What a Mac app does that Tauri has no call for.

#![expect(unsafe_code, reason = "AppKit is reached through Objective-C")]

mod gestures;
mod printing;

pub use gestures::harden;
pub use printing::{paper_size, print, write_pdf};

use std::path::{Path, PathBuf};

use objc2::{MainThreadMarker, sel};
use objc2_app_kit::{NSApplication, NSDocumentController, NSWindow};
use objc2_foundation::NSURL;
use tauri::WebviewWindow;

/// Gives the title bar the file's icon, which can be dragged and shows the path on a ⌘-click.
pub fn represent(window: &WebviewWindow, path: Option<PathBuf>) {
    // This fails only if the window has just closed.
    let _ = window.with_webview(move |platform| {
        // SAFETY: Tauri hands over the live window on the main thread.
        let window = unsafe { &*platform.ns_window().cast::<NSWindow>() };
        window.setRepresentedURL(path.and_then(NSURL::from_file_path).as_deref());
    });
}

/// The system hands a double-click to any running copy of the app, even one that only makes a PDF. The copy that
/// this starts passes the files on in its turn if there is one with windows.
pub fn open_in_new_instance(paths: Vec<PathBuf>) {
    let Ok(program) = std::env::current_exe() else { return };
    let Some(bundle) =
        program.ancestors().find(|one| one.extension().is_some_and(|it| it == "app"))
    else {
        return;
    };
    let mut open = std::process::Command::new("/usr/bin/open");
    open.args(["-n", "-a"]).arg(bundle).arg("--args").args(paths);
    std::thread::spawn(move || open.status());
}

pub fn note_recent(path: &Path) {
    if let Some((main, url)) = MainThreadMarker::new().zip(NSURL::from_file_path(path)) {
        NSDocumentController::sharedDocumentController(main).noteNewRecentDocumentURL(&url);
    }
}

pub fn forget_recent(_: &[PathBuf]) {
    if let Some(main) = MainThreadMarker::new() {
        // SAFETY: this action takes any sender, or none.
        unsafe { NSDocumentController::sharedDocumentController(main).clearRecentDocuments(None) };
    }
}

/// Our Copy item takes the place of the system's, so a sheet's text field has to be handed the command.
/// Says whether a sheet has the keys.
pub fn copy_in_sheet() -> bool {
    let Some(app) = MainThreadMarker::new().map(NSApplication::sharedApplication) else {
        return false;
    };
    let is_in_sheet = app.keyWindow().is_some_and(|window| window.isSheet());
    if is_in_sheet {
        // SAFETY: with no target, this standard action goes to the first responder that knows it.
        unsafe { app.sendAction_to_from(sel!(copy:), None, None) };
    }
    is_in_sheet
}

pub fn let_others_come_forward() {}
