//! The characters of a page that count as text.

use crate::base::is_unseen;
use crate::markup::NodeRef;

/// In bytes. So much of a text tells whether it is a style sheet or a program's data.
const SAMPLE: usize = 400;
/// Those have a brace, a colon or a semicolon in every so many bytes.
const BYTES_PER_SIGN: usize = 40;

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

/// The bytes of text in a node, without the style sheets and the data that sites keep in hidden boxes.
pub fn size_of_prose(node: NodeRef) -> usize {
    if node.text_size() < SAMPLE {
        return node.text_size();
    }
    let is_source = |text: &str| {
        let sample = text.trim_start().bytes().take(SAMPLE);
        sample.filter(|byte| matches!(byte, b'{' | b'}' | b';' | b':')).count() * BYTES_PER_SIGN
            >= SAMPLE
    };
    let prose = node.descendants().filter(|one| one.as_text().is_some_and(|text| !is_source(text)));
    prose.map(NodeRef::text_size).sum()
}
