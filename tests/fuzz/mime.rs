//! Any bytes open or fail cleanly, and what opens can be read to the end.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(archive) = mhtml::Archive::from_bytes(bytes) else { return };
    archive.summary().unwrap();
    let mut previous_end = 0;
    for part in archive.parts() {
        let info = part.info().unwrap();
        let ([start, middle], [_, end]) = (info.header_span, info.body_span);
        assert!(
            previous_end <= start && start <= middle && middle <= end && end <= bytes.len() as u64
        );
        previous_end = end;
        assert_eq!(part.bytes().unwrap().len() as u64, info.size);
        part.headers().unwrap();
        part.text().unwrap();
    }
});
