//! WebKitGTK's own switches.

use std::ffi::CStr;
use std::path::Path;

use tauri::WebviewWindow;
use webkit2gtk::glib::translate::ToGlibPtr;

use webkit2gtk::{
    ContextMenuAction, ContextMenuExt, ContextMenuItemExt, Settings, SettingsExt, WebViewExt,
};

use crate::action::Action;

/// A backstop behind the rewriter: these connect whatever the CSP says.
const UNWANTED_FEATURES: [&CStr; 3] = [c"LinkPreconnect", c"LinkDNSPrefetch", c"LinkPrefetch"];

/// With no GPU, compositing is done in software and makes the start much slower.
#[expect(unsafe_code)]
pub fn before_any_thread() {
    const SWITCH: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if !Path::new("/dev/dri").exists() && std::env::var_os(SWITCH).is_none() {
        // SAFETY: `main` calls this first, so no other thread can be reading the environment.
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}

pub fn harden(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|webview| {
        let webview = webview.inner();
        if let Some(settings) = WebViewExt::settings(&webview) {
            // Closed archives must not stay in memory for a Back that never comes.
            settings.set_enable_page_cache(false);
            turn_off_features(&settings);
        }
        // The other entries would reload the window's own page, or show links in their inner form.
        webview.connect_context_menu(|_, menu, _, _| {
            use ContextMenuAction::{Copy, CopyImageToClipboard, Cut, Paste, SelectAll};
            for item in menu.items() {
                if !matches!(
                    item.stock_action(),
                    Copy | Cut | Paste | SelectAll | CopyImageToClipboard
                ) {
                    menu.remove(&item);
                }
            }
            menu.n_items() == 0
        });
    })
}

/// The webkit2gtk crate has no safe binding for features.
#[expect(unsafe_code)]
fn turn_off_features(settings: &Settings) {
    use webkit2gtk_sys as ffi;
    // SAFETY: the list is ours until it is released in the last line. Its features and their
    // identifiers, which are C strings, live as long as it does, and every index is below its length.
    unsafe {
        let features = ffi::webkit_settings_get_all_features();
        for at in 0..ffi::webkit_feature_list_get_length(features) {
            let feature = ffi::webkit_feature_list_get(features, at);
            if UNWANTED_FEATURES
                .contains(&CStr::from_ptr(ffi::webkit_feature_get_identifier(feature)))
            {
                ffi::webkit_settings_set_feature_enabled(settings.to_glib_none().0, feature, 0);
            }
        }
        ffi::webkit_feature_list_unref(features);
    }
}

pub fn edit(window: &WebviewWindow, action: Action) {
    let command = match action {
        Action::Cut => "Cut",
        Action::Copy => "Copy",
        Action::Paste => "Paste",
        _ => "SelectAll",
    };
    // This fails only if the window has just closed.
    let _ = window.with_webview(move |webview| webview.inner().execute_editing_command(command));
}

/// No way to select a file works on every desktop, so this opens a folder.
pub fn reveal(path: &Path) -> std::io::Result<()> {
    open::that_detached(if path.is_dir() { path } else { path.parent().unwrap_or(path) })
}
