//! The model together with the running app, which is all that the rest of the shell shares.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, OnceLock};

use mhtml::Limits;
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, Manager, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Wry};

use super::origin;
use super::view::Notice;
use crate::model::{Event, Workspace};

pub const APP_NAME: &str = "MHTML Viewer";

pub struct Viewer {
    pub model: Arc<Workspace>,
    app: OnceLock<AppHandle>,
}

impl Viewer {
    pub fn new(limits: Option<Limits>) -> (Arc<Self>, Receiver<Event>) {
        let (model, events) = Workspace::new(origin::archive_prefix, limits);
        (Arc::new(Self { model, app: OnceLock::new() }), events)
    }

    pub fn attach(&self, app: AppHandle) {
        self.app.get_or_init(|| app);
    }

    pub fn app(&self) -> Option<&AppHandle> {
        self.app.get()
    }

    pub fn window(&self, label: &str) -> Option<WebviewWindow> {
        self.app()?.get_webview_window(label)
    }

    /// It never waits for the work, so the main thread can in turn wait for any thread that calls it.
    pub fn on_main_thread(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) {
        let viewer = Arc::clone(self);
        // This fails only once the app is ending.
        let _ = self.app().map(|app| app.run_on_main_thread(move || work(&viewer)));
    }

    pub fn notify(&self, label: &str, notice: &Notice) {
        if let (Some(window), Ok(json)) = (self.window(label), serde_json::to_string(notice)) {
            // A page that is not there yet asks for the state itself when it is.
            let _ = window
                .eval(format!("dispatchEvent(new CustomEvent('notice', {{ detail: {json} }}))"));
        }
    }

    pub fn say(&self, label: &str, message: impl Into<String>) {
        self.notify(label, &Notice::Problem { message: message.into() });
    }

    /// A window that opens no other window and downloads nothing.
    pub fn contained_window(
        &self,
        label: &str,
        url: &str,
    ) -> tauri::Result<WebviewWindowBuilder<'_, Wry, AppHandle>> {
        let url = WebviewUrl::CustomProtocol(url.parse().map_err(tauri::Error::InvalidUrl)?);
        let builder =
            WebviewWindowBuilder::new(self.app().ok_or(tauri::Error::WindowNotFound)?, label, url);
        // A force click would load the link into a popover. One window without a name for its kind
        // of tabs would turn tabs off for the whole app.
        #[cfg(target_os = "macos")]
        let builder = builder
            .allow_link_preview(false)
            .tabbing_identifier(label.split('-').next().unwrap_or(label));
        // On Windows, F5 and the like would act on the window's own page.
        let builder = builder.browser_accelerator_keys(false);
        Ok(builder.on_new_window(|_, _| NewWindowResponse::Deny).on_download(|_, _| false))
    }
}
