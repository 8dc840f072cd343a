//! The main content of a page from the web. It is chosen among the blocks of the whole page, and
//! none of them is changed, so code, tables and labels come out as they do without it.

// None of these imports one that comes after it.
mod feature_list;
mod measure;

mod model;

mod census;

mod conversation;
mod credits;
mod items;
mod reasons;

mod thread;

mod facts;
mod selection;

mod features;

mod body;
mod context;
mod plan;

mod judging;
mod shelves;
mod trained;
mod turns;

mod kind;
#[cfg(feature = "training")]
pub mod training;

pub use census::Seen;
use model::Model;
#[cfg(feature = "training")]
pub use trained::read as read_weights;

use crate::document::{Block, Choice, Content, Gap, LeftOut, PageKind, Span, Visibility, text_of};
use crate::markup::Tree;
use crate::reading::about::{About, letters_of};
use crate::{Progress, Result};
use census::Census;
use facts::Facts;
use features::Features;

use plan::{Fate, Start};
use selection::Selection;

/// A heading among so many blocks at the start can be the title.
const TITLE_REACH: usize = 8;

/// The main content and how it was chosen, or else all blocks if the choice is unsure.
pub type Chosen = (Vec<Block>, Option<Choice>);

/// A whole page, as it has been read.
pub struct Whole<'a> {
    pub tree: &'a Tree,
    pub about: About,
    pub blocks: Vec<Block>,
    /// One for each node of the tree.
    pub seen: Vec<Seen>,
}

impl Whole<'_> {
    pub fn choose(self, progress: &Progress) -> Result<Chosen> {
        self.choose_with(&trained::TRAINED, progress)
    }

    pub fn choose_with(self, model: &Model, progress: &Progress) -> Result<Chosen> {
        let plan = self.with_features(model, |features| {
            let Facts { census, posts, lists, .. } = features.facts;
            let [_, chances] = judging::chances(features, model, progress)?;
            Ok(kind::decide(Selection::new(census, &chances), posts, lists))
        })?;
        Ok(match plan {
            Some((kind, fates)) => self.carry_out(kind, fates),
            None => (self.blocks, None),
        })
    }

    fn with_features<T>(
        &self,
        model: &Model,
        work: impl FnOnce(&Features) -> Result<T>,
    ) -> Result<T> {
        let census = Census::new(self.tree, &self.about, &self.blocks, &self.seen);
        let reasons = reasons::of_regions(&census, |_| false);
        let (posts, lists) = (thread::posts(&census), items::lists(&census));
        let facts = Facts::new(&census, &reasons, &posts, &lists, model);
        work(&Features::new(&facts))
    }

    #[cfg(feature = "training")]
    pub fn examples(&self, model: &Model) -> Result<Vec<(Block, training::Example)>> {
        self.with_features(model, |features| training::examples(features, model))
    }

    fn carry_out(self, kind: PageKind, fates: Vec<Fate>) -> Chosen {
        let (mut kept, mut left_out) = (Vec::new(), Vec::<LeftOut>::new());
        let (mut gap, mut follows_kept) = (Gap::None, true);
        for (mut block, fate) in self.blocks.into_iter().zip(fates) {
            gap = gap.max(if fate.start == Start::Nothing { block.gap } else { Gap::BlankLine });
            let follows_kept = std::mem::replace(&mut follows_kept, fate.reason.is_none());
            match (fate.reason, left_out.last_mut()) {
                (Some(reason), Some(run)) if run.reason == reason && !follows_kept => {
                    run.blocks.push(block)
                }
                (Some(reason), _) => left_out.push(LeftOut { reason, blocks: vec![block] }),
                (None, _) => {
                    kept.extend((fate.start == Start::Card).then(|| added(Content::Rule, &block)));
                    if let Some((level, text)) = fate.heading {
                        kept.push(heading(level, text, &block));
                        gap = Gap::BlankLine;
                    }
                    block.containers.drain(..fate.outer_containers.min(block.containers.len()));
                    kept.push(Block { gap: std::mem::take(&mut gap), ..block });
                }
            }
        }
        if let Some(title) = self.about.title {
            put_first(title, &mut kept);
        }
        (kept, Some(Choice { kind, left_out }))
    }
}

/// The page's own heading is moved up past a picture or a label, and without one the title is added.
fn put_first(title: String, blocks: &mut Vec<Block>) {
    let (own, is_short) = (letters_of(&title), |spans: &[Span]| spans.len() < 32);
    let is_title = |block: &Block| match &block.content {
        Content::Heading { level: 1, .. } => true,
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            is_short(spans) && letters_of(&text_of(spans)) == own
        }
        _ => false,
    };
    match blocks.iter().take(TITLE_REACH).position(is_title) {
        Some(at) if blocks[at].containers.is_empty() => {
            blocks[..=at].rotate_right(1);
            const TITLE_AND_NEXT: usize = 2;
            blocks.iter_mut().take(TITLE_AND_NEXT).for_each(|block| block.gap = Gap::BlankLine);
        }
        Some(_) => {}
        None => {
            let Some(first) = blocks.first_mut() else { return };
            first.gap = Gap::BlankLine;
            let title = heading(1, title, first);
            blocks.insert(0, title);
        }
    }
}

/// One that the page does not have: its title, or else the start of a turn.
fn heading(level: u8, text: String, before: &Block) -> Block {
    added(
        Content::Heading { level, spans: vec![Span::of_text(text)], starts_turn: level > 1 },
        before,
    )
}

fn added(content: Content, before: &Block) -> Block {
    let (containers, anchors) = Default::default();
    Block {
        content,
        visibility: Visibility::Shown,
        gap: Gap::BlankLine,
        containers,
        anchors,
        lang: before.lang.clone(),
        ..*before
    }
}
