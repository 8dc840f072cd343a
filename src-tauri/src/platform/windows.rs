//! Printing through WebView2, and the shell's recent items.

use std::path::{Path, PathBuf};

use tauri::WebviewWindow;
use tauri::webview::PlatformWebview;
use webview2_com::Microsoft::Web::WebView2::Win32::{ICoreWebView2_7, ICoreWebView2Environment6};
use webview2_com::PrintToPdfCompletedHandler;
use windows::Win32::UI::Shell::{SHARD_PATHW, SHAddToRecentDocs};
use windows_core::{HSTRING, Interface};

use super::types::{MARGIN, Paper, Printed, WebviewEvent};

const MILLIMETRES_PER_INCH: f64 = 25.4;

/// Here the window's page hears of context menus and the wheel by itself.
pub fn harden(_: &WebviewWindow, _: impl Fn(WebviewEvent)) -> tauri::Result<()> {
    Ok(())
}

/// Only macOS ties a window to its file.
pub fn represent(_: &WebviewWindow, _: Option<PathBuf>) {}

#[expect(unsafe_code)]
pub fn note_recent(path: &Path) {
    let path = HSTRING::from(path);
    // SAFETY: this flag takes a wide string that ends in a zero, and the string outlives the call.
    unsafe { SHAddToRecentDocs(SHARD_PATHW.0 as u32, Some(path.as_ptr().cast())) };
}

/// The shell's call for this would clear the recent items of every program.
pub fn forget_recent(_: &[PathBuf]) {}

pub fn print(window: &WebviewWindow, paper: Paper, printed: Printed) -> tauri::Result<()> {
    let Paper::File(path) = paper else {
        // The dialog is a part of the window. The page has its real links now, so it takes no click.
        window.show()?;
        let script = "document.documentElement.inert = true; print()";
        return window.eval_with_callback(script, move |_| drop(printed.send(Ok(()))));
    };
    window.with_webview(move |webview| {
        if let Err(error) = write_pdf(&webview, &path, printed.clone()) {
            let _ = printed.send(Err(error.to_string()));
        }
    })
}

#[expect(unsafe_code)]
fn write_pdf(webview: &PlatformWebview, path: &Path, printed: Printed) -> windows_core::Result<()> {
    let handler = PrintToPdfCompletedHandler::create(Box::new(move |outcome, has_worked| {
        let is_written = outcome.is_ok() && has_worked;
        let _ = printed.send(is_written.then_some(()).ok_or("the PDF was not written".to_owned()));
        Ok(())
    }));
    let margin = MARGIN / MILLIMETRES_PER_INCH;
    // SAFETY: these are calls on live COM objects, on the thread that owns them.
    unsafe {
        let settings =
            webview.environment().cast::<ICoreWebView2Environment6>()?.CreatePrintSettings()?;
        settings.SetShouldPrintBackgrounds(true)?;
        settings.SetMarginTop(margin)?;
        settings.SetMarginRight(margin)?;
        settings.SetMarginBottom(margin)?;
        settings.SetMarginLeft(margin)?;
        let page = webview.controller().CoreWebView2()?.cast::<ICoreWebView2_7>()?;
        page.PrintToPdf(&HSTRING::from(path), &settings, &handler)
    }
}
