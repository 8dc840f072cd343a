//! The app from its start to its end.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use mhtml::Progress;
use tauri::RunEvent;

use super::action::Action;
use super::instance::{self, Role};
use super::view::Notice;
use super::viewer::Viewer;
use super::{commands, dispatch, menu, origin, printing, scheme, watchdog, windows};
use crate::model::paper::Order;
use crate::model::{Event, scratch};
use crate::platform;

pub fn run_with_windows(paths: Vec<PathBuf>) -> ExitCode {
    let Role::First(instance) = instance::claim(&paths) else { return ExitCode::SUCCESS };
    // The viewer exists before the app does: unpacking starts while the webview is starting, and
    // macOS may ask for a file to be opened before `setup`.
    let (viewer, events) = start(None);
    viewer.model.open_or_show(paths);
    viewer.model.look_at_recent();
    let handed_to = Arc::clone(&viewer.model);
    instance.listen(move |paths| handed_to.open_or_show(paths));
    if let Err(reason) = platform::connect_to_display() {
        return give_up(&viewer, &reason);
    }
    run(viewer, Presence::Windows, move |viewer| {
        menu::install(viewer)?;
        follow(viewer, events);
        watchdog::start(viewer);
        #[cfg(feature = "smoke")]
        super::remote::listen(viewer);
        Ok(())
    })
}

/// Prints the [`printing::Outcome`] of each archive to standard output, as one line of JSON.
pub fn run_for_pdf(archives: Vec<PathBuf>, output: PathBuf, order: Order) -> ExitCode {
    if let Err(reason) = platform::connect_to_display() {
        print_outcomes(&Err(reason));
        return ExitCode::FAILURE;
    }
    let (viewer, _) = start(order.limits);
    run(viewer, Presence::Unseen, move |viewer| {
        let viewer = Arc::clone(viewer);
        std::thread::spawn(move || {
            let outcomes =
                printing::bind(&viewer, &archives, &order, &output, &Progress::default(), || {});
            print_outcomes(&outcomes);
            viewer.model.shut_down();
            viewer.app().inspect(|app| app.exit(outcomes.is_err().into()));
        });
        Ok(())
    })
}

fn print_outcomes(outcomes: &Result<Vec<printing::Outcome>, String>) {
    println!("{}", serde_json::json!(outcomes));
}

fn start(limits: Option<mhtml::Limits>) -> (Arc<Viewer>, Receiver<Event>) {
    let (viewer, events) = Viewer::new(limits);
    #[cfg(unix)]
    shut_down_on_signal(&viewer);
    std::thread::spawn(|| scratch::sweep(&scratch::parent()));
    (viewer, events)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Windows,
    /// It has no icon in the Dock, and takes no focus.
    Unseen,
}

#[cfg_attr(
    not(target_os = "macos"),
    expect(unused_mut, reason = "only a Mac shows an app that has no window")
)]
fn run(
    viewer: Arc<Viewer>,
    presence: Presence,
    set_up: impl FnOnce(&Arc<Viewer>) -> tauri::Result<()> + Send + 'static,
) -> ExitCode {
    let (served, started) = (Arc::clone(&viewer), Arc::clone(&viewer));
    let builder = tauri::Builder::default()
        .manage(Arc::clone(&viewer))
        .register_asynchronous_uri_scheme_protocol(
            origin::SCHEME,
            move |context, request, responder| {
                scheme::respond(&served, context.webview_label(), &request, responder);
            },
        )
        .invoke_handler(commands::handler())
        .setup(move |app| {
            started.attach(app.handle().clone());
            Ok(set_up(&started)?)
        });
    #[cfg(target_os = "macos")]
    let builder = {
        let viewer = Arc::clone(&viewer);
        builder.on_web_content_process_terminate(move |webview| {
            watchdog::recover(&viewer, webview.label())
        })
    };
    match builder.build(tauri::generate_context!()) {
        Ok(mut app) => {
            #[cfg(target_os = "macos")]
            if presence == Presence::Unseen {
                app.set_activation_policy(tauri::ActivationPolicy::Prohibited);
            }
            app.run(move |_, event| on_event(&viewer, presence, event));
            ExitCode::SUCCESS
        }
        Err(error) => give_up(&viewer, &error.to_string()),
    }
}

fn give_up(viewer: &Viewer, reason: &str) -> ExitCode {
    eprintln!("mhtml-viewer cannot start: {reason}");
    viewer.model.shut_down();
    ExitCode::FAILURE
}

/// Creates the first windows now, and later ones from another thread: on Windows, making one
/// inside an event handler deadlocks.
fn follow(viewer: &Arc<Viewer>, events: Receiver<Event>) {
    let handle = |viewer: &Arc<Viewer>, event| match event {
        Event::Wanted(label) => windows::show(viewer, &label),
        Event::Asking { label, for_folder } => dispatch::perform(
            viewer,
            Some(&label),
            if for_folder { Action::OpenFolder } else { Action::Open },
        ),
        Event::Opened(path) => viewer.on_main_thread(move |_| platform::note_recent(&path)),
        Event::Changed(label) => viewer.on_main_thread(move |viewer| {
            viewer.notify(&label, &Notice::Changed);
            menu::update(viewer);
        }),
    };
    events.try_iter().for_each(|event| handle(viewer, event));
    let viewer = Arc::clone(viewer);
    std::thread::spawn(move || events.iter().for_each(|event| handle(&viewer, event)));
}

/// Removes the temporary folders and any half-written export, and then lets the signal have its
/// usual effect. It needs no help from the main thread, which may be starting or in a dialog.
#[cfg(unix)]
fn shut_down_on_signal(viewer: &Viewer) {
    // Without the handlers, the next start sweeps up what is left.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(mhtml_signals::ending()) else {
        return;
    };
    let model = Arc::clone(&viewer.model);
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            model.shut_down();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

fn on_event(viewer: &Viewer, presence: Presence, event: RunEvent) {
    let model = &viewer.model;
    match event {
        #[cfg(target_os = "macos")]
        RunEvent::Opened { urls } => {
            let paths = urls.iter().filter_map(|url| url.to_file_path().ok());
            match presence {
                Presence::Windows => model.open(paths),
                Presence::Unseen => platform::open_in_new_instance(paths.collect()),
            }
        }
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } if presence == Presence::Unseen => {
            platform::open_in_new_instance(Vec::new())
        }
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { has_visible_windows: false, .. } => model.open_or_show(Vec::new()),
        // A Mac app stays open when its last window closes.
        RunEvent::ExitRequested { code: None, api, .. }
            if cfg!(target_os = "macos")
                || presence == Presence::Unseen
                || model.front_label().is_some() =>
        {
            api.prevent_exit();
        }
        RunEvent::Exit => model.shut_down(),
        _ => {}
    }
}
