//! Finds the end of a plain rule without tokenizing it. Most rules of a real sheet are for elements
//! that the page lacks, so this is all the work that they cost.

use std::ops::Range;

use super::selector::hash_of_bytes;
use crate::markup::css::skim;

/// In bytes. No selector of this length can be past the limit for its size.
const LONGEST_SELECTORS: usize = 400;
/// A rule with more selectors is not plain.
pub const MOST_SELECTORS: usize = 8;

/// What an element needs before a selector is worth parsing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Needs {
    /// The hash of its id, its class or its name.
    pub key: u32,
    /// Those of the first and the last id or class that have to be around it, or zeros.
    pub ancestors: [u32; 2],
}

/// What has been seen of one selector so far.
#[derive(Default)]
struct Skimmed<'a> {
    /// Of the element that the selector is at.
    name: Option<&'a str>,
    id_or_class: Option<&'a str>,
    ancestors: [u32; 2],
    waits_for_user: bool,
}

impl Skimmed<'_> {
    /// Goes on to the next element. `combinator` has the signs and the white space before that.
    fn pass(&mut self, combinator: &[u8]) {
        self.name = None;
        let is_ancestor = !combinator.iter().any(|sign| matches!(sign, b'+' | b'~'));
        if let Some(name) = self.id_or_class.take()
            && is_ancestor
        {
            let slot = if self.ancestors[0] == 0 { 0 } else { 1 };
            self.ancestors[slot] = unescaped_hash(name);
        }
    }

    fn needs(&self) -> Option<Needs> {
        let key = unescaped_hash(self.id_or_class.or(self.name)?);
        Some(Needs { key, ancestors: self.ancestors })
    }
}

/// The length of the rule that `source` starts with, if that is plain. It has no inner rule, and each
/// of its selectors needs an id, a class or a name on its element, or waits for the user.
pub fn first_rule(source: &str, all_needs: &mut Vec<Needs>) -> Option<usize> {
    all_needs.clear();
    let (bytes, mut at) = (source.as_bytes(), 0);
    let (mut selector, mut has_pseudo_class) = (Skimmed::default(), false);
    while at < LONGEST_SELECTORS {
        at += match *bytes.get(at)? {
            end @ (b',' | b'{') => {
                let selector = std::mem::take(&mut selector);
                if !selector.waits_for_user {
                    if all_needs.len() >= MOST_SELECTORS {
                        return None;
                    }
                    all_needs.push(selector.needs()?);
                }
                if end == b'{' {
                    let block = skim::block(b"", &bytes[at..]).filter(|block| !block.has_rules)?;
                    let rule = &source[..at + block.len];
                    // A rule that shows something under the pointer is filed apart from the others.
                    let may_show = has_pseudo_class
                        && rule[..at].contains(":hover")
                        && rule[at..].contains("opacity");
                    return (!may_show).then_some(rule.len());
                }
                1
            }
            b'.' | b'#' => 1 + selector.id_or_class.insert(name_at(&source[at + 1..])).len(),
            b':' => {
                let name = name_at(&source[at + 1..]);
                // With these, the class is that of another element than the one that is styled.
                if ["part", "slotted"].iter().any(|one| name.eq_ignore_ascii_case(one)) {
                    return None;
                }
                has_pseudo_class = true;
                selector.waits_for_user |=
                    matches!(name, "hover" | "focus" | "focus-visible" | "active");
                1 + name.len()
            }
            b'(' | b'[' => {
                skim::block(&bytes[..at], &bytes[at..]).filter(|block| !block.has_rules)?.len
            }
            byte if is_in_combinator(byte) => {
                let len = bytes[at..].iter().position(|byte| !is_in_combinator(*byte))?;
                if !matches!(bytes[at + len], b',' | b'{') {
                    selector.pass(&bytes[at..at + len]);
                }
                len
            }
            byte if is_in_name(byte) => selector.name.insert(name_at(&source[at..])).len(),
            b'*' => 1,
            _ => return None,
        };
    }
    None
}

fn is_in_combinator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'>' | b'+' | b'~')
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
    hash_of_bytes(name.bytes().filter(|byte| *byte != b'\\'))
}

/// An at-rule with a block.
pub struct AtRule<'a> {
    pub name: &'a str,
    pub prelude: &'a str,
    /// Where the text between its braces stands.
    pub inside: Range<usize>,
}

/// The one that `source` starts with, unless its prelude has a string, a comment or an escape.
pub fn first_at_rule(source: &str) -> Option<AtRule<'_>> {
    let rest = source.strip_prefix('@')?;
    let name = &rest[..rest.bytes().position(|byte| !is_in_name(byte))?];
    let start = 1 + name.len();
    let brace = start + skim::end_of_plain_statement(&source.as_bytes()[start..])?;
    let is_whole_name = name.contains(|c: char| c.is_ascii_alphabetic())
        && name.starts_with(|c: char| !c.is_ascii_digit())
        && source[start..].starts_with([' ', '(', '{']);
    if !is_whole_name || source.as_bytes()[brace] != b'{' {
        return None;
    }
    let block = skim::block(b"", &source.as_bytes()[brace..])?;
    Some(AtRule {
        name,
        prelude: source[start..brace].trim(),
        inside: brace + 1..brace + block.len - 1,
    })
}

/// The length of the white space and the comments that `source` starts with.
pub fn gap_len(source: &str) -> usize {
    let mut rest = source.as_bytes().trim_ascii_start();
    while rest.starts_with(b"/*")
        && let Some(len) = skim::comment_len(rest)
    {
        rest = rest[len..].trim_ascii_start();
    }
    source.len() - rest.len()
}
