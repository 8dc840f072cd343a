//! The Finder's preview and thumbnail of an archive. Their logic is in [`mhtml::preview`] and `mhtml-thumbnail`.
//!
//! On macOS this is the program inside both app extensions. Elsewhere it prints the same preview, so
//! that it can be checked and measured where there is no Quick Look.

#[cfg(target_os = "macos")]
mod extension;
#[cfg(target_os = "macos")]
mod preview;
#[cfg(not(target_os = "macos"))]
mod stand_in;
#[cfg(target_os = "macos")]
mod thumbnail;

#[cfg(target_os = "macos")]
use extension::run;
#[cfg(not(target_os = "macos"))]
use stand_in::run;

fn main() -> std::process::ExitCode {
    run()
}
