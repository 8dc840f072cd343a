//! Keeps every turn of a conversation and every post of a thread, each under a heading.

use super::conversation::{Speaker, Turn};
use super::plan::{Plan, SHORTEST_SAYING};
use super::selection::DOUBT;
use super::thread::Post;
use crate::document::{Content, Reason};
use crate::reading::names::Words;

const SIGNATURE: Words = Words::new("signature sig");
/// One of so many boxes around a block may name it a signature.
const BOXES_OF_SIGNATURE: usize = 6;

pub fn keep_conversation(plan: &mut Plan, turns: &[Turn]) {
    let (census, regions) = (plan.census, Vec::from_iter(turns.iter().map(|(region, _)| *region)));
    let Some((first, last)) = regions.first().zip(regions.last()) else { return };
    let blocks_of =
        |region: usize| census.regions[census.territory(region, &regions)].blocks.clone();
    let usual = plan.selection.reasons[census.shared_by(*first, *last)];
    plan.selection.kept.fill(false);
    // Attachments and a program's steps stand beside the turns.
    for at in blocks_of(*first).start..blocks_of(*last).end {
        let (measure, reason) = (&census.measures[at], plan.selection.reasons[census.homes[at]]);
        let is_file_name = measure.stops > 0.0 && measure.last != '.' && measure.sum.size > 4.0;
        let is_content = measure.sum.size >= SHORTEST_SAYING
            || measure.sum.pictures > 0.0
            || is_file_name
            || matches!(census.blocks[at].content, Content::Code { .. });
        plan.selection.kept[at] =
            is_content && (reason == usual || reason == Some(Reason::Controls));
        plan.fates[at].reason = Some(Reason::Controls);
    }
    let mut latest = None;
    for &(region, speaker) in turns {
        let name = match speaker {
            Speaker::Person => "You",
            Speaker::Program => census.about.site.as_deref().unwrap_or("Assistant"),
        };
        // A person may well ask twice, while one answer often comes in several boxes.
        let is_new =
            latest.replace(speaker) != Some(Speaker::Program) || speaker == Speaker::Person;
        // The buttons under an answer may have a box of their own.
        if is_new || !census.regions[region].blocks.clone().all(|at| plan.is_button_or_icon(at)) {
            plan.keep_said(region, blocks_of(region), is_new.then(|| (2, name.to_owned())));
        }
    }
}

pub fn keep_thread(plan: &mut Plan, posts: &[Post]) {
    let (census, selection) = (plan.census, &mut plan.selection);
    // The opening post is often made from another template than its replies.
    let first_reply = posts.first().map_or(0, |post| census.regions[post.body].blocks.start);
    for at in census.title.unwrap_or(first_reply)..first_reply {
        selection.kept[at] |= census.measures[at].is_prose()
            && !selection.is_marked(at)
            && selection.chances[at] > DOUBT / 2.0;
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
    selection.kept[at] = !is_signature && (is_long || (is_likely && says_something && !is_byline));
    plan.fates[at].reason =
        Some(if is_above || is_byline { Reason::Byline } else { Reason::Controls });
}
