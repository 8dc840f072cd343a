//! Printing through WebView2, and the shell's recent items.

use std::path::{Path, PathBuf};

use tauri::WebviewWindow;
use tauri::webview::PlatformWebview;
use webview2_com::Microsoft::Web::WebView2::Win32::{
    COREWEBVIEW2_PRINT_DIALOG_KIND_BROWSER, ICoreWebView2_7, ICoreWebView2_16,
    ICoreWebView2Environment6,
};
use webview2_com::PrintToPdfCompletedHandler;
use windows::Win32::Globalization::{GetLocaleInfoEx, LOCALE_IPAPERSIZE};
use windows::Win32::UI::Shell::{SHARD_PATHW, SHAddToRecentDocs};
use windows::Win32::UI::WindowsAndMessaging::{ASFW_ANY, AllowSetForegroundWindow};
use windows_core::{HSTRING, Interface, PCWSTR};

use super::types::{PrintJob, Printed, Sheet, WebviewEvent};

const MILLIMETRES_PER_INCH: f64 = 25.4;

/// Here the window's page hears of context menus and the wheel by itself.
pub fn harden(_: &WebviewWindow, _: impl Fn(WebviewEvent)) -> tauri::Result<()> {
    Ok(())
}

pub fn copy_in_sheet() -> bool {
    false
}

/// Only the process that the user has just started may raise a window, and it can pass that right on.
#[expect(unsafe_code)]
pub fn let_others_come_forward() {
    // SAFETY: this takes only a number. If it is refused, the window's button flashes instead.
    let _ = unsafe { AllowSetForegroundWindow(ASFW_ANY) };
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

#[expect(unsafe_code)]
pub fn paper_size() -> [f64; 2] {
    let mut code = [0; 4];
    // SAFETY: no name means the user's locale, and the call writes no more than the buffer holds.
    let len = unsafe { GetLocaleInfoEx(PCWSTR::null(), LOCALE_IPAPERSIZE, Some(&mut code)) };
    match (len, code[0] as u8) {
        (2, b'1') => [215.9, 279.4],
        (2, b'5') => [215.9, 355.6],
        _ => [210.0, 297.0],
    }
}

/// The dialog is a part of the window, which stays until the user closes it.
#[expect(unsafe_code)]
pub fn print(window: &WebviewWindow, _: PrintJob, printed: Printed) -> tauri::Result<()> {
    // The page has its real links now, so it takes no click.
    window.eval("document.documentElement.inert = true")?;
    window.show()?;
    let closed = printed.clone();
    window.on_window_event(move |event| {
        if matches!(event, tauri::WindowEvent::Destroyed) {
            let _ = closed.send(Ok(()));
        }
    });
    window.with_webview(move |webview| {
        // SAFETY: these are calls on live COM objects, on the thread that owns them.
        let show = || unsafe {
            let page = webview.controller().CoreWebView2()?.cast::<ICoreWebView2_16>()?;
            page.ShowPrintUI(COREWEBVIEW2_PRINT_DIALOG_KIND_BROWSER)
        };
        if let Err(error) = show() {
            let _ = printed.send(Err(error.to_string()));
        }
    })
}

pub fn write_pdf(
    window: &WebviewWindow,
    path: PathBuf,
    sheet: Sheet,
    printed: Printed,
) -> tauri::Result<()> {
    window.with_webview(move |webview| {
        if let Err(error) = start_pdf(&webview, &path, sheet, printed.clone()) {
            let _ = printed.send(Err(error.to_string()));
        }
    })
}

#[expect(unsafe_code)]
fn start_pdf(
    webview: &PlatformWebview,
    path: &Path,
    sheet: Sheet,
    printed: Printed,
) -> windows_core::Result<()> {
    let handler = PrintToPdfCompletedHandler::create(Box::new(move |outcome, has_worked| {
        let is_written = outcome.is_ok() && has_worked;
        let _ = printed.send(is_written.then_some(()).ok_or("the PDF was not written".to_owned()));
        Ok(())
    }));
    let [width, height] = sheet.size.map(|side| side / MILLIMETRES_PER_INCH);
    let margin = sheet.margin / MILLIMETRES_PER_INCH;
    // SAFETY: these are calls on live COM objects, on the thread that owns them.
    unsafe {
        let settings =
            webview.environment().cast::<ICoreWebView2Environment6>()?.CreatePrintSettings()?;
        settings.SetShouldPrintBackgrounds(true)?;
        settings.SetPageWidth(width)?;
        settings.SetPageHeight(height)?;
        settings.SetMarginTop(margin)?;
        settings.SetMarginRight(margin)?;
        settings.SetMarginBottom(margin)?;
        settings.SetMarginLeft(margin)?;
        let page = webview.controller().CoreWebView2()?.cast::<ICoreWebView2_7>()?;
        page.PrintToPdf(&HSTRING::from(path), &settings, &handler)
    }
}
