//! The main content of a page from the web. It is chosen among the blocks of the whole page, and
//! their text is not changed, so code, tables and labels come out as they do without it.

// None of these imports one that comes after it.
mod feature_list;
mod measure;

mod model;

mod census;

mod conversation;
mod credits;
mod items;
mod reasons;
mod text_box;

mod thread;

mod facts;
mod selection;

mod features;

mod body;
mod context;
mod plan;

mod controls;
mod head;

mod judging;
mod shelves;
mod trained;
mod turns;

mod kind;
#[cfg(feature = "training")]
pub mod training;

pub use census::Seen;
pub use head::Byline;
pub use model::Model;
#[cfg(feature = "training")]
pub use trained::read as read_weights;

use crate::document::{Block, Choice, Content, Gap, LeftOut, PageKind};
use crate::markup::{NodeId, Tree};
use crate::reading::about::About;
use crate::{Progress, Result};
use census::Census;
use facts::Facts;
use features::Features;

use plan::{Fate, Start};
use selection::Selection;

/// The main content and how it was chosen, or else all blocks if the choice is unsure.
pub type Chosen = (Vec<Block>, Option<Choice>);

/// A whole page, as it has been read.
pub struct Whole<'a> {
    pub tree: &'a Tree,
    pub about: About,
    pub blocks: Vec<Block>,
    /// One for each node of the tree.
    pub seen: Vec<Seen>,
    pub byline: Byline,
}

impl Whole<'_> {
    pub fn choose(self, progress: &Progress) -> Result<Chosen> {
        self.choose_with(&trained::TRAINED, progress)
    }

    pub fn choose_with(self, model: &Model, progress: &Progress) -> Result<Chosen> {
        let (plan, title) = self.with_features(model, |features| {
            let Facts { census, reasons, posts, lists, .. } = features.facts;
            let [_, chances] = judging::chances(features, model, progress)?;
            let plan =
                kind::decide(Selection::new(census, reasons, &chances), posts, lists, self.byline);

            Ok((plan, census.title.map(|at| census.blocks[at].nodes)))
        })?;
        Ok(match plan {
            Some((kind, fates)) => self.carry_out(kind, fates, title),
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

    /// `shown_title` are the nodes of the block that shows the title.
    fn carry_out(
        self,
        kind: PageKind,
        fates: Vec<Fate>,
        shown_title: Option<[NodeId; 2]>,
    ) -> Chosen {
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
                    if fate.start == Start::Card {
                        kept.push(head::added(Content::Rule, &block));
                    }
                    if let Some((level, text)) = fate.heading {
                        kept.push(head::heading(level, text, &block));
                        gap = Gap::BlankLine;
                    }
                    block.containers.drain(..fate.outer_containers.min(block.containers.len()));
                    head::drop_edit_link(&mut block);
                    kept.push(Block { gap: std::mem::take(&mut gap), ..block });
                }
            }
        }
        if let Some(title) = self.about.title {
            head::put_first(title, shown_title, &mut kept);
        }
        (kept, Some(Choice { kind, left_out }))
    }
}
