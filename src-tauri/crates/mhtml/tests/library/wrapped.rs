//! Archives in ZIP and gzip files.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use mhtml::{Archive, Error, Limit, OpenOptions, OutputFormat, WarningKind};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::build::{archive, page, png};

fn plain() -> Vec<u8> {
    archive(&[page("<title>Pond</title><p>Newts <img src=/a.png>"), png("/a.png")])
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Changes the first file's record in the list at the end of a ZIP file.
fn patched(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let at = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap() + offset;
    zip[at..at + bytes.len()].copy_from_slice(bytes);
    zip
}

fn refusal(bytes: Vec<u8>) -> String {
    Archive::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_wrapped_archive_gives_what_the_plain_one_does() {
    let outputs = |archive: Archive| {
        let (mut html, mut raw) = (Vec::new(), Vec::new());
        let warnings =
            archive.convert(OutputFormat::Html, &mut html, &Default::default()).unwrap().warnings;
        archive.root().write_raw(&mut raw).unwrap();
        (html, raw, warnings, archive.list().unwrap())
    };
    let text = format!("\u{FEFF}{}", String::from_utf8(plain()).unwrap());
    for plain in [plain(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let expected = outputs(Archive::from_bytes(plain.clone()).unwrap());
        let (start, end) = plain.split_at(100);
        for wrapped in [
            gzipped(&plain),
            [gzipped(start), gzipped(end)].concat(),
            zipped(&[("Recording.MHT", &plain)]),
            zipped(&[("export/space.doc", &plain)]),
            zipped(&[
                ("a.mht", &plain),
                ("__MACOSX/._a.mht", b"\0\x05\x16\x07"),
                (".DS_Store", b"\0"),
            ]),
            zipped(&[("a.mht.gz", &gzipped(&plain))]),
        ] {
            let opened = Archive::from_bytes(wrapped.clone()).unwrap();
            assert_eq!(opened.summary().unwrap().file_size, wrapped.len() as u64);
            assert_eq!(outputs(opened), expected);
            assert_eq!(
                outputs(OpenOptions::default().open_reader(&wrapped[..]).unwrap()),
                expected
            );
        }
    }
}

#[test]
fn a_long_stream_is_taken_for_the_wrapper_that_it_is() {
    let noise: Vec<u8> =
        (0..200_000_u64).map(|at| (at.pow(3).wrapping_mul(2_654_435_761) >> 29) as u8).collect();
    let wrapped = gzipped(&archive(&[page("<p>"), crate::build::at("font/ttf", "/a.ttf", noise)]));
    assert!(wrapped.len() > 128 << 10);
    assert_eq!(OpenOptions::default().open_reader(&wrapped[..]).unwrap().parts().len(), 2);
}

#[test]
fn what_else_a_zip_file_holds_is_named() {
    let opened =
        Archive::from_bytes(zipped(&[("notes.txt", b"Hello"), ("a.mht", &plain())])).unwrap();
    let [warning] = &opened.warnings()[..] else { panic!() };
    assert!(
        warning.kind == WarningKind::OtherFiles
            && !warning.damage
            && warning.message.contains("notes.txt")
    );
    assert_eq!(
        refusal(zipped(&[("a.mht", &plain()), ("old/b.doc", &plain())])),
        "the ZIP file holds 2 archives, so unzip it and open one: a.mht, old/b.doc"
    );
}

#[test]
fn entries_with_one_name_are_all_named() {
    // The writer refuses a name twice, so the second gets it afterwards.
    let renamed = |files: &[(&str, &[u8])]| {
        let mut zip = zipped(files);
        while let Some(at) = memchr::memmem::find(&zip, b"twin-2") {
            zip[at + 5] = b'1';
        }
        zip
    };
    for extension in ["mht", "doc"] {
        let [first, second] = [1, 2].map(|number| format!("twin-{number}.{extension}"));
        assert_eq!(
            refusal(renamed(&[(&first, &plain()), (&second, &plain())])),
            format!("the ZIP file holds 2 archives, so unzip it and open one: {first}, {first}")
        );
    }
    let notes = renamed(&[("twin-1.txt", b"a"), ("a.mht", &plain()), ("twin-2.txt", b"b")]);
    let warnings = Archive::from_bytes(notes).unwrap().warnings();
    assert!(warnings[0].message.contains("(twin-1.txt, twin-1.txt)"), "{warnings:?}");
}

#[test]
fn a_note_in_a_zip_file_is_no_second_archive() {
    let note = b"From: ann@ponds.example\nSubject: Read this first\n\nThe page is beside it.";
    let opened = Archive::from_bytes(zipped(&[("note.txt", note), ("a.mht", &plain())])).unwrap();
    assert_eq!(opened.warnings()[0].kind, WarningKind::OtherFiles);
}

#[test]
fn a_wrapper_of_something_else_is_no_archive() {
    for bytes in [
        zipped(&[]),
        zipped(&[("page.html", b"<html><p>Newts")]),
        zipped(&[("[Content_Types].xml", b"<Types/>"), ("word/chunk.mht", &plain())]),
        gzipped(&vec![0; 1 << 20]),
    ] {
        assert!(matches!(Archive::from_bytes(bytes), Err(Error::NotAnArchive { .. })));
    }
}

#[test]
fn a_broken_or_encrypted_wrapper_says_so() {
    let (zip, gzip) = (zipped(&[("a.mht", &plain())]), gzipped(&plain()));
    let mut wrong_sum = gzip.clone();
    wrong_sum[gzip.len() - 6] ^= 1;
    for (bytes, reason) in [
        (gzip[..gzip.len() / 2].to_vec(), "the gzip file cannot be unpacked: it ends too early"),
        (wrong_sum, "the gzip file cannot be unpacked"),
        (
            zip[..zip.len() / 2].to_vec(),
            "the ZIP file cannot be unpacked: its list of files is cut off",
        ),
        (patched(zip.clone(), 16, &[1, 2, 3, 4]), "the ZIP file cannot be unpacked"),
        (patched(zip.clone(), 10, &[14]), "a rare kind of compression"),
        (patched(zip, 8, &[1]), "the ZIP file is encrypted"),
        (patched(zipped(&[("a.doc", &plain())]), 8, &[1]), "the ZIP file is encrypted"),
        (gzipped(&gzipped(&gzipped(&gzip))), "packed over and over"),
    ] {
        let message = refusal(bytes);
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_bomb_is_refused_long_before_its_end() {
    // It unpacks to 64 GiB.
    let bomb = [gzipped(&plain()), gzipped(&vec![b' '; 16 << 20]).repeat(4096)].concat();
    let mut options = OpenOptions::default();
    assert!(matches!(
        options.open_bytes(bomb.clone()),
        Err(Error::Limit { limit: Limit::Ratio, .. })
    ));
    let says_4_gb = patched(zipped(&[("a.mht", &plain())]), 24, &[0, 0, 0, 0xF0]);
    assert!(matches!(options.open_bytes(says_4_gb), Err(Error::Limit { limit: Limit::Ratio, .. })));
    options.limits.max_size = 1 << 20;
    assert!(matches!(options.open_bytes(bomb), Err(Error::Limit { limit: Limit::Size, .. })));
}

#[test]
fn a_wrapper_with_any_one_byte_changed_opens_or_is_refused() {
    let safari = include_bytes!("../../../../../fixtures/cases/wrapped/pond.webarchive");
    for whole in [gzipped(&plain()), zipped(&[("a.mht", &plain())]), safari.to_vec()] {
        let is_refused = |at: &usize| {
            let mut bytes = whole.clone();
            bytes[*at] ^= 0xA5;
            Archive::from_bytes(bytes).and_then(|archive| archive.check()).is_err()
        };
        assert!((0..whole.len()).filter(is_refused).count() > 0);
    }
}
