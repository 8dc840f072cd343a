//! The commands that copy.

use std::sync::Mutex;

use arboard::{Clipboard, ImageData};
use tauri::WebviewWindow;
use tauri::ipc::{InvokeBody, Request};

use super::answer::{Answer, Shared, document_of, failed};
use crate::model::sync::lock;
use crate::model::{Copied, Selected};
use crate::shell::view::CommandError;

fn with_clipboard(fill: impl FnOnce(&mut Clipboard) -> Result<(), arboard::Error>) -> Answer<()> {
    // On Linux what was copied lasts only as long as this does.
    static CLIPBOARD: Mutex<Option<Clipboard>> = Mutex::new(None);
    let mut kept = lock(&CLIPBOARD);
    let clipboard = kept.take().map_or_else(Clipboard::new, Ok).map_err(failed)?;
    fill(kept.insert(clipboard)).map_err(failed)
}

#[tauri::command(async)]
pub fn copy(text: String) -> Answer<()> {
    with_clipboard(|clipboard| clipboard.set_text(text))
}

#[tauri::command(async)]
pub fn copy_selection(
    viewer: Shared,
    window: WebviewWindow,
    id: u64,
    selected: Selected,
) -> Answer<()> {
    let document = document_of(&viewer, &window, id)?;
    let Copied { text, html } =
        Copied::new(document.files().ok_or(CommandError::Outdated)?, selected).map_err(failed)?;
    with_clipboard(|clipboard| match html {
        Some(html) => clipboard.set_html(html, Some(text)),
        None => clipboard.set_text(text),
    })
}

/// The body is the width, in four bytes with the highest first, and then the pixels as RGBA.
#[tauri::command(async)]
pub fn copy_picture(request: Request<'_>) -> Answer<()> {
    let InvokeBody::Raw(body) = request.body() else { return Err(CommandError::Outdated) };
    let (width, pixels) = body.split_first_chunk().ok_or(CommandError::Outdated)?;
    let width = u32::from_be_bytes(*width).max(1) as usize;
    with_clipboard(|clipboard| {
        clipboard.set_image(ImageData {
            width,
            height: pixels.len() / 4 / width,
            bytes: pixels.into(),
        })
    })
}
