//! Makes one document of two versions, in which what only one of them has is marked.

use std::collections::HashMap;
use std::mem::{replace, take};

use super::align::{Items, Step, align};
use super::lines::merge_lines;
use super::marks::{give_spans_to_code, with_marks};
use super::tables::{fit_together, merge_tables};
use super::version::Version;
use super::words::{Pictures, of_block};
use crate::document::{Block, Container, Content, Mark};
use crate::{Progress, Result};

/// A list or a quotation that only the old version has gets an id from here on, above those of the new one.
const FIRST_OLD_ID: usize = usize::MAX / 2;

/// Gives the main content, and what lies outside it. A block is of the first if it is so in either version.
pub fn merge(
    old: Version,
    new: Version,
    pictures: &Pictures,
    progress: &Progress,
) -> Result<[Vec<Block>; 2]> {
    let is_main = |step| match step {
        Step::Same(a, b) | Step::Edited(a, b) | Step::MovedAway(a, b) | Step::MovedHere(a, b) => {
            old.is_main[a] || new.is_main[b]
        }
        Step::Deleted(a) => old.is_main[a],
        Step::Inserted(b) | Step::Regrouped(b) => new.is_main[b],
    };
    let (mut merger, steps) = Merger::new(old.blocks, new.blocks, pictures);
    let (mut main, mut outside) = (Vec::new(), Vec::new());
    for step in steps {
        progress.advance(0)?;
        merger.take(step, if is_main(step) { &mut main } else { &mut outside });
    }
    Ok([main, outside])
}

struct Merger<'a> {
    old: Vec<Block>,
    new: Vec<Block>,
    pictures: &'a Pictures,
    /// The new id of each container that both versions have, by its old one.
    ids: HashMap<usize, usize>,
}

impl<'a> Merger<'a> {
    fn new(mut old: Vec<Block>, mut new: Vec<Block>, pictures: &'a Pictures) -> (Self, Vec<Step>) {
        let (steps, mut ids) =
            (align(&old, &new, Items::Blocks, |block| of_block(block, pictures)), HashMap::new());
        for step in &steps {
            if let Step::MovedHere(a, b) = *step {
                (old[a], new[b]) = (
                    moved(&old[a], &new[b], Mark::Removed, pictures),
                    moved(&new[b], &old[a], Mark::Inserted, pictures),
                );
            }
            if let Step::Same(a, b) | Step::Edited(a, b) = *step {
                ids.extend(
                    old[a]
                        .containers
                        .iter()
                        .map(Container::id)
                        .zip(new[b].containers.iter().map(Container::id)),
                );
            }
        }
        (Self { old, new, pictures, ids }, steps)
    }

    fn take(&mut self, step: Step, out: &mut Vec<Block>) {
        match step {
            Step::Same(_, b) | Step::Regrouped(b) => out.push(self.take_new(b)),
            Step::Deleted(a) => out.push(with_marks(self.take_old(a), &[Mark::Removed])),
            Step::Inserted(b) => out.push(with_marks(self.take_new(b), &[Mark::Inserted])),
            Step::MovedAway(a, _) => out.push(self.take_old(a)),
            Step::MovedHere(_, b) => out.push(self.take_new(b)),
            Step::Edited(a, b) => {
                let (old, new) = (self.take_old(a), self.take_new(b));
                self.edit(old, new, out);
            }
        }
    }

    fn take_new(&mut self, at: usize) -> Block {
        replace(&mut self.new[at], Block::of(Content::Rule))
    }

    fn take_old(&mut self, at: usize) -> Block {
        let mut block = replace(&mut self.old[at], Block::of(Content::Rule));
        for container in &mut block.containers {
            let (Container::Quote { id }
            | Container::Callout { id, .. }
            | Container::Item { id, .. }
            | Container::Note { id, .. }) = container;
            *id = self.ids.get(id).copied().unwrap_or(FIRST_OLD_ID + *id);
        }
        block
    }

    fn edit(&self, mut old: Block, mut new: Block, out: &mut Vec<Block>) {
        if let (Content::Table(gone), Content::Table(come)) = (&mut old.content, &mut new.content)
            && fit_together(&gone.rows, &come.rows)
        {
            come.rows = merge_tables(
                take(&mut gone.rows),
                take(&mut come.rows),
                self.pictures,
                |gone, come| {
                    let ((mut inner, steps), mut blocks) =
                        (Merger::new(gone, come, self.pictures), Vec::new());
                    for step in steps {
                        inner.take(step, &mut blocks);
                    }
                    blocks
                },
            );
            return out.push(new);
        }
        give_spans_to_code(&mut old);
        give_spans_to_code(&mut new);
        if let Content::Heading { spans: gone, .. } | Content::Paragraph { spans: gone } =
            &old.content
            && let Content::Heading { spans, .. } | Content::Paragraph { spans } = &mut new.content
            && let Some(merged) = merge_lines(gone, spans, self.pictures)
        {
            *spans = merged;
            return out.push(new);
        }
        out.extend([with_marks(old, &[Mark::Removed]), with_marks(new, &[Mark::Inserted])]);
    }
}

/// One end of a move, with all of it marked as `side`. What the `other` end has too is marked as moved.
fn moved(own: &Block, other: &Block, side: Mark, pictures: &Pictures) -> Block {
    let [mut own, mut other] = [own, other].map(Block::clone);
    if of_block(&own, pictures) == of_block(&other, pictures) {
        return with_marks(own, &[side, Mark::Moved]);
    }
    give_spans_to_code(&mut own);
    give_spans_to_code(&mut other);
    if let Content::Heading { spans: theirs, .. } | Content::Paragraph { spans: theirs } =
        &other.content
        && let Content::Heading { spans, .. } | Content::Paragraph { spans } = &mut own.content
        && let Some(merged) = merge_lines(theirs, spans, pictures)
    {
        *spans = merged.into_iter().filter(|span| !span.marks.has(Mark::Removed)).collect();
        for span in spans {
            span.marks.set(Mark::Moved, !span.marks.has(Mark::Inserted));
            span.marks.set(Mark::Inserted, false);
        }
    }
    with_marks(own, &[side])
}
