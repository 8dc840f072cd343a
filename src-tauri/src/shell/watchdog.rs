//! Notices a webview that has died or hangs, and a file that has changed.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::viewer::Viewer;
use crate::platform;

const BEAT: Duration = Duration::from_secs(1);
/// Beats are counted and not seconds, so that a computer's sleep is not taken for a hang.
const MOST_MISSED: u32 = 15;
/// The same for a window in which another archive is waiting to be shown.
const MOST_MISSED_WHILE_AWAITED: u32 = 3;

pub fn start(viewer: &Arc<Viewer>) {
    let viewer = Arc::clone(viewer);
    std::thread::spawn(move || {
        let mut missed: HashMap<String, Arc<AtomicU32>> = HashMap::new();
        loop {
            std::thread::sleep(BEAT);
            let labels = viewer.model.labels();
            missed.retain(|label, _| labels.contains(label));
            for label in labels {
                look_at(&viewer, &label, missed.entry(label.clone()).or_default());
            }
            viewer.model.look_at_sources();
        }
    });
}

fn look_at(viewer: &Arc<Viewer>, label: &str, missed: &Arc<AtomicU32>) {
    let ids = viewer
        .model
        .with_slot(label, |slot| Some((slot.shown?, slot.document().map(|open| open.id))));
    let Some((shown, held)) = ids.flatten() else { return missed.store(0, Relaxed) };
    let most = if held == Some(shown) { MOST_MISSED } else { MOST_MISSED_WHILE_AWAITED };
    let (label, missed) = (label.to_owned(), Arc::clone(missed));
    // A beat counts only once the main thread has sent it: a busy app is no hung page.
    viewer.on_main_thread(move |viewer| {
        if missed.fetch_add(1, Relaxed) >= most {
            missed.store(0, Relaxed);
            recover(viewer, &label);
        } else if let Some(window) = viewer.window(&label) {
            let _ = window.eval_with_callback("0", move |_| missed.store(0, Relaxed));
        }
    });
}

/// Gives the window a new webview, which will not try the same page again unasked.
pub fn recover(viewer: &Viewer, label: &str) {
    let Some(window) = viewer.window(label) else { return };
    let has_slot = viewer.model.with_slot(label, |slot| {
        let shown = slot.shown.take();
        slot.document()
            .filter(|open| Some(open.id) == shown)
            .inspect(|open| open.has_stalled.store(true, Relaxed));
    });
    if has_slot.is_some() && !platform::restart_webview(&window) {
        viewer.model.rehouse(label);
        let _ = window.destroy();
    }
}
