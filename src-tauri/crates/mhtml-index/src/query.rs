//! What the user typed, as the phrases that an archive must all have.

use tantivy::tokenizer::TokenStream;

use crate::words::{Words, is_unspaced};

const QUOTES: [char; 8] = ['"', '“', '”', '„', '«', '»', '「', '」'];

/// Words in any order, phrases in quotes, and the last word as a prefix. Nothing else is syntax, so
/// any text is a valid query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub(crate) phrases: Vec<Phrase>,
}

/// One or more words in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    /// Each with its distance from the first.
    pub words: Vec<(usize, String)>,
    /// Whether the last word may go on.
    pub is_open: bool,
}

impl Query {
    /// Reads a query. A quote that is not closed yet lasts to the end.
    pub fn parse(text: &str) -> Self {
        let (mut phrases, mut is_closed) = (Vec::new(), false);
        let pieces: Vec<_> = text.split(QUOTES).collect();
        for (at, piece) in pieces.iter().enumerate() {
            let (is_quoted, before) = (at % 2 == 1, phrases.len());
            phrases.extend(
                piece.split(|c: char| !is_quoted && c.is_whitespace()).filter_map(Phrase::of),
            );
            if phrases.len() > before {
                is_closed = is_quoted && at + 1 < pieces.len();
            }
        }
        if !is_closed && let Some(Phrase { words, is_open }) = phrases.last_mut() {
            *is_open = words.last().is_some_and(|(_, word)| !word.starts_with(is_unspaced));
        }
        Self { phrases }
    }

    /// Whether it has no word, and so finds nothing.
    pub fn is_empty(&self) -> bool {
        self.phrases.is_empty()
    }
}

impl Phrase {
    fn of(text: &str) -> Option<Self> {
        let mut words = Vec::new();
        Words::of(text).process(&mut |word| words.push((word.position, word.text.clone())));
        (!words.is_empty()).then_some(Self { words, is_open: false })
    }
}
