//! CSS as a flat stream of tokens, split as <https://drafts.csswg.org/css-syntax/> says.

use std::ops::Range;

use cssparser::{Parser, Token};

/// Every token with its place, those inside blocks included.
pub fn tokens(css: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let (mut parser, mut offset) = (Parser::new(css), 0);
    std::iter::from_fn(move || {
        let start = offset + parser.position().byte_index();
        let token = parser.next_including_whitespace_and_comments().ok()?.clone();
        let end = offset + parser.position().byte_index();
        let opens_block = matches!(
            token,
            Token::Function(_)
                | Token::ParenthesisBlock
                | Token::SquareBracketBlock
                | Token::CurlyBracketBlock
        );
        // A fresh parser steps into the block where this one would skip it, with no recursion.
        if opens_block {
            (parser, offset) = (Parser::new(&css[end..]), end);
        }
        Some((token, start..end))
    })
}
