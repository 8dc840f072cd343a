//! A listener on loopback and a file outside the archive's folder, which notice any use.
//! Only Linux can say that a file was read.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Traps {
    /// `fixtures/leaks.mhtml`, aimed at the traps.
    pub archive: PathBuf,
    address: SocketAddr,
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
        let address = listener.local_addr().unwrap();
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
        text.replace("LISTENER", &format!("http://{}", self.address))
            .replace("SECRET", url::Url::from_file_path(&self.secret).unwrap().as_str())
            .replace("SCRIPT", &script)
    }

    /// Connections and file reads since the last call.
    pub fn sprung(&mut self) -> (usize, usize) {
        // The listener answers in order, so it has counted all earlier connections when it answers this one.
        TcpStream::connect(self.address).unwrap().read_to_end(&mut Vec::new()).unwrap();
        (self.connections.swap(0, Ordering::SeqCst) - 1, (self.reads)())
    }

    /// The archive's `meta refresh` comes three seconds after its page has loaded. That it does not
    /// come shows in no other way than by waiting for as long.
    pub fn outwait_refresh() {
        crate::pause(4000);
    }
}

/// Gives how often `file` was opened since the last call.
#[cfg(target_os = "linux")]
pub fn watch(file: &Path) -> impl FnMut() -> usize + use<> {
    let mut events = inotify::Inotify::init().unwrap();
    events.watches().add(file, inotify::WatchMask::OPEN).unwrap();
    move || events.read_events(&mut [0; 4096]).map_or(0, Iterator::count)
}

#[cfg(not(target_os = "linux"))]
pub fn watch(_: &Path) -> impl FnMut() -> usize + use<> {
    || 0
}
