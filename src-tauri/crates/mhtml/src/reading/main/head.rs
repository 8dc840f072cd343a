//! The head of the main content: its title comes first, and its byline stays.

use super::census::Census;
use super::plan::Fate;
use crate::document::{Block, Content, Gap, Inline, Reason, Span, Visibility, text_of};
use crate::markup::NodeId;
use crate::reading::about::{dates, letters_of};

/// A heading among so many blocks at the start can be the title.
const TITLE_REACH: usize = 8;
/// A byline stands at most so many blocks from the title.
const REACH: usize = 12;
/// In letters. A line with little more than this beside the writer's name has only a lead and a date.
const MOST_BESIDE_NAME: f32 = 40.0;
const LONGEST: f32 = 160.0;

/// What becomes of the line under the title that names the writer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Byline {
    Kept,
    /// The output has a head of its own that names the writer.
    Replaced,
}

pub fn settle_byline(census: &Census, byline: Byline, fates: &mut [Fate]) {
    let Some((title, author)) = census.title.zip(census.about.author.as_deref()) else { return };
    let first_name = author.split(';').next().unwrap_or(author);
    let names_writer = |at: &usize| match &census.blocks[*at].content {
        Content::Paragraph { spans } | Content::Heading { spans, .. } => {
            census.measures[*at].sum.size <= LONGEST && text_of(spans).contains(first_name)
        }
        _ => false,
    };
    let (after, before) = ((title + 1..fates.len()).take(REACH), (0..title).rev().take(REACH / 2));
    let Some(at) = after.chain(before).find(names_writer) else { return };
    let is_only_byline = is_only_byline(census, at, author);
    fates[at].reason = (byline == Byline::Replaced && is_only_byline).then_some(Reason::Byline);
}

/// A subtitle may name the writer too, as "A talk with Ada Reed" does, and is no byline.
fn is_only_byline(census: &Census, block: usize, author: &str) -> bool {
    let (Content::Paragraph { spans } | Content::Heading { spans, .. }) =
        &census.blocks[block].content
    else {
        return false;
    };
    let (measure, rest) = (&census.measures[block], text_of(spans).replace(author, ""));
    let is_short =
        measure.sum.size <= author.len() as f32 + MOST_BESIDE_NAME && !measure.ends_sentence();
    let home = census.node(census.homes[block]);
    let is_marked = census
        .about
        .bylines
        .iter()
        .map(|id| census.tree.node(*id))
        .any(|one| home.holds(one) || one.holds(home));
    is_short && (is_marked || !rest.contains(char::is_alphabetic) || dates::day_in(&rest).is_some())
}

/// The page's own heading is moved up past a picture or a label, and without one the title is added.
/// `shown` are the nodes of the block that shows it or stands for it.
pub fn put_first(title: String, shown: Option<[NodeId; 2]>, blocks: &mut Vec<Block>) {
    let (own, is_short) = (letters_of(&title), |spans: &[Span]| spans.len() < 32);
    let is_title = |block: &Block| match &block.content {
        Content::Heading { starts_turn: false, .. } if Some(block.nodes) == shown => true,
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            is_short(spans) && letters_of(&text_of(spans)) == own
        }
        _ => false,
    };
    // A chat's first question may be its title, and still has to stay in its turn.
    let is_before_turns =
        |block: &&Block| !matches!(block.content, Content::Heading { starts_turn: true, .. });
    let mut copies = blocks
        .iter()
        .take(TITLE_REACH)
        .take_while(is_before_turns)
        .enumerate()
        .filter(|(_, block)| is_title(block));
    let (first, second) = (copies.next().map(|(at, _)| at), copies.next().map(|(at, _)| at));
    // A bar that stays at the top of the window repeats the title.
    let letters = |at: usize| match &blocks[at].content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            letters_of(&text_of(spans))
        }
        _ => String::new(),
    };
    if let Some((first, second)) = first.zip(second)
        && letters(first) == letters(second)
    {
        blocks.remove(second);
    }
    match first {
        Some(at) if blocks[at].containers.is_empty() => {
            blocks[..=at].rotate_right(1);
            if let Content::Heading { spans, .. } | Content::Paragraph { spans } =
                &mut blocks[0].content
            {
                let has_ornament =
                    |rest: &str| !rest.is_empty() && !rest.contains(char::is_alphanumeric);
                let spans = if text_of(spans).strip_prefix(&title).is_some_and(has_ornament) {
                    vec![Span::of_text(title)]
                } else {
                    std::mem::take(spans)
                };
                blocks[0].content = Content::Heading { level: 1, spans, starts_turn: false };
            }
            const TITLE_AND_NEXT: usize = 2;
            blocks.iter_mut().take(TITLE_AND_NEXT).for_each(|block| block.gap = Gap::BlankLine);
        }
        Some(_) => {}
        None => {
            let Some(first) = blocks.first_mut() else { return };
            first.gap = Gap::BlankLine;
            let title = heading(1, title, first);
            blocks.insert(0, title);
        }
    }
}

/// One that the page does not have: its title, or else the start of a turn.
pub fn heading(level: u8, text: String, before: &Block) -> Block {
    added(
        Content::Heading { level, spans: vec![Span::of_text(text)], starts_turn: level > 1 },
        before,
    )
}

pub fn added(content: Content, before: &Block) -> Block {
    let (containers, anchors) = Default::default();
    Block {
        content,
        visibility: Visibility::Shown,
        gap: Gap::BlankLine,
        containers,
        anchors,
        lang: before.lang.clone(),
        ..*before
    }
}

/// Takes a link in square brackets, such as a wiki's `[edit]`, off the end of a heading.
pub fn drop_edit_link(block: &mut Block) {
    let Content::Heading { spans, .. } = &mut block.content else { return };
    let Some(last) = spans.iter().rposition(|span| span.text().trim_end().ends_with('[')) else {
        return;
    };
    let [inside @ .., end] = &spans[last + 1..] else { return };
    if end.text().trim() != "]" || inside.first().is_none_or(|span| span.link.is_none()) {
        return;
    }
    spans.truncate(last + 1);
    if let Inline::Text { text } = &mut spans[last].inline {
        text.truncate(text.trim_end().trim_end_matches('[').trim_end().len());
    }
    spans.retain(|span| !matches!(&span.inline, Inline::Text { text } if text.is_empty()));
}
