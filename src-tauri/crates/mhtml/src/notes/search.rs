//! Takes a passage from a text, and finds it again in another view or another save.
//!
//! A passage lands only on its own words. Where those repeat, it is told by its context, and it rather stays
//! unfound than goes to a repeat.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use memchr::memmem::{self, Finder};

use super::note::Passage;
use super::squeezed::{Squeezed, squeeze};
use crate::Quote;

/// In characters on each side. A passage gets the first of these that tells it from all of its repeats.
const CONTEXTS: [usize; 4] = [Quote::CONTEXT, 64, 128, 256];
/// In another save so many bytes of the context have to fit, unless the passage is long and has no repeat.
const LEAST_FIT_ELSEWHERE: usize = 16;
const SHORTEST_SURE: usize = 64;
/// A passage is looked for by so many of its first bytes.
const HEAD_LEN: usize = 32;
/// The places that are tried for all passages together. Each passage gets its share.
const MOST_TRIES: usize = 50_000_000;

/// Another view may lack a piece of a passage, or have something in between, as it does with formulas. The
/// passage is then pieced together from stretches of at least so many bytes.
const SHORTEST_STRETCH: usize = 12;
/// In hundredths of the passage.
const LEAST_COVERED: usize = 60;
/// In bytes. So much may lie between the stretches, or as much as the passage is long.
const LEAST_ROOM: usize = 1000;
/// The places in a passage from which piecing it together starts, and the repeats of each that are tried.
const SEEDS: usize = 4;
const REPEATS_OF_SEED: usize = 16;

/// A [findable text](crate::Part::findable_text) that is ready to give and to find passages.
pub struct SearchedText<'a>(Squeezed<'a>);

impl std::fmt::Debug for SearchedText<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("SearchedText").finish_non_exhaustive()
    }
}

/// A passage that is being looked for.
struct Wanted<'a> {
    passage: &'a Passage,
    prefix: String,
    exact: String,
    suffix: String,
    /// Where it stood.
    hint: usize,
    /// The starts of the places that fit best so far, and how well they do.
    best: Vec<usize>,
    fit: usize,
    tries: usize,
}

impl<'a> SearchedText<'a> {
    /// It goes through `text` once.
    pub fn new(text: &'a str) -> Self {
        Self(Squeezed::new(text))
    }

    /// The passage that these bytes hold. `None` if they are only white space.
    pub fn passage(&self, bytes: Range<usize>) -> Option<Passage> {
        let (all, text) = (self.0.original, &self.0.text);
        let own = self.0.at_byte(bytes.start)..self.0.at_byte(bytes.end);
        if own.is_empty() {
            return None;
        }
        let bytes = self.0.in_original(&own);
        let (finder, mut passage) = (Finder::new(&text[own.clone()]), Passage::default());
        for len in CONTEXTS {
            let start =
                all[..bytes.start].char_indices().rev().take(len).last().map_or(0, |(at, _)| at);
            let quote = Quote {
                exact: all[bytes.clone()].to_owned(),
                prefix: all[start..bytes.start].to_owned(),
                suffix: all[bytes.end..].chars().take(len).collect(),
                position: self.0.position_of(bytes.start),
            };
            passage = Passage { quote, least_fit: None, is_of_same_file: true };
            let wanted = self.wanted(&passage);
            let repeats = starts_of(&finder, text).filter(|start| *start != own.start);
            let fits = repeats.map(|start| {
                wanted.fit_at(text, &(start..start + own.len())).iter().sum::<usize>()
            });
            let (rival, context_len) = (fits.max(), wanted.context_len());
            passage.least_fit = Some(rival.map_or(0, |fit| fit + 1));
            // An edit beside it must leave enough to tell it by.
            if rival.is_none_or(|fit| 4 * fit < context_len) {
                break;
            }
        }
        Some(passage)
    }

    fn wanted<'p>(&self, passage: &'p Passage) -> Wanted<'p> {
        let Quote { prefix, exact, suffix, position } = &passage.quote;
        let [prefix, exact, suffix] = [prefix, exact, suffix].map(|text| squeeze(text));
        let hint = self.0.at_position(*position);
        Wanted { passage, prefix, exact, suffix, hint, best: Vec::new(), fit: 0, tries: 0 }
    }

    /// The bytes of each passage, in order. There are none for one that is not found, and several for one
    /// that this view has in pieces.
    pub fn find(&self, passages: &[&Passage]) -> Vec<Vec<Range<usize>>> {
        self.find_with(passages, false)
    }

    /// The same in a text that also has what its page hides. A hidden copy cannot be told from the passage
    /// there, so both are given.
    pub(super) fn find_with_copies(&self, passages: &[&Passage]) -> Vec<Vec<Range<usize>>> {
        self.find_with(passages, true)
    }

    fn find_with(&self, passages: &[&Passage], has_copies: bool) -> Vec<Vec<Range<usize>>> {
        let mut all: Vec<_> = passages.iter().map(|passage| self.wanted(passage)).collect();
        self.try_places(&mut all, has_copies);
        let ranges_of = |wanted: &Wanted| {
            let mut found = wanted.verdict(&self.0.text, has_copies);
            if found.is_empty() && wanted.passage.is_of_same_file {
                found = wanted.in_pieces(&self.0.text);
            }
            found.iter().map(|range| self.0.in_original(range)).collect()
        };
        all.iter().map(ranges_of).collect()
    }

    /// Goes through the text once for all passages that are not still where they stood.
    fn try_places(&self, all: &mut [Wanted], has_copies: bool) {
        let (text, share) = (&self.0.text, MOST_TRIES / all.len().max(1));
        let mut by_head: HashMap<Vec<u8>, Vec<usize>> = HashMap::new();
        for (index, wanted) in
            all.iter_mut().enumerate().filter(|(_, wanted)| !wanted.exact.is_empty())
        {
            wanted.try_place(text, wanted.hint);
            if has_copies || wanted.best.is_empty() || wanted.fit < wanted.context_len() {
                (wanted.best, wanted.fit) = (Vec::new(), 0);
                let head = &wanted.exact.as_bytes()[..wanted.exact.len().min(HEAD_LEN)];
                by_head.entry(head.to_vec()).or_default().push(index);
            }
        }
        let (heads, mut seekers): (Vec<_>, Vec<_>) = by_head.into_iter().unzip();
        let Ok(finder) = AhoCorasick::new(&heads) else { return };
        if heads.is_empty() {
            return;
        }
        for found in finder.find_overlapping_iter(text) {
            seekers[found.pattern().as_usize()].retain(|index| {
                let wanted = &mut all[*index];
                wanted.try_place(text, found.start());
                if wanted.tries > share {
                    wanted.best.clear();
                }
                wanted.tries <= share
            });
        }
    }
}

/// In a text that repeats itself, the places of a passage can overlap.
fn starts_of<'a>(finder: &'a Finder, text: &'a str) -> impl Iterator<Item = usize> + 'a {
    let bytes = text.as_bytes();
    let after = |start: &usize| Some(start + 1 + finder.find(&bytes[start + 1..])?);
    std::iter::successors(finder.find(bytes), after)
        .take(MOST_TRIES / finder.needle().len().max(HEAD_LEN))
}

fn common_len(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}

impl Wanted<'_> {
    fn context_len(&self) -> usize {
        self.prefix.len() + self.suffix.len()
    }

    /// How many bytes of the prefix and of the suffix stand around `place`.
    fn fit_at(&self, text: &str, place: &Range<usize>) -> [usize; 2] {
        [
            common_len(text[..place.start].chars().rev(), self.prefix.chars().rev()),
            common_len(text[place.end..].chars(), self.suffix.chars()),
        ]
    }

    fn try_place(&mut self, text: &str, start: usize) {
        self.tries += 1 + self.exact.len() / SHORTEST_SURE;
        if !text[start..].starts_with(&self.exact) {
            return;
        }
        let fit = self.fit_at(text, &(start..start + self.exact.len())).iter().sum();
        self.tries += fit / SHORTEST_SURE;
        if fit > self.fit {
            (self.best, self.fit) = (Vec::new(), fit);
        }
        if fit == self.fit {
            self.best.push(start);
        }
    }

    /// The best place, if it is good enough.
    fn verdict(&self, text: &str, has_copies: bool) -> Vec<Range<usize>> {
        let place_at = |start: &usize| *start..start + self.exact.len();
        let Some(nearest) =
            self.best.iter().min_by_key(|start| start.abs_diff(self.hint)).map(place_at)
        else {
            return Vec::new();
        };
        let ([before, after], whole) = (self.fit_at(text, &nearest), self.context_len());
        let is_sure = match self.passage.least_fit {
            Some(least) if self.passage.is_of_same_file => self.fit >= least.min(whole),
            // Its repeats have the same context, so only an unchanged place tells it.
            Some(least) if least > whole => self.fit == whole && nearest.start == self.hint,
            Some(0) if self.exact.len() >= SHORTEST_SURE && self.best.len() == 1 => true,
            Some(0) => self.fit >= LEAST_FIT_ELSEWHERE.min(whole) && self.best.len() == 1,
            // When the passage is cut out, a repeat moves up to one side of its context.
            Some(least) => {
                self.fit >= (least + LEAST_FIT_ELSEWHERE).min(whole)
                    && self.best.len() == 1
                    && self.has_more_than_one_side(before, after, least)
            }
            None => {
                2 * self.fit >= whole
                    || (before > 0 && before == self.prefix.len())
                    || (after > 0 && after == self.suffix.len())
            }
        };
        match self.passage.least_fit {
            _ if !is_sure => Vec::new(),
            Some(least) if has_copies && least <= whole => self.best.iter().map(place_at).collect(),
            _ => vec![nearest],
        }
    }

    /// Whether each side of the context fits a little, or no repeat had much of either.
    fn has_more_than_one_side(&self, before: usize, after: usize, least: usize) -> bool {
        let fits = |fit: usize, side: &str| fit >= SHORTEST_STRETCH.min(side.len());
        least <= LEAST_FIT_ELSEWHERE || (fits(before, &self.prefix) && fits(after, &self.suffix))
    }

    /// The stretches of the passage that this view has, if they are most of it.
    fn in_pieces(&self, text: &str) -> Vec<Range<usize>> {
        let (len, mut candidates) = (self.exact.len(), Vec::new());
        let room = len.max(LEAST_ROOM);
        for at in
            (0..SEEDS).map(|seed| seed * len.saturating_sub(2 * SHORTEST_STRETCH) / (SEEDS - 1))
        {
            let Some(seed) = self.exact.as_bytes().get(at..at + 2 * SHORTEST_STRETCH) else {
                break;
            };
            for start in memmem::find_iter(text.as_bytes(), seed).take(REPEATS_OF_SEED) {
                let from = text.floor_char_boundary(start.saturating_sub(if at == 0 {
                    0
                } else {
                    at + room
                }));
                candidates.push(
                    self.stretches_in(
                        text,
                        from..text.floor_char_boundary(start + len - at + room),
                    ),
                );
            }
        }
        let judged = candidates.into_iter().filter_map(|stretches| {
            let whole = stretches.first()?.start..stretches.last()?.end;
            let covered: usize = stretches.iter().map(Range::len).sum();
            let fit: usize = self.fit_at(text, &whole).iter().sum();
            let least = self.passage.least_fit.unwrap_or_default().min(self.context_len());
            let is_sure = 100 * covered >= LEAST_COVERED * len && fit >= least;
            is_sure.then(|| ((covered + fit, Reverse(whole.len())), stretches))
        });
        judged.max_by_key(|(rank, _)| *rank).map(|(_, stretches)| stretches).unwrap_or_default()
    }

    /// The stretches that the passage shares with `window`, in the order of both.
    fn stretches_in(&self, text: &str, mut window: Range<usize>) -> Vec<Range<usize>> {
        let (exact, mut stretches) = (&self.exact, Vec::new());
        let (mut done, mut at) = (0, 0);
        while at + SHORTEST_STRETCH <= exact.len() {
            let seed = &exact[at..exact.ceil_char_boundary(at + SHORTEST_STRETCH)];
            let Some(found) = memmem::find(text[window.clone()].as_bytes(), seed.as_bytes()) else {
                at += seed.len();
                continue;
            };
            let start = window.start + found;
            let before =
                common_len(text[window.start..start].chars().rev(), exact[done..at].chars().rev());
            let after = common_len(text[start..window.end].chars(), exact[at..].chars());
            stretches.push(start - before..start + after);
            (window.start, done, at) = (start + after, at + after, at + after);
        }
        stretches
    }
}
