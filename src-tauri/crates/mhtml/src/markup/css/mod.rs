//! Reads CSS: its tokens, its rules, the declarations of one rule, and lengths.

pub mod skim;

use std::borrow::Cow;
use std::ops::Range;

use cssparser::{Parser, Token};

/// `css` with `stand_in` in the place of each comment.
pub fn replace_comments<'a>(css: &'a str, stand_in: &str) -> Cow<'a, str> {
    if !css.contains("/*") {
        return css.into();
    }
    let pieces = tokens(css).map(|(token, span)| match token {
        Token::Comment(_) => stand_in,
        _ => &css[span],
    });
    pieces.collect::<String>().into()
}

/// Every token with its place, those inside blocks included.
pub fn tokens(css: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let (mut parser, mut offset) = (Parser::new(css), 0);
    std::iter::from_fn(move || {
        let start = offset + parser.position().byte_index();
        let token = parser.next_including_whitespace_and_comments().ok()?.clone();
        let end = offset + parser.position().byte_index();
        // A fresh parser steps into the block where this one would skip it, with no recursion.
        if opens_block(&token) {
            (parser, offset) = (Parser::new(&css[end..]), end);
        }
        Some((token, start..end))
    })
}

fn opens_block(token: &Token) -> bool {
    use Token::{CurlyBracketBlock, Function, ParenthesisBlock, SquareBracketBlock};
    matches!(token, Function(_) | ParenthesisBlock | SquareBracketBlock | CurlyBracketBlock)
}

/// The tokens that stand in no block, with the brackets of those blocks.
fn outer_tokens(css: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    use Token::{CloseCurlyBracket, CloseParenthesis, CloseSquareBracket};
    let mut depth = 0_usize;
    tokens(css).filter(move |(token, _)| {
        if matches!(token, CloseCurlyBracket | CloseParenthesis | CloseSquareBracket) {
            depth = depth.saturating_sub(1);
        }
        let is_outer = depth == 0;
        depth += usize::from(opens_block(token));
        is_outer
    })
}

/// Each rule's selectors or at-keyword, and what stands between its braces.
pub fn rules(sheet: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut start, mut brace) = (None, None);
    outer_tokens(sheet).filter_map(move |(token, span)| {
        match token {
            Token::WhiteSpace(_) | Token::Comment(_) | Token::CDO | Token::CDC => {}
            Token::Semicolon => start = None,
            Token::CurlyBracketBlock => brace = Some(span.start),
            Token::CloseCurlyBracket => {
                let (start, brace) = start.take().zip(brace.take())?;
                return Some((sheet.get(start..brace)?.trim(), &sheet[brace + 1..span.start]));
            }
            _ => _ = start.get_or_insert(span.start),
        }
        None
    })
}

/// The selectors of a list. A comma in brackets or in a string separates nothing.
pub fn selectors(list: &str) -> impl Iterator<Item = &str> {
    let commas = outer_tokens(list).filter(|(token, _)| *token == Token::Comma);
    let (ends, mut start) = (commas.map(|(_, span)| span.start).chain([list.len()]), 0);
    ends.map(move |end| list[std::mem::replace(&mut start, end + 1)..end].trim())
}

/// A list of declarations, such as a `style` attribute.
#[derive(Default)]
pub struct Style<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Style<'a> {
    pub fn parse(css: &'a str) -> Self {
        let ends = outer_tokens(css).filter(|(token, _)| *token == Token::Semicolon);
        let mut start = 0;
        let declarations = ends.map(|(_, span)| span.start).chain([css.len()]).filter_map(|end| {
            let (name, value) = css[std::mem::replace(&mut start, end + 1)..end].split_once(':')?;
            let value = value.trim();
            Some((name.trim(), value.strip_suffix("!important").map_or(value, str::trim_end)))
        });
        Self(declarations.collect())
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().rev().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|own| own.eq_ignore_ascii_case(value))
    }

    pub fn pixels(&self, name: &str) -> Option<f64> {
        pixels(self.get(name)?)
    }
}

/// A number and its unit, which may be empty.
pub fn quantity(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let number: f64 = digits.parse().ok()?;
    number.is_finite().then_some((number, &text[digits.len()..]))
}

/// An absolute length in CSS pixels.
pub fn pixels(length: &str) -> Option<f64> {
    let (number, unit) = quantity(length)?;
    let per_inch = match unit.to_ascii_lowercase().as_str() {
        "" | "px" => 96.0,
        "pt" => 72.0,
        "pc" => 6.0,
        "in" => 1.0,
        "cm" => 2.54,
        "mm" => 25.4,
        "emu" => 914_400.0,
        _ => return None,
    };
    Some(number * 96.0 / per_inch)
}
