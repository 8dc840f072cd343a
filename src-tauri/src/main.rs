//! MHTML Viewer: opens web archives in a sandboxed frame beside a panel of parts and stats.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

// None of these imports one that comes after it.
mod platform;

mod model;

mod shell;

use std::process::ExitCode;

use shell::Launch;

fn main() -> ExitCode {
    platform::before_any_thread();
    match Launch::from_arguments(std::env::args_os().skip(1)) {
        Launch::Open(paths) => shell::run_with_windows(paths),
        Launch::Pdf { archives, output, order } => shell::run_for_pdf(archives, output, order),
        Launch::Print(text) => {
            println!("{text}");
            ExitCode::SUCCESS
        }
    }
}
