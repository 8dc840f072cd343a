//! Looks for any of a few words in bytes, whatever the case of their letters.

use aho_corasick::{AhoCorasick, MatchKind};

pub struct WordSearch {
    /// Building it fails only for millions of words.
    automaton: Option<AhoCorasick>,
}

impl WordSearch {
    /// No word may be longer than this, so that pieces of a text need overlap no further.
    pub const LONGEST: usize = 32;

    /// The words have to be in lower case.
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let words = words.into_iter().inspect(|word| debug_assert!(word.len() <= Self::LONGEST));
        // Only this kind of match, and only one that heeds case, is searched for with vector instructions.
        Self {
            automaton: AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostFirst)
                .build(words)
                .ok(),
        }
    }

    pub fn finds_any_in(&self, bytes: &[u8]) -> bool {
        self.automaton
            .as_ref()
            .is_none_or(|automaton| automaton.is_match(&bytes.to_ascii_lowercase()))
    }
}
