//! Whatever an archive holds, every output of it is contained.

#![no_main]

#[allow(dead_code, reason = "the builder also serves other tests")]
#[path = "../../src-tauri/crates/mhtml/tests/library/build.rs"]
mod build;
#[path = "../../src-tauri/crates/mhtml/tests/library/grammar.rs"]
mod grammar;
#[path = "../../src-tauri/crates/mhtml/tests/library/oracle/mod.rs"]
mod oracle;
#[path = "../../src-tauri/crates/mhtml/tests/library/other_saves.rs"]
mod other_saves;

use build::{archive, at, page, png};

/// The input is the grammar's choices. After a `<` it is markup instead, which reaches what the
/// grammar cannot spell.
fn archive_of(input: &[u8]) -> Vec<u8> {
    if !input.starts_with(b"<") {
        return grammar::hostile_archive(input, grammar::aim_nowhere);
    }
    archive(&[
        page(input),
        at("text/css", "/s.css", input),
        at("image/svg+xml", "/d.svg", input),
        png("/a.png"),
    ])
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = mhtml::OpenOptions::default();
    options.limits.max_inline_size = 1 << 20;
    let mhtml = archive_of(input);
    // The length chooses the kind of save, so that each run costs as much as one.
    let [single_page, maff] = other_saves::other_saves(&mhtml);
    let bytes = match input.len() % 4 {
        0 => single_page,
        1 => maff,
        _ => mhtml,
    };
    // A page that is no HTML at all has no place in a ZIP file.
    let Ok(archive) = options.open_bytes(bytes.clone()) else { return };
    oracle::contained_preview(&bytes, 200_000);
    oracle::assert_every_output_contained(&archive);
});
