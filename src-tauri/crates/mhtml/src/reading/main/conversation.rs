//! Finds the turns of a chat between a person and a program, by what its elements say about the
//! speaker or else by two kinds of box that take turns.

use super::census::Census;
use crate::markup::NodeRef;
use crate::reading::about::speakers::{self, Speaker};
use crate::reading::names::{self, Words};

const RENDERED: Words = Words::new("markdown prose");
/// The turns hold at least so much of the page's prose.
const LEAST_SHARE: f32 = 0.5;

/// A question and its answer are at most so many boxes.
const MOST_BETWEEN: usize = 3;
/// The class that gives a turn its shape is on one of so many boxes, one inside the other.
const WRAPPERS_OF_TURN: usize = 4;

/// A region, and who speaks in it.
pub type Turn = (usize, Speaker);

fn stated_turns(census: &Census) -> Vec<Turn> {
    let speaker = |at| Some((at, speakers::stated(census.node(at), census.names(at))?));
    let all: Vec<Turn> = (1..census.regions.len()).filter_map(speaker).collect();
    let mut turns: Vec<Turn> = Vec::new();
    for (at, &(region, speaker)) in all.iter().enumerate() {
        let is_inside = turns.last().is_some_and(|(last, _)| census.holds(*last, region));
        // What holds both speakers is the whole chat.
        let mut inner = all[at + 1..].iter().take_while(|(one, _)| census.holds(region, *one));
        if !is_inside && inner.all(|(_, other)| *other == speaker) {
            turns.push((region, speaker));
        }
    }
    turns
}

/// Whether a box to write the next question in comes after a region. A form has other fields too.
fn has_prompt_after(census: &Census, region: usize) -> bool {
    let mut later = (census.node(region).end()..census.tree.len()).map(|id| census.tree.node(id));
    let is_field =
        |one: NodeRef| one.kind() == "input" && matches!(one.get("type"), Some("text" | "email"));
    later.clone().any(speakers::is_prompt) && !later.any(is_field)
}

/// The boxes in a region, if they are by turns a plain question and its answer, alone or in pairs.
/// Two boxes are of one kind if they have the same classes, as far in as `depth` boxes that have one.
fn alternating(
    census: &Census,
    parent: usize,
    children: &[Vec<usize>],
    depth: usize,
) -> Option<Vec<Turn>> {
    let inner = |mut at: usize| {
        while let [only] = children[at][..] {
            at = only;
        }
        at
    };
    let own = &children[parent];
    let paired = || own.iter().map(|one| &children[inner(*one)][..]);
    let arrangements = [
        Some(own.clone()),
        paired().all(|pair| pair.len() == 2).then(|| paired().flatten().copied().collect()),
    ];
    // Wrappers without a class say nothing, so the shape of a box is that of the first which has one.
    let shape = |at: usize| {
        let line = std::iter::successors(Some(at), |at| children[*at].first().copied())
            .take(WRAPPERS_OF_TURN);
        let classes =
            line.filter_map(|one| census.node(one).get("class").filter(|class| !class.is_empty()));
        classes.take(depth).fold(0, names::joined)
    };
    // Copy, Like and the like stand under each answer.
    let has_tools = |at: &usize| {
        census.node(*at).descendants().filter(|one| one.kind() == "button").nth(1).is_some()
    };
    let is_rendered = |at: &usize| {
        let mut inside = (*at..census.regions.len()).take_while(|one| census.holds(*at, *one));
        inside.any(|one| RENDERED.has_any(census.names(one)))
    };
    let is_plain = |at: &usize| {
        let region = &census.regions[*at];
        region.sum.headings == 0.0
            && region.sum.link_share() < 0.5
            && !census.home(region.blocks.start).is_control
            && !matches!(census.node(*at).kind(), "p" | "dt" | "summary" | "pre" | "td" | "li")
    };
    let about = census.about;
    let is_untitled =
        census.title.is_none_or(|title| !census.regions[parent].blocks.contains(&title));
    let is_article = about.hints.says_article || about.published.is_some() || !is_untitled;
    if is_article {
        return None;
    }
    // A date or a greeting may stand before the first question.
    let mut starts = arrangements
        .iter()
        .flatten()
        .flat_map(|boxes| (0..MOST_BETWEEN).filter_map(|first| boxes.get(first..)));
    starts.find_map(|boxes| {
        let asked = shape(*boxes.first()?);
        let rounds: Vec<_> = boxes.chunk_by(|_, next| shape(*next) != asked).collect();
        let (questions, answered) =
            (rounds.iter().map(|round| &round[0]), &rounds[..(rounds.len() - 1).max(1)]);
        let size = |all: &mut dyn Iterator<Item = &usize>| {
            all.map(|one| census.regions[*one].sum.size).sum::<f32>()
        };
        let takes_turns = questions.clone().all(is_plain)
            && answered.iter().all(|round| (2..=MOST_BETWEEN).contains(&round.len()));
        let only_answers_have = |test: &dyn Fn(&usize) -> bool| {
            answered.iter().all(|round| round[1..].iter().any(test)) && !questions.clone().any(test)
        };
        let is_answers = takes_turns && census.title.is_none() && only_answers_have(&is_rendered);
        let asks_briefly = size(&mut questions.clone()) * 2.0 < size(&mut boxes.iter());
        let is_chat = match rounds.len() {
            _ if !takes_turns => false,
            1 => boxes.len() == 2 && is_answers && has_prompt_after(census, parent),
            _ => {
                is_answers
                    || (asks_briefly
                        && (has_prompt_after(census, parent) || only_answers_have(&has_tools)))
            }
        };
        let speaker = |one: &usize| {
            (*one, if shape(*one) == asked { Speaker::Person } else { Speaker::Program })
        };
        is_chat.then(|| boxes.iter().map(speaker).collect())
    })
}

/// Where only the person's turns are marked, the program speaks in the boxes between them.
fn between(census: &Census, asked: &[Turn], children: &[Vec<usize>]) -> Option<Vec<Turn>> {
    let regions: Vec<_> = asked.iter().map(|(region, _)| *region).collect();
    let (first, mut turns) = (*regions.first()?, Vec::new());
    let holds_answer =
        |one: &usize| census.regions[*one].sum.prose > census.regions[first].sum.prose;
    let whole = match regions[..] {
        [_, .., last] => census.shared_by(first, last),
        _ => census.around(first).find(holds_answer)?,
    };
    for (at, region) in regions.iter().enumerate() {
        turns.push((*region, Speaker::Person));
        let is_before_next = |one: &&usize| {
            regions.get(at + 1).is_none_or(|next| *one < next && !census.holds(**one, *next))
        };
        let levels = census.around(*region).take_while(|one| *one != whole);
        let later = levels.flat_map(|one| {
            let siblings = &children[census.regions[one].parent];
            siblings[siblings.partition_point(|other| *other <= one)..]
                .iter()
                .take_while(is_before_next)
        });
        let is_said = |one: &&usize| {
            let blocks = census.regions[**one].blocks.clone();
            { blocks }.any(|block| {
                !census.home(block).is_control && census.measures[block].sum.size > 2.0
            })
        };
        turns.extend(later.filter(is_said).map(|one| (*one, Speaker::Program)));
    }
    has_prompt_after(census, *regions.last()?).then_some(turns)
}

fn is_conversation(census: &Census, turns: &[Turn]) -> bool {
    let has = |speaker| turns.iter().any(|(_, own)| *own == speaker);
    let share: f32 = turns.iter().map(|(region, _)| census.prose_share(*region)).sum();
    // A short chat has less text than the list of other chats beside it.
    let is_sure = || {
        turns.iter().all(|(region, _)| {
            census
                .node(*region)
                .attributes()
                .any(|(name, _)| name.starts_with("data-") && name.contains("role"))
        })
    };
    has(Speaker::Person)
        && has(Speaker::Program)
        && (share >= LEAST_SHARE || (census.title.is_none() && is_sure()))
}

/// The turns that the page marks for both speakers.
pub fn stated(census: &Census) -> Option<Vec<Turn>> {
    Some(stated_turns(census)).filter(|turns| is_conversation(census, turns))
}

/// The turns that have to be told from the page's structure.
pub fn guessed(census: &Census) -> Option<Vec<Turn>> {
    let mut children = vec![Vec::new(); census.regions.len()];
    for (at, region) in census.regions.iter().enumerate().skip(1) {
        if region.sum.size + region.sum.pictures > 0.0 {
            children[region.parent].push(at);
        }
    }
    let mut asked = stated_turns(census);
    asked.retain(|(_, speaker)| *speaker == Speaker::Person);
    let parents =
        (0..census.regions.len()).rev().filter(|at| census.prose_share(*at) >= LEAST_SHARE);
    let found = parents.filter_map(|parent| {
        (1..WRAPPERS_OF_TURN).find_map(|depth| alternating(census, parent, &children, depth))
    });
    between(census, &asked, &children)
        .into_iter()
        .chain(found)
        .find(|turns| is_conversation(census, turns))
}
