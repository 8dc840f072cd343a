//! Takes the blacked-out words out of CSS, and leaves the language's own words as they are.

use std::borrow::Cow;

use cssparser::{ToCss, Token};

use super::language::{is_colour, is_plain};
use super::words::Words;
use crate::markup::css::tokens;

/// In bytes. A word of the language takes no more.
const LONGEST_KEYWORD: usize = 64;

/// A token as it is to be written, if that is not as it stands. `previous` is the token before it.
pub fn respelled(
    token: &Token,
    previous: &Token,
    is_selector: bool,
    words: &Words,
) -> Option<String> {
    let renamed = |name: &str| match words.out_of_name(name) {
        Cow::Owned(new) => Some(new),
        Cow::Borrowed(_) => None,
    };
    let own = |name: &str| if is_keyword(name) { None } else { renamed(name) };
    let new = match token {
        Token::Ident(name) if is_selector && *previous == Token::Delim('.') => {
            Token::Ident(renamed(name)?.into())
        }
        Token::Ident(name) => Token::Ident(own(name)?.into()),
        Token::Function(name) => Token::Function(own(name)?.into()),
        Token::AtKeyword(name) => Token::AtKeyword(own(name)?.into()),
        Token::Dimension { unit, .. } => Token::Ident(own(unit)?.into()),
        Token::Hash(name) | Token::IDHash(name) if is_selector || !is_colour(name) => {
            Token::IDHash(renamed(name)?.into())
        }
        Token::QuotedString(text) => Token::QuotedString(renamed(text)?.into()),
        Token::BadString(_) | Token::BadUrl(_) => Token::Ident("unsupported".into()),
        _ => return None,
    };
    Some(new.to_css_string())
}

/// Whether a name is the language's. One that a page has made up is renamed wherever it stands.
pub fn is_keyword(name: &str) -> bool {
    name.len() <= LONGEST_KEYWORD && !name.starts_with("--") && is_plain(name)
}

/// CSS with no addresses in it, such as a selector or a condition.
pub fn without_words(css: &str, is_selector: bool, words: &Words) -> String {
    let (mut written, mut previous) = (String::new(), Token::Comma);
    for (token, span) in tokens(css) {
        written +=
            respelled(&token, &previous, is_selector, words).as_deref().unwrap_or(&css[span]);
        previous = token;
    }
    written
}
