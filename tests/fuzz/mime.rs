//! Any bytes open or fail cleanly, and what opens can be read to the end.

#![no_main]

use mhtml::ArchiveKind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(archive) = mhtml::Archive::from_bytes(bytes) else { return };
    let kind = archive.summary().unwrap().kind;
    // The spans of a wrapped archive count in what it unpacks to.
    let is_as_saved = matches!(kind, ArchiveKind::Mhtml | ArchiveKind::Email | ArchiveKind::Html);
    let is_wrapped = !is_as_saved || matches!(bytes, [0x1F, 0x8B, ..] | [b'P', b'K', ..]);
    let mut previous_end = 0;
    for part in archive.parts() {
        let info = part.info().unwrap();
        let ([start, middle], [_, end]) = (info.header_span, info.body_span);
        assert!(previous_end <= start && start <= middle && middle <= end);
        assert!(is_wrapped || end <= bytes.len() as u64);
        previous_end = end;
        assert_eq!(part.bytes().unwrap().len() as u64, info.size);
        part.headers().unwrap();
        part.text().unwrap();
    }
});
