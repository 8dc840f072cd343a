//! Finds lists of items: boxes of one kind side by side, each with a link and a price, a heading or
//! a picture.

use rustc_hash::FxHashMap;

use super::census::Census;
use super::measure::Sum;
use crate::reading::names::{Word, word};

const FEWEST: usize = 3;
/// In letters. A larger box is a section of the page.
const LARGEST: f32 = 1500.0;
/// An item's picture is among so many of its first nodes.
const NODES_BEFORE_PICTURE: usize = 256;

/// Items of one kind, which may stand in several rows or shelves.
#[derive(Default)]
pub struct List {
    /// Their regions, in the order of the page.
    pub items: Vec<usize>,
    pub sum: Sum,
    pub priced: usize,
}

fn is_item(census: &Census, region: usize) -> bool {
    // A picture counts even if it was not saved.
    let has_picture = || {
        census.node(region).descendants().take(NODES_BEFORE_PICTURE).any(|one| one.kind() == "img")
    };
    let region = &census.regions[region];
    let Sum { size, links, prices, headings, linked, blocks, .. } = region.sum;
    let has_linked_heading = || {
        // The heading of a section may link to itself.
        let mut measures = census.measures[region.blocks.clone()].iter();
        measures.any(|one| one.sum.headings > 0.0 && one.sum.linked > one.linked_within)
    };
    (8.0..LARGEST).contains(&size)
        // The dishes of a menu open a dialog, and have no link.
        && (links > 0.0 || (prices == 1.0 && blocks > 1.0 && (headings == 1.0 || has_picture())))
        && (prices > 0.0
            || (blocks > 1.0 && linked >= 12.0 && has_picture())
            || (blocks > 1.0 && headings == 1.0 && has_linked_heading()))
}

pub fn lists(census: &Census) -> Vec<List> {
    let mut runs: FxHashMap<(usize, Word), Vec<usize>> = FxHashMap::default();
    for (at, region) in census.regions.iter().enumerate().skip(1) {
        if region.wrapper == at && is_item(census, at) {
            runs.entry((region.parent, word(census.node(at).kind()))).or_default().push(at);
        }
    }
    let mut runs: Vec<_> = runs.into_values().filter(|run| run.len() >= FEWEST).collect();
    runs.sort_unstable();
    let mut all: Vec<_> = runs.iter().flatten().copied().collect();
    all.sort_unstable();
    // A row of a grid looks like an item too, and holds several that are at least a name and a price.
    let is_row = |item: &usize| {
        let inner = all[all.partition_point(|one| one <= item)..].iter();
        inner
            .take_while(|one| census.holds(*item, **one))
            .any(|one| census.regions[*one].sum.blocks > 1.0)
    };
    let (mut lists, mut places) = (Vec::<List>::new(), FxHashMap::default());
    for run in &runs {
        let first = &census.regions[run[0]];
        let kind = (first.shape, census.regions[first.parent].shape);
        let place = *places.entry(kind).or_insert(lists.len());
        lists.resize_with(lists.len().max(place + 1), List::default);
        for item in run.iter().filter(|item| !is_row(item)) {
            let (list, sum) = (&mut lists[place], census.regions[*item].sum);
            list.items.push(*item);
            list.sum += sum;
            list.priced += usize::from(sum.prices > 0.0);
        }
    }
    lists.retain(|list| list.items.len() >= FEWEST);
    lists.iter_mut().for_each(|list| list.items.sort_unstable());
    lists
}
