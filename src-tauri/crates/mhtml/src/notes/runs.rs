//! Numbered runs of text in the order of findable text, and the pieces of each that passages cover.

use std::collections::HashMap;
use std::ops::Range;

use super::note::Note;
use super::search::SearchedText;
use crate::base::findable::is_note_mark;

/// For each run by its number, the bytes that are highlighted and the index of the note.
pub type Covered = HashMap<usize, Vec<(Range<usize>, usize)>>;

#[derive(Default)]
pub struct Runs {
    text: String,
    /// The number of each, and where it starts in the text.
    runs: Vec<(usize, usize)>,
    /// Ruby readings and note marks, which wait for the end of their block.
    asides: Vec<(usize, String)>,
}

impl Runs {
    pub fn push(&mut self, number: usize, text: &str) {
        self.runs.push((number, self.text.len()));
        self.text.push_str(text);
    }

    /// A place to come back to with [`set_aside`](Self::set_aside).
    pub fn len(&self) -> usize {
        self.runs.len()
    }

    /// Moves the runs from `first` on to the end of their block, if they are a reading or the mark of a note.
    pub fn set_aside(&mut self, first: usize, is_reading: bool) {
        let Some((_, start)) = self.runs.get(first) else { return };
        let (before, own) = self.text.split_at(*start);
        if is_reading || is_note_mark(before, own.trim()) {
            let known = self.asides.len();
            for (number, start) in self.runs.drain(first..).rev() {
                self.asides.insert(known, (number, self.text.split_off(start)));
            }
        }
    }

    pub fn end_block(&mut self) {
        for (number, text) in std::mem::take(&mut self.asides) {
            self.push(number, &text);
        }
    }

    /// Where each note lies in the text. `has_hidden` says that the text also has what its page hides.
    pub fn find(&mut self, notes: &[Note], has_hidden: bool) -> Vec<Vec<Range<usize>>> {
        self.end_block();
        let (text, none) = (SearchedText::new(&self.text), Default::default());
        let passages: Vec<_> =
            notes.iter().map(|note| note.passage.as_ref().unwrap_or(&none)).collect();
        if has_hidden { text.find_with_copies(&passages) } else { text.find(&passages) }
    }

    pub fn covered_by(&self, found: &[Vec<Range<usize>>]) -> Covered {
        let mut covered = Covered::new();
        for (note, range) in found
            .iter()
            .enumerate()
            .flat_map(|(note, all)| all.iter().map(move |range| (note, range)))
        {
            let first =
                self.runs.partition_point(|(_, start)| *start <= range.start).saturating_sub(1);
            for (at, (number, start)) in self
                .runs
                .iter()
                .enumerate()
                .skip(first)
                .take_while(|(_, (_, start))| *start < range.end)
            {
                let end = self.runs.get(at + 1).map_or(self.text.len(), |(_, next)| *next);
                let own = range.start.max(*start) - start..range.end.min(end) - start;
                covered.entry(*number).or_default().push((own, note));
            }
        }
        covered
    }
}

/// `text` in pieces, each with the latest note that covers it.
pub fn pieces<'a>(
    text: &'a str,
    covered: &[(Range<usize>, usize)],
) -> Vec<(&'a str, Option<usize>)> {
    let ends = covered.iter().flat_map(|(range, _)| [range.start, range.end]);
    let mut cuts: Vec<_> = ends.chain([0, text.len()]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let mut notes = vec![None; cuts.len()];
    for (range, note) in covered {
        let [first, end] = [range.start, range.end].map(|at| cuts.partition_point(|cut| *cut < at));
        notes[first..end].fill(Some(*note));
    }
    cuts.windows(2)
        .zip(notes)
        .map(|(ends, note)| (text.get(ends[0]..ends[1]).unwrap_or_default(), note))
        .collect()
}
