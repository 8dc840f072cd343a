//! The further numbers for the second forest: what the first has made of the blocks around a block.

use rustc_hash::FxHashMap;

use super::facts::Facts;
use super::feature_list::{Feature, Listing};
use super::features::{self, FAR};
use super::measure::share;
use super::text_box::{self, TextBox};
use crate::reading::names::Word;

/// How many blocks on each side are looked at together.
const REACHES: [usize; 3] = [1, 4, 16];
/// Prose with this chance tells where the text stands.
const LIKELY: f32 = 0.5;

/// The features of the first forest, and then ours in the order in which [`Context::add`] gives them.
pub const LISTING: Listing = features::LISTING
    .with(&["first verdict"], OF_BLOCK)
    .with(&["box of likely text"], text_box::FEATURES)
    .with(&["next 1", "next 4", "next 16"], OF_REACH)
    .with(&features::LEVELS, OF_REGION);

type OfIndex = Feature<fn(&Context, usize) -> f32>;
type OfReach = Feature<fn(&Context, usize, usize) -> f32>;

/// What is expected is the size of text times its chance of being main content.
const OF_BLOCK: &[OfIndex] = &[
    ("chance", |it, at| it.chances[at]),
    ("expected in page", |it, _| it.total()),
    ("mean chance in page", |it, _| share(it.total(), it.facts.census.page().size)),
    ("share of expected before", |it, at| share(it.before[at][1], it.total())),
    ("expected after", |it, at| it.total() - it.before[at + 1][1]),
    ("mean chance of its path", |it, at| {
        let [size, expected] = it.of_path(at);
        share(expected, size)
    }),
    ("share of expected on its path", |it, at| share(it.of_path(at)[1], it.total())),
    ("is in core", |it, at| it.facts.census.holds(it.core, it.facts.census.homes[at]).into()),
    ("share of expected in core", |it, _| share(it.expected[it.core], it.total())),
    ("chance of heading", |it, at| it.facts.before[at].heading.map_or(-1.0, |one| it.chances[one])),
    ("gap before", |it, at| it.gaps[at][0]),
    ("gap after", |it, at| it.gaps[at][1]),
];

const OF_REACH: &[OfReach] = &[
    ("mean chance before", |it, at, reach| it.mean(at.saturating_sub(reach), at)),
    ("mean chance after", |it, at, reach| it.mean(at + 1, at + 1 + reach)),
];

const OF_REGION: &[OfIndex] = &[
    ("mean chance", |it, at| share(it.expected[at], it.facts.census.regions[at].sum.size)),
    ("share of expected", |it, at| share(it.expected[at], it.total())),
];

pub struct Context<'a> {
    facts: &'a Facts<'a>,
    chances: &'a [f32],
    /// The size of all blocks before each, and the size that is expected to be main content.
    before: Vec<[f32; 2]>,
    /// The latter for each region.
    expected: Vec<f32>,
    /// Both for the blocks of each path.
    paths: FxHashMap<Word, [f32; 2]>,
    /// The region that has the most main content and the least of anything else.
    core: usize,
    text_box: TextBox<'a>,
    /// The size of the unlikely text between each block and the nearest likely prose before it, and after it.
    gaps: Vec<[f32; 2]>,
}

impl<'a> Context<'a> {
    pub fn new(facts: &'a Facts, chances: &'a [f32]) -> Self {
        let census = facts.census;
        let size = |at: usize| census.measures[at].sum.size;
        let (mut before, mut paths) = (vec![[0.0; 2]], FxHashMap::<_, [f32; 2]>::default());
        for (at, chance) in chances.iter().enumerate() {
            let add = |[all, expected]: [f32; 2]| [all + size(at), expected + size(at) * chance];
            before.push(add(before[at]));
            let alike = paths.entry(census.home(at).path).or_default();
            *alike = add(*alike);
        }
        let expected = census.totals(|at| size(at) * chances[at]);
        let gain = |at: &usize| expected[*at] - 0.4 * census.regions[*at].sum.size;
        let core = (0..expected.len()).max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap_or(0);
        let likely_prose = |at: usize| {
            if chances[at] >= LIKELY { census.measures[at].sum.prose * chances[at] } else { 0.0 }
        };
        let mut gaps = vec![[FAR; 2]; chances.len()];
        let gap_past = |at: usize, gap: f32| {
            if likely_prose(at) > 0.0 { 0.0 } else { gap + size(at) * (1.0 - chances[at]) }
        };
        for at in 1..gaps.len() {
            let mirrored = gaps.len() - at;
            gaps[at][0] = gap_past(at - 1, gaps[at - 1][0]);
            gaps[mirrored - 1][1] = gap_past(mirrored, gaps[mirrored][1]);
        }
        let text_box = TextBox::new(census, likely_prose);
        Self { facts, chances, before, expected, paths, core, text_box, gaps }
    }

    fn mean(&self, start: usize, end: usize) -> f32 {
        let [start, end] = [start, end].map(|at| self.before[at.min(self.chances.len())]);
        share(end[1] - start[1], end[0] - start[0])
    }

    fn total(&self) -> f32 {
        self.expected[0]
    }

    fn of_path(&self, block: usize) -> [f32; 2] {
        self.paths[&self.facts.census.home(block).path]
    }

    pub fn add(&self, at: usize, out: &mut Vec<f32>) {
        out.extend(OF_BLOCK.iter().map(|(_, measure)| measure(self, at)));
        out.extend(text_box::FEATURES.iter().map(|(_, measure)| measure(&self.text_box, at)));
        for reach in REACHES {
            out.extend(OF_REACH.iter().map(|(_, measure)| measure(self, at, reach)));
        }
        for region in self.facts.levels(at) {
            out.extend(OF_REGION.iter().map(|(_, measure)| measure(self, region)));
        }
    }
}
