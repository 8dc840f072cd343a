//! What differs between the systems below Tauri.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub use linux::{before_any_thread, edit, harden, reveal};

#[cfg(not(target_os = "linux"))]
mod mac_and_windows;
#[cfg(not(target_os = "linux"))]
pub use mac_and_windows::{before_any_thread, edit, harden, reveal};
