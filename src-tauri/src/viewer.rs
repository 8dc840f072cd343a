//! Which window shows which archive. Every way of opening a file ends in [`Viewer::open`].

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;

use tauri::{AppHandle, Manager, WebviewWindow};

use crate::action::SHORTCUTS;
use crate::document::{Document, next_id};
use crate::exporting::Export;
use crate::settings::SettingsFile;
use crate::sync::lock;
use crate::view::{Notice, Phase, WindowState};
use crate::{menu, windows};

/// The state of one window, which exists before the window does.
pub struct Slot {
    pub label: String,
    pub document: Option<Arc<Document>>,
    pub export: Option<Export>,
    pub zoom: f64,
    /// In logical pixels, while the window is neither maximised nor full screen.
    pub size: Option<[f64; 2]>,
    /// The outside link that the user is being asked about.
    pub pending_link: Option<String>,
}

impl Slot {
    fn is_vacant(&self) -> bool {
        self.document.as_ref().is_none_or(|document| document.has_failed())
    }
}

pub struct Viewer {
    pub settings: Arc<SettingsFile>,
    app: OnceLock<AppHandle>,
    /// The window that last had the focus comes last.
    slots: Mutex<Vec<Slot>>,
    wanted_windows: Sender<String>,
    /// Work that must end before the app does: exports, and the removal of folders.
    chores: Mutex<Vec<JoinHandle<()>>>,
    /// Held while shutting down, so that a second way out waits for the first.
    ending: Mutex<()>,
}

impl Viewer {
    /// Also returns the labels of the windows that are to be created or brought forward.
    pub fn new() -> (Arc<Self>, Receiver<String>) {
        let (wanted_windows, receiver) = mpsc::channel();
        let settings = Arc::new(SettingsFile::of_user());
        let (app, slots, chores, ending) = Default::default();
        (Arc::new(Self { settings, app, slots, wanted_windows, chores, ending }), receiver)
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

    /// `use_slot` must not call into a window: that may wait for a thread which wants this lock.
    pub fn with_slot<T>(&self, label: &str, use_slot: impl FnOnce(&mut Slot) -> T) -> Option<T> {
        lock(&self.slots).iter_mut().find(|slot| slot.label == label).map(use_slot)
    }

    pub fn document(&self, label: &str) -> Option<Arc<Document>> {
        self.with_slot(label, |slot| slot.document.clone())?
    }

    pub fn labels(&self) -> Vec<String> {
        lock(&self.slots).iter().map(|slot| slot.label.clone()).collect()
    }

    pub fn front_label(&self) -> Option<String> {
        self.labels().pop()
    }

    pub fn has_windows(&self) -> bool {
        self.front_label().is_some()
    }

    pub fn note_focus(&self, label: &str) {
        lock(&self.slots).sort_by_key(|slot| slot.label == label);
    }

    /// Opens `paths`, or with none shows a window all the same.
    pub fn open_or_show(self: &Arc<Self>, paths: Vec<PathBuf>) {
        if paths.is_empty() {
            let label = self
                .front_label()
                .unwrap_or_else(|| add_slot(&mut lock(&self.slots)).label.clone());
            self.want_window(label);
        }
        self.open(paths);
    }

    /// Gives each archive its own window: the one that has it already, an empty one, or a new one.
    pub fn open(self: &Arc<Self>, paths: impl IntoIterator<Item = PathBuf>) {
        // A bad file's message must not make way for the next file of the same request.
        let mut used = Vec::new();
        for path in paths {
            let mut slots = lock(&self.slots);
            let showing = slots
                .iter()
                .position(|slot| slot.document.as_ref().is_some_and(|open| open.path == path));
            let vacant =
                || slots.iter().rposition(|slot| slot.is_vacant() && !used.contains(&slot.label));
            let slot = match showing.or_else(vacant) {
                Some(at) => &mut slots[at],
                None => add_slot(&mut slots),
            };
            if slot.is_vacant() || slot.document.as_ref().is_some_and(|open| open.is_outdated()) {
                self.fill(slot, Some((path, None)));
            }
            let label = slot.label.clone();
            drop(slots);
            self.refresh(&label);
            self.want_window(label.clone());
            used.push(label);
        }
    }

    /// Puts another archive, in a chosen encoding, or none at all into a window.
    pub fn replace(self: &Arc<Self>, label: &str, archive: Option<(PathBuf, Option<usize>)>) {
        self.with_slot(label, |slot| self.fill(slot, archive));
        self.refresh(label);
    }

    fn fill(self: &Arc<Self>, slot: &mut Slot, archive: Option<(PathBuf, Option<usize>)>) {
        let (viewer, label) = (Arc::clone(self), slot.label.clone());
        let on_change = move |document: &Document| {
            if document.phase() == Phase::Unpacking {
                viewer.settings.update(|settings| settings.add_recent(&document.path));
            }
            viewer.refresh(&label);
        };
        let open = |(path, encoding)| {
            Document::open(path, encoding, Arc::clone(&self.settings), on_change)
        };
        if let Some(old) = std::mem::replace(&mut slot.document, archive.map(open)) {
            old.progress.cancel();
            self.run_chore(move || old.close());
        }
    }

    fn want_window(&self, label: String) {
        // The receiver goes only when the app ends.
        let _ = self.wanted_windows.send(label);
    }

    /// Ends all that a window had under way.
    pub fn forget(self: &Arc<Self>, label: &str) {
        let slot = lock(&self.slots).extract_if(.., |slot| slot.label == label).next();
        let Some(mut slot) = slot else { return };
        self.fill(&mut slot, None);
        slot.export.iter().for_each(|export| export.progress.cancel());
        if let Some(size) = slot.size {
            self.settings.update(|settings| settings.window_size = size);
        }
    }

    pub fn run_chore(&self, chore: impl FnOnce() + Send + 'static) {
        let mut chores = lock(&self.chores);
        chores.retain(|running| !running.is_finished());
        chores.push(std::thread::spawn(chore));
    }

    pub fn shut_down(self: &Arc<Self>) {
        let _ending = lock(&self.ending);
        self.labels().iter().for_each(|label| self.forget(label));
        let chores = std::mem::take(&mut *lock(&self.chores));
        chores.into_iter().for_each(|chore| drop(chore.join()));
    }

    /// Brings a window's title and page, and the menu, up to date. It never waits for them, so
    /// the main thread can in turn wait for any thread that calls it.
    pub fn refresh(self: &Arc<Self>, label: &str) {
        let Some(app) = self.app() else { return };
        let (viewer, label) = (Arc::clone(self), label.to_owned());
        // This fails only once the app is ending.
        let _ = app.run_on_main_thread(move || {
            if let Some(window) = viewer.window(&label) {
                let _ = window.set_title(&windows::title(viewer.document(&label).as_deref()));
            }
            viewer.notify(&label, &Notice::Changed);
            menu::update(&viewer);
        });
    }

    pub fn notify(&self, label: &str, notice: &Notice) {
        if let (Some(window), Ok(json)) = (self.window(label), serde_json::to_string(notice)) {
            // A page that is not there yet asks for the state itself when it is.
            let _ = window
                .eval(format!("dispatchEvent(new CustomEvent('notice', {{ detail: {json} }}))"));
        }
    }

    pub fn window_state(&self, label: &str) -> Option<WindowState> {
        let settings = self.settings.load();
        self.with_slot(label, |slot| WindowState {
            document: slot.document.as_ref().map(|document| document.view()),
            export: slot.export.as_ref().map(|export| export.view.clone()),
            zoom: slot.zoom,
            panel_width: settings.panel_width,
            panel_open: settings.panel_open,
            recent: settings.recent_names(),
            shortcuts: SHORTCUTS.to_vec(),
            system: std::env::consts::OS,
        })
    }
}

fn add_slot(slots: &mut Vec<Slot>) -> &mut Slot {
    let label = format!("window-{}", next_id());
    slots.push_mut(Slot {
        label,
        document: None,
        export: None,
        zoom: 1.0,
        size: None,
        pending_link: None,
    })
}
