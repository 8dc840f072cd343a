//! Waits until something under a folder has changed.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use notify::{Config, Event, RecommendedWatcher, RecursiveMode, Watcher};

/// A file that is being saved changes many times.
const SETTLING: Duration = Duration::from_millis(400);
/// The system may have no watches left to give.
const WITHOUT_WATCHER: Duration = Duration::from_secs(10);
/// A network share does not report what other computers do to it.
const WITH_WATCHER: Duration = Duration::from_secs(300);

pub struct Watch {
    watcher: Option<RecommendedWatcher>,
    wakes: Receiver<()>,
}

/// Any number of wakes that have not been heard yet count as one.
pub fn channel() -> (SyncSender<()>, Receiver<()>) {
    mpsc::sync_channel(1)
}

impl Watch {
    pub fn new(folder: &Path, wake: SyncSender<()>, wakes: Receiver<()>) -> Self {
        // Our own reading and indexing must not count, also if the folder holds the user's caches.
        let caches = dirs::cache_dir()
            .and_then(|caches| Some(caches.canonicalize().ok()?.join("mhtml-viewer")));
        let is_ours = move |event: &Event| {
            let is_cache =
                |path: &Path| caches.as_ref().is_some_and(|caches| path.starts_with(caches));
            event.kind.is_access() || event.paths.first().is_some_and(|path| is_cache(path))
        };
        let hear = move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| is_ours(&event)) {
                let _ = wake.try_send(());
            }
        };
        let watcher = RecommendedWatcher::new(hear, Config::default().with_follow_symlinks(false));
        let watcher =
            watcher.and_then(|mut one| one.watch(folder, RecursiveMode::Recursive).map(|()| one));
        Self { watcher: watcher.ok(), wakes }
    }

    pub fn wait(&self, is_cancelled: impl Fn() -> bool) {
        if is_cancelled() {
            return;
        }
        let _ = self.wakes.recv_timeout(if self.watcher.is_some() {
            WITH_WATCHER
        } else {
            WITHOUT_WATCHER
        });
        if !is_cancelled() {
            std::thread::sleep(SETTLING);
            let _ = self.wakes.try_recv();
        }
    }
}
