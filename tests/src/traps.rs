//! A listener on loopback and a file outside the archive's folder, which notice any use.
//! Only Linux can say that a file was read.

use std::io::Write;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Traps {
    /// `fixtures/leaks.mhtml`, aimed at the traps.
    pub archive: PathBuf,
    address: String,
    secret: PathBuf,
    connections: Arc<AtomicUsize>,
    reads: Box<dyn FnMut() -> usize>,
}

impl Traps {
    /// What a script of the archive logs, and sets as an attribute of its document.
    pub const SCRIPT_MARK: &str = "script-ran";

    /// `home` has the temporary folder, as `tmp`.
    pub fn set(home: impl AsRef<Path>) -> Self {
        let home = home.as_ref();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let connections = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&connections);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                counted.fetch_add(1, Ordering::SeqCst);
                let _ = stream.write_all(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n");
            }
        });
        // Both the temporary folder and `tmp/export` have it as `../secret.png`.
        let secret = home.join("tmp/secret.png");
        std::fs::write(&secret, crate::build::PNG).unwrap();
        let reads = Box::new(watch(&secret));
        let traps = Self { archive: home.join("leaks.mhtml"), address, secret, connections, reads };
        let archive = std::fs::read_to_string(crate::fixture("leaks.mhtml")).unwrap();
        std::fs::write(&traps.archive, traps.aim(&archive)).unwrap();
        traps
    }

    /// Points `LISTENER`, `SECRET` and `SCRIPT` in an archive's text at the traps.
    pub fn aim(&self, text: &str) -> String {
        let mark = Self::SCRIPT_MARK;
        let script =
            format!("console.log('{mark}'),document.documentElement.setAttribute('{mark}','')");
        text.replace("LISTENER", &self.address)
            .replace("SECRET", url::Url::from_file_path(&self.secret).unwrap().as_str())
            .replace("SCRIPT", &script)
    }

    /// Connections and file reads since the last call.
    pub fn sprung(&mut self) -> (usize, usize) {
        (self.connections.swap(0, Ordering::SeqCst), (self.reads)())
    }
}

#[cfg(target_os = "linux")]
fn watch(file: &Path) -> impl FnMut() -> usize + use<> {
    let mut events = inotify::Inotify::init().unwrap();
    events.watches().add(file, inotify::WatchMask::OPEN).unwrap();
    move || events.read_events(&mut [0; 4096]).map_or(0, Iterator::count)
}

#[cfg(not(target_os = "linux"))]
fn watch(_: &Path) -> impl FnMut() -> usize + use<> {
    || 0
}
