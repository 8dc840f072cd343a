//! Keeps the body of an article whole. The model finds where the text is, but the marked pages that it
//! has learnt from often stop half way down a long one. So inside the body a block is left out only
//! if its element says that it is something else.

use rustc_hash::FxHashMap;

use super::reasons;
use super::selection::Selection;
use crate::document::{Content, Reason};
use crate::reading::names::Word;

/// In letters. Once so much is kept of the blocks that lie in the same kinds of element, all their prose is.
const ENOUGH_ALIKE: f32 = 1500.0;
/// The body is the innermost region with this share of what is kept.
const MOST: f32 = 0.9;
/// It is kept whole if this share of its unmarked text is kept already. Less is enough for a long one, and in a forum.
const PURE: [f32; 2] = [0.75, 0.45];
const LONG: f32 = 20_000.0;

pub fn keep_whole(selection: &mut Selection) {
    keep_alike(selection);
    selection.keep_notes_and_pieces();
    let (census, kept_sizes) = (selection.census, selection.kept_sizes());
    let Some(body) = (0..kept_sizes.len()).rfind(|at| kept_sizes[*at] >= MOST * kept_sizes[0])
    else {
        return;
    };
    // A question with one answer has no boxes that repeat, and so is not found to be a thread.
    let (is_forum, title) =
        (census.about.hints.forum, census.title.map(|title| census.homes[title]));
    let body = match title {
        Some(title) if is_forum => census.shared_by(title, body),
        _ => body,
    };
    let blocks = census.regions[body].blocks.clone();
    let is_unmarked = |at: &usize| match selection.reasons[census.homes[*at]] {
        reason if reason == selection.reasons[body] => true,
        Some(Reason::Comments) => is_forum,
        Some(Reason::Controls) => reasons::is_check_list(census, census.homes[*at], body),
        _ => false,
    };
    let start = census.title.filter(|title| blocks.contains(title)).unwrap_or(blocks.start);
    let own: Vec<_> = (start..blocks.end)
        .filter(is_unmarked)
        .filter(|at| !census.measures[*at].is_wordless())
        .collect();
    let size: f32 = own.iter().map(|at| selection.size(*at)).sum();
    if kept_sizes[body] < PURE[usize::from(kept_sizes[body] > LONG || is_forum)] * size {
        return;
    }
    // Where the body is the whole page, its start and its end are the model's to find.
    let is_bounded = census.regions[body].sum.size < MOST * census.page().size;
    let [first, last] = [
        own.iter().position(|at| selection.kept[*at]),
        own.iter().rposition(|at| selection.kept[*at]),
    ];
    let inner = first.zip(last).map_or(&[][..], |(first, last)| &own[first..last]);
    for at in if is_bounded { &own } else { inner } {
        // A link that comes more than once leads to the next page or back to the top.
        selection.kept[*at] |=
            census.copies(*at) == 1.0 || census.measures[*at].sum.link_share() < 0.9;
    }
}

fn keep_alike(selection: &mut Selection) {
    let (census, mut alike) = (selection.census, FxHashMap::<Word, f32>::default());
    for at in (0..selection.kept.len()).filter(|at| selection.kept[*at]) {
        *alike.entry(census.home(at).path).or_default() += selection.size(at);
    }
    for at in 0..selection.kept.len() {
        let is_text = census.measures[at].is_prose()
            || matches!(census.blocks[at].content, Content::Code { .. });
        let is_alike = alike.get(&census.home(at).path).is_some_and(|size| *size >= ENOUGH_ALIKE);
        selection.kept[at] |= is_text && is_alike && !selection.is_marked(at);
    }
}
