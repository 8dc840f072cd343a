//! The names of writers and the dates that a page shows.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::Census;
use crate::markup::{NodeId, NodeRef};
use crate::reading::about::labels::{self, Label};
use crate::reading::about::{bylines, dates};
use crate::reading::names::{self, Word};
use crate::reading::text::words;

/// In bytes of text.
const LONGEST_DATE: usize = 64;
const LONGEST_GUESSED_NAME: usize = 24;

/// An element that names a writer or a date.
#[derive(Clone)]
pub struct Credit {
    pub node: NodeId,
    pub text: String,
    /// How surely it is one. A name that is only guessed has 0.
    pub sureness: u8,
    pub shape: Word,
}

/// Each in the order of the page.
pub struct Credits {
    pub writers: Vec<Credit>,
    pub dates: Vec<Credit>,
}

fn shown_text(census: &Census, node: NodeRef) -> String {
    let texts = node.descendants().filter(|one| census.is_shown(*one)).filter_map(NodeRef::as_text);
    words(&texts.collect::<Vec<_>>().join(" "))
}

/// As the page shows it, unless that has no year and the page states the day too.
fn date_in(census: &Census, node: NodeRef, is_time: bool) -> Option<Credit> {
    let text = shown_text(census, node);
    let text = text.trim_matches(|c: char| !c.is_alphanumeric()).trim_start_matches("on ");
    let (shown, is_short) = (dates::day_in(text), text.len() <= 48);
    let stated = if is_time && !text.is_empty() { bylines::stated_day(node) } else { None };
    let is_moment =
        is_short && text.contains(char::is_numeric) && (is_time || dates::looks_like_moment(text));
    let text = match shown.or(stated) {
        Some(_) if shown.is_some() && is_short => text.to_owned(),
        Some(day) => day.to_string(),
        None => is_moment.then(|| text.to_owned())?,
    };
    let sureness =
        u8::from(is_time) + u8::from(node.has("datetime")) + u8::from(shown.or(stated).is_some());
    Some(Credit { node: node.id, text, sureness: 1 + sureness, shape: shape_in_place(node) })
}

pub fn shape_in_place(node: NodeRef) -> Word {
    names::shape(node) ^ node.parent().map_or(0, names::shape).rotate_left(1)
}

impl Credit {
    pub fn lies_in(&self, census: &Census, block: usize) -> bool {
        let [first, last] = census.blocks[block].nodes;
        self.node <= last && first < census.tree.node(self.node).end()
    }
}

impl Credits {
    pub fn of(census: &Census) -> Self {
        let (mut writers, mut dates, mut names) = (Vec::new(), Vec::new(), Vec::new());
        for node in census.tree.node(0).descendants() {
            if let Some(text) = node.as_text()
                && census.is_shown(node)
                && node.text_size() <= LONGEST_DATE
            {
                let has_digit = text.bytes().any(|byte| byte.is_ascii_digit());
                if has_digit {
                    dates.extend(date_in(census, node, false));
                }
            }
            if !census.is_shown(node) || !labels::is_small(node) {
                continue;
            }
            names.clear();
            names::add_words_of(node, &mut names);
            dates.extend(
                bylines::is_time(node, &names).then(|| date_in(census, node, true)).flatten(),
            );
            // Where the site's classes mean nothing, any short text may be a name.
            let sureness = bylines::writer_evidence(node, &names) as u8;
            let may_be_name = node.node_count() == 2 && node.text_size() <= LONGEST_GUESSED_NAME;
            let name = (sureness > 0 || may_be_name)
                .then(|| bylines::name_in(node, |one| census.is_shown(one)));
            let credit =
                |text| Credit { node: node.id, text, sureness, shape: shape_in_place(node) };
            writers.extend(name.flatten().map(credit));
        }
        // Who edited a post did not write it, and the day on which a member joined is not that of the post.
        let is_of_writing = |label: Option<Label>| label.is_none_or(|it| it == Label::Written);
        writers.retain(|name| {
            name.sureness == 0 || is_of_writing(labels::before_name(census.tree.node(name.node)))
        });
        dates.retain(|date| {
            is_of_writing(
                labels::last_in(&date.text)
                    .or_else(|| labels::before_date(census.tree.node(date.node))),
            )
        });
        Self { writers, dates }
    }
}

pub fn within(credits: &[Credit], nodes: Range<NodeId>) -> &[Credit] {
    let [start, end] =
        [nodes.start, nodes.end].map(|id| credits.partition_point(|credit| credit.node < id));
    &credits[start..end.max(start)]
}

/// For each post its best credit. That is one that is not only guessed, of a shape that most posts have, whose text is
/// not always the same. Then it is the surest, and then the first.
pub fn best_credits(candidates: &[Vec<&Credit>]) -> Vec<Option<Credit>> {
    let mut shapes: FxHashMap<Word, (FxHashSet<usize>, FxHashSet<&str>)> = FxHashMap::default();
    for (post, credit) in candidates
        .iter()
        .enumerate()
        .flat_map(|(at, credits)| credits.iter().map(move |credit| (at, credit)))
    {
        let (posts, texts) = shapes.entry(credit.shape).or_default();
        posts.insert(post);
        texts.insert(&credit.text);
    }
    let rank = |credit: &&&Credit| {
        let (posts, texts) = &shapes[&credit.shape];
        (credit.sureness > 0, posts.len() * 2 > candidates.len(), texts.len() > 1, credit.sureness)
    };
    candidates
        .iter()
        .map(|credits| credits.iter().rev().max_by_key(rank).map(|credit| (*credit).clone()))
        .collect()
}
