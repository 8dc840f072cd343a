//! What is to become of each block of a page.

use std::ops::Range;

use super::census::Census;
use super::measure::NEARLY_ALL_LINKS;
use super::reasons;
use super::selection::Selection;
use crate::document::{Content, Reason};

/// In letters. A shorter text may be a button or a label, and a longer one says something.
pub const SHORTEST_SAYING: f32 = 24.0;

/// What is to become of one block.
#[derive(Clone, Default)]
pub struct Fate {
    /// Why it is left out, if it is.
    pub reason: Option<Reason>,
    /// The level and the text of a heading to put before it.
    pub heading: Option<(u8, String)>,
    /// How many of its containers are around its post and not in it, and so give way to that heading.
    pub outer_containers: usize,
    pub start: Start,
}

/// What a block is the first of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    Nothing,
    /// An item of a list, which gets a blank line before it.
    Item,
    /// One of several lines and with no bullet, which also needs a rule to part it from the one before.
    Card,
}

pub struct Plan<'a> {
    pub census: &'a Census<'a>,
    pub selection: Selection<'a>,
    /// Until the plan is finished, a reason says why a block would be left out.
    pub fates: Vec<Fate>,
}

impl<'a> Plan<'a> {
    pub fn new(selection: Selection<'a>) -> Self {
        let census = selection.census;
        Self { census, selection, fates: vec![Fate::default(); census.blocks.len()] }
    }

    /// Whether a block in a turn, a post or an item is only a button or an icon.
    pub fn is_button_or_icon(&self, block: usize) -> bool {
        let (census, measure) = (self.census, &self.census.measures[block]);
        if measure.is_wordless() {
            measure.sum.pictures == 0.0 && census.blocks[block].content != Content::Rule
        } else {
            // Three stops at the end are the dots of a label, and make no sentence.
            let is_label = measure.stops == 0.0 || (measure.stops, measure.last) == (3.0, '.');
            census.home(block).is_control && measure.sum.size < SHORTEST_SAYING && is_label
        }
    }

    /// Keeps what was said in the region `body`, and puts the heading before the first kept of `blocks`.
    pub fn keep_said(&mut self, body: usize, blocks: Range<usize>, heading: Option<(u8, String)>) {
        let said = self.census.regions[body].blocks.clone();
        let is_all_buttons = said.clone().all(|at| self.is_button_or_icon(at));
        for at in said {
            self.selection.kept[at] = is_all_buttons || !self.is_button_or_icon(at);
        }
        let outer = self.census.containers_in(body);
        self.fates[blocks.clone()].iter_mut().for_each(|fate| fate.outer_containers = outer);
        if let Some(first) = { blocks }.find(|at| self.selection.kept[*at]) {
            self.fates[first].heading = heading;
        }
    }

    pub fn finish(self) -> Vec<Fate> {
        let Self { census, mut selection, mut fates } = self;
        selection.keep_notes_and_pieces();
        let certain =
            census.inherit(None, |at, around| around.or_else(|| reasons::certain(census.node(at))));
        for (kept, home) in selection.kept.iter_mut().zip(&census.homes) {
            *kept &= certain[*home].is_none();
        }
        selection.drop_empty_sections();
        for (at, fate) in fates.iter_mut().enumerate() {
            let is_links = census.measures[at].sum.link_share() > NEARLY_ALL_LINKS;
            let by_text = if is_links { Reason::Navigation } else { Reason::Other };
            let home = census.homes[at];
            let reason =
                certain[home].or(fate.reason).or(selection.reasons[home]).unwrap_or(by_text);
            fate.reason = (!selection.kept[at]).then_some(reason);
        }
        fates
    }
}
