//! Blacks out words and passages in the text of one page.

use std::ops::Range;

use super::draft::Draft;
use super::options::{Edit, Point, texts_of};
use super::words::{BAR, Words, is_inside_word};
use crate::markup::{NodeId, NodeRef, is_block};

/// It parts two texts for a short word, and is passed over inside any word.
const SEAM: &str = "\u{200B}";
/// It counts as a space between two blocks, and takes as many bytes as a seam.
const BREAK: &str = "\u{2028}";

pub fn black_out(draft: &mut Draft, edits: &[Edit]) {
    for (at, edit) in edits.iter().enumerate() {
        if let Edit::RedactBetween(points) = edit {
            // The points count in the text that the preview had then.
            black_out_words(draft, &Words::new(texts_of(&edits[..at])));
            black_out_between(draft, points);
        }
    }
    black_out_words(draft, &Words::new(texts_of(edits)));
    // Ruby says how a name is spoken.
    let is_over_bar = |node: &NodeRef| {
        node.kind() == "rt"
            && node.parent().is_some_and(|ruby| draft.around_bars.contains(&ruby.id))
    };
    for id in draft.shown().filter(is_over_bar).map(|node| node.id).collect::<Vec<_>>() {
        draft.empty(id);
    }
}

/// The texts that are shown, one after the other.
struct Joined {
    text: String,
    nodes: Vec<(NodeId, Range<usize>)>,
}

impl Joined {
    /// Without `has_asides`, it passes over the readings of ruby and the marks of notes, which may stand inside a name.
    fn of(draft: &Draft, has_asides: bool) -> Self {
        let (mut text, mut nodes, mut last_block) = (String::new(), Vec::new(), None);
        for node in draft.shown() {
            let is_field = node.kind() == "input" && node.has("value");
            if node.kind() == "br" {
                last_block = None;
            }
            let is_aside =
                || node.ancestors().any(|around| matches!(around.kind(), "rt" | "rp" | "sup"));
            if (node.as_text().is_none() && !is_field) || (!has_asides && is_aside()) {
                continue;
            }
            let is_box =
                |one: &NodeRef| is_block(one.kind()) || matches!(one.kind(), "td" | "th" | "input");
            let block =
                [node].into_iter().chain(node.ancestors()).find(is_box).map_or(0, |one| one.id);
            text += if last_block.replace(block) == Some(block) { SEAM } else { BREAK };
            let start = text.len();
            text += draft.text(node);
            nodes.push((node.id, start..text.len()));
        }
        Self { text, nodes }
    }

    /// A word may also run from one block into the next, if it is all that those have of it.
    fn places_of(&self, words: &Words) -> Vec<Range<usize>> {
        let mut places = words.places_in(&self.text);
        let is_whole = |place: &Range<usize>| {
            !is_inside_word(&self.text, place.start) && !is_inside_word(&self.text, place.end)
        };
        let is_new = |place: &Range<usize>| {
            let next = places.get(places.partition_point(|known| known.end <= place.start));
            next.is_none_or(|known| known.start >= place.end)
        };
        let across: Vec<_> = words
            .places_in(&self.text.replace(BREAK, SEAM))
            .into_iter()
            .filter(is_whole)
            .filter(is_new)
            .collect();
        places.extend(across);
        places.sort_by_key(|place| place.start);
        places
    }

    /// The place before a character of a box's own text, or after the one before it if `is_end`.
    fn place_of(&self, point: &Point, is_end: bool, draft: &Draft) -> Option<usize> {
        let parent = draft.box_named(&point.in_box)?;
        let is_own = |id: NodeId| {
            let node = draft.tree.node(id);
            node.as_text().is_some() && node.parent().is_some_and(|one| one.id == parent)
        };
        let own = self.nodes.iter().filter(|(id, _)| is_own(*id)).flat_map(|(_, range)| {
            self.text[range.clone()].char_indices().map(|(at, c)| (range.start + at, c))
        });
        let (at, c) = own
            .filter(|(_, c)| !c.is_ascii_whitespace())
            .nth(point.offset.checked_sub(is_end.into())?)?;
        Some(if is_end { at + c.len_utf8() } else { at })
    }

    /// Takes the places out of their nodes. With `bars_each`, every node that loses words gets a bar, and else only the first.
    fn cut(&self, places: &[Range<usize>], bars_each: bool, draft: &mut Draft) {
        for (id, own) in &self.nodes {
            let later = &places[places.partition_point(|place| place.end <= own.start)..];
            let (mut text, mut copied) = (String::new(), own.start);
            for place in later.iter().take_while(|place| place.start < own.end) {
                let lost = place.start.max(own.start)..place.end.min(own.end);
                let has_bar = place.start >= own.start
                    || (bars_each && !self.text[lost.clone()].trim().is_empty());
                text.extend([&self.text[copied..lost.start], if has_bar { BAR } else { "" }]);
                copied = lost.end;
            }
            if copied > own.start {
                draft.texts.insert(*id, text + &self.text[copied..own.end]);
                draft.around_bars.extend(draft.tree.node(*id).ancestors().map(|around| around.id));
            }
        }
    }
}

fn black_out_words(draft: &mut Draft, words: &Words) {
    if words.is_empty() {
        return;
    }
    let with_words = draft.facts.formulas.iter().filter(|(_, text)| words.are_in(text));
    bar_whole(with_words.map(|(id, _)| *id).collect(), draft);
    for has_asides in [true, false] {
        let joined = Joined::of(draft, has_asides);
        joined.cut(&joined.places_of(words), false, draft);
    }
}

fn black_out_between(draft: &mut Draft, [start, end]: &[Point; 2]) {
    let joined = Joined::of(draft, true);
    let places = joined.place_of(start, false, draft).zip(joined.place_of(end, true, draft));
    let Some((start, end)) = places.filter(|(start, end)| start < end) else { return };
    joined.cut(std::slice::from_ref(&(start..end)), true, draft);
    let touched = draft.facts.formulas.keys().filter(|id| draft.around_bars.contains(id));
    bar_whole(touched.copied().collect(), draft);
}

/// A formula has its words several times over, and in forms that cannot be searched.
fn bar_whole(formulas: Vec<NodeId>, draft: &mut Draft) {
    for id in formulas {
        draft.empty(id);
        draft.barred.insert(id);
        draft.around_bars.extend(draft.tree.node(id).ancestors().map(|around| around.id));
    }
}
