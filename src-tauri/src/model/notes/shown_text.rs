//! The text that the window has of an archive, made whole with what it has not loaded. A highlight is always
//! taken from the whole and looked for in the whole, so that a repeat in another piece or sheet cannot draw it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use mhtml::notes::{Note, Passage, SearchedText};
use serde::{Deserialize, Serialize};

/// Offsets count the units of UTF-16, as JavaScript does.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownText {
    pub file: String,
    /// The findable text of what the webview has.
    pub text: String,
    /// The offset and the number of each piece that is not loaded, in order.
    pub gaps: Vec<(usize, usize)>,
    /// The parts of the sections in other files that come before this one, and after it.
    pub before: Vec<usize>,
    pub after: Vec<usize>,
}

/// Where a highlight has been found.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NotePlace {
    pub id: String,
    /// The offsets of what the webview has of it.
    pub ranges: Vec<[usize; 2]>,
    /// The piece or the part of the section that it starts in, if the webview does not have that.
    pub piece: Option<usize>,
    pub part: Option<usize>,
}

#[derive(Clone, Copy)]
enum Origin {
    /// With its first byte in the text of the webview.
    Loaded(usize),
    Piece(usize),
    Section(usize),
}

pub struct WholeText<'a> {
    shown: &'a ShownText,
    text: String,
    /// In order, with their bytes in the whole text.
    segments: Vec<(Range<usize>, Origin)>,
}

impl<'a> WholeText<'a> {
    pub fn new(
        shown: &'a ShownText,
        piece: impl Fn(usize) -> String,
        section: impl Fn(usize) -> Arc<str>,
    ) -> Self {
        let mut whole = Self { shown, text: String::new(), segments: Vec::new() };
        shown.before.iter().for_each(|part| whole.add(&section(*part), Origin::Section(*part)));
        let mut copied = 0;
        for (byte, (_, number)) in
            bytes_at(&shown.text, shown.gaps.iter().map(|gap| gap.0)).zip(&shown.gaps)
        {
            whole.add(&shown.text[copied..byte], Origin::Loaded(copied));
            whole.add(&piece(*number), Origin::Piece(*number));
            copied = byte;
        }
        whole.add(&shown.text[copied..], Origin::Loaded(copied));
        shown.after.iter().for_each(|part| whole.add(&section(*part), Origin::Section(*part)));
        whole
    }

    fn add(&mut self, text: &str, origin: Origin) {
        if text.is_empty() {
            return;
        }
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.segments.push((self.text.len()..self.text.len() + text.len(), origin));
        self.text.push_str(text);
    }

    /// The passage between two offsets of the webview's text, with any pieces that lie in between.
    pub fn passage(&self, offsets: [usize; 2]) -> Option<Passage> {
        let mut bytes = bytes_at(&self.shown.text, offsets.into_iter());
        let (start, end) = (bytes.next()?, bytes.next()?);
        let in_whole = |byte: usize, last_start: usize| {
            self.segments.iter().rev().find_map(|(own, origin)| match origin {
                Origin::Loaded(first) if *first <= last_start => Some(own.start + byte - first),
                _ => None,
            })
        };
        SearchedText::new(&self.text)
            .passage(in_whole(start, start)?..in_whole(end, end.checked_sub(1)?)?)
    }

    /// Those of `notes` that are found, in the order of the text.
    pub fn places(&self, notes: &[Note]) -> Vec<NotePlace> {
        let (ids, passages): (Vec<_>, Vec<_>) =
            notes.iter().filter_map(|note| Some((&note.id, note.passage.as_ref()?))).unzip();
        let all = SearchedText::new(&self.text).find(&passages);
        let mut found: Vec<_> =
            all.into_iter().zip(ids).filter(|(ranges, _)| !ranges.is_empty()).collect();
        found.sort_by_key(|(ranges, _)| ranges[0].start);
        let mut places: Vec<_> =
            found.into_iter().map(|(ranges, id)| self.place(id, &ranges)).collect();
        let offsets = offsets_of(
            &self.shown.text,
            places.iter().flat_map(|place| place.ranges.concat()).collect(),
        );
        for end in places.iter_mut().flat_map(|place| &mut place.ranges).flatten() {
            *end = offsets.get(end).copied().unwrap_or_default();
        }
        places
    }

    /// Its ranges are still bytes.
    fn place(&self, id: &str, ranges: &[Range<usize>]) -> NotePlace {
        let mut place =
            NotePlace { id: id.to_owned(), ranges: Vec::new(), piece: None, part: None };
        for range in ranges {
            let rest =
                &self.segments[self.segments.partition_point(|(own, _)| own.end <= range.start)..];
            for (own, origin) in rest.iter().take_while(|(own, _)| own.start < range.end) {
                let holds_start = own.contains(&ranges[0].start);
                match *origin {
                    Origin::Loaded(first) => {
                        place.ranges.push(
                            [range.start.max(own.start), range.end.min(own.end)]
                                .map(|byte| first + byte - own.start),
                        );
                    }
                    Origin::Piece(number) if holds_start => place.piece = Some(number),
                    Origin::Section(part) if holds_start => place.part = Some(part),
                    _ => {}
                }
            }
        }
        place
    }
}

/// The byte at each of `offsets`. One that is lower than the one before counts as that.
fn bytes_at(text: &str, offsets: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    let (mut rest, mut passed) = (text.chars(), 0);
    offsets.map(move |offset| {
        while passed < offset
            && let Some(c) = rest.next()
        {
            passed += c.len_utf16();
        }
        text.len() - rest.as_str().len()
    })
}

fn offsets_of(text: &str, mut bytes: Vec<usize>) -> HashMap<usize, usize> {
    bytes.sort_unstable();
    let (mut counted, mut offset) = (0, 0);
    let with_offset = |byte: usize| {
        offset += text.get(counted..byte).unwrap_or_default().encode_utf16().count();
        counted = byte;
        (byte, offset)
    };
    bytes.into_iter().map(with_offset).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passage_runs_through_a_piece_that_is_not_loaded_and_offsets_are_javascripts() {
        let text = "🐸 Frogs croak\nNewts swim".to_owned();
        let shown = ShownText {
            file: String::new(),
            text,
            gaps: vec![(15, 7)],
            before: vec![3],
            after: vec![],
        };
        let whole = WholeText::new(&shown, |_| "Toads sit".to_owned(), |_| "Frogs croak".into());
        let mut note = Note::default();
        note.passage = whole.passage([9, 20]);
        assert_eq!(note.quote(), "croak\nToads sit\nNewts");
        assert_eq!(whole.places(&[note])[0].ranges, [[9, 15], [15, 20]]);
    }
}
