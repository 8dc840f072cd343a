//! The names that a selector asks for. Without them in the copy it can match nothing, whatever state the page is in.

use cssparser::Token;

use crate::markup::css::tokens;

/// In lower case, since a page with no doctype matches any.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Name {
    Element(String),
    Class(String),
    Id(String),
    Attribute(String),
    /// An attribute with its whole value.
    Value(String, String),
}

/// What a selector asks of an attribute.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Test {
    pub attribute: String,
    /// The character before the `=`, or that itself. `None` if any value will do.
    operator: Option<char>,
    operand: String,
}

#[derive(Default)]
pub struct Selector {
    pub text: String,
    /// Those of the element that it styles.
    pub of_subject: Vec<Name>,
    /// Those of the elements around or before that.
    pub of_others: Vec<Name>,
    /// Those inside `:not()` and its like, which need not be there.
    pub in_brackets: Vec<Name>,
    pub tests: Vec<Test>,
}

impl Selector {
    pub fn parse(text: &str) -> Self {
        let mut selector = Self { text: text.to_owned(), ..Self::default() };
        let mut tokens = tokens(text)
            .map(|(token, _)| token)
            .filter(|token| !matches!(token, Token::Comment(_)));
        let (mut depth, mut previous) = (0_usize, Token::Comma);
        while let Some(token) = tokens.next() {
            let mut names = Vec::new();
            match (&previous, &token) {
                (_, Token::Function(_) | Token::ParenthesisBlock) => depth += 1,
                (_, Token::CloseParenthesis) => depth = depth.saturating_sub(1),
                (_, Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~')) if depth == 0 => {
                    selector.of_others.append(&mut selector.of_subject)
                }
                // What stood before it was a namespace.
                (_, Token::Delim('|')) if depth == 0 => selector.of_subject.clear(),
                (Token::Colon, _) => {}
                (Token::Delim('.'), Token::Ident(name)) => {
                    names.push(Name::Class(name.to_lowercase()))
                }
                (_, Token::Ident(name)) => names.push(Name::Element(name.to_lowercase())),
                (_, Token::IDHash(name)) => names.push(Name::Id(name.to_lowercase())),
                (_, Token::SquareBracketBlock) => {
                    let test = Test::parse(
                        tokens.by_ref().take_while(|token| *token != Token::CloseSquareBracket),
                    );
                    names.push(test.name());
                    selector.tests.push(test);
                }
                _ => {}
            }
            if depth == 0 { &mut selector.of_subject } else { &mut selector.in_brackets }
                .append(&mut names);
            previous = token;
        }
        selector
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.of_subject.iter().chain(&self.of_others).chain(&self.in_brackets)
    }
}

impl Test {
    fn parse<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Self {
        let (mut attribute, mut operator, mut operand) = (String::new(), None, None);
        for token in tokens {
            match token {
                Token::Ident(name) if operator.is_none() => attribute = name.to_lowercase(),
                Token::Ident(text) | Token::QuotedString(text) => {
                    _ = operand.get_or_insert(text.to_string())
                }
                Token::Delim('=') => operator = Some('='),
                Token::PrefixMatch => operator = Some('^'),
                Token::SuffixMatch => operator = Some('$'),
                Token::SubstringMatch => operator = Some('*'),
                Token::IncludeMatch => operator = Some('~'),
                Token::DashMatch => operator = Some('|'),
                _ => {}
            }
        }
        Self { attribute, operator, operand: operand.unwrap_or_default() }
    }

    fn name(&self) -> Name {
        match self.operator {
            Some('=') => Name::Value(self.attribute.clone(), self.operand.to_lowercase()),
            _ => Name::Attribute(self.attribute.clone()),
        }
    }

    /// The piece of `value` that passes this test.
    fn piece_of<'a>(&self, value: &'a str) -> Option<&'a str> {
        let len = self.operand.len();
        let start = match self.operator? {
            '=' => (value.len() == len).then_some(0),
            '^' | '|' => Some(0),
            '$' => value.len().checked_sub(len),
            _ => value.to_ascii_lowercase().find(&self.operand.to_ascii_lowercase()),
        }?;
        value.get(start..start + len).filter(|piece| piece.eq_ignore_ascii_case(&self.operand))
    }

    /// Whether it may pass because of this one of an element's classes.
    pub fn may_need(&self, class: &str) -> bool {
        self.operand.split_ascii_whitespace().any(|piece| class.contains(piece))
    }
}

/// As little of `value` as passes the same of these tests. All that stays of it stands in the style sheet anyway.
pub fn least_value(value: &str, tests: &[Test]) -> String {
    let mut passed: Vec<_> =
        tests.iter().filter_map(|test| Some((test.operator?, test.piece_of(value)?))).collect();
    if passed.iter().any(|(_, piece)| *piece == value) {
        return value.to_owned();
    }
    passed.sort_by_key(|(operator, piece)| match operator {
        '^' | '|' => (0, usize::MAX - piece.len()),
        '$' => (2, piece.len()),
        _ => (1, 0),
    });
    let pieces: Vec<_> = passed.into_iter().map(|(_, piece)| piece).collect();
    // A value that was not empty must not pass for an empty one.
    if pieces.is_empty() && !value.is_empty() { "_".to_owned() } else { pieces.join(" ") }
}
