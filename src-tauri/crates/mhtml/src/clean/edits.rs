//! Carries out the user's edits on one page, and takes out what Office keeps for its reviewers.

use std::ops::Range;

use super::chosen::CHOSEN;
use super::draft::Draft;
use super::options::{Edit, Point, texts_of};
use super::words::{BAR, Words};
use crate::markup::{NodeId, NodeRef};
use crate::producer::Review;
use crate::reading::sight::Sight;

/// It parts two texts for a short word, and is passed over inside any word.
const SEAM: char = '\u{200B}';

/// The boxes go first, so that nothing is kept for their sake.
pub fn remove_boxes(draft: &mut Draft, edits: &[Edit]) {
    let is_for_reviewers =
        |node: NodeRef| Review::of(node).is_some_and(|review| review != Review::Inserted);
    let marked = draft
        .nodes()
        .filter(|node| node.has(CHOSEN) || is_for_reviewers(*node))
        .map(|node| node.id);
    let named = edits.iter().filter_map(|edit| {
        if let Edit::RemoveBox(name) = edit { draft.box_named(name) } else { None }
    });
    for id in marked.chain(named).collect::<Vec<_>>() {
        if draft.facts.sights[id as usize] < Sight::Blank {
            continue;
        }
        draft.empty(id);
        let keeps_place = draft.facts.cells.contains(&id)
            || matches!(draft.tree.node(id).kind(), "html" | "body");
        draft.facts.sights[id as usize] = if keeps_place { Sight::Blank } else { Sight::Boxless };
        draft.gaps.extend(keeps_place.then_some(id));
    }
    // The other forms of a picture go with it.
    let has_picture = |node: NodeRef| {
        node.elements().any(|one| one.kind() == "img" && draft.sight(one) == Sight::Shown)
    };
    let emptied = draft.nodes().filter(|node| node.kind() == "picture" && !has_picture(*node));
    let sources = emptied
        .flat_map(NodeRef::elements)
        .filter(|one| one.kind() == "source")
        .map(|source| source.id);
    for id in sources.collect::<Vec<_>>() {
        draft.facts.sights[id as usize] = Sight::Gone;
    }
}

pub fn black_out(draft: &mut Draft, edits: &[Edit]) {
    for (at, edit) in edits.iter().enumerate() {
        if let Edit::RedactBetween(points) = edit {
            // The points count in the text that the preview had then.
            black_out_words(draft, &Words::new(texts_of(&edits[..at])));
            black_out_between(draft, points);
        }
    }
    black_out_words(draft, &Words::new(texts_of(edits)));
}

/// The texts that are shown, one after the other.
struct Joined {
    text: String,
    nodes: Vec<(NodeId, Range<usize>)>,
}

impl Joined {
    fn of(draft: &Draft) -> Self {
        let (mut text, mut nodes) = (String::new(), Vec::new());
        for node in draft.shown().filter(|node| node.as_text().is_some()) {
            let start = text.len();
            text.push_str(draft.text(node));
            nodes.push((node.id, start..text.len()));
            text.push(SEAM);
        }
        Self { text, nodes }
    }

    /// The place before a character of a box's own text, or after the one before it if `is_end`.
    fn place_of(&self, point: &Point, is_end: bool, draft: &Draft) -> Option<usize> {
        let parent = draft.box_named(&point.in_box)?;
        let is_own = |id: NodeId| draft.tree.node(id).parent().is_some_and(|one| one.id == parent);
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
    let joined = Joined::of(draft);
    joined.cut(&words.places_in(&joined.text), false, draft);
}

fn black_out_between(draft: &mut Draft, [start, end]: &[Point; 2]) {
    let joined = Joined::of(draft);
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
