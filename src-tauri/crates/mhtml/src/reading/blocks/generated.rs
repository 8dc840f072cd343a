//! The text that `::before`, `::after` and `::marker` add, and the counters that it can show.

use cssparser::{ParseError, Parser, Token};

use super::labels::numeral;
use crate::base::{Budget, Repeated};
use crate::markup::NodeRef;
use crate::style::{Concealment, Style};

/// In bytes. A rule states a text once and each element gets a copy, so a longer one has to be paid for.
const LONGEST_FREE_TEXT: usize = 256;
const MOST_COUNTERS: usize = 64;
/// Of a property that sets counters, so many names and numbers are read.
const MOST_COUNTER_WORDS: usize = 16;

struct Counter {
    name: String,
    value: i64,
    /// The depth of the element that made it. It lasts until that element's parent ends.
    depth: usize,
}

pub struct Counters<'a> {
    open: Vec<Counter>,
    budget: &'a Budget,
}

impl<'a> Counters<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { open: Vec::new(), budget }
    }

    pub fn close_to(&mut self, depth: usize) {
        while self.open.pop_if(|counter| counter.depth > depth).is_some() {}
    }

    /// Carries out what an element's style does to counters.
    pub fn count(&mut self, style: &Style, depth: usize) {
        for (step, source) in style.counters.iter().enumerate() {
            let mut words = source
                .as_deref()
                .unwrap_or_default()
                .split_ascii_whitespace()
                .take(MOST_COUNTER_WORDS)
                .peekable();
            while let Some(name) = words.next() {
                let number =
                    words.next_if_map(|word| word.parse::<i32>().map_err(|_| word)).map(i64::from);
                // A reset makes a new counter, unless a sibling has made one of that name.
                let is_it = |one: &Counter| one.name == name && (step > 0 || one.depth == depth);
                if !self.open.iter().any(is_it) && self.open.len() < MOST_COUNTERS {
                    self.open.push(Counter { name: name.to_owned(), value: 0, depth });
                }
                if let Some(counter) = self.open.iter_mut().rfind(|one| is_it(one)) {
                    counter.value = if step == 1 {
                        counter.value.saturating_add(number.unwrap_or(1))
                    } else {
                        number.unwrap_or(0)
                    };
                }
            }
        }
    }

    /// What a pseudo-element of `node` shows. `item` is the number of the list item that it is in.
    pub fn text(&mut self, pseudo: &Style, node: NodeRef, depth: usize, item: i64) -> String {
        let Some(content) = &pseudo.content else { return String::new() };
        self.count(pseudo, depth + 1);
        // A picture may stand in the value, and takes as long to pass over as a text.
        let has_time = content.len() <= LONGEST_FREE_TEXT || self.budget.spend(content.len() / 8);
        let content = if has_time {
            content
        } else {
            &content[..content.floor_char_boundary(LONGEST_FREE_TEXT)]
        };
        let (mut input, mut text) = (Parser::new(content), String::new());
        while let Ok(token) = input.next().cloned() {
            let piece = match token {
                Token::QuotedString(own) => own.to_string(),
                Token::Ident(word) if word == "open-quote" => "“".to_owned(),
                Token::Ident(word) if word == "close-quote" => "”".to_owned(),
                // What follows is for screen readers.
                Token::Delim('/') => break,
                Token::Function(name) => self.call(&name, &arguments(&mut input), node, item),
                _ => continue,
            };
            text.push_str(&piece);
            if text.len() > LONGEST_FREE_TEXT && !self.budget.copy(Repeated::AddedText, piece.len())
            {
                text.truncate(text.floor_char_boundary(LONGEST_FREE_TEXT));
                break;
            }
        }
        // An icon font keeps its pictures in the private areas.
        text.retain(|c| !matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{F0000}'.. | '\u{200B}'));
        // Another kind of icon font draws a picture for a name.
        let is_icon = (node.get("aria-hidden") == Some("true") || node.get("role") == Some("img"))
            && text
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
            && text.contains(char::is_alphabetic);
        let is_ornament = is_icon || (pseudo.is_overlaid && !text.contains(char::is_alphanumeric));
        let fades_in = pseudo.is_animated && pseudo.concealment == Some(Concealment::Transparent);
        if (pseudo.concealment.is_some() && !fades_in) || pseudo.is_invisible || is_ornament {
            String::new()
        } else {
            text
        }
    }

    fn call(&self, function: &str, arguments: &[String], node: NodeRef, item: i64) -> String {
        let argument = |at: usize| arguments.get(at).map_or("", String::as_str);
        let mut values: Vec<_> =
            self.open.iter().filter(|one| one.name == argument(0)).map(|one| one.value).collect();
        if values.is_empty() {
            values.push(if argument(0) == "list-item" { item } else { 0 });
        }
        match function {
            "attr" => node.get(argument(0)).unwrap_or_default().to_owned(),
            "counter" => numeral(values[values.len() - 1], argument(1)),
            "counters" => values
                .iter()
                .map(|value| numeral(*value, argument(2)))
                .collect::<Vec<_>>()
                .join(argument(1)),
            _ => String::new(),
        }
    }
}

fn arguments(input: &mut Parser) -> Vec<String> {
    let mut all = Vec::new();
    let _ = input.parse_nested_block(|input| {
        while let Ok(token) = input.next() {
            if let Token::Ident(word) | Token::QuotedString(word) = token {
                all.push(word.to_string());
            }
        }
        Ok::<_, ParseError<()>>(())
    });
    all
}
