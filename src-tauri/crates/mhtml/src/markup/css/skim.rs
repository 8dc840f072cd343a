//! Finds where a piece of CSS ends without making tokens of it, which is ten times as quick. Wherever
//! it takes a tokenizer to be sure, the answer is `None`.

/// How the name of each function that takes an address ends.
pub const ADDRESS_FUNCTIONS: [&str; 4] = ["url", "src", "image", "image-set"];
/// Deeper brackets are left to the tokenizer.
const DEEPEST: u8 = 8;

/// The bytes that can start or end a block, a string or a comment, or hide such a byte.
const BLOCK_SIGNS: Signs = signs(b"(){}[]\"'\\/@");
/// The same with the one that ends a statement.
const STATEMENT_SIGNS: Signs = signs(b"(){}[]\"'\\/@;");

/// For each byte, whether it is one of them.
type Signs = [bool; 256];

const fn signs(bytes: &[u8]) -> Signs {
    let (mut table, mut at) = ([false; 256], 0);
    while at < bytes.len() {
        table[bytes[at] as usize] = true;
        at += 1;
    }
    table
}

fn next_sign(signs: &Signs, css: &[u8], from: usize) -> Option<usize> {
    const RUN: usize = 8;
    let is_sign = |byte: &u8| signs[usize::from(*byte)];
    // One branch for a whole run is quicker than one for each byte.
    let has_none = |run: &[u8; RUN]| !run.iter().fold(false, |has, byte| has | is_sign(byte));
    let mut at = from;
    while css.get(at..)?.first_chunk().is_some_and(has_none) {
        at += RUN;
    }
    Some(at + css[at..].iter().position(is_sign)?)
}

pub struct Block {
    /// With both of its brackets.
    pub len: usize,
    /// Whether it has an at-rule or braces in it.
    pub has_rules: bool,
}

/// The block whose opening bracket `css` starts with. `before` is the text in front of that.
pub fn block(before: &[u8], css: &[u8]) -> Option<Block> {
    block_within(before, css, 0)
}

fn block_within(before: &[u8], css: &[u8], depth: u8) -> Option<Block> {
    let end = match css.first()? {
        b'(' if ends_with(before, "url")
            && !matches!(css[1..].trim_ascii_start(), [b'"' | b'\'', ..]) =>
        {
            return bare_url_len(css).map(|len| Block { len, has_rules: false });
        }
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    };
    let (mut at, mut has_rules) = (1, false);
    loop {
        at = next_sign(&BLOCK_SIGNS, css, at)?;
        at += match css[at..] {
            [sign, ..] if sign == end => return Some(Block { len: at + 1, has_rules }),
            [sign @ (b'(' | b'[' | b'{'), ..] if depth < DEEPEST => {
                let inner = block_within(&css[..at], &css[at..], depth + 1)?;
                has_rules |= sign == b'{' || inner.has_rules;
                inner.len
            }
            [b'"' | b'\'', ..] => string_len(&css[at..])?,
            [b'/', b'*', ..] => comment_len(&css[at..])?,
            // Other escapes could spell `url`. These digits start those of Tailwind's `2xl` and of old hacks.
            [b'\\', sign, ..] if sign.is_ascii_punctuation() || matches!(sign, b'3' | b'9') => 2,
            [b'@', ..] => {
                has_rules = true;
                1
            }
            [b'/', ..] => 1,
            _ => return None,
        };
    }
}

fn ends_with(text: &[u8], end: &str) -> bool {
    text.len()
        .checked_sub(end.len())
        .is_some_and(|at| text[at..].eq_ignore_ascii_case(end.as_bytes()))
}

/// Whether it is an address or the argument of a function such as `curl(`, one without these signs
/// ends at the same place.
fn bare_url_len(css: &[u8]) -> Option<usize> {
    let end = 1 + css[1..].iter().position(|byte| b"(){}[]\"'\\*".contains(byte))?;
    (css[end] == b')').then_some(end + 1)
}

fn string_len(css: &[u8]) -> Option<usize> {
    let (quote, mut at) = (css[0], 1);
    loop {
        at += css
            .get(at..)?
            .iter()
            .position(|byte| *byte == quote || *byte == b'\\' || *byte < b' ')?;
        match css[at] {
            b'\\' => at += 2,
            byte if byte == quote => return Some(at + 1),
            _ => return None,
        }
    }
}

/// That of the comment which `css` starts with.
pub fn comment_len(css: &[u8]) -> Option<usize> {
    Some(memchr::memmem::find(&css[2..], b"*/")? + "/**/".len())
}

/// Where the `;`, `{` or `}` stands that ends the first statement of `css`, if that statement can name no
/// file. So it has no string, escape, comment or at-keyword, and no function that takes an address.
pub fn end_of_plain_statement(css: &[u8]) -> Option<usize> {
    // One bit for each open bracket, which is set for a square one.
    let (mut at, mut open, mut depth) = (0, 0_u16, 0);
    loop {
        at = next_sign(&STATEMENT_SIGNS, css, at)?;
        match css[at..] {
            [b';' | b'{' | b'}', ..] if depth == 0 => return Some(at),
            [b'(', ..] if ADDRESS_FUNCTIONS.iter().any(|name| ends_with(&css[..at], name)) => {
                return None;
            }
            [sign @ (b'(' | b'['), ..] if depth < DEEPEST => {
                (open, depth) = (open << 1 | u16::from(sign == b'['), depth + 1)
            }
            [sign @ (b')' | b']'), ..] if depth > 0 && (open & 1 == 1) == (sign == b']') => {
                (open, depth) = (open >> 1, depth - 1)
            }
            [b'/', next, ..] if next != b'*' => {}
            _ => return None,
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use cssparser::{Parser, Token};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn css() -> impl Strategy<Value = String> {
        let pieces = "a|a|a| |:|é|url(|URL( |curl(|u\\72l(|src(|image(|image-set(|f(|f(|(|)|)|)|[|]|{|}|}|}|;|;|\"|'|\"a\"|\\|\\)|/|\\3|/*|*/|@m|\n";
        prop::collection::vec(prop::sample::select(Vec::from_iter(pieces.split('|'))), 0..10)
            .prop_map(|all| all.concat())
    }

    proptest! {
        #![proptest_config(Config { cases: 30_000, rng_seed: RngSeed::Fixed(2557), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_block_ends_where_the_tokenizer_ends_it(inside in css()) {
            let css = format!("{{{inside}}} end");
            if let Some(Block { len, .. }) = block(b"", css.as_bytes()) {
                let mut parser = Parser::new(&css);
                parser.next().unwrap();
                let read_all = |inner: &mut Parser| {
                    while inner.next().is_ok() {}
                    Ok::<_, cssparser::ParseError<()>>(())
                };
                parser.parse_nested_block(read_all).unwrap();
                prop_assert_eq!(parser.position().byte_index(), len);
            }
        }

        #[test]
        fn a_plain_statement_has_no_token_that_could_name_a_file(css in css()) {
            if let Some(end) = end_of_plain_statement(css.as_bytes()) {
                let mut tokens = crate::markup::css::tokens(&css);
                let mut statement = Vec::new();
                let last = tokens.find(|(token, span)| span.start >= end || { statement.push(token.clone()); false });
                prop_assert_eq!(last.map(|(_, span)| span), Some(end..end + 1));
                for token in statement {
                    let may_name_file = match &token {
                        Token::Function(name) => ADDRESS_FUNCTIONS.contains(&&*name.to_ascii_lowercase()),
                        Token::UnquotedUrl(_) | Token::BadUrl(_) | Token::QuotedString(_) | Token::AtKeyword(_) => true,
                        _ => false,
                    };
                    prop_assert!(!may_name_file, "{token:?}");
                }
            }
        }
    }
}
