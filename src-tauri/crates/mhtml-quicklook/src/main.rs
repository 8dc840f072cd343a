//! The Finder's preview of an archive. All of its logic is [`mhtml::preview`].
//!
//! On macOS this is the program inside the app extension. Elsewhere it prints the same preview, so
//! that it can be checked and measured where there is no Quick Look.

#[cfg(target_os = "macos")]
mod extension;
#[cfg(not(target_os = "macos"))]
mod stand_in;

#[cfg(target_os = "macos")]
use extension::run;
#[cfg(not(target_os = "macos"))]
use stand_in::run;

fn main() -> std::process::ExitCode {
    run()
}
