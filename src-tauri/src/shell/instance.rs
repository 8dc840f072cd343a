//! One app for each user and display. A second launch hands its files to the first, and ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericFilePath, Listener, ListenerOptions, Stream};
use url::Url;

use super::launch::path_of_url;

/// How long a launch waits for another that is still starting or already ending.
const ATTEMPTS: usize = 100;
const PAUSE: Duration = Duration::from_millis(30);
const ACKNOWLEDGEMENT: &str = "ok\n";

pub enum Role {
    First(Instance),
    HandedOver,
}

/// Without a listener the app still runs, on its own.
pub struct Instance(Option<(Listener, File)>);

pub fn claim(paths: &[PathBuf]) -> Role {
    try_claim(paths).unwrap_or(Role::First(Instance(None)))
}

fn try_claim(paths: &[PathBuf]) -> io::Result<Role> {
    let folder = dirs::runtime_dir()
        .or_else(dirs::cache_dir)
        .ok_or(io::ErrorKind::NotFound)?
        .join("mhtml-viewer");
    crate::model::scratch::private_folder().recursive(true).create(&folder)?;
    let session =
        ["WAYLAND_DISPLAY", "DISPLAY", "USERNAME"].iter().find_map(|name| std::env::var(name).ok());
    let session =
        if cfg!(target_os = "macos") { String::new() } else { session.unwrap_or_default() };
    let name = format!("app{}", session.replace(|c: char| !c.is_alphanumeric(), "-"));
    let socket = if cfg!(windows) {
        format!(r"\\.\pipe\mhtml-viewer-{name}").into()
    } else {
        folder.join(&name)
    };
    // The lock decides between launches at the same moment, and ends with the process.
    let lock = File::create(folder.join(name).with_extension("lock"))?;
    for _ in 0..ATTEMPTS {
        match lock.try_lock() {
            Ok(()) => {
                if cfg!(unix) {
                    // Only a killed run leaves one behind.
                    let _ = fs::remove_file(&socket);
                }
                let listener = ListenerOptions::new()
                    .name(socket.to_fs_name::<GenericFilePath>()?)
                    .create_sync()?;
                return Ok(Role::First(Instance(Some((listener, lock)))));
            }
            // The Finder sends its files only to an app that is running, so that one has to stay.
            Err(TryLockError::WouldBlock) if cfg!(target_os = "macos") && paths.is_empty() => {
                return Ok(Role::First(Instance(None)));
            }
            Err(TryLockError::WouldBlock) if hand_over(&socket, paths).is_ok() => {
                return Ok(Role::HandedOver);
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Err(io::ErrorKind::TimedOut.into())
}

/// Sends one `file:` URL a line, which can spell any path, and then an empty line.
fn hand_over(socket: &Path, paths: &[PathBuf]) -> io::Result<()> {
    let mut stream = Stream::connect(socket.to_fs_name::<GenericFilePath>()?)?;
    crate::platform::let_others_come_forward();
    let urls = paths.iter().filter_map(|path| Url::from_file_path(path).ok());
    writeln!(stream, "{}", urls.map(|url| format!("{url}\n")).collect::<String>())?;
    let mut reply = String::new();
    BufReader::new(stream).read_line(&mut reply)?;
    if reply == ACKNOWLEDGEMENT { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

impl Instance {
    pub fn listen(self, open: impl Fn(Vec<PathBuf>) + Send + 'static) {
        let Some((listener, lock)) = self.0 else { return };
        std::thread::spawn(move || {
            let _held = lock;
            for stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty());
                open(lines.filter_map(|line| path_of_url(&line)).collect());
                // If the other side has gone, its files are open all the same.
                let _ = (&stream).write_all(ACKNOWLEDGEMENT.as_bytes());
            }
        });
    }
}
