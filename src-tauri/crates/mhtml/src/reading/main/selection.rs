//! Which blocks stay. The model's verdicts come first, and then passes
//! for what a count of words cannot teach: that a text needs its headings, pictures, code and notes.

use rustc_hash::FxHashSet;

use super::census::Census;
use super::measure::{NEARLY_ALL_LINKS, SHORTEST_PROSE, share};
use super::reasons;
use crate::document::{Block, Container, Content, Gap, Inline, Reason, Visibility};
use crate::reading::names::Words;

/// A block with this chance of being main content is kept, on a page where all else is sure.
const LIKELY: f32 = 0.36;
/// A block with this chance is kept where the page is in doubt, or where it stands in the text.
pub const DOUBT: f32 = 0.2;
/// A region is a part of the text if so much of it is kept.
const MOSTLY: f32 = 0.7;
/// A region of this size says something about the picture or the heading in it.
const TELLING_SIZE: f32 = 300.0;
/// In blocks.
const HEADING_REACH: usize = 8;
const CAPTION: Words = Words::new("caption figcaption thumbcaption legend");
/// A caption has at most so many blocks, and one of so many boxes around each names it.
const BLOCKS_OF_CAPTION: usize = 4;
const BOXES_OF_CAPTION: usize = 4;

pub struct Selection<'a> {
    pub census: &'a Census<'a>,
    /// For each region.
    pub reasons: Vec<Option<Reason>>,
    /// The same by the elements alone, however likely their text is.
    pub named: &'a [Option<Reason>],
    pub chances: &'a [f32],
    pub kept: Vec<bool>,
}

impl<'a> Selection<'a> {
    pub fn new(census: &'a Census, named: &'a [Option<Reason>], chances: &'a [f32]) -> Self {
        let above = |least: f32| chances.iter().map(|chance| *chance >= least).collect();
        let first = Self { census, reasons: Vec::new(), named, chances, kept: above(LIKELY) };
        let sizes = first.kept_sizes();
        let reasons = reasons::of_regions(census, |at| {
            sizes[at] > SHORTEST_PROSE.max(MOSTLY * census.regions[at].sum.size)
        });
        // Keeping a block raises the expected F1 if its chance is above about half of that F1. So a page
        // with a low expected F1 keeps more.
        Self { kept: above((first.confidence() * LIKELY).max(DOUBT)), reasons, ..first }
    }

    pub fn size(&self, block: usize) -> f32 {
        self.census.measures[block].sum.size
    }

    /// For each region, the size of what is kept of it.
    pub fn kept_sizes(&self) -> Vec<f32> {
        self.census.totals(|at| if self.kept[at] { self.size(at) } else { 0.0 })
    }

    /// The mean chance of what is in these regions.
    pub fn chance_of(&self, regions: impl Iterator<Item = usize>) -> f32 {
        let blocks = regions.flat_map(|region| self.census.regions[region].blocks.clone());
        let add = |[expected, all]: [f32; 2], at| {
            [expected + self.size(at) * self.chances[at], all + self.size(at)]
        };
        let [expected, all] = blocks.fold([0.0; 2], add);
        share(expected, all)
    }

    /// How well the kept blocks are expected to match the main content, from 0 to 1.
    pub fn confidence(&self) -> f32 {
        let [mut right, mut both] = [0.0; 2];
        for (at, chance) in self.chances.iter().enumerate() {
            let kept = if self.kept[at] { self.size(at) } else { 0.0 };
            (right, both) = (right + kept * chance, both + kept + self.size(at) * chance);
        }
        share(2.0 * right, both)
    }

    pub fn is_marked(&self, block: usize) -> bool {
        self.reasons[self.census.homes[block]].is_some()
    }

    /// Whether the nearest region around a block that has enough other text is mostly kept, and
    /// nothing between the two marks the block as something else. It is at most `reach` regions away.
    fn lies_in_text(&self, block: usize, reach: usize, kept_sizes: &[f32]) -> bool {
        let (census, home) = (self.census, self.census.homes[block]);
        let own = if self.kept[block] { 0.0 } else { self.size(block) };
        let mut wider =
            std::iter::successors(Some(home), |at| (*at > 0).then(|| census.regions[*at].wider));
        let others = |at: usize| census.regions[at].sum.size - own;
        let text =
            wider.by_ref().take(reach + 1).find(|at| others(*at) >= TELLING_SIZE || *at == 0);
        text.is_some_and(|text| {
            kept_sizes[text] >= MOSTLY * others(text).max(1.0)
                && self.reasons[text] == self.reasons[home]
        })
    }

    /// Adds the title, and what the kept text needs to be whole.
    pub fn mend(&mut self) {
        self.keep_text_whole();
        self.add_headings_and_pictures();
    }

    pub fn add_headings_and_pictures(&mut self) {
        match self.census.title {
            Some(title) => self.kept[title] = true,
            None => self.keep_first_heading(),
        }
        self.keep_headings();
        self.keep_pictures();
    }

    /// Keeps what stands among the paragraphs of a text, unless the model is sure that it is no part of it.
    fn keep_text_whole(&mut self) {
        let (census, kept_sizes) = (self.census, self.kept_sizes());
        let belongs = |at: usize| {
            let (measure, chance) = (&census.measures[at], self.chances[at]);
            let (least, reach) = match census.blocks[at].content {
                _ if measure.is_wordless() => return false,
                _ if measure.formulas > 0.0 => (0.0, 4),
                Content::Code { .. } => (0.0, 4),
                Content::Table(_) if measure.sum.link_share() < 0.5 => (0.0, 4),
                _ => (DOUBT, 2),
            };
            chance >= least && self.lies_in_text(at, reach, &kept_sizes)
        };
        self.kept = (0..self.kept.len()).map(|at| self.kept[at] || belongs(at)).collect();
    }

    /// Keeps a block that follows a kept one and is made like others that are kept, as the last entry of a manual is.
    pub fn keep_runs_whole(&mut self) {
        let census = self.census;
        let (mut shapes, mut follows_kept) = (FxHashSet::default(), false);
        for at in (0..self.kept.len()).filter(|at| !census.measures[*at].is_wordless()) {
            let shape = [census.home(at).shape, census.regions[census.home(at).parent].shape];
            let is_plain = census.measures[at].sum.linked == 0.0 && !self.is_marked(at);
            let is_repeat = census.measures[at].is_prose() && census.copies(at) > 1.0;
            self.kept[at] |= follows_kept
                && !is_repeat
                && is_plain
                && shapes.contains(&shape)
                && self.chances[at] >= DOUBT / 2.0;
            follows_kept = self.kept[at];
            if follows_kept {
                shapes.insert(shape);
            }
        }
    }

    /// Keeps the fields after the prose of a definition, such as its type.
    pub fn keep_definitions_whole(&mut self) {
        let (census, mut end) = (self.census, 0);
        for (at, measure) in census.measures.iter().enumerate() {
            if at < end {
                self.kept[at] |= !self.is_marked(at) && !measure.is_wordless();
            }
            let definition = &census.regions[census.box_of(at)];
            if self.kept[at]
                && measure.is_prose()
                && census.tree.node(definition.node).kind() == "dd"
            {
                end = end.max(definition.blocks.end);
            }
        }
    }

    /// Leaves out the folded links that follow the text. They are the site's offers of other pages.
    pub fn drop_folded_links(&mut self) {
        let census = self.census;
        let is_text = |at: &usize| {
            self.kept[*at]
                && census.measures[*at].is_prose()
                && census.blocks[*at].visibility == Visibility::Shown
                && matches!(census.blocks[*at].content, Content::Paragraph { .. })
        };
        let Some(last) = (0..self.kept.len()).rfind(is_text) else { return };
        for at in census.regions[census.box_of(last)].blocks.end..self.kept.len() {
            let is_link = census.measures[at].sum.link_share() > NEARLY_ALL_LINKS;
            self.kept[at] &= !is_link || census.blocks[at].visibility != Visibility::Folded;
        }
    }

    /// Keeps the code that stands beside the text, as an editor does beside a task.
    pub fn keep_code(&mut self) {
        for (at, block) in self.census.blocks.iter().enumerate() {
            let is_code = matches!(block.content, Content::Code { .. })
                && self.census.measures[at].is_prose();
            self.kept[at] |= is_code && !self.is_marked(at) && self.chances[at] >= DOUBT / 4.0;
        }
    }

    /// Where no heading shows the title, the last one before the text heads it, though tabs may stand between.
    fn keep_first_heading(&mut self) {
        let first = self.kept.iter().position(|kept| *kept).unwrap_or(0);
        let is_heading = |at: &usize| self.census.measures[*at].sum.headings > 0.0;
        if let Some(at) =
            (0..self.kept.len().min(first + 1)).rev().take(HEADING_REACH).find(is_heading)
        {
            self.kept[at] |= !self.is_marked(at) && self.census.measures[at].sum.linked == 0.0;
        }
    }

    /// Keeps the heading, the question, the caption or the words of introduction right before a kept block.
    fn keep_headings(&mut self) {
        let (census, mut next) = (self.census, None);
        for at in (0..self.kept.len()).rev().filter(|at| !census.measures[*at].is_wordless()) {
            let leads_to = |next: usize| {
                let shared = census.shared_by(census.homes[at], census.homes[next]);
                let mut own = census.around(census.homes[at]).take_while(|one| *one != shared);
                let level = |at: usize| match census.blocks[at].content {
                    Content::Heading { level, .. } => level,
                    _ => u8::MAX,
                };
                let opens = |one: usize| {
                    let node = census.node(one);
                    matches!(node.kind(), "summary" | "dt" | "caption") || node.has("aria-expanded")
                };
                let is_unmarked = self.reasons[census.homes[at]] == self.reasons[shared];
                let is_question = census.measures[at].asks();
                let is_lead = is_question || census.measures[at].last == ':';
                let is_last_of_other_box =
                    own.clone().any(|one| census.regions[one].sum.blocks > 3.0);
                Some(next) != census.title
                    && !is_last_of_other_box
                    && (level(at) < level(next) || is_lead || own.any(opens))
                    && (is_unmarked || (is_question && census.home(at).is_control))
            };
            self.kept[at] = self.kept[at] || next.is_some_and(leads_to);
            next = self.kept[at].then_some(at);
        }
    }

    /// Keeps the pictures and rules in the text with their captions, and the picture under the title.
    fn keep_pictures(&mut self) {
        let (census, kept_sizes) = (self.census, self.kept_sizes());
        let first_prose =
            (0..self.kept.len()).find(|at| self.kept[*at] && census.measures[*at].is_prose());
        let lead = census.title.zip(first_prose).map_or(0..0, |(title, prose)| title..prose);
        let kept_blocks = (0..self.kept.len()).filter(|at| self.kept[*at]);
        let homes = kept_blocks.clone().map(|at| census.homes[at]);
        let text = homes.reduce(|first, next| census.shared_by(first, next)).unwrap_or(0);
        let mut said: FxHashSet<_> = kept_blocks.map(|at| census.measures[at].print).collect();
        for at in (0..self.kept.len()).filter(|at| census.measures[*at].is_wordless()) {
            let measure = &census.measures[at];
            let is_picture = measure.sum.pictures > 0.0;
            let is_lead =
                is_picture && lead.contains(&at) && !self.is_marked(at) && lead.len() < 24;
            let is_rule = census.blocks[at].content == Content::Rule;
            // A picture that leads elsewhere, and stands outside the box of the text, is that of another page.
            let is_teaser = measure.sum.links > 0.0 && !census.holds(text, census.homes[at]);
            let is_in_text =
                (is_picture || is_rule) && !is_teaser && self.lies_in_text(at, 6, &kept_sizes);
            if !is_lead && !is_in_text {
                continue;
            }
            // The caption of a picture that was not saved still says what it showed.
            self.kept[at] |= !measure.is_stand_in;
            let is_caption = |next: &usize| {
                let mut own = census.around(census.homes[*next]).take(BOXES_OF_CAPTION);
                own.any(|one| {
                    census.node(one).kind() == "figcaption" || CAPTION.has_any(census.names(one))
                })
            };
            for next in (at + 1..self.kept.len()).take(BLOCKS_OF_CAPTION).take_while(is_caption) {
                let is_copy = !said.insert(census.measures[next].print);
                self.kept[next] |= !census.home(next).is_control && !is_copy;
            }
        }
    }

    /// Leaves out a rule if all between it and the rule before is left out.
    pub fn drop_empty_sections(&mut self) {
        let mut latest_rule = None;
        for (at, block) in self.census.blocks.iter().enumerate() {
            let is_rule = block.content == Content::Rule;
            self.kept[at] &= !is_rule || latest_rule.is_none_or(|latest| latest + 1 == at);
            if self.kept[at] {
                latest_rule = is_rule.then_some(at);
            }
        }
    }

    /// Keeps the notes that kept blocks refer to, and all pieces of a very long block if one is kept.
    pub fn keep_notes_and_pieces(&mut self) {
        let (blocks, mut marked, mut start) = (self.census.blocks, FxHashSet::default(), 0);
        for pieces in blocks.chunk_by(|_, next| next.gap == Gap::None) {
            let kept = &mut self.kept[start..start + pieces.len()];
            let is_wanted = |one: &Container| matches!(one, Container::Note { number, .. } if marked.contains(number));
            if kept.contains(&true) || pieces[0].containers.iter().any(is_wanted) {
                kept.fill(true);
                pieces.iter().for_each(|block| add_marks(block, &mut marked));
            }
            start += pieces.len();
        }
    }
}

fn add_marks(block: &Block, marked: &mut FxHashSet<usize>) {
    match &block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            marked.extend(spans.iter().filter_map(|span| match span.inline {
                Inline::NoteMark { number, .. } => Some(number),
                _ => None,
            }));
        }
        Content::Table(table) => {
            let cells = table.rows.iter().flat_map(|row| &row.cells);
            cells.flat_map(|cell| &cell.blocks).for_each(|block| add_marks(block, marked));
        }
        _ => {}
    }
}
