//! Any text, as a page, a style sheet and an SVG that use each other, comes out contained.

#![no_main]

#[path = "../../src-tauri/crates/mhtml/tests/library/build.rs"]
mod build;
#[path = "../../src-tauri/crates/mhtml/tests/library/oracle.rs"]
mod oracle;

use build::{archive, at, page, png};
use mhtml::{Archive, ConvertOptions, Error, OpenOptions, OutputFormat, UnpackOptions};

fn unless_past_a_limit<T>(outcome: Result<T, Error>) -> Option<T> {
    if matches!(outcome, Err(Error::Limit { .. })) { None } else { Some(outcome.unwrap()) }
}

fn exercise(archive: &Archive) -> Option<()> {
    let folder = tempfile::tempdir().unwrap();
    unless_past_a_limit(archive.unpack(&folder, &UnpackOptions::default()))?;
    oracle::assert_contained(folder.path());
    for format in [OutputFormat::Html, OutputFormat::Text, OutputFormat::Markdown] {
        unless_past_a_limit(archive.convert(format, std::io::sink(), &ConvertOptions::default()))?;
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let parts = [
        page(text),
        at("text/css", "/s.css", text),
        at("image/svg+xml", "/s.svg", text),
        png("/a.png"),
    ];
    let mut options = OpenOptions::default();
    options.limits.max_inline_size = 1 << 20;
    unless_past_a_limit(options.open_bytes(archive(&parts))).as_ref().and_then(exercise);
});
