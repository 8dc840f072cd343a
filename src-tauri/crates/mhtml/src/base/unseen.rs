//! The characters that are never seen.

/// These turn the direction of the text after them, and can make a program's name look like a picture's.
fn is_override(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Control characters could drive a terminal, and the others are never seen. On the page a change
/// of direction ends with its element, but in a line of text it would turn all that follows.
pub fn is_unseen(c: char) -> bool {
    c.is_control() || matches!(c, '\u{AD}' | '\u{FEFF}') || is_override(c)
}

/// A name or a title without Unicode's overrides, embeddings and isolates. Arabic and Hebrew still
/// run from right to left.
///
/// ```
/// assert_eq!(mhtml::without_overrides("pond\u{202E}gpj.exe"), "pondgpj.exe");
/// ```
pub fn without_overrides(text: &str) -> String {
    text.replace(is_override, "")
}
