//! The characters of a page that count as text.

use crate::base::is_unseen;

pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | '\u{C}' | '\u{A0}' | '\u{2028}' | '\u{2029}')
}

/// `text` on one line, with single spaces between its words.
pub fn words(text: &str) -> String {
    let mut line =
        text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.retain(|c| !is_unseen(c));
    line
}
