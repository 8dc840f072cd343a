//! Finds highlights in the document model, and marks them there.

use super::note::Note;
use super::runs::{Covered, Runs, pieces};
use crate::document::{Block, Content, Gap, Inline, Mark, Span};

/// Where each note starts, as a number that rises in the order of the page. `None` for one that is not found.
pub fn locate(blocks: &[Block], notes: &[Note]) -> Vec<Option<usize>> {
    let found = runs_of(blocks).find(notes, false);
    found.iter().map(|ranges| Some(ranges.first()?.start)).collect()
}

/// Gives whether each note has been marked. Code, formulas and drawings cannot be.
pub fn mark_blocks(blocks: &mut [Block], notes: &[Note]) -> Vec<bool> {
    let mut runs = runs_of(blocks);
    let found = runs.find(notes, false);
    let mut marker =
        Marker { covered: runs.covered_by(&found), number: 0, is_marked: vec![false; notes.len()] };
    marker.blocks(blocks);
    marker.is_marked
}

/// Each span and each piece of code is a run, and they are numbered in the order of the blocks.
fn runs_of(blocks: &[Block]) -> Runs {
    let mut runs = Runs::default();
    add_blocks(blocks, &mut 0, &mut runs);
    runs
}

fn add_blocks(blocks: &[Block], number: &mut usize, runs: &mut Runs) {
    let is_reading = |span: &Span| span.marks.has(Mark::Ruby);
    let is_raised = |span: &Span| {
        span.marks.has(Mark::Raised) || matches!(span.inline, Inline::NoteMark { .. })
    };
    for block in blocks {
        if block.gap != Gap::None {
            runs.end_block();
        }
        match &block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                for alike in spans
                    .chunk_by(|a, b| is_reading(a) == is_reading(b) && is_raised(a) == is_raised(b))
                {
                    let first = runs.len();
                    for span in alike {
                        *number += 1;
                        runs.push(*number, span.text());
                    }
                    if is_reading(&alike[0]) || is_raised(&alike[0]) {
                        runs.set_aside(first, is_reading(&alike[0]));
                    }
                }
            }
            Content::Code { caption, text, .. } => {
                *number += 1;
                runs.push(*number, &format!("{caption} {text}"));
            }
            Content::Table(table) => {
                for cell in table.rows.iter().flat_map(|row| &row.cells) {
                    runs.end_block();
                    add_blocks(&cell.blocks, number, runs);
                }
            }
            Content::Section { .. } | Content::Rule => {}
        }
    }
}

struct Marker {
    covered: Covered,
    number: usize,
    is_marked: Vec<bool>,
}

impl Marker {
    fn blocks(&mut self, blocks: &mut [Block]) {
        for block in blocks {
            match &mut block.content {
                Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                    *spans = std::mem::take(spans)
                        .into_iter()
                        .flat_map(|span| self.span(span))
                        .collect();
                }
                Content::Code { .. } => self.number += 1,
                Content::Table(table) => {
                    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
                        self.blocks(&mut cell.blocks);
                    }
                }
                Content::Section { .. } | Content::Rule => {}
            }
        }
    }

    fn span(&mut self, span: Span) -> Vec<Span> {
        self.number += 1;
        let (Some(covered), Inline::Text { text }) = (self.covered.get(&self.number), &span.inline)
        else {
            return vec![span];
        };
        covered.iter().for_each(|(_, note)| self.is_marked[*note] = true);
        let piece = |(text, note): (&str, Option<usize>)| {
            let marks = if note.is_some() { span.marks | Mark::Highlighted } else { span.marks };
            Span { marks, link: span.link.clone(), ..Span::of_text(text) }
        };
        pieces(text, covered).into_iter().map(piece).collect()
    }
}
