//! Cuts text into the words that are compared. A picture, a formula and each other sign count as one.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::Range;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::document::{Block, Cell, Content, Inline, PictureSource, Span};
use crate::pack::decode_picture;

/// It has a secret key, so that nobody can make up a change that has the same digest.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
/// Stands in a line's text for a span that is no text.
const OBJECT: char = '\u{FFFC}';

/// The digest of each picture's bytes, by its part.
pub type Pictures = HashMap<usize, u64>;

pub fn digest(value: impl Hash) -> u64 {
    HASHER.hash_one(value)
}

pub struct Word {
    /// In the bytes of its line.
    pub range: Range<usize>,
    pub digest: u64,
}

/// The spans of one block as one text.
pub struct Line<'a> {
    spans: &'a [Span],
    /// Where each span ends.
    ends: Vec<usize>,
    pub text: String,
    pub words: Vec<Word>,
}

impl<'a> Line<'a> {
    pub fn new(spans: &'a [Span], pictures: &Pictures) -> Self {
        let (mut text, mut ends) = (String::new(), Vec::with_capacity(spans.len()));
        for span in spans {
            match span.inline {
                Inline::Text { .. } | Inline::Break | Inline::Tab => text.push_str(span.text()),
                _ => text.push(OBJECT),
            }
            ends.push(text.len());
        }
        let word = |range: Range<usize>| {
            let own = &text[range.clone()];
            let digest = if own.starts_with(OBJECT) {
                digest_of_object(&spans[ends.partition_point(|end| *end <= range.start)], pictures)
            } else {
                digest_of_word(own)
            };
            Word { range, digest }
        };
        let words = split(&text).map(word).collect();
        Self { spans, ends, text, words }
    }

    pub fn spans_in(&self, range: Range<usize>) -> impl Iterator<Item = Span> {
        let first = self.ends.partition_point(|end| *end <= range.start);
        (first..self.spans.len()).map_while(move |at| {
            let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
            let (own, span) =
                (start.max(range.start)..self.ends[at].min(range.end), &self.spans[at]);
            (own.start < range.end && !range.is_empty()).then(|| match span.inline {
                Inline::Text { .. } => Span {
                    marks: span.marks,
                    link: span.link.clone(),
                    ..Span::of_text(&self.text[own])
                },
                _ => span.clone(),
            })
        })
    }
}

fn digest_of_word(word: &str) -> u64 {
    if word.is_ascii() {
        digest(word)
    } else {
        digest(word.chars().filter(|c| !is_invisible(*c)).nfc().collect::<String>())
    }
}

/// These only say where a line may break, or which way it runs.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

fn digest_of_object(span: &Span, pictures: &Pictures) -> u64 {
    let Inline::Picture(picture) = &span.inline else { return digest(span.text()) };
    match &picture.source {
        PictureSource::Part(part) => pictures.get(part).copied().unwrap_or_default(),
        PictureSource::Data(url) => {
            digest(decode_picture(url).map(|(_, bytes)| bytes).unwrap_or_default())
        }
    }
}

/// In these scripts no space tells where a word ends, so each letter is one.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{2E80}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..)
}

/// Spaces are no words. A line end, which only code has, is one together with the indent after it.
fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let mut at = 0;
    std::iter::from_fn(move || {
        let start =
            at + text[at..].find(|c: char| c == '\n' || !(c.is_whitespace() || is_invisible(c)))?;
        let mut rest = text[start..].chars();
        let first = rest.next()?;
        let mut last = first;
        at = start + first.len_utf8();
        while let Some(c) = rest.next() {
            let next = rest.as_str();
            let goes_on = match c {
                _ if is_invisible(c) => is_letter(first),
                ' ' | '\t' => first == '\n',
                '.' | ',' => last.is_numeric() && next.starts_with(char::is_numeric),
                '\'' | '’' => is_letter(last) && next.starts_with(is_letter),
                _ => {
                    (is_letter(first) && is_letter(c)) || (first != OBJECT && is_combining_mark(c))
                }
            };
            if !goes_on {
                break;
            }
            (at, last) = (at + c.len_utf8(), c);
        }
        Some(start..at)
    })
}

/// The digest of each word, and in a table that of each cell's place too.
pub fn of_block(block: &Block, pictures: &Pictures) -> Vec<u64> {
    match &block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            Line::new(spans, pictures).words.iter().map(|word| word.digest).collect()
        }
        Content::Code { caption, text, .. } => {
            let words = |text| split(text).map(move |range| digest_of_word(&text[range]));
            words(caption.as_str()).chain(words(text.as_str())).collect()
        }
        Content::Table(table) => {
            let cells = table.rows.iter().flat_map(|row| &row.cells);
            cells.flat_map(|cell| of_cell(cell, pictures).chain([digest(cell.column)])).collect()
        }
        _ => Vec::new(),
    }
}

pub fn of_cell(cell: &Cell, pictures: &Pictures) -> impl Iterator<Item = u64> {
    cell.blocks.iter().flat_map(|block| of_block(block, pictures))
}
