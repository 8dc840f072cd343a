//! MHTML Viewer: opens web archives in a sandboxed frame beside a panel of parts and stats.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod action;
mod commands;
mod dialogs;
mod dispatch;
mod document;
mod exporting;
mod instance;
mod launch;
mod menu;
mod navigation;
mod platform;
mod printing;
mod scheme;
mod scratch;
mod settings;
mod siblings;
#[cfg(unix)]
#[path = "../crates/mhtml-cli/src/signals.rs"]
mod signals;
mod sync;
mod view;
mod viewer;
mod windows;
mod wording;

use std::process::ExitCode;
use std::sync::Arc;

use tauri::RunEvent;

use instance::Role;
use launch::Launch;
use viewer::Viewer;

fn main() -> ExitCode {
    platform::before_any_thread();
    let paths = match Launch::from_arguments(std::env::args_os().skip(1)) {
        Launch::Open(paths) => paths,
        Launch::Print(text) => {
            println!("{text}");
            return ExitCode::SUCCESS;
        }
    };
    let Role::First(instance) = instance::claim(&paths) else { return ExitCode::SUCCESS };

    // The viewer exists before the app does: unpacking starts while the webview is starting, and
    // macOS may ask for a file to be opened before `setup`.
    let (viewer, wanted_windows) = Viewer::new();
    #[cfg(unix)]
    shut_down_on_signal(&viewer);
    viewer.open_or_show(paths);
    let handed_to = Arc::clone(&viewer);
    instance.listen(move |paths| handed_to.open_or_show(paths));
    std::thread::spawn(|| scratch::sweep(&std::env::temp_dir()));

    let (served, started) = (Arc::clone(&viewer), Arc::clone(&viewer));
    let app = tauri::Builder::default()
        .manage(Arc::clone(&viewer))
        .register_asynchronous_uri_scheme_protocol(
            scheme::NAME,
            move |context, request, responder| {
                scheme::respond(&served, context.webview_label(), &request, responder);
            },
        )
        .invoke_handler(commands::handler())
        .setup(move |app| {
            started.attach(app.handle().clone());
            menu::install(app.handle(), &started)?;
            windows::create_as_wanted(&started, wanted_windows);
            Ok(())
        })
        .build(tauri::generate_context!());
    match app {
        Ok(app) => {
            app.run(move |_, event| on_event(&viewer, event));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("mhtml-viewer cannot start: {error}");
            viewer.shut_down();
            ExitCode::FAILURE
        }
    }
}

/// Removes the temporary folders and any half-written export, and then lets the signal have its
/// usual effect. It needs no help from the main thread, which may be starting or in a dialog.
#[cfg(unix)]
fn shut_down_on_signal(viewer: &Arc<Viewer>) {
    // Without the handlers, the next start sweeps up what is left.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(signals::ending()) else { return };
    let viewer = Arc::clone(viewer);
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            viewer.shut_down();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

fn on_event(viewer: &Arc<Viewer>, event: RunEvent) {
    match event {
        #[cfg(target_os = "macos")]
        RunEvent::Opened { urls } => {
            viewer.open(urls.iter().filter_map(|url| url.to_file_path().ok()))
        }
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { has_visible_windows: false, .. } => viewer.open_or_show(Vec::new()),
        // A Mac app stays open when its last window closes.
        RunEvent::ExitRequested { code: None, api, .. }
            if cfg!(target_os = "macos") || viewer.has_windows() =>
        {
            api.prevent_exit();
        }
        RunEvent::Exit => viewer.shut_down(),
        _ => {}
    }
}
