//! Says which block, row or column of one version is which of the other.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

use super::words::digest;

/// In percent. Two items that share fewer of their words are not the same one, edited.
const LEAST_LIKENESS: usize = 40;
/// The same for a block that has moved too.
const LEAST_MOVED_LIKENESS: usize = 80;
/// Each item is held against so many to each side of its place: the fewest in a long stretch, and the most in a short one.
const REACH: [usize; 2] = [3, 200];
/// The reach falls once a stretch has more items than this, divided by the reach.
const MOST_TRIES: usize = 50_000;
/// A block with fewer words counts as moved only if there is no other like it among the changes.
const FEWEST_MOVED_WORDS: usize = 8;

/// Places in the old and in the new version, in that order.
#[derive(Clone, Copy)]
pub enum Step {
    Same(usize, usize),
    Edited(usize, usize),
    Deleted(usize),
    Inserted(usize),
    MovedAway(usize, usize),
    MovedHere(usize, usize),
    /// A new block among some that have the words of the old ones, divided in another way.
    Regrouped(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Items {
    Blocks,
    /// They neither move nor regroup, and as many new ones take the places of the old.
    RowsOrColumns,
}

/// What differs, in the old and in the new version.
pub type Stretch = (Range<usize>, Range<usize>);

pub fn stretches(old: impl Iterator<Item = u64>, new: impl Iterator<Item = u64>) -> Vec<Stretch> {
    let mut input = InternedInput::default();
    input.update_before(old);
    input.update_after(new);
    let wide = |range: Range<u32>| range.start as usize..range.end as usize;
    Diff::compute(Algorithm::Myers, &input)
        .hunks()
        .map(|hunk| (wide(hunk.before), wide(hunk.after)))
        .collect()
}

/// The steps follow the order of both versions.
pub fn align<T>(old: &[T], new: &[T], items: Items, words: impl Fn(&T) -> Vec<u64>) -> Vec<Step> {
    let [old_keys, new_keys] =
        [old, new].map(|all| Vec::from_iter(all.iter().map(|one| digest(words(one)))));
    let stretches = stretches(old_keys.iter().copied(), new_keys.iter().copied());
    let is_regrouped = |(gone, come): &Stretch| {
        items == Items::Blocks
            && old[gone.clone()]
                .iter()
                .flat_map(&words)
                .eq(new[come.clone()].iter().flat_map(&words))
    };

    let mut by_key: HashMap<u64, [Vec<usize>; 2]> = HashMap::new();
    for (gone, come) in stretches.iter().filter(|one| items == Items::Blocks && !is_regrouped(one))
    {
        gone.clone().for_each(|at| by_key.entry(old_keys[at]).or_default()[0].push(at));
        come.clone().for_each(|at| by_key.entry(new_keys[at]).or_default()[1].push(at));
    }
    let (mut moved_to, mut moved_from) = (HashMap::new(), HashMap::new());
    for [gone, come] in
        by_key.into_values().filter(|[gone, come]| !gone.is_empty() && !come.is_empty())
    {
        if gone.len() + come.len() == 2 || words(&old[gone[0]]).len() >= FEWEST_MOVED_WORDS {
            moved_to.extend(gone.iter().copied().zip(come.iter().copied()));
            moved_from.extend(come.into_iter().zip(gone));
        }
    }

    let (mut steps, mut done) = (Vec::new(), (0, 0));
    let same = |(from, to): (usize, usize), end: usize| {
        (from..end).zip(to..).map(|(a, b)| Step::Same(a, b))
    };
    for stretch in &stretches {
        let (gone, come) = stretch.clone();
        steps.extend(same(done, gone.start));
        done = (gone.end, come.end);
        if is_regrouped(stretch) {
            steps.extend(come.map(Step::Regrouped));
            continue;
        }
        let bags = |all: &[T], places: Range<usize>, moved: &HashMap<usize, usize>| {
            let bag =
                |at| if moved.contains_key(&at) { Vec::new() } else { sorted(words(&all[at])) };
            Vec::from_iter(places.map(bag))
        };
        let pairs = likely_pairs(
            &bags(old, gone.clone(), &moved_to),
            &bags(new, come.clone(), &moved_from),
        );
        let pairs = pairs.into_iter().map(|(a, b)| (gone.start + a, come.start + b));
        let mut next = (gone.start, come.start);
        for (a, b) in pairs.chain([done]) {
            let (gone, come) = (next.0..a, next.1..b);
            let has_moves = gone.clone().any(|at| moved_to.contains_key(&at))
                || come.clone().any(|at| moved_from.contains_key(&at));
            if gone.len() == come.len()
                && !has_moves
                && (items == Items::RowsOrColumns || gone.len() == 1)
            {
                steps.extend(gone.zip(come).map(|(a, b)| Step::Edited(a, b)));
            } else {
                steps.extend(gone.map(|a| {
                    moved_to.get(&a).map_or(Step::Deleted(a), |b| Step::MovedAway(a, *b))
                }));
                steps.extend(come.map(|b| {
                    moved_from.get(&b).map_or(Step::Inserted(b), |a| Step::MovedHere(*a, b))
                }));
            }
            if (a, b) != done {
                steps.push(Step::Edited(a, b));
            }
            next = (a + 1, b + 1);
        }
    }
    steps.extend(same(done, old.len()));
    if items == Items::Blocks {
        find_edited_moves(&mut steps, |a| sorted(words(&old[a])), |b| sorted(words(&new[b])));
    }
    steps
}

/// Turns a deleted block and an inserted one that are nearly the same into a move.
fn find_edited_moves(
    steps: &mut [Step],
    old_words: impl Fn(usize) -> Vec<u64>,
    new_words: impl Fn(usize) -> Vec<u64>,
) {
    let (mut deleted, mut inserted) = (Vec::new(), Vec::new());
    for (at, step) in steps.iter().enumerate() {
        match *step {
            Step::Deleted(a) => deleted.push((at, a)),
            Step::Inserted(b) => inserted.push((at, b)),
            _ => {}
        }
    }
    if deleted.is_empty() || deleted.len().saturating_mul(inserted.len()) > MOST_TRIES {
        return;
    }
    let mut inserted = Vec::from_iter(inserted.into_iter().map(|(at, b)| (at, b, new_words(b))));
    for (from, a) in deleted {
        let words = old_words(a);
        let is_alike = |(_, _, other): &(_, _, Vec<u64>)| {
            words.len() >= FEWEST_MOVED_WORDS && likeness(&words, other) >= LEAST_MOVED_LIKENESS
        };
        if let Some(found) = inserted.iter().position(is_alike) {
            let (to, b, _) = inserted.remove(found);
            (steps[from], steps[to]) = (Step::MovedAway(a, b), Step::MovedHere(a, b));
        }
    }
}

fn sorted(mut words: Vec<u64>) -> Vec<u64> {
    words.sort_unstable();
    words
}

/// The most alike come first, and no later pair may cross an earlier one.
fn likely_pairs(old: &[Vec<u64>], new: &[Vec<u64>]) -> BTreeMap<usize, usize> {
    let reach = (MOST_TRIES / old.len().max(1)).clamp(REACH[0], REACH[1]);
    let mut candidates = Vec::new();
    for (a, words) in old.iter().enumerate() {
        let centre = a * new.len() / old.len();
        for (b, other) in
            new.iter().enumerate().take(centre + reach + 1).skip(centre.saturating_sub(reach))
        {
            let likeness = likeness(words, other);
            if likeness >= LEAST_LIKENESS {
                candidates.push((Reverse(likeness), b.abs_diff(centre), a, b));
            }
        }
    }
    candidates.sort_unstable();
    let mut pairs = BTreeMap::new();
    for (_, _, a, b) in candidates {
        let follows =
            pairs.range(..=a).next_back().is_none_or(|(own, other)| *own < a && *other < b);
        if follows && pairs.range(a..).next().is_none_or(|(_, other)| *other > b) {
            pairs.insert(a, b);
        }
    }
    pairs
}

/// The percentage of words that two sorted lists share.
fn likeness(one: &[u64], other: &[u64]) -> usize {
    let total = one.len() + other.len();
    if 200 * one.len().min(other.len()) <= LEAST_LIKENESS * total {
        return 0;
    }
    let (mut a, mut b, mut shared) = (0, 0, 0);
    while a < one.len() && b < other.len() {
        match one[a].cmp(&other[b]) {
            Ordering::Less => a += 1,
            Ordering::Greater => b += 1,
            Ordering::Equal => (a, b, shared) = (a + 1, b + 1, shared + 1),
        }
    }
    200 * shared / total
}
