//! A listener on loopback and a file outside the archive's folder, which notice any use.

use std::io::Write;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use inotify::{Inotify, WatchMask};

use super::Desktop;

pub struct Traps {
    /// `fixtures/leaks.mhtml`, aimed at the traps.
    pub archive: PathBuf,
    address: String,
    secret: PathBuf,
    connections: Arc<AtomicUsize>,
    reads: Inotify,
}

impl Traps {
    /// What a script of the archive logs, and sets as an attribute of its document.
    pub const SCRIPT_MARK: &str = "script-ran";

    pub fn set(desktop: &Desktop) -> Self {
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
        let secret = desktop.write("tmp/secret.png", crate::build::PNG);
        let reads = Inotify::init().unwrap();
        reads.watches().add(&secret, WatchMask::OPEN).unwrap();
        let traps =
            Self { archive: desktop.path("leaks.mhtml"), address, secret, connections, reads };
        let archive = std::fs::read_to_string(crate::fixture("leaks.mhtml")).unwrap();
        desktop.write("leaks.mhtml", traps.aim(&archive));
        traps
    }

    /// Points `LISTENER`, `SECRET` and `SCRIPT` in an archive's text at the traps.
    pub fn aim(&self, text: &str) -> String {
        let mark = Self::SCRIPT_MARK;
        let script =
            format!("console.log('{mark}'),document.documentElement.setAttribute('{mark}','')");
        text.replace("LISTENER", &self.address)
            .replace("SECRET", &format!("file://{}", self.secret.display()))
            .replace("SCRIPT", &script)
    }

    /// Connections and file reads since the last call.
    pub fn sprung(&mut self) -> (usize, usize) {
        let reads = self.reads.read_events(&mut [0; 4096]).map_or(0, Iterator::count);
        (self.connections.swap(0, Ordering::SeqCst), reads)
    }
}
