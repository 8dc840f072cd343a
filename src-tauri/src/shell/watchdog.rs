//! Notices a webview that has died or hangs, and a file that has changed.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::viewer::Viewer;
use crate::platform;

const BEAT: Duration = Duration::from_secs(1);
/// Beats are counted and not seconds, so that a computer's sleep is not taken for a hang.
const MOST_MISSED: u32 = 15;
/// The same for a window in which another archive is waiting to be shown.
const MOST_MISSED_WHILE_AWAITED: u32 = 3;

static PAUSES: AtomicU32 = AtomicU32::new(0);

/// The beats of one window.
#[derive(Default)]
struct Pulse {
    missed: AtomicU32,
    /// Whether one waits for the main thread. Several that came back to back would all be missed.
    is_queued: AtomicBool,
}

impl Pulse {
    /// Whether a beat is to be sent.
    fn queue(&self) -> bool {
        !self.is_queued.swap(true, Relaxed)
    }

    /// Counts the beat that was sent, and says whether the page has missed too many.
    fn has_stopped(&self, most: u32) -> bool {
        self.is_queued.store(false, Relaxed);
        let has_stopped = PAUSES.load(Relaxed) == 0 && self.missed.fetch_add(1, Relaxed) >= most;
        if has_stopped {
            self.reset();
        }
        has_stopped
    }

    fn reset(&self) {
        self.missed.store(0, Relaxed);
    }
}

/// For work during which no page can answer, such as an open context menu on Windows.
pub fn paused<T>(work: impl FnOnce() -> T) -> T {
    PAUSES.fetch_add(1, Relaxed);
    let result = work();
    PAUSES.fetch_sub(1, Relaxed);
    result
}

pub fn start(viewer: &Arc<Viewer>) {
    let viewer = Arc::clone(viewer);
    std::thread::spawn(move || {
        let mut pulses: HashMap<String, Arc<Pulse>> = HashMap::new();
        loop {
            std::thread::sleep(BEAT);
            let labels = viewer.model.labels();
            pulses.retain(|label, _| labels.contains(label));
            for label in labels {
                look_at(&viewer, &label, pulses.entry(label.clone()).or_default());
            }
            viewer.model.look_at_sources();
        }
    });
}

fn look_at(viewer: &Arc<Viewer>, label: &str, pulse: &Arc<Pulse>) {
    let ids = viewer
        .model
        .with_slot(label, |slot| Some((slot.shown?, slot.document().map(|open| open.id))));
    let Some((shown, held)) = ids.flatten() else { return pulse.reset() };
    if !pulse.queue() {
        return;
    }
    let most = if held == Some(shown) { MOST_MISSED } else { MOST_MISSED_WHILE_AWAITED };
    let (label, pulse) = (label.to_owned(), Arc::clone(pulse));
    // A beat counts only once the main thread has sent it: a busy app is no hung page.
    viewer.on_main_thread(move |viewer| {
        if pulse.has_stopped(most) {
            recover(viewer, &label);
        } else if let Some(window) = viewer.window(&label) {
            let _ = window.eval_with_callback("0", move |_| pulse.reset());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_stalled_main_thread_nor_an_open_menu_counts_against_a_page() {
        let pulse = Pulse::default();
        assert_eq!((0..20).filter(|_| pulse.queue()).count(), 1);
        assert!(!paused(|| (0..20).any(|_| pulse.has_stopped(2))));
        assert_eq!([(); 3].map(|()| pulse.queue() && pulse.has_stopped(2)), [false, false, true]);
    }
}
