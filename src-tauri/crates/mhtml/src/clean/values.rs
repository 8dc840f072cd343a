//! The declarations that a clean copy may have, and their values.

use std::collections::HashSet;

use cssparser::{ToCss, Token};

use super::drawings::decoded;
use super::resources::Resources;
use super::spelling::{is_keyword, respelled};
use super::words::{BAR, Words};
use crate::Result;
use crate::markup::css::tokens;

/// Loads nothing.
pub const NOTHING: &str = "data:,";
/// Those of Office's own properties that the reading needs.
const OF_OFFICE: [&str; 3] = ["mso-list", "mso-special-format", "mso-text-raise"];

pub fn is_property(name: &str) -> bool {
    name.starts_with("--") || OF_OFFICE.contains(&name) || is_keyword(name)
}

pub fn has_address(value: &str) -> bool {
    value.contains('(')
        && tokens(value)
            .any(|(token, _)| matches!(token, Token::UnquotedUrl(_)) || takes_addresses(&token))
}

/// Whether the strings right in this function are addresses.
fn takes_addresses(token: &Token) -> bool {
    let Token::Function(name) = token else { return false };
    ["url", "src", "image", "image-set", "-webkit-image-set"]
        .iter()
        .any(|own| own.eq_ignore_ascii_case(name))
}

/// Each token with its source, and whether it is an address.
pub fn with_addresses(value: &str) -> impl Iterator<Item = (Token<'_>, &str, bool)> {
    let mut open = Vec::new();
    tokens(value).map(move |(token, span)| {
        match token {
            Token::Function(_) | Token::ParenthesisBlock => open.push(takes_addresses(&token)),
            Token::CloseParenthesis => _ = open.pop(),
            _ => {}
        }
        let is_address = matches!(
            (&token, open.last()),
            (Token::UnquotedUrl(_), _) | (Token::QuotedString(_), Some(true))
        );
        (token, &value[span], is_address)
    })
}

/// The words by which a value may name a custom property, a font or an animation, in lower case.
pub fn names_in(value: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (token, _, is_address) in with_addresses(value) {
        if let (Token::Ident(text) | Token::QuotedString(text), false) = (token, is_address) {
            names.extend(text.split_whitespace().map(str::to_lowercase));
        }
    }
    names
}

pub fn strings_in(value: &str) -> impl Iterator<Item = String> {
    with_addresses(value).filter_map(|found| match found {
        (Token::QuotedString(text), _, false) => Some(text.to_string()),
        _ => None,
    })
}

pub struct Values<'a> {
    pub words: &'a Words,
    pub resources: &'a dyn Resources,
    /// The strings that `content` really shows on the page.
    pub added: HashSet<String>,
}

impl Values<'_> {
    /// Without `has_files`, its addresses load nothing.
    pub fn written(&self, property: &str, value: &str, has_files: bool) -> Result<String> {
        let is_content = property == "content";
        // Its strings show as one text.
        if is_content && self.words.are_in(&strings_in(value).collect::<String>()) {
            let shown: String =
                strings_in(value).filter(|text| self.added.contains(text)).collect();
            return Ok(quoted(&self.words.out_of_name(&shown)));
        }
        let (mut written, mut previous) = (String::new(), Token::Comma);
        for (token, source, is_address) in with_addresses(value) {
            let new = match &token {
                Token::UnquotedUrl(address) => {
                    Some(format!("url({})", self.address(address, has_files)?))
                }
                Token::QuotedString(address) if is_address => {
                    Some(self.address(address, has_files)?)
                }
                Token::QuotedString(text)
                    if is_content
                        && text.contains(char::is_alphanumeric)
                        && !self.added.contains(&**text) =>
                {
                    Some(quoted(""))
                }
                _ => respelled(&token, &previous, false, self.words),
            };
            written += new.as_deref().unwrap_or(source);
            previous = token;
        }
        Ok(written)
    }

    /// With its quotes.
    fn address(&self, address: &str, has_files: bool) -> Result<String> {
        let new = match address.strip_prefix('#') {
            Some(id) => Some(fragment(id, self.words)),
            None if has_files => self.resources.file(address)?,
            None => None,
        };
        Ok(quoted(new.as_deref().unwrap_or(NOTHING)))
    }
}

/// A reference to an id, which follows that to its new name.
pub fn fragment(id: &str, words: &Words) -> String {
    let name = decoded(id);
    let new = words.out_of_name(&name);
    format!("#{}", if new.contains(BAR) { &new } else { id })
}

pub fn quoted(text: &str) -> String {
    Token::QuotedString(text.into()).to_css_string()
}
