//! Keeps the controls that are content: the options of a quiz, and rows that unfold.

use super::census::Census;
use super::plan::SHORTEST_SAYING;
use super::selection::Selection;
use crate::document::Reason;

const FEWEST_OPTIONS: usize = 2;
const FEWEST_ROWS: usize = 3;
/// A question, its number and its points are at most so many blocks before its options.
const BLOCKS_OF_QUESTION: usize = 5;
/// One of so many boxes around a row says that it unfolds.
const BOXES_OF_ROW: usize = 4;

pub fn keep(selection: &mut Selection) {
    keep_options(selection);
    keep_rows(selection);
}

/// Whether nothing but its being a control speaks against a block.
fn is_free(selection: &Selection, block: usize) -> bool {
    let census = selection.census;
    matches!(selection.reasons[census.homes[block]], None | Some(Reason::Controls))
        && census.measures[block].sum.linked == 0.0
}

/// The filters of a shop have boxes to tick too, but no question above them.
fn keep_options(selection: &mut Selection) {
    let census = selection.census;
    let worded: Vec<_> =
        (0..census.blocks.len()).filter(|at| !census.measures[*at].is_wordless()).collect();
    let is_option = |at: &usize| census.measures[*at].is_option;
    let runs: Vec<_> = worded.chunk_by(|a, b| is_option(a) == is_option(b)).collect();
    let is_question = |at: &usize| {
        let measure = &census.measures[*at];
        is_free(selection, *at) && (measure.asks() || measure.sum.size >= SHORTEST_SAYING)
    };
    let mut questions = Vec::new();
    for pair in
        runs.windows(2).filter(|pair| is_option(&pair[1][0]) && pair[1].len() >= FEWEST_OPTIONS)
    {
        let (before, options) =
            (&pair[0][pair[0].len().saturating_sub(BLOCKS_OF_QUESTION)..], pair[1]);
        if let Some(asked) = before.iter().rposition(is_question)
            && options.iter().all(|at| is_free(selection, *at))
        {
            let heading =
                before[..=asked].iter().rposition(|at| census.measures[*at].sum.headings > 0.0);
            questions.push((&before[heading.unwrap_or(asked)..=asked], options));
        }
    }
    // A single question outside the text is a poll.
    let is_quiz = questions.len() > 1;
    for (question, options) in questions {
        if is_quiz || question.last().is_some_and(|asked| selection.kept[*asked]) {
            for at in question.iter().chain(options) {
                selection.kept[*at] |= is_free(selection, *at);
            }
        }
    }
}

fn unfolds(census: &Census, block: usize) -> bool {
    let mut own = census.around(census.homes[block]).take(BOXES_OF_ROW).map(|one| census.node(one));
    own.any(|one| one.has("aria-expanded") && !one.has("aria-haspopup"))
}

/// Keeps the rows that are made like those in the items of a list, and stand in no item.
pub fn keep_stray_rows(selection: &mut Selection) {
    let census = selection.census;
    let is_row = |at: &usize| {
        !census.measures[*at].is_wordless() && census.copies(*at) == 1.0 && unfolds(census, *at)
    };
    let mut rows: Vec<_> = (0..census.blocks.len()).filter(is_row).collect();
    rows.sort_by_key(|at| census.home(*at).tag_path);
    for alike in rows.chunk_by(|a, b| census.home(*a).tag_path == census.home(*b).tag_path) {
        let kept = alike.iter().filter(|at| selection.kept[**at]).count();
        if kept >= FEWEST_ROWS && kept * 2 > alike.len() {
            alike.iter().for_each(|at| selection.kept[*at] = true);
        }
    }
}

/// Rows of one kind that each unfold and each say something else, in the box that has the title and the text.
fn keep_rows(selection: &mut Selection) {
    let census = selection.census;
    let last_kept = selection.kept.iter().rposition(|kept| *kept);
    let Some((title, last_kept)) = census.title.zip(last_kept) else { return };
    let mut around = census.around(census.shared_by(census.homes[title], census.homes[last_kept]));

    let content = around.clone().find(|one| census.is_main(*one)).or(around.next()).unwrap_or(0);

    let is_row = |at: &usize| {
        !census.measures[*at].is_wordless()
            && census.copies(*at) == 1.0
            && is_free(selection, *at)
            && unfolds(census, *at)
    };
    let mut rows: Vec<_> = (title..census.regions[content].blocks.end).filter(is_row).collect();
    rows.sort_by_key(|at| census.home(*at).tag_path);
    for alike in rows.chunk_by(|a, b| census.home(*a).tag_path == census.home(*b).tag_path) {
        alike.iter().for_each(|at| selection.kept[*at] |= alike.len() >= FEWEST_ROWS);
    }
}
