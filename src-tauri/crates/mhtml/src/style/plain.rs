//! Finds the end of a plain rule without tokenizing it. Most rules of a real sheet are for elements
//! that the page lacks, so this is all the work that they cost.

use super::selector::hash_of;

/// In bytes. No selector of this length can be past the limit for its size.
const LONGEST_SELECTORS: usize = 400;
/// A rule is parsed once for each of its keys.
pub const MOST_KEYS: usize = 4;

/// The length of the rule that `source` starts with, if that is plain. It has no comment and no inner
/// block, and each of its selectors needs an id or a class on its element, or waits for the user.
/// `keys` gets the hashes of those ids and classes.
pub fn first_rule(source: &str, keys: &mut Vec<u32>) -> Option<usize> {
    keys.clear();
    let (bytes, mut at) = (source.as_bytes(), 0);
    let (mut key, mut needs_user) = (None, false);
    while at < LONGEST_SELECTORS {
        at += match *bytes.get(at)? {
            end @ (b',' | b'{') => {
                let name: Option<&str> = key.take();
                if !std::mem::take(&mut needs_user) {
                    if keys.len() >= MOST_KEYS {
                        return None;
                    }
                    keys.push(unescaped_hash(name?));
                }
                if end == b'{' {
                    keys.sort_unstable();
                    keys.dedup();
                    let rule = &source[..at + block_len(&bytes[at..], b'}', 0)?];
                    // A rule that shows something under the pointer is filed apart from the others.
                    let may_show = rule[..at].contains(":hover") && rule[at..].contains("opacity");
                    return (!may_show).then_some(rule.len());
                }
                1
            }
            b'.' | b'#' => 1 + key.insert(name_at(&source[at + 1..])).len(),
            b':' => {
                let name = name_at(&source[at + 1..]);
                // With these, the class is that of another element than the one that is styled.
                if ["part", "slotted"].iter().any(|one| name.eq_ignore_ascii_case(one)) {
                    return None;
                }
                needs_user |= matches!(name, "hover" | "focus" | "focus-visible" | "active");
                1 + name.len()
            }
            b'(' => block_len(&bytes[at..], b')', 0)?,
            b'[' => block_len(&bytes[at..], b']', 0)?,
            b' ' if matches!(bytes.get(at + 1), Some(b',' | b'{')) => 1,
            b' ' | b'\n' | b'>' | b'+' | b'~' => {
                key = None;
                1
            }
            byte if is_in_name(byte) || byte == b'*' => 1,
            _ => return None,
        };
    }
    None
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// It may have escaped punctuation, as Tailwind's `md\:flex` has.
fn name_at(source: &str) -> &str {
    let (bytes, mut len) = (source.as_bytes(), 0);
    loop {
        len += match bytes[len..] {
            [byte, ..] if is_in_name(byte) => 1,
            [b'\\', sign, ..] if sign.is_ascii_punctuation() && sign != b'\\' => 2,
            _ => return &source[..len],
        }
    }
}

fn unescaped_hash(name: &str) -> u32 {
    if name.contains('\\') { hash_of(&name.replace('\\', "")) } else { hash_of(name) }
}

/// From an opening bracket up to and with the `end` that closes it.
fn block_len(block: &[u8], end: u8, depth: u8) -> Option<usize> {
    let mut at = 1;
    loop {
        at += match *block.get(at)? {
            byte if byte == end => return Some(at + 1),
            b'(' if depth < 8 => block_len(&block[at..], b')', depth + 1)?,
            b'[' if depth < 8 => block_len(&block[at..], b']', depth + 1)?,
            quote @ (b'"' | b'\'') => string_len(&block[at..], quote)?,
            b'*' if block[at - 1] == b'/' => return None,
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'\\' | b'@' => return None,
            _ => 1,
        };
    }
}

/// In `url(`, a quote may start no string. So one counts only if nothing in it would end a block.
fn string_len(string: &[u8], quote: u8) -> Option<usize> {
    let is_special = |byte: &u8| *byte < b' ' || b"\"'()[]{}\\*".contains(byte);
    let end = 1 + string[1..].iter().position(is_special)?;
    (string[end] == quote).then_some(end + 1)
}
