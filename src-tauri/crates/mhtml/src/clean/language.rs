//! The words of HTML, CSS, SVG and MathML themselves. They give nothing away, and a page breaks without them, so
//! `margin-bottom` and `<mark>` stay when Tom and Mark are blacked out.

use std::collections::HashSet;
use std::sync::LazyLock;

/// The pieces of the names of elements, properties, functions and keywords.
static WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("language.txt").split_ascii_whitespace().collect());
/// Units, the codes of languages and the commands of a path have at most so many letters.
const LONGEST_CODE: usize = 2;

/// Whether a name or a value has nothing but keywords, numbers and colours.
pub fn is_plain(text: &str) -> bool {
    let is_plain_piece = |piece: &str| {
        let mut words = piece.split(|c: char| !c.is_alphabetic());
        is_colour(piece)
            || words.all(|word| {
                word.len() <= LONGEST_CODE || WORDS.contains(&*word.to_ascii_lowercase())
            })
    };
    text.split(|c: char| !c.is_alphanumeric()).all(is_plain_piece)
}

/// Whether it is a colour in hexadecimal digits, without its `#`.
pub fn is_colour(digits: &str) -> bool {
    matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether it has nothing but the commands and the numbers of an outline.
pub fn is_path(text: &str) -> bool {
    text.bytes().all(|byte| {
        byte.is_ascii_digit()
            || byte.is_ascii_whitespace()
            || b"+-.,;eachlmqstvz".contains(&byte.to_ascii_lowercase())
    }) && !text.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_alphabetic))
}
