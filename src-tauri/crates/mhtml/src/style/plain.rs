//! Finds the end of a plain rule without tokenizing it. Most rules of a real sheet are for elements
//! that the page lacks, so this is all the work that they cost.

use super::selector::hash_of;

/// In bytes. No selector of this length can be past the limit for its size.
const LONGEST_SELECTORS: usize = 256;

/// What is to become of a plain rule.
pub enum Verdict {
    /// It waits for the pointer or the focus, and so never holds here.
    Never,
    /// It holds only for an element with the id or class that has this hash.
    OnlyFor(u32),
}

/// The length of the rule that `source` starts with, if that is plain and has a verdict. A plain
/// rule has no string, comment, escape or inner block, in which a brace could mean something else.
pub fn first_rule(source: &str) -> Option<(usize, Verdict)> {
    let is_plain = |byte: u8| is_in_name(byte) || b".#:,*>+~ \n".contains(&byte);
    let len = source.bytes().take(LONGEST_SELECTORS).position(|byte| !is_plain(byte))?;
    let (selectors, block) = source.split_at(len);
    let verdict = verdict(selectors)?;
    Some((len + 1 + block_len(block.strip_prefix('{')?.as_bytes())?, verdict))
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

fn verdict(selectors: &str) -> Option<Verdict> {
    let is_state =
        |name: &str| ["hover", "focus", "active"].iter().any(|one| name.starts_with(one));
    if selectors.split(',').all(|one| one.split(':').skip(1).any(is_state)) {
        return Some(Verdict::Never);
    }
    let subject = selectors.trim_end().rsplit([' ', '\n', '>', '+', '~']).next()?;
    let (_, rest) = subject.rsplit_once('#').or(subject.rsplit_once('.'))?;
    let name = &rest[..rest.bytes().take_while(|byte| is_in_name(*byte)).count()];
    (!selectors.contains(',')).then(|| Verdict::OnlyFor(hash_of(name)))
}

/// Up to and with its closing brace.
fn block_len(block: &[u8]) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, byte) in block.iter().enumerate() {
        match byte {
            b'}' => return (depth == 0).then_some(at + 1),
            b'(' => depth += 1,
            b')' => depth = depth.checked_sub(1)?,
            b'{' | b'[' | b'"' | b'\'' | b'\\' | b'*' | b'@' => return None,
            _ => {}
        }
    }
    None
}
