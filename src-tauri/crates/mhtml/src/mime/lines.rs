//! Line ends as archives have them: CRLF, LF, CR, and the CR CR LF of a double conversion.

/// The length of the line end that `bytes` starts with, or 0.
pub fn line_end_len(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The first line without its end, and all that follows that end.
pub fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = bytes.split_at(memchr::memchr2(b'\r', b'\n', bytes).unwrap_or(bytes.len()));
    (line, &rest[line_end_len(rest)..])
}

pub fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, rest) = (!bytes.is_empty()).then(|| split_line(bytes))?;
        bytes = rest;
        Some(line)
    })
}

/// How many spaces and tabs `bytes` starts with.
pub fn indent_len(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

pub fn starts_with_ignoring_case(bytes: &[u8], prefix: &str) -> bool {
    bytes.get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix.as_bytes()))
}
