//! What the tests share: the real binaries, fixtures, and on Linux a desktop of their own.

#[path = "../../src-tauri/crates/mhtml/tests/library/build.rs"]
pub mod build;
#[cfg(target_os = "linux")]
pub mod desktop;
#[path = "../../src-tauri/crates/mhtml/tests/library/grammar.rs"]
pub mod grammar;
mod traps;
mod waiting;

use std::path::{Path, PathBuf};

pub use traps::{Traps, watch};
pub use waiting::{pause, wait_for};

/// A binary that `cargo test --workspace` has built beside the tests.
pub fn binary(name: &str) -> PathBuf {
    let tests = std::env::current_exe().unwrap();
    let path = tests
        .ancestors()
        .nth(2)
        .unwrap()
        .join(name)
        .with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{} is not built: run `make test`", path.display());
    path
}

/// Starts a binary with no signal ignored, even if the tests themselves run under `nohup`.
pub fn heeding_signals(name: &str) -> std::process::Command {
    let mut command = std::process::Command::new("env");
    command.arg("--default-signal").arg(binary(name));
    command
}

pub fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(name: &str) -> PathBuf {
    in_tests("").parent().unwrap().join("fixtures").join(name)
}

/// The sorted names in a folder; none if it does not exist.
pub fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted}\nis not in\n{text}");
}
