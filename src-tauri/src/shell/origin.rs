//! The addresses under the app's own scheme.

use include_dir::{Dir, include_dir};

/// The files that are served under `/ui/`.
pub static UI: Dir = include_dir!("$CARGO_MANIFEST_DIR/../ui");

pub const SCHEME: &str = "arc";
pub const ORIGIN: &str = if cfg!(windows) { "http://arc.localhost" } else { "arc://localhost" };

/// The path under which the covers of a window's collection are, by the ids of their rows.
pub const COVERS: &str = "/covers/";
/// Those of the recent archives, by their places in that list.
pub const RECENT_COVERS: &str = "/covers/recent/";

pub fn ui_url() -> String {
    format!("{ORIGIN}/ui/index.html")
}

pub fn archive_prefix(id: u64) -> String {
    format!("{ORIGIN}/a/{id}/")
}
