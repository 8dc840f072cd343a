//! Cuts text into the words that are indexed and asked for.
//!
//! Chinese, Japanese and other scripts without spaces give a word for each character. A query
//! looks for those as a phrase, so a word of any length is found with no dictionary.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::str::CharIndices;

use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A longer run of letters is data, of which the start is enough.
const LONGEST_WORD: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct Splitter;

pub struct Words<'a> {
    text: &'a str,
    characters: Peekable<CharIndices<'a>>,
    token: Token,
    follows_unspaced: bool,
}

impl Tokenizer for Splitter {
    type TokenStream<'a> = Words<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> Words<'a> {
        Words::of(text)
    }
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            text,
            characters: text.char_indices().peekable(),
            token: Token::default(),
            follows_unspaced: false,
        }
    }
}

impl TokenStream for Words<'_> {
    fn advance(&mut self) -> bool {
        let mut has_punctuation = false;
        let (start, first) = loop {
            match self.characters.next() {
                None => return false,
                Some((at, c)) if c.is_alphanumeric() => break (at, c),
                Some((_, c)) => has_punctuation |= !c.is_whitespace(),
            }
        };
        let is_single = is_unspaced(first);
        let goes_on = |(_, c): &(usize, char)| {
            if c.is_ascii() {
                !is_single && c.is_ascii_alphanumeric()
            } else {
                is_attached(*c) || (!is_single && c.is_alphanumeric() && !is_unspaced(*c))
            }
        };
        while self.characters.next_if(goes_on).is_some() {}
        let end = self.characters.peek().map_or(self.text.len(), |(at, _)| *at);
        // Characters on the two sides of a comma or a full stop are not one word.
        let gap = usize::from(is_single && self.follows_unspaced && has_punctuation);
        self.follows_unspaced = is_single;
        self.token.position = self.token.position.wrapping_add(1 + gap);
        (self.token.offset_from, self.token.offset_to) = (start, end);
        let word = &self.text[start..end];
        fold(&word[..word.floor_char_boundary(LONGEST_WORD)], &mut self.token.text);
        true
    }

    fn token(&self) -> &Token {
        &self.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.token
    }
}

/// The first letters of those words of a text that a query can leave unfinished.
pub fn initials(text: &str) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    Words::of(text).process(&mut |word| {
        letters.extend(word.text.chars().next().filter(|first| !is_unspaced(*first)));
    });
    letters
}

/// Thai, Lao, Myanmar, Khmer, kana and Han, and Hangul, whose words carry their particles with them.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1100}'..='\u{11FF}' | '\u{1780}'..='\u{17FF}'
        | '\u{2E80}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}'
        | '\u{FF66}'..='\u{FFDC}' | '\u{20000}'..='\u{3FFFF}')
}

/// What belongs to the character before it: a mark, the rest of a Hangul syllable that is spelled
/// letter by letter, or the voicing of a narrow kana.
fn is_attached(c: char) -> bool {
    is_ignored(c)
        || is_combining_mark(c)
        || matches!(c, '\u{1160}'..='\u{11FF}' | '\u{FF9E}' | '\u{FF9F}')
}

/// Accents, the vowel points of Hebrew and Arabic, and what is invisible.
fn is_ignored(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}')
        || (matches!(c, '\u{591}'..='\u{5C7}' | '\u{64B}'..='\u{65F}') && is_combining_mark(c))
}

/// Spells a word without letter case and accents.
fn fold(word: &str, out: &mut String) {
    out.clear();
    if word.is_ascii() {
        out.push_str(word);
        return out.make_ascii_lowercase();
    }
    for c in word.nfkd().flat_map(char::to_lowercase) {
        match respelled(c) {
            Some(letters) => out.push_str(letters),
            None => out.push(c),
        }
    }
}

fn respelled(c: char) -> Option<&'static str> {
    Some(match c {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' => "d",
        'ı' => "i",
        'ς' => "σ",
        _ if is_ignored(c) => "",
        _ => return None,
    })
}

/// The characters that a search reads as other letters or as none, once text is in Unicode's form
/// NFKD and in lower case. Another search that goes by these finds the same words.
pub fn respellings() -> impl Iterator<Item = (char, &'static str)> {
    (char::MIN..=char::MAX).filter_map(|c| Some((c, respelled(c)?)))
}
