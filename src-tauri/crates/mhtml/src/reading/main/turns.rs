//! Keeps every turn of a conversation and every post of a thread, each under a heading.

use std::ops::Range;

use super::census::Census;
use super::conversation::Turn;
use super::measure::Measure;
use super::plan::{Plan, SHORTEST_SAYING};
use super::selection::DOUBT;
use super::thread::Post;
use crate::document::{Content, Reason};
use crate::reading::about::speakers::Speaker;
use crate::reading::names::Words;

const SIGNATURE: Words = Words::new("signature sig");
/// One of so many boxes around a block may name it a signature.
const BOXES_OF_SIGNATURE: usize = 6;

fn is_file_name(measure: &Measure) -> bool {
    measure.stops > 0.0 && measure.last != '.' && measure.sum.size > 4.0
}

/// Whether some blocks are only cards of files, or pictures.
fn is_attachments(census: &Census, blocks: Range<usize>) -> bool {
    let measures = &census.measures[blocks];
    measures.iter().all(|one| {
        !one.is_prose() && !one.ends_sentence() && one.sum.headings + one.sum.links == 0.0
    }) && measures.iter().any(|one| is_file_name(one) || one.sum.pictures > 0.0)
}

/// Where boxes only take turns, that of the files above a question looks like the end of an answer.
fn without_attachments(census: &Census, turns: &[Turn]) -> Vec<Turn> {
    let is_own = |at: &usize| {
        let is_between = matches!(
            turns.get(at.saturating_sub(1)..at + 2),
            Some([(_, Speaker::Program), (_, Speaker::Program), (_, Speaker::Person)])
        );
        !(is_between && is_attachments(census, census.regions[turns[*at].0].blocks.clone()))
    };
    (0..turns.len()).filter(is_own).map(|at| turns[at]).collect()
}

/// The blocks of a turn, and those of the attachments in the box before it. `all` are the regions of all turns.
fn with_attachments(census: &Census, turn: usize, all: &[usize]) -> Range<usize> {
    let territory = &census.regions[census.territory(turn, all)];
    let own = territory.blocks.clone();
    let Some(before) = own.start.checked_sub(1) else { return own };
    let is_beside = |one: &usize| *one > 0 && census.regions[*one].parent == territory.parent;
    let Some(beside) = census.around(census.homes[before]).find(is_beside) else { return own };
    let next_turn = all.get(all.partition_point(|turn| *turn < beside));
    let is_turn = next_turn.is_some_and(|turn| census.holds(beside, *turn));
    let blocks = census.regions[beside].blocks.clone();
    if !is_turn && is_attachments(census, blocks.clone()) { blocks.start..own.end } else { own }
}

/// Attachments and a program's steps stand beside the turns. `usual` is the reason that the whole chat is marked with.
fn keep_between_turns(plan: &mut Plan, blocks: Range<usize>, usual: Option<Reason>) {
    let census = plan.census;
    for at in blocks {
        let (measure, reason) = (&census.measures[at], plan.selection.reasons[census.homes[at]]);
        let is_content = measure.sum.size >= SHORTEST_SAYING
            || measure.sum.pictures > 0.0
            || is_file_name(measure)
            || matches!(census.blocks[at].content, Content::Code { .. });
        plan.selection.kept[at] =
            is_content && (reason == usual || reason == Some(Reason::Controls));
        plan.fates[at].reason = Some(Reason::Controls);
    }
}

pub fn keep_conversation(plan: &mut Plan, turns: &[Turn]) {
    let census = plan.census;
    let turns = without_attachments(census, turns);
    let regions = Vec::from_iter(turns.iter().map(|(region, _)| *region));
    let Some((first, last)) = regions.first().zip(regions.last()) else { return };
    let blocks_of =
        |region: usize| census.regions[census.territory(region, &regions)].blocks.clone();
    let usual = plan.selection.reasons[census.shared_by(*first, *last)];
    plan.selection.kept.fill(false);
    keep_between_turns(
        plan,
        with_attachments(census, *first, &regions).start..blocks_of(*last).end,
        usual,
    );
    let mut latest = None;
    for &(region, speaker) in &turns {
        let name = match speaker {
            Speaker::Person => "You",
            Speaker::Program => census.about.site.as_deref().unwrap_or("Assistant"),
        };
        // A person may well ask twice, while one answer often comes in several boxes.
        let is_new =
            latest.replace(speaker) != Some(Speaker::Program) || speaker == Speaker::Person;
        // The buttons under an answer may have a box of their own.
        if is_new || !census.regions[region].blocks.clone().all(|at| plan.is_button_or_icon(at)) {
            let blocks = if speaker == Speaker::Person {
                with_attachments(census, region, &regions)
            } else {
                blocks_of(region)
            };
            plan.keep_said(region, blocks, is_new.then(|| (2, name.to_owned())));
        }
    }
}

pub fn keep_thread(plan: &mut Plan, posts: &[Post]) {
    let (census, selection) = (plan.census, &mut plan.selection);
    // The opening post is often made from another template than its replies.
    let first_reply = posts.first().map_or(0, |post| census.regions[post.body].blocks.start);
    for at in census.title.unwrap_or(first_reply)..first_reply {
        let (measure, home) = (&census.measures[at], census.homes[at]);
        let is_likely = measure.is_prose() && selection.chances[at] > DOUBT / 2.0;
        // A question may be short, and then its place beside the title tells it.
        let is_beside_title = |title| {
            census.regions[census.shared_by(home, census.homes[title])].blocks.end <= first_reply
        };
        let says_something = measure.stops > 0.0
            && measure.sum.size >= SHORTEST_SAYING
            && measure.sum.links + measure.sum.moments == 0.0;
        let is_question = says_something && census.title.is_some_and(is_beside_title);
        selection.kept[at] |= (is_likely || is_question) && !selection.is_marked(at);
    }
    selection.mend();
    let (top, mut open) =
        (posts.iter().map(|post| census.containers_in(post.body)).min(), Vec::<&Post>::new());
    for post in posts {
        let body = census.regions[post.body].blocks.clone();
        let is_own = |at: &usize| {
            post.nodes.contains(&census.blocks[*at].nodes[0]) && Some(*at) != census.title
        };
        let start = (0..body.start).rev().take_while(is_own).last().unwrap_or(body.start);
        let end = (body.end..census.blocks.len())
            .take_while(is_own)
            .last()
            .map_or(body.end, |last| last + 1);
        (start..body.start)
            .chain(body.end..end)
            .for_each(|at| judge_beside(plan, post, at, at < body.start));
        open.retain(|around| around.nodes.contains(&post.nodes.start));
        let is_reply = !open.is_empty()
            || post.writer.is_none()
            || Some(census.containers_in(post.body)) > top;
        let name =
            post.credits().map(|credit| credit.text.as_str()).collect::<Vec<_>>().join(" · ");
        // The first post's box may also hold the heading of all posts, which stays above its own.
        let is_byline = |at: &usize| post.credits().any(|credit| credit.lies_in(census, *at));
        let first = (start..body.start).find(is_byline).unwrap_or(body.start);
        plan.keep_said(
            post.body,
            first..end,
            (!name.is_empty()).then_some((2 + u8::from(is_reply), name)),
        );
        open.push(post);
    }
}

/// Decides about a block that is in a post and not in its body. It may be a subject or an attachment.
fn judge_beside(plan: &mut Plan, post: &Post, at: usize, is_above: bool) {
    let (census, selection) = (plan.census, &mut plan.selection);
    let (sum, is_likely) = (census.measures[at].sum, selection.kept[at]);
    let is_byline = post.credits().any(|credit| credit.lies_in(census, at));
    let is_signature = (census.copies(at) > 1.0 && sum.size > 0.0)
        || census
            .around(census.homes[at])
            .take(BOXES_OF_SIGNATURE)
            .any(|one| SIGNATURE.has_any(census.names(one)));
    let is_long = sum.prose > 0.0 && (is_likely || selection.chances[at] > DOUBT);
    let says_something =
        sum.size >= SHORTEST_SAYING || sum.headings > 0.0 || (sum.pictures > 0.0 && !is_above);
    // Too few comments on a post make no boxes that repeat, and so are not found as posts of their own.
    let reason_of = |region: usize| selection.named[region];
    let is_comment = reason_of(census.homes[at]) == Some(Reason::Comments)
        && reason_of(post.body) != Some(Reason::Comments)
        && census.measures[at].stops > 0.0
        && sum.size - sum.linked >= SHORTEST_SAYING;
    // A message may have its lists and its code side by side with the box of its paragraphs.
    let is_plain_item = census.blocks[at].containers.len() > census.containers_in(post.body)
        && sum.linked == 0.0
        && !census.home(at).is_control;
    let goes_on = !is_above
        && census.holds(census.regions[post.body].parent, census.homes[at])
        && reason_of(census.homes[at]) == reason_of(post.body)
        && (is_plain_item || matches!(census.blocks[at].content, Content::Code { .. }));
    selection.kept[at] = is_comment
        || (goes_on && !is_signature && !is_byline)
        || (!is_signature && (is_long || (is_likely && says_something && !is_byline)));
    plan.fates[at].reason =
        Some(if is_above || is_byline { Reason::Byline } else { Reason::Controls });
}
