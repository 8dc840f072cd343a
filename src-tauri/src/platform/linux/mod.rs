//! WebKitGTK's own switches, and GTK's recent files.

mod printing;

use std::cell::Cell;
use std::ffi::CStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gtk::gdk::{ModifierType, ScrollDirection};
use gtk::glib::translate::ToGlibPtr;
use gtk::glib::{self, Propagation};
use gtk::prelude::{RecentManagerExt, WidgetExt};
use tauri::WebviewWindow;
use webkit2gtk::{
    HitTestResultExt, Settings, SettingsExt, WebProcessTerminationReason, WebView, WebViewExt,
};

use super::types::{Builder, WebviewEvent};
pub use printing::{paper_size, print, write_pdf};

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

/// Tauri panics where this fails, so it is tried first. The error says what is lacking.
pub fn connect_to_display() -> Result<(), String> {
    gtk::init().map_err(|_| {
        let stated = |name| {
            let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
            Some(format!("nothing answers at {name}={}", value.display()))
        };
        let tried: Vec<_> = ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().filter_map(stated).collect();
        let reason = if tried.is_empty() {
            "neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned()
        } else {
            tried.join(" and ")
        };
        format!("the app needs a display, and {reason}; on a server, run it under xvfb-run")
    })
}

pub fn harden(
    window: &WebviewWindow,
    tell: impl Fn(WebviewEvent) + Send + 'static,
) -> tauri::Result<()> {
    window.with_webview(|webview| {
        let (webview, tell) = (webview.inner(), Rc::new(tell));
        if let Some(settings) = WebViewExt::settings(&webview) {
            // Closed archives must not stay in memory for a Back that never comes.
            settings.set_enable_page_cache(false);
            turn_off_features(&settings);
        }
        // WebKit's own menu would reload the window's page, or show links in their inner form.
        let told = Rc::clone(&tell);
        webview.connect_context_menu(move |_, _, _, hit| {
            (!hit.context_is_editable()).then(|| told(WebviewEvent::ContextMenu)).is_some()
        });
        let told = Rc::clone(&tell);
        webview.connect_web_process_terminated(move |_, reason| {
            if reason != WebProcessTerminationReason::TerminatedByApi {
                told(WebviewEvent::Died);
            }
        });
        zoom_by_wheel(&webview, move |event| tell(event));
    })
}

fn zoom_by_wheel(webview: &WebView, tell: impl Fn(WebviewEvent) + 'static) {
    // A touchpad sends many small turns.
    let turned = Cell::new(0.0_f64);
    webview.connect_scroll_event(move |_, event| {
        if !event.state().contains(ModifierType::CONTROL_MASK) {
            return Propagation::Proceed;
        }
        turned.update(|turned| {
            turned
                + match event.direction() {
                    ScrollDirection::Up => -1.0,
                    ScrollDirection::Down => 1.0,
                    _ => event.delta().1,
                }
        });
        if turned.get().abs() >= 1.0 {
            tell(if turned.take() < 0.0 { WebviewEvent::ZoomIn } else { WebviewEvent::ZoomOut });
        }
        Propagation::Stop
    });
}

/// Says whether that is possible here.
pub fn restart_webview(window: &WebviewWindow) -> bool {
    let restart = |webview: tauri::webview::PlatformWebview| {
        webview.inner().terminate_web_process();
        webview.inner().reload();
    };
    window.with_webview(restart).is_ok()
}

/// With scripts off altogether the app could not run its own either, so only the page's are.
pub fn build_without_scripts(builder: Builder, size: [f64; 2]) -> tauri::Result<WebviewWindow> {
    let window = builder.inner_size(size[0], size[1]).build()?;
    window.with_webview(move |webview| {
        // GTK gives no room to what is in a hidden window, and the page would be laid out in none.
        webview.inner().show();
        let _ = webview.inner().preferred_size();
        webview.inner().size_allocate(&gtk::Allocation::new(0, 0, size[0] as i32, size[1] as i32));
        if let Some(settings) = WebViewExt::settings(&webview.inner()) {
            settings.set_enable_javascript_markup(false);
            settings.set_print_backgrounds(true);
            turn_off_features(&settings);
        }
    })?;
    // Each window is given the app's menu, which knows GTK's windows by addresses that get used again.
    window.remove_menu().map(|_| window)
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

pub fn edit(window: &WebviewWindow, command: &'static str) {
    // This fails only if the window has just closed.
    let _ = window.with_webview(move |webview| webview.inner().execute_editing_command(command));
}

/// No way to select a file works on every desktop, so this opens a folder.
pub fn reveal(path: &Path) -> std::io::Result<()> {
    open::that_detached(if path.is_dir() { path } else { path.parent().unwrap_or(path) })
}

pub fn copy_in_sheet() -> bool {
    false
}

pub fn let_others_come_forward() {}

/// Only macOS ties a window to its file.
pub fn represent(_: &WebviewWindow, _: Option<PathBuf>) {}

pub fn note_recent(path: &Path) {
    if let Some((list, uri)) =
        gtk::RecentManager::default().zip(glib::filename_to_uri(path, None).ok())
    {
        list.add_item(&uri);
    }
}

pub fn forget_recent(paths: &[PathBuf]) {
    let Some(list) = gtk::RecentManager::default() else { return };
    for uri in paths.iter().filter_map(|path| glib::filename_to_uri(path, None).ok()) {
        // The user may have taken it off the list already.
        let _ = list.remove_item(&uri);
    }
}
