//! The box that holds the most paragraphs side by side, and where each block stands to it. This needs
//! no name and no word, so it holds on any site and in any language.

use rustc_hash::FxHashMap;

use super::census::Census;
use super::feature_list::Feature;
use super::measure::{Sum, share};
use crate::reading::names::Word;

/// A paragraph counts so much for the box around its own.
const WEIGHT_FURTHER_OUT: f32 = 0.5;

type OfBlock = Feature<fn(&TextBox, usize) -> f32>;

pub const FEATURES: &[OfBlock] = &[
    ("weight of own box", |it, at| share(it.weights[it.census.box_of(at)], it.weights[it.region])),
    ("weight of wider box", |it, at| {
        share(it.weights[it.census.regions[it.census.box_of(at)].wider], it.weights[it.region])
    }),
    ("steps out from text", |it, at| it.steps[it.census.homes[at]].out),
    ("steps in to block", |it, at| it.steps[it.census.homes[at]].into),
    ("has path of text", |it, at| (it.census.home(at).path == it.path).into()),
    ("has tags of text", |it, at| (it.census.home(at).tag_path == it.tag_path).into()),
    ("blocks from text", |it, at| it.between(at, |sum| sum.blocks)),
    ("prose from text", |it, at| it.between(at, |sum| sum.prose)),
    ("links from text", |it, at| it.between(at, |sum| sum.links)),
    ("headings from text", |it, at| it.between(at, |sum| sum.headings)),
    ("moments from text", |it, at| it.between(at, |sum| sum.moments)),
    ("place in text", |it, at| {
        let [first, last, own] = [it.first, it.last + 1, at].map(|one| it.census.before[one].size);
        share(own - first, last - first).clamp(-1.0, 2.0)
    }),
    ("share of weight on its path", |it, _| (it.share_on_path * 5.0).round()),
];

/// The way from the text's box to a region, in boxes that hold more blocks than the one inside them.
#[derive(Clone, Copy, Default)]
struct Steps {
    out: f32,
    into: f32,
}

pub struct TextBox<'a> {
    census: &'a Census<'a>,
    region: usize,
    /// For each region, the weight of the paragraphs that stand right in it.
    weights: Vec<f32>,
    steps: Vec<Steps>,
    /// The paths that most of the text has, and the first and the last block with that path.
    path: Word,
    tag_path: Word,
    first: usize,
    last: usize,
    share_on_path: f32,
}

impl<'a> TextBox<'a> {
    /// `weight` says how much a block counts as a paragraph.
    pub fn new(census: &'a Census, weight: impl Fn(usize) -> f32) -> Self {
        let mut weights = vec![0.0; census.regions.len()];
        for at in 0..census.blocks.len() {
            let own = census.box_of(at);
            weights[own] += weight(at);
            weights[census.regions[own].wider] += WEIGHT_FURTHER_OUT * weight(at);
        }
        let heaviest = (0..weights.len()).max_by(|a, b| weights[*a].total_cmp(&weights[*b]));
        let region = heaviest.unwrap_or(0);

        let mut of_path = FxHashMap::<Word, f32>::default();
        let inside = census.regions[region].blocks.clone();
        inside
            .clone()
            .for_each(|at| *of_path.entry(census.home(at).path).or_default() += weight(at));
        let on_path = |at: &usize| of_path[&census.home(*at).path];
        let typical =
            inside.max_by(|a, b| on_path(a).total_cmp(&on_path(b))).map(|at| census.home(at));
        let (path, tag_path) = typical.map_or((0, 0), |home| (home.path, home.tag_path));
        let blocks = 0..census.blocks.len();
        let mut alike =
            blocks.clone().filter(|at| census.home(*at).path == path && weight(*at) > 0.0);
        let share_on_path = share(alike.clone().map(&weight).sum(), blocks.map(&weight).sum());
        let first = alike.next().unwrap_or(0);
        let last = alike.next_back().unwrap_or(first);
        let steps = steps_from(census, region);
        Self { census, region, weights, steps, path, tag_path, first, last, share_on_path }
    }

    /// How much lies between a block and the text. It is below -1 before the text, and above 1 after it.
    fn between(&self, block: usize, of: fn(&Sum) -> f32) -> f32 {
        let before = |at: usize| of(&self.census.before[at]);
        if block < self.first {
            before(block + 1) - before(self.first) - 1.0
        } else if block > self.last {
            before(block) - before(self.last + 1) + 1.0
        } else {
            0.0
        }
    }
}

fn steps_from(census: &Census, start: usize) -> Vec<Steps> {
    let is_step = |region: usize| f32::from(census.regions[region].wrapper == region);
    let all_out = census.around(start).filter(|one| *one > 0).map(is_step).sum();
    census.inherit(Steps { out: all_out, into: 0.0 }, |at, around| {
        if census.holds(at, start) {
            Steps { out: around.out - is_step(at), into: 0.0 }
        } else {
            Steps { out: around.out, into: around.into + is_step(at) }
        }
    })
}
