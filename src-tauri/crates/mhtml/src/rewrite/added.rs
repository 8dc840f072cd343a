//! Keeps a page's selectors from noticing the elements that we add to it. Each of those is a last child,
//! so only a selector that counts from the end or looks inside an element can tell.

use std::borrow::Cow;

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

/// Whether the text has a pseudo-class that could notice, or something that looks like one.
pub fn may_notice(css: &str) -> bool {
    let starts_with = |at: usize, name: &str| {
        css.as_bytes()[at..]
            .get(..name.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(name.as_bytes()))
    };
    !css.starts_with(OWN_SHEET)
        && memchr::memchr_iter(b':', css.as_bytes())
            .any(|at| CONCERNED.iter().any(|name| starts_with(at + 1, name)))
}

/// The sheet with selectors that match what they matched before, at the same specificity.
pub fn overlooked_in(css: &str) -> String {
    let (mut out, mut copied, mut start) = (String::new(), 0, 0);
    // Selectors are what stands before a block. A sheet is mostly other things, which need no tokens.
    for end in memchr::memchr3_iter(b'{', b'}', b';', css.as_bytes()) {
        if css.as_bytes()[end] == b'{' && may_notice(&css[start..end]) {
            out.extend([&css[copied..start], &rewrite_selectors(&css[start..end])]);
            copied = end;
        }
        start = end + 1;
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
