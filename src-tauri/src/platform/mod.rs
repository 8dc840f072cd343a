//! What differs between the systems below Tauri.

mod types;

pub use types::{Paper, WebviewEvent};

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as own;
#[cfg(not(target_os = "linux"))]
mod mac_and_windows;
#[cfg(not(target_os = "linux"))]
use mac_and_windows as own;
pub use own::{before_any_thread, build_without_scripts, edit, harden, restart_webview, reveal};

#[cfg(target_os = "linux")]
pub use linux::print;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
pub use macos::print;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::print;
