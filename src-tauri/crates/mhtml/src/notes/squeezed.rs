//! A text without its white space, in which views do not differ, and the way back to the text itself.

use std::ops::Range;

use crate::base::is_unseen;

/// In bytes of the text. Each way back starts at one of the milestones that lie so far apart.
const STEP: usize = 256;

/// One place, counted in three ways.
#[derive(Clone, Copy, Default)]
struct Place {
    byte: usize,
    squeezed: usize,
    /// In characters, where a run of white space is one.
    position: usize,
    follows_gap: bool,
}

impl Place {
    fn pass(&mut self, c: char) {
        let is_gap = is_gap(c);
        self.byte += c.len_utf8();
        self.squeezed += if is_gap { 0 } else { c.len_utf8() };
        self.position += usize::from(!is_gap || !self.follows_gap);
        self.follows_gap = is_gap;
    }
}

pub struct Squeezed<'a> {
    pub original: &'a str,
    pub text: String,
    milestones: Vec<Place>,
}

fn is_gap(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || is_unseen(c) || c == '\u{200B}')
}

pub fn squeeze(text: &str) -> String {
    text.replace(is_gap, "")
}

impl<'a> Squeezed<'a> {
    pub fn new(original: &'a str) -> Self {
        let (mut text, mut place) = (String::with_capacity(original.len()), Place::default());
        let mut milestones = Vec::new();
        for c in original.chars() {
            if place.byte >= milestones.len() * STEP {
                milestones.push(place);
            }
            place.pass(c);
            if !place.follows_gap {
                text.push(c);
            }
        }
        Self { original, text, milestones }
    }

    /// The first place at which `count` has reached `wanted`.
    fn first_with(&self, count: fn(&Place) -> usize, wanted: usize) -> Place {
        let next = self.milestones.partition_point(|place| count(place) < wanted);
        let mut place = self.milestones.get(next.saturating_sub(1)).copied().unwrap_or_default();
        for c in self.original[place.byte..].chars() {
            if count(&place) >= wanted {
                break;
            }
            place.pass(c);
        }
        place
    }

    /// The bytes of the original, without white space at their ends.
    pub fn in_original(&self, range: &Range<usize>) -> Range<usize> {
        let [start, end] =
            [range.start, range.end].map(|at| self.first_with(|place| place.squeezed, at).byte);
        end - self.original[start..end].trim_start_matches(is_gap).len()..end
    }

    pub fn at_byte(&self, byte: usize) -> usize {
        self.first_with(|place| place.byte, byte).squeezed
    }

    pub fn at_position(&self, position: usize) -> usize {
        self.first_with(|place| place.position, position).squeezed
    }

    pub fn position_of(&self, byte: usize) -> usize {
        self.first_with(|place| place.byte, byte).position
    }
}
