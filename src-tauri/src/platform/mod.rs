//! What differs between the systems below Tauri.

mod types;

pub use types::{PrintJob, Sheet, WebviewEvent};

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod mac_and_windows;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
use {linux as own, linux as shared};
#[cfg(target_os = "macos")]
use {mac_and_windows as shared, macos as own};
#[cfg(windows)]
use {mac_and_windows as shared, windows as own};

#[cfg(target_os = "macos")]
pub use macos::open_in_new_instance;
// `paper_size` and the two calls about recent files work on the main thread only.
pub use own::{
    copy_in_sheet, forget_recent, harden, let_others_come_forward, note_recent, paper_size, print,
    represent, write_pdf,
};
pub use shared::{
    before_any_thread, build_without_scripts, connect_to_display, edit, restart_webview, reveal,
};
