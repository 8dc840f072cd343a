//! Keeps a page's selectors from noticing the elements that we add to it. Each of those is a last child,
//! so only a selector that counts from the end or looks inside an element can tell.

use std::borrow::Cow;
use std::ops::Range;

use cssparser::Token;

use crate::markup::css::tokens;

/// The attribute of an element that we have added.
pub const ADDED: &str = "data-mhtml-added";
/// That of the element before it, and that of an element which has nothing else in it.
pub const LAST: &str = "data-mhtml-last";
pub const EMPTY: &str = "data-mhtml-empty";
/// How the sheet for our own elements starts.
pub const OWN_SHEET: &str = "@layer mhtml";

const CONCERNED: [&str; 5] = ["last-child", "only-child", "nth-last-child(", "empty", "has("];

/// Where the sheet has selectors with a pseudo-class that could notice, or with something that looks like one.
pub fn noticing_selectors(css: &str) -> Vec<Range<usize>> {
    let (bytes, mut found, mut passed) = (css.as_bytes(), Vec::new(), 0);
    if css.starts_with(OWN_SHEET) {
        return found;
    }
    let is_at = |at: usize, name: &str| {
        bytes[at..].get(..name.len()).is_some_and(|own| own.eq_ignore_ascii_case(name.as_bytes()))
    };
    for colon in colons_before_letters(bytes) {
        if colon < passed || !CONCERNED.iter().any(|name| is_at(colon + 1, name)) {
            continue;
        }
        // Selectors are what stands before a block.
        let start = memchr::memrchr3(b'{', b'}', b';', &bytes[..colon]).map_or(0, |at| at + 1);
        passed =
            memchr::memchr3(b'{', b'}', b';', &bytes[colon..]).map_or(bytes.len(), |at| colon + at);
        if bytes.get(passed) == Some(&b'{') {
            found.push(start..passed);
        }
    }
    found
}

/// A run without any is passed over with vector instructions. The colon of a declaration mostly has a
/// space after it.
fn colons_before_letters(css: &[u8]) -> impl Iterator<Item = usize> {
    const RUN: usize = 32;
    let is_one = |byte: u8, next: u8| (byte == b':') & (next >= b'A');
    let mut at = 0;
    std::iter::from_fn(move || {
        let has_none = |run: &[u8; RUN + 1]| {
            !(0..RUN).fold(false, |has, at| has | is_one(run[at], run[at + 1]))
        };
        while css[at..].first_chunk().is_some_and(has_none) {
            at += RUN;
        }
        at += css[at..].windows(2).position(|pair| is_one(pair[0], pair[1]))? + 1;
        Some(at - 1)
    })
}

/// The sheet with these selectors changed to match what they matched before, at the same specificity.
pub fn with_overlooking(css: &str, selectors: &[Range<usize>]) -> String {
    let (mut out, mut copied) = (String::with_capacity(css.len() + css.len() / 8), 0);
    for range in selectors {
        out.extend([&css[copied..range.start], &rewrite_selectors(&css[range.clone()])]);
        copied = range.end;
    }
    out + &css[copied..]
}

/// What stands in an open pair of brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Brackets {
    Has,
    /// The formula of `:nth-last-child()`, with no `of` so far.
    Count,
    Other,
}

fn rewrite_selectors(selectors: &str) -> String {
    let not_ours = format!(":where(:not([{ADDED}]))");
    let (mut out, mut open, mut follows_colon) = (String::new(), Vec::new(), false);
    for (token, span) in tokens(selectors) {
        let is = |name: &str, wanted: &str| follows_colon && name.eq_ignore_ascii_case(wanted);
        let mut text = Cow::from(&selectors[span]);
        match (&token, open.last_mut()) {
            (Token::Ident(name), _) if is(name, "last-child") => {
                text = format!("is(:last-child,[{LAST}])").into()
            }
            (Token::Ident(name), _) if is(name, "only-child") => {
                text = format!("is(:only-child,[{LAST}]:where(:first-child))").into()
            }
            (Token::Ident(name), _) if is(name, "empty") => {
                text = format!("is(:empty,[{EMPTY}])").into()
            }
            (Token::Ident(name), Some(inner @ Brackets::Count))
                if name.eq_ignore_ascii_case("of") =>
            {
                *inner = Brackets::Other
            }
            (Token::Function(name), _) if is(name, "has") => open.push(Brackets::Has),
            (Token::Function(name), _) if is(name, "nth-last-child") => open.push(Brackets::Count),
            (Token::Function(_) | Token::ParenthesisBlock, _) => open.push(Brackets::Other),
            (Token::Comma | Token::CloseParenthesis, Some(Brackets::Has)) => {
                out.truncate(out.trim_ascii_end().len());
                out += &not_ours;
            }
            (Token::CloseParenthesis, Some(Brackets::Count)) => out.extend([" of ", &not_ours]),
            _ => {}
        }
        if token == Token::CloseParenthesis {
            open.pop();
        }
        follows_colon = token == Token::Colon;
        out += &text;
    }
    out
}
