//! Marks the words that differ between two versions of one paragraph.

use std::ops::Range;

use super::align::{Stretch, stretches};
use super::words::{Line, Pictures};
use crate::document::{Mark, Span};

/// In characters. So little that two longer changes happen to share would only break their reading.
const LONGEST_CHANCE_MATCH: usize = 5;
/// A line with more words of which less than a third stay is a new line, and no edit.
const MOST_WORDS_REPLACED: usize = 12;

/// `None` if the two have too little in common.
pub fn merge_lines(old: &[Span], new: &[Span], pictures: &Pictures) -> Option<Vec<Span>> {
    let (old, new) = (Line::new(old, pictures), Line::new(new, pictures));
    let [old_words, new_words] = [&old, &new].map(|line| line.words.iter().map(|word| word.digest));
    let stretches = joined(stretches(old_words, new_words), &new);
    let kept = new.words.len() - stretches.iter().map(|(_, come)| come.len()).sum::<usize>();
    let fewest = old.words.len().min(new.words.len());
    if old.words.len().max(new.words.len()) > MOST_WORDS_REPLACED && 3 * kept < fewest.max(1) {
        return None;
    }

    let (mut merged, mut done) = (Vec::new(), 0);
    let marked = |mark: Mark| move |span: Span| Span { marks: span.marks | mark, ..span };
    for (gone, come) in stretches {
        let (removed, inserted) = if come.is_empty() {
            let (removed, starts_with_space) = with_space(&old, &gone);
            let place = if starts_with_space {
                end_before(&new, come.start)
            } else {
                start_of(&new, come.start)
            };
            (removed, place..place)
        } else if gone.is_empty() {
            (0..0, bytes_of(&new, &come))
        } else {
            (bytes_of(&old, &gone), bytes_of(&new, &come))
        };
        merged.extend(new.spans_in(done..inserted.start));
        merged.extend(old.spans_in(removed).map(marked(Mark::Removed)));
        done = inserted.end;
        merged.extend(new.spans_in(inserted).map(marked(Mark::Inserted)));
    }
    merged.extend(new.spans_in(done..new.text.len()));
    Some(merged)
}

fn joined(stretches: Vec<Stretch>, new: &Line) -> Vec<Stretch> {
    let mut joined = Vec::<Stretch>::new();
    let size = |(gone, come): &Stretch| gone.len().max(come.len());
    for next in stretches {
        if let Some(last) = joined.last_mut() {
            let between = last.1.end..next.1.start;
            let text = &new.text[end_before(new, between.start)..start_of(new, between.end)];
            let is_in_word = between.len() == 1 && !text.contains(char::is_whitespace);
            let is_chance = text.chars().nth(LONGEST_CHANCE_MATCH).is_none()
                && size(last).min(size(&next)) > between.len();
            if is_in_word || is_chance {
                (last.0.end, last.1.end) = (next.0.end, next.1.end);
                continue;
            }
        }
        joined.push(next);
    }
    joined
}

fn start_of(line: &Line, word: usize) -> usize {
    line.words.get(word).map_or(line.text.len(), |word| word.range.start)
}

fn end_before(line: &Line, word: usize) -> usize {
    word.checked_sub(1).map_or(0, |before| line.words[before].range.end)
}

fn bytes_of(line: &Line, words: &Range<usize>) -> Range<usize> {
    start_of(line, words.start)..end_before(line, words.end)
}

/// Deleted words bring the space before them, or else the one after. It also says which.
fn with_space(line: &Line, words: &Range<usize>) -> (Range<usize>, bool) {
    let (own, earliest) = (bytes_of(line, words), end_before(line, words.start));
    if earliest < own.start {
        (earliest..own.end, true)
    } else {
        (own.start..start_of(line, words.end), false)
    }
}
