//! Finds the posts of a thread: boxes of one kind that hold prose, each with a writer's name beside it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::Census;
use super::credits::{Credit, Credits, best_credits, shape_in_place, within};
use super::measure::MOSTLY_LINKS;
use crate::markup::NodeId;
use crate::reading::names::{Word, joined, word};

/// So many kinds of box are tried, of those with the most text.
const MOST_KINDS: usize = 48;
/// So many names or dates are weighed for one post.
const MOST_CREDITS: usize = 32;
/// So many classes of a box are tried as the one that all posts share.
const MOST_CLASSES: usize = 8;
/// A thread has its posts, and may have comments on those in boxes of a second kind.
const KINDS_OF_POST: usize = 2;
/// Shares of the posts that have a name or a date.
const SOME: f32 = 0.2;
const HALF: f32 = 0.5;
const MOST: f32 = 0.8;
const NEARLY_ALL: f32 = 0.9;
/// What names and dates add to the quality of a set of posts, and the quality of two weaker kinds of set.
const WEIGHT_OF_NAMES: f32 = 0.8;
const WEIGHT_OF_DATES: f32 = 0.2;
const QUALITY_OF_GUESS: f32 = 0.6;
const QUALITY_OF_LINES: f32 = 0.5;
/// A box further in is taken if it is worth this share of the best one.
const NEARLY_AS_GOOD: f32 = 0.7;

/// A post whose byline stands in its body has at most so many blocks.
const BLOCKS_OF_LINE: f32 = 3.0;
/// In letters.
const SHORTEST_HEADING: f32 = 10.0;
const SHORTEST_LINKED_TITLE: f32 = 24.0;
const LONG_POST: f32 = 200.0;
/// A title inside a body is among so many first blocks.
const BLOCKS_BEFORE_TITLE: usize = 2;
/// The element that marks a byline starts at most so many nodes before its block.
const NODES_AROUND_BYLINE: NodeId = 3;

pub struct Post {
    /// The region that holds what was written.
    pub body: usize,
    /// All of the post, with its byline and its buttons.
    pub nodes: Range<NodeId>,
    pub writer: Option<Credit>,
    pub date: Option<Credit>,
}

impl Post {
    pub fn credits(&self) -> impl Iterator<Item = &Credit> {
        [&self.writer, &self.date].into_iter().flatten()
    }
}

/// The regions of each kind that occurs more than once, those with the most text first.
fn kinds_of_box(census: &Census) -> Vec<Vec<usize>> {
    let mut kinds: FxHashMap<Word, Vec<usize>> = FxHashMap::default();
    for (at, region) in census.regions.iter().enumerate().skip(1) {
        let node = census.node(at);
        if region.sum.size == region.sum.linked || matches!(node.kind(), "h1" | "h2" | "h3" | "a") {
            continue;
        }
        let named = ["itemprop", "data-testid", "slot"].iter().filter_map(|name| node.get(name));
        let keys = node
            .classes()
            .take(MOST_CLASSES)
            .chain(named)
            .map(|name| joined(word(node.kind()), name));
        for key in keys.chain((!node.has("class")).then(|| shape_in_place(node))) {
            let all = kinds.entry(key).or_default();
            if all.last().is_none_or(|last| !census.holds(*last, at)) {
                all.push(at);
            }
        }
    }
    let prose = |all: &[usize]| all.iter().map(|at| census.prose_share(*at)).sum::<f32>();
    let mut kinds: Vec<_> =
        kinds.into_values().filter(|all| all.len() > 1).map(|all| (prose(&all), all)).collect();
    kinds.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    kinds.dedup_by(|a, b| a.1 == b.1);
    kinds.into_iter().take(MOST_KINDS).map(|(_, all)| all).collect()
}

/// Where the bylines of posts stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// In a box that also holds the body.
    Beside,
    /// Before the body, with no box around the two.
    Before,
    /// In the body, which is hardly more than a line.
    Inside,
}

/// Boxes of one kind that may be the bodies of posts.
struct Candidates<'a> {
    census: &'a Census<'a>,
    credits: &'a Credits,
    bodies: &'a [usize],
    territories: Vec<usize>,
}

impl Candidates<'_> {
    fn posts(&self, layout: Layout) -> Vec<Post> {
        let census = self.census;
        let mut extents: Vec<_> = self.territories.iter().map(|one| census.nodes(*one)).collect();
        if layout == Layout::Before {
            for at in 0..extents.len() {
                let parent = census.regions[census.regions[self.territories[at]].parent].node;
                extents[at].start =
                    at.checked_sub(1).map_or(parent, |before| extents[before].end.max(parent));
            }
        }
        let [writers, dates] = [&self.credits.writers, &self.credits.dates].map(|all| {
            let of_post = |(extent, body): (&Range<NodeId>, &usize)| {
                let body = census.nodes(*body);
                let (before, after) = match layout {
                    Layout::Inside => (within(all, body), &[][..]),
                    _ => (within(all, extent.start..body.start), within(all, body.end..extent.end)),
                };
                let near = before[before.len().saturating_sub(MOST_CREDITS)..].iter();
                near.chain(after.iter().take(MOST_CREDITS)).collect()
            };
            best_credits(&extents.iter().zip(self.bodies).map(of_post).collect::<Vec<_>>())
        });
        let post = |(((body, nodes), writer), date)| Post { body, nodes, writer, date };
        self.bodies.iter().copied().zip(extents).zip(writers).zip(dates).map(post).collect()
    }

    /// The posts and how well they are signed, from 0 to 1. `taken` are the writers of other posts.
    fn signed(&self, layout: Layout, taken: &FxHashSet<NodeId>) -> Option<(Vec<Post>, f32)> {
        let mut posts = self.posts(layout);
        let share = |has: &dyn Fn(&Post) -> bool| {
            posts.iter().filter(|post| has(post)).count() as f32 / posts.len() as f32
        };
        let named = share(&|post| {
            post.writer.as_ref().is_some_and(|it| it.sureness > 0 && !taken.contains(&it.node))
        });
        let dated = share(&|post| post.writer.is_some() && post.date.is_some());
        let names: FxHashSet<_> =
            posts.iter().filter_map(|post| Some(&post.writer.as_ref()?.text)).collect();
        let is_guessed =
            taken.is_empty() && posts.len() > 2 && dated > NEARLY_ALL && names.len() > 1;
        let quality = match layout {
            Layout::Inside if named > MOST && dated > MOST => QUALITY_OF_LINES,
            Layout::Inside => return None,
            _ if named > HALF => named * (WEIGHT_OF_NAMES + WEIGHT_OF_DATES * dated),
            _ if is_guessed => QUALITY_OF_GUESS,
            // A messenger names the sender only on the first of several messages in a row.
            Layout::Beside
                if named > SOME
                    && names.len() > 1
                    && share(&|post| post.date.is_some()) > NEARLY_ALL =>
            {
                QUALITY_OF_GUESS
            }
            _ => return None,
        };
        posts.iter_mut().for_each(|post| {
            _ = post.writer.take_if(|credit| named > SOME && credit.sureness == 0)
        });
        Some((posts, quality))
    }

    /// Whether their texts differ, unlike those of the boxes that describe a writer.
    fn are_varied(&self) -> bool {
        let longest = |body: &usize| {
            let measures = self.census.measures[self.census.regions[*body].blocks.clone()]
                .iter()
                .take(MOST_CREDITS);
            measures.max_by_key(|measure| measure.sum.size as usize).map(|measure| measure.print)
        };
        self.bodies.iter().map(longest).collect::<FxHashSet<_>>().len() * 2 > self.bodies.len()
    }

    /// Whether most have a title of their own, as the teasers of articles and the reviews of a product do.
    fn have_titles(&self) -> bool {
        let census = self.census;
        let title = |(body, territory): (&usize, &usize)| {
            let [body, territory] = [body, territory].map(|one| &census.regions[*one].blocks);
            (territory.start..body.end.min(body.start + BLOCKS_BEFORE_TITLE))
                .rev()
                .take(MOST_CREDITS)
                .find_map(|at| {
                    let (measure, [first, last]) = (&census.measures[at], census.blocks[at].nodes);
                    let is_byline =
                        [&self.credits.writers, &self.credits.dates].into_iter().any(|all| {
                            within(all, first.saturating_sub(NODES_AROUND_BYLINE)..last + 1)
                                .iter()
                                .any(|credit| credit.sureness > 0 && credit.lies_in(census, at))
                        });
                    let is_link =
                        measure.sum.link_share() > NEARLY_ALL && measure.linked_within == 0.0;
                    let is_title = if measure.sum.headings > 0.0 {
                        measure.sum.size >= SHORTEST_HEADING && (is_link || at < body.start)
                    } else {
                        measure.sum.size >= SHORTEST_LINKED_TITLE
                            && is_link
                            && measure.sum.links == 1.0
                    };
                    (is_title && !is_byline).then_some(measure.print)
                })
        };
        let titles: FxHashSet<_> =
            self.bodies.iter().zip(&self.territories).filter_map(title).collect();
        titles.len() > 1 && titles.len() * 2 > self.bodies.len()
    }
}

/// The posts that these regions are the bodies of, if they are. `known` are the posts found so far.
fn posts_of(
    census: &Census,
    credits: &Credits,
    bodies: &[usize],
    known: &[Post],
) -> Option<(Vec<Post>, f32)> {
    let mut all: Vec<_> =
        known.iter().map(|post| post.body).chain(bodies.iter().copied()).collect();
    all.sort_unstable();
    if all.windows(2).any(|pair| census.holds(pair[0], pair[1])) {
        return None;
    }
    // The entries of a list of links have bylines too.
    let is_link = |body: &&usize| census.regions[**body].sum.link_share() > MOSTLY_LINKS;
    if bodies.iter().filter(is_link).count() * 2 > bodies.len() {
        return None;
    }
    let territories = bodies.iter().map(|body| census.territory(*body, &all)).collect();
    let candidates = Candidates { census, credits, bodies, territories };
    let taken = known.iter().filter_map(|post| Some(post.writer.as_ref()?.node)).collect();
    let is_possible = |layout: &Layout| match layout {
        Layout::Beside => true,
        Layout::Before => known.is_empty(),
        Layout::Inside => {
            bodies.iter().all(|body| census.regions[*body].sum.blocks <= BLOCKS_OF_LINE)
        }
    };
    if !candidates.are_varied() {
        return None;
    }
    let mut layouts =
        [Layout::Beside, Layout::Before, Layout::Inside].into_iter().filter(is_possible);
    let found = layouts.find_map(|layout| candidates.signed(layout, &taken))?;
    // In some forums each reply has a subject. The list of a forum's threads has no such long texts.
    let prose: f32 = bodies.iter().map(|body| census.regions[*body].sum.prose).sum();
    let may_have_titles = census.about.hints.forum && prose > LONG_POST * bodies.len() as f32;
    (may_have_titles || !candidates.have_titles()).then_some(found)
}

/// In the order of the page. Comments on posts, which are boxes of another kind, are among them.
pub fn posts(census: &Census) -> Vec<Post> {
    let credits = Credits::of(census);
    if credits.dates.len() < 2
        && credits.writers.iter().filter(|credit| credit.sureness > 0).count() < 2
    {
        return Vec::new();
    }
    let kinds = kinds_of_box(census);
    let total = |posts: &[Post], of: &dyn Fn(usize) -> f32| {
        posts.iter().map(|post| of(post.body)).sum::<f32>()
    };
    let worth = |(posts, quality): &(Vec<Post>, f32)| {
        quality * total(posts, &|body| census.prose_share(body))
    };
    let size = |(posts, _): &(Vec<Post>, f32)| total(posts, &|body| census.regions[body].sum.size);
    let mut known: Vec<Post> = Vec::new();
    for _ in 0..KINDS_OF_POST {
        let mut found: Vec<_> =
            kinds.iter().filter_map(|bodies| posts_of(census, &credits, bodies, &known)).collect();
        let Some(best) = found.iter().max_by(|a, b| worth(a).total_cmp(&worth(b))) else { break };
        // A box further in has the same prose without the buttons and the signature.
        let (least, fewest) = (NEARLY_AS_GOOD * worth(best), best.0.len() * 9 / 10);
        found.retain(|one| worth(one) >= least && one.0.len() >= fewest.max(2));
        let rank = |one: &(Vec<Post>, f32)| size(one) / (one.0.len() as f32 * one.1);
        known.extend(
            found
                .into_iter()
                .min_by(|a, b| rank(a).total_cmp(&rank(b)))
                .into_iter()
                .flat_map(|(posts, _)| posts),
        );
        known.sort_by_key(|post| post.body);
    }
    known
}
