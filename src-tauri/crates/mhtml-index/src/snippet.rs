//! The stretch of an archive's text that shows best why it was found.

use std::collections::VecDeque;
use std::ops::Range;

use tantivy::tokenizer::{Token, TokenStream};

use crate::query::{Phrase, Query};
use crate::words::Words;

/// In bytes: what is shown before the first match, and from that match on.
const LEAD: usize = 36;
const LENGTH: usize = 150;
/// How far past the first match a better stretch is looked for.
const FARTHEST: usize = 100_000;

/// A line of an archive's text. It is text and no markup, so escape it before showing it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snippet {
    /// Plain text and matches in turn. The first and the last are plain, and may be empty.
    pub pieces: Vec<String>,
}

impl Snippet {
    /// With no match, as for a hit in the title, this is the start of the text.
    pub(crate) fn of(text: &str, query: &Query) -> Self {
        let marks = best_marks(text, query);
        let first = marks.first().map_or(0, |mark| mark.start);
        let last = marks.last().map_or(0, |mark| mark.end);
        let mut start = text.ceil_char_boundary(first.saturating_sub(LEAD));
        if start > 0 {
            start += text[start..first].find([' ', '\n']).map_or(0, |space| space + 1);
        }
        let mut end = text.floor_char_boundary(first + LENGTH).max(last);
        if end < text.len() {
            end = text[last..end]
                .rfind([' ', '\n'])
                .filter(|space| last + space + 30 > end)
                .map_or(end, |space| last + space);
        }
        let inner = marks.iter().flat_map(|mark| [mark.start, mark.end]);
        let edges: Vec<_> = [start].into_iter().chain(inner).chain([end]).collect();
        let mut pieces: Vec<_> =
            edges.windows(2).map(|edge| one_line(&text[edge[0]..edge[1]])).collect();
        if start > 0
            && let Some(piece) = pieces.first_mut()
        {
            piece.insert(0, '…');
        }
        if end < text.len()
            && let Some(piece) = pieces.last_mut()
        {
            piece.push('…');
        }
        Self { pieces }
    }
}

fn one_line(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }) {
        if c != ' ' || !line.ends_with(' ') {
            line.push(c);
        }
    }
    line
}

/// The matches in the first stretch that has the most of the query's phrases. None overlap.
fn best_marks(text: &str, query: &Query) -> Vec<Range<usize>> {
    let longest = query.phrases.iter().map(|phrase| phrase.words.len()).max().unwrap_or(1);
    let (mut words, mut recent) = (Words::of(text), VecDeque::<Token>::new());
    let mut stretch = VecDeque::<(usize, Range<usize>)>::new();
    let (mut best, mut best_count, mut end) = (Vec::<Range<usize>>::new(), 0, usize::MAX);
    while let Some(word) = words.next().filter(|word| word.offset_from < end) {
        // Taking over the oldest word's string saves an allocation for each word.
        let oldest = if recent.len() == longest { recent.pop_front() } else { None };
        let mut spelling = oldest.map(|old| old.text).unwrap_or_default();
        spelling.clone_from(&word.text);
        recent.push_back(Token { text: spelling, ..*word });
        for (phrase, mark) in query
            .phrases
            .iter()
            .enumerate()
            .filter_map(|(at, one)| Some((at, ending_at(one, &recent)?)))
        {
            while stretch.pop_front_if(|(_, old)| old.start + LENGTH < mark.end).is_some() {}
            stretch.push_back((phrase, mark));
            let count = (0..query.phrases.len())
                .filter(|at| stretch.iter().any(|(one, _)| one == at))
                .count();
            let start = stretch[0].1.start;
            if count > best_count || best.first().is_some_and(|first| first.start == start) {
                (best, best_count) =
                    (stretch.iter().map(|(_, mark)| mark.clone()).collect(), count);
                end = end.min(start + if count == query.phrases.len() { LENGTH } else { FARTHEST });
            }
        }
    }
    best.sort_by_key(|mark| mark.start);
    best.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = kept.end.max(if overlaps { next.end } else { 0 });
        overlaps
    });
    best
}

/// Where `phrase` stands, if it ends with the latest word.
fn ending_at(phrase: &Phrase, recent: &VecDeque<Token>) -> Option<Range<usize>> {
    let found = recent.range(recent.len().checked_sub(phrase.words.len())?..);
    let (first, last) = (found.clone().next()?, recent.back()?);
    let agrees = |(word, (distance, wanted)): (&Token, &(usize, String))| {
        let may_go_on = phrase.is_open && word.position == last.position;
        word.position == first.position + distance
            && (word.text == *wanted || may_go_on && word.text.starts_with(wanted))
    };
    found.zip(&phrase.words).all(agrees).then_some(first.offset_from..last.offset_to)
}
