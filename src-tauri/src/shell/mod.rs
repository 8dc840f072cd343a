//! Windows, menu, dialogs, the scheme, commands and printing: all that knows Tauri.

// None of these imports one that comes after it.
mod action;
mod launch;
mod origin;

mod instance;
mod view;

mod viewer;

#[cfg(feature = "smoke")]
mod remote;

mod comparing;
mod dialogs;
mod navigation;
mod print_window;

mod popup;
mod press;

mod printing;

mod exporting;
mod scheme;

mod dispatch;

mod menu;
mod watchdog;

mod commands;
mod windows;

mod app;

pub use app::{run_for_pdf, run_with_windows};
pub use launch::Launch;
