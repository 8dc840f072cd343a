//! A page's blocks, each with its measure, and the elements that hold them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::measure::{Measure, Sum, share, words_in};
use crate::document::{Block, Content};
use crate::markup::{NodeId, NodeRef, Tree};
use crate::reading::about::About;
use crate::reading::names::{self, Word};
use crate::reading::page::landmarks::site_areas;

/// In blocks.
const PRICE_REACH: usize = 16;
/// In letters.
const LARGEST_CONTROL: f32 = 200.0;
/// So many first words of the description tell the block that it was taken from.
const WORDS_OF_DESCRIPTION: usize = 12;

/// What the reading of the page has met at a node.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub is_shown: bool,
    /// How many containers are open right inside it.
    pub containers: u8,
}

/// An element that holds blocks, or the whole of one.
#[derive(Default)]
pub struct Region {
    pub node: NodeId,
    /// The first region is the page, and is its own parent.
    pub parent: usize,
    /// The nearest one around it that holds more blocks.
    pub wider: usize,
    /// The outermost one that holds just the same blocks.
    pub wrapper: usize,
    pub blocks: Range<usize>,
    pub sum: Sum,
    pub shape: Word,
    /// The same for regions that lie in the same kinds of element.
    pub path: Word,
    /// The same, by their tags alone.
    pub tag_path: Word,
    pub is_control: bool,
    names: Range<usize>,
}

pub struct Census<'a> {
    pub tree: &'a Tree,
    pub about: &'a About,
    pub blocks: &'a [Block],
    seen: &'a [Seen],
    pub measures: Vec<Measure>,
    /// The sums of the blocks before each, and then of all.
    pub before: Vec<Sum>,
    /// For each block, the innermost region that holds all of it.
    pub homes: Vec<usize>,
    /// In the order of the page, so each comes after its parent.
    pub regions: Vec<Region>,
    /// The block that shows the title.
    pub title: Option<usize>,
    /// The block that the page's description was taken from.
    pub described: Option<usize>,
    names: Vec<Word>,
    /// How many blocks have each text.
    copies: FxHashMap<Word, f32>,
}

fn is_control(node: NodeRef) -> bool {
    matches!(node.kind(), "button" | "select" | "label" | "input" | "textarea")
        || matches!(node.get("role"), Some("button" | "toolbar" | "menuitem" | "tooltip"))
}

impl<'a> Census<'a> {
    pub fn new(tree: &'a Tree, about: &'a About, blocks: &'a [Block], seen: &'a [Seen]) -> Self {
        let measure = |block: &Block| {
            let ([first, last], own) = (block.nodes, Measure::of(block));
            let has_no_words = |id: NodeId| {
                !seen[id as usize].is_shown
                    || tree.node(id).is_element()
                    || tree.node(id).text_size() == 0
            };
            let is_stand_in = tree.node(first).kind() == "img"
                && own.sum.pictures + own.formulas == 0.0
                && !own.is_wordless();
            if is_stand_in && (first..=last).all(has_no_words) {
                Measure::of_stand_in()
            } else {
                own
            }
        };
        let measures: Vec<_> = blocks.iter().map(measure).collect();
        let (mut before, mut passed) = (vec![Sum::default()], Sum::default());
        for measure in &measures {
            passed += measure.sum;
            before.push(passed);
        }
        let (homes, regions, title, described, names, copies) = Default::default();
        let mut census = Self {
            tree,
            about,
            blocks,
            seen,
            measures,
            before,
            homes,
            regions,
            title,
            described,
            names,
            copies,
        };
        census
            .measures
            .iter()
            .for_each(|measure| *census.copies.entry(measure.print).or_default() += 1.0);
        census.find_regions();
        census.add_up();
        let shows_title = |block: &Block| {
            let holds = |heading| tree.node(heading).holds(tree.node(block.nodes[1]));
            let is_text =
                matches!(block.content, Content::Heading { .. } | Content::Paragraph { .. });
            is_text && about.heading.is_some_and(holds)
        };
        census.title = blocks.iter().position(shows_title);
        let start: Vec<_> = words_in(about.description.as_deref().unwrap_or_default())
            .take(WORDS_OF_DESCRIPTION)
            .collect();
        let is_described = |measure: &Measure| {
            start.len() > 4
                && start.iter().filter(|word| measure.words.contains(word)).count() * 4
                    >= start.len() * 3
        };
        census.described = census.measures.iter().position(is_described);
        census
    }

    /// The price that stands under the title.
    pub fn price(&self) -> Option<usize> {
        let title = self.title?;
        let is_price =
            |at: &usize| self.measures[*at].sum.prices > 0.0 && !self.measures[*at].is_prose();
        (title..self.blocks.len()).take(PRICE_REACH).find(is_price)
    }

    fn find_regions(&mut self) {
        const NONE: u32 = u32::MAX;
        let tree = self.tree;
        let home_of = |block: &Block| {
            let [first, last] = block.nodes.map(|id| tree.node(id));
            let mut around = [first].into_iter().chain(first.ancestors());
            around.find(|one| one.is_element() && one.holds(last)).unwrap_or(tree.node(0))
        };
        let homes: Vec<_> = self.blocks.iter().map(home_of).collect();
        let mut places = vec![NONE; tree.len() as usize];
        places[0] = 0;
        for home in &homes {
            for one in [*home].into_iter().chain(home.ancestors()) {
                if std::mem::replace(&mut places[one.id as usize], 0) != NONE {
                    break;
                }
            }
        }
        for node in tree.node(0).descendants() {
            if places[node.id as usize] == NONE {
                continue;
            }
            places[node.id as usize] = self.regions.len() as u32;
            let (parent, start) =
                (node.parent().map_or(0, |one| places[one.id as usize] as usize), self.names.len());
            names::add_words_of(node, &mut self.names);
            self.regions.push(Region {
                node: node.id,
                parent,
                shape: names::shape(node),
                names: start..self.names.len(),
                ..Region::default()
            });
        }
        self.homes = homes.iter().map(|home| places[home.id as usize] as usize).collect();
    }

    fn add_up(&mut self) {
        let include = |region: &mut Region, blocks: Range<usize>, sum| {
            let own = if region.blocks.is_empty() { &blocks } else { &region.blocks };
            region.blocks = own.start.min(blocks.start)..own.end.max(blocks.end);
            region.sum += sum;
        };
        for (at, (home, measure)) in self.homes.iter().zip(&self.measures).enumerate() {
            include(&mut self.regions[*home], at..at + 1, measure.sum);
        }
        for at in (1..self.regions.len()).rev() {
            let Region { parent, ref blocks, sum, .. } = self.regions[at];
            let blocks = blocks.clone();
            include(&mut self.regions[parent], blocks, sum);
        }
        for at in 1..self.regions.len() {
            let (own, parent) = (&self.regions[at], &self.regions[self.regions[at].parent]);
            // Some sites make a whole card or a whole answer into a button.
            let is_card = own.sum.blocks > 1.0 && self.node(at).get("role") != Some("toolbar");
            let is_control = parent.is_control
                || (is_control(self.node(at)) && own.sum.size < LARGEST_CONTROL && !is_card);
            let (wider, wrapper) = if parent.sum.blocks > own.sum.blocks {
                (own.parent, at)
            } else {
                (parent.wider, parent.wrapper)
            };
            let path = parent.path.rotate_left(5) ^ own.shape;
            let tag_path = names::joined(parent.tag_path.rotate_left(5), self.node(at).kind());
            let own = &mut self.regions[at];
            own.tag_path = tag_path;
            (own.wider, own.wrapper, own.is_control, own.path) = (wider, wrapper, is_control, path);
        }
    }

    pub fn node(&self, region: usize) -> NodeRef<'a> {
        self.tree.node(self.regions[region].node)
    }

    pub fn nodes(&self, region: usize) -> Range<NodeId> {
        self.regions[region].node..self.node(region).end()
    }

    pub fn names(&self, region: usize) -> &[Word] {
        &self.names[self.regions[region].names.clone()]
    }

    /// How many blocks have the text of this one, itself included.
    pub fn copies(&self, block: usize) -> f32 {
        self.copies[&self.measures[block].print]
    }

    pub fn page(&self) -> &Sum {
        &self.regions[0].sum
    }

    pub fn home(&self, block: usize) -> &Region {
        &self.regions[self.homes[block]]
    }

    /// The innermost region that holds a block and some other.
    pub fn box_of(&self, block: usize) -> usize {
        let home = self.home(block);
        if home.sum.blocks > 1.0 { self.homes[block] } else { home.wider }
    }

    /// How much of the page's prose a region holds, or of all its text if it has next to no prose.
    pub fn prose_share(&self, region: usize) -> f32 {
        let weight = |sum: &Sum| sum.prose + sum.size / 20.0;
        share(weight(&self.regions[region].sum), weight(self.page()))
    }

    /// A region and those around it, from the inside out.
    pub fn around(&self, region: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(region), |at| (*at > 0).then(|| self.regions[*at].parent))
    }

    pub fn holds(&self, region: usize, other: usize) -> bool {
        self.nodes(region).contains(&self.regions[other].node)
    }

    /// The innermost region that holds both.
    pub fn shared_by(&self, first: usize, second: usize) -> usize {
        self.around(first).find(|one| self.holds(*one, second)).unwrap_or(0)
    }

    /// The outermost region around one of `all` that holds no other. They are in the order of the page.
    pub fn territory(&self, region: usize, all: &[usize]) -> usize {
        let (before, after) = all.split_at(all.partition_point(|one| *one < region));
        let others = [before.last(), after.iter().find(|one| **one != region)];
        let is_own = |one: &usize| !others.iter().flatten().any(|other| self.holds(*one, **other));
        self.around(region).take_while(is_own).last().unwrap_or(region)
    }

    /// A value for each region, from its parent's.
    pub fn inherit<T: Clone>(&self, page: T, mut own: impl FnMut(usize, &T) -> T) -> Vec<T> {
        let mut values = vec![page];
        for (at, region) in self.regions.iter().enumerate().skip(1) {
            values.push(own(at, &values[region.parent]));
        }
        values
    }

    /// For each region, the total of a value over its blocks.
    pub fn totals(&self, of_block: impl Fn(usize) -> f32) -> Vec<f32> {
        let mut totals = vec![0.0; self.regions.len()];
        self.homes.iter().enumerate().for_each(|(at, home)| totals[*home] += of_block(at));
        for (at, region) in self.regions.iter().enumerate().skip(1).rev() {
            totals[region.parent] += totals[at];
        }
        totals
    }

    pub fn is_main(&self, region: usize) -> bool {
        site_areas::is_main(self.node(region))
    }

    pub fn containers_in(&self, region: usize) -> usize {
        self.seen[self.regions[region].node as usize].containers.into()
    }

    pub fn is_shown(&self, node: NodeRef) -> bool {
        self.seen[node.id as usize].is_shown
    }
}
