//! A style sheet as a tree of rules and declarations.

use cssparser::Token;

use super::selector::Selector;
use crate::markup::css::{selectors, tokens};

/// Rules inside each other. What lies deeper is left out.
const DEEPEST: usize = 32;
/// The at-rules that hold other rules, under a condition or in a layer.
pub const GROUPS: [&str; 6] =
    ["media", "supports", "layer", "container", "scope", "starting-style"];

pub enum Item {
    /// The name is in lower case, unless it is a custom property's.
    Declaration {
        name: String,
        value: String,
    },
    Rule {
        selectors: Vec<Selector>,
        items: Vec<Item>,
    },
    /// The name is in lower case and without a maker's prefix. One that ends with a semicolon has no items.
    At {
        name: String,
        prelude: String,
        items: Option<Vec<Item>>,
    },
}

pub fn parse_sheet(css: &str) -> Vec<Item> {
    parse(css, false)
}

/// The value of a `style` attribute.
pub fn parse_declarations(css: &str) -> Vec<Item> {
    let mut items = parse(css, true);
    items.retain(|item| matches!(item, Item::Declaration { .. }));
    items
}

struct Block<'a> {
    prelude: &'a str,
    items: Vec<Item>,
    takes_declarations: bool,
}

fn parse(css: &str, takes_declarations: bool) -> Vec<Item> {
    let (mut current, mut around) =
        (Block { prelude: "", items: Vec::new(), takes_declarations }, Vec::new());
    // Where the statement starts, and how many brackets are open in it.
    let (mut start, mut depth) = (None, 0_usize);
    let ends = std::iter::repeat_n((Token::CloseCurlyBracket, css.len()..css.len()), DEEPEST + 1);
    for (token, span) in tokens(css).chain(ends) {
        let statement = start.map_or("", |start| &css[start..span.start]);
        let is_value = current.takes_declarations && statement.starts_with("--");
        match token {
            Token::WhiteSpace(_) | Token::Comment(_) | Token::CDO | Token::CDC => continue,
            Token::CurlyBracketBlock if depth == 0 && !is_value && around.len() < DEEPEST => {
                let is_group = GROUPS.contains(&&*at_rule(statement).0);
                let takes_declarations = current.takes_declarations || !is_group;
                let inner = Block { prelude: statement, items: Vec::new(), takes_declarations };
                around.push(std::mem::replace(&mut current, inner));
                start = None;
                continue;
            }
            // Between rules, a stray semicolon spoils the next one.
            Token::Semicolon
                if depth == 0 && (current.takes_declarations || statement.starts_with('@')) =>
            {
                current.items.extend(simple_item(statement));
                start = None;
                continue;
            }
            Token::CloseCurlyBracket if span.is_empty() || (depth == 0 && !around.is_empty()) => {
                if current.takes_declarations || statement.starts_with('@') {
                    current.items.extend(simple_item(statement));
                }
                if let Some(outer) = around.pop() {
                    let closed = std::mem::replace(&mut current, outer);
                    current.items.extend(closed.into_item());
                }
                start = None;
                continue;
            }
            Token::Function(_)
            | Token::ParenthesisBlock
            | Token::SquareBracketBlock
            | Token::CurlyBracketBlock => depth += 1,
            Token::CloseParenthesis | Token::CloseSquareBracket | Token::CloseCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        start.get_or_insert(span.start);
    }
    current.items
}

impl Block<'_> {
    fn into_item(self) -> Option<Item> {
        let Self { prelude, items, .. } = self;
        if prelude.starts_with('@') {
            let (name, prelude) = at_rule(prelude);
            return Some(Item::At { name, prelude: prelude.to_owned(), items: Some(items) });
        }
        let is_spoiled = prelude.contains([';', '}'])
            && tokens(prelude)
                .any(|(token, _)| matches!(token, Token::Semicolon | Token::CloseCurlyBracket));
        (!is_spoiled).then(|| Item::Rule {
            selectors: selectors(prelude).map(Selector::parse).collect(),
            items,
        })
    }
}

/// A statement with no block.
fn simple_item(statement: &str) -> Option<Item> {
    if statement.starts_with('@') {
        let (name, prelude) = at_rule(statement);
        return Some(Item::At { name, prelude: prelude.to_owned(), items: None });
    }
    let mut tokens = tokens(statement)
        .filter(|(token, _)| !matches!(token, Token::WhiteSpace(_) | Token::Comment(_)));
    let ((Token::Ident(name), _), (Token::Colon, colon)) = (tokens.next()?, tokens.next()?) else {
        return None;
    };
    let name = if name.starts_with("--") { name.to_string() } else { name.to_ascii_lowercase() };
    Some(Item::Declaration { name, value: statement[colon.end..].to_owned() })
}

/// Its name and its prelude. Both are empty if it is no at-rule.
fn at_rule(statement: &str) -> (String, &str) {
    match tokens(statement).next() {
        Some((Token::AtKeyword(name), span)) => {
            (name.trim_start_matches("-webkit-").to_ascii_lowercase(), statement[span.end..].trim())
        }
        _ => (String::new(), ""),
    }
}
