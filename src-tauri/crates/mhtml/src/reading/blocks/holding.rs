//! Holds a page's blocks back until its main content can be chosen among them.

use super::tables::BlockSink;
use super::weight;
use crate::Result;
use crate::document::Block;

/// In bytes. Past this the blocks pass on, and the page stays whole.
const HEAVIEST: usize = 96 << 20;

pub struct Holding<'a> {
    out: &'a mut BlockSink<'a>,
    held: Option<Vec<Block>>,
    weight: usize,
}

impl<'a> Holding<'a> {
    pub fn new(out: &'a mut BlockSink<'a>) -> Self {
        Self { out, held: None, weight: 0 }
    }

    pub fn start(&mut self) {
        self.held = Some(Vec::new());
    }

    pub fn add(&mut self, block: Block) -> Result<()> {
        let Some(held) = &mut self.held else { return (self.out)(block) };
        self.weight += weight::of_block(&block);
        held.push(block);
        if self.weight <= HEAVIEST {
            return Ok(());
        }
        self.held.take().into_iter().flatten().try_for_each(&mut *self.out)
    }

    /// `None` if there were too many to hold. Further blocks pass straight on.
    pub fn stop(&mut self) -> Option<Vec<Block>> {
        self.held.take()
    }
}
