//! Finds the writer and the day that a page shows near its title, or else further on.

use chrono::NaiveDate;

use super::bylines::{self, WriterEvidence};
use super::dates;
use crate::markup::NodeRef;
use crate::reading::names::{self, Word, Words};
use crate::reading::text::words;

/// A byline stands within so many bytes of text before or after the title.
const BYTES_BEFORE_TITLE: usize = 200;
const BYTES_AFTER_TITLE: usize = 900;
/// In bytes. A longer text only mentions a day.
const LONGEST_DATE_LINE: usize = 80;
/// The people and dates in what has one of these names are not the page's own.
const OTHERS: Words = Words::new(
    "related recommended reviews sidebar footer trending popular testimonial testimonials infobox",
);
const REPLIES: Words = Words::new("comments comment reviews");
const CHANGED: Words = Words::new("updated modified update edited");
/// A byline is also within so many nodes of the title.
const NODES_BEFORE_TITLE: usize = 1000;
const NODES_AFTER_TITLE: usize = 4000;
/// So many boxes around a name or a date may say that it is not the page's own.
const BOXES_OF_OTHERS: usize = 12;
/// A box that has a link among so many first nodes only leads to the comments.
const NODES_BEFORE_LINK: usize = 3;

/// How surely a day is that of publication, from the least sure on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DayEvidence {
    /// Its text says that the page was updated then.
    Updated,
    /// The name of its element says so.
    Modified,
    Plain,
    Published,
}

/// Whether a name or a date belongs to something else than the page, such as a review or a side bar.
pub fn is_of_others(node: NodeRef) -> bool {
    let mut names = Vec::new();
    let is_other = |one: NodeRef| {
        let is_thing = one.get("itemprop").is_some_and(|name| {
            matches!(name, "review" | "comment" | "suggestedAnswer" | "acceptedAnswer")
        });
        names.clear();
        names::add_words_of(one, &mut names);
        is_thing
            || matches!(one.kind(), "nav" | "pre" | "code")
            || (OTHERS.has_any(&names) && one.text_size() * 2 < one.tree.node(0).text_size())
    };
    node.ancestors().take(BOXES_OF_OTHERS).any(is_other)
}

/// What stands near the title, each with how sure it is.
#[derive(Default)]
pub struct Byline {
    pub writer: Option<(WriterEvidence, String)>,
    pub day: Option<(DayEvidence, NaiveDate)>,
}

impl Byline {
    pub fn around(heading: NodeRef, is_forum: bool) -> Self {
        let tree = heading.tree;
        let within = |reach: usize| {
            let mut passed = 0;
            move |one: &NodeRef| {
                passed += if one.is_element() { 0 } else { one.text_size() };
                passed <= reach
            }
        };
        let before =
            (1..heading.id).rev().map(|id| tree.node(id)).take_while(within(BYTES_BEFORE_TITLE));
        let after = (heading.end()..tree.len())
            .map(|id| tree.node(id))
            .take_while(within(BYTES_AFTER_TITLE));
        let (mut found, mut names, mut follows_lead) = (Self::default(), Vec::new(), false);
        // A date with no mark of its own counts only before the text, which may name any day.
        let mut is_in_text = false;
        for node in after.take(NODES_AFTER_TITLE).chain(before.take(NODES_BEFORE_TITLE)) {
            is_in_text = node.id > heading.id
                && (is_in_text || (!node.is_element() && node.text_size() > dates::LONGEST));
            match node.as_text() {
                Some(text) if (1..=dates::LONGEST).contains(&node.text_size()) => {
                    let text = words(text);
                    let rest = bylines::after_lead(&text);
                    let is_name = |rest: &&str| rest.starts_with(|c: char| !c.is_lowercase());
                    let name = rest.or(follows_lead.then_some(&text)).filter(is_name);
                    found.note_writer(
                        WriterEvidence::Likely,
                        name.and_then(bylines::as_name),
                        node,
                    );
                    follows_lead = rest == Some("") && node.id > heading.id;
                    let is_change = text.to_ascii_lowercase().contains("update");
                    let day = if text.len() < LONGEST_DATE_LINE && !is_in_text {
                        dates::day_in(&text)
                    } else {
                        None
                    };
                    found.note_day(
                        if is_change { DayEvidence::Updated } else { DayEvidence::Plain },
                        day,
                        node,
                    );
                }
                None if bylines::is_small(node) => found.note_element(node, &mut names),
                _ => {}
            }
        }
        if found.is_complete() {
            return found;
        }
        let mut far = Self::default();
        let (least_for_writer, least_for_day) = if is_forum {
            (WriterEvidence::Weak, DayEvidence::Modified)
        } else {
            (WriterEvidence::Sure, DayEvidence::Published)
        };
        // A box about the author may follow the text, and a forum names the first writer with their post.
        let later = (heading.end()..tree.len()).map(|id| tree.node(id));
        let is_reply = |node: NodeRef, names: &[Word]| {
            !is_forum
                && node.text_size() > 0
                && REPLIES.has_any(names)
                && !node.descendants().take(NODES_BEFORE_LINK).any(|one| one.kind() == "a")
        };
        for node in later {
            if far.is_complete() {
                break;
            }
            names.clear();
            names::add_words_of(node, &mut names);
            if is_reply(node, &names) {
                break;
            } else if bylines::is_small(node) {
                far.note_element(node, &mut names);
                far.writer.take_if(|(evidence, _)| *evidence < least_for_writer);
                far.day.take_if(|(evidence, _)| *evidence < least_for_day);
            }
        }
        Self {
            writer: found.writer.or(far.writer.map(|(_, name)| (WriterEvidence::Weak, name))),
            day: found.day.or(far.day),
        }
    }

    fn is_complete(&self) -> bool {
        self.writer.is_some() && self.day.is_some()
    }

    fn note_element(&mut self, node: NodeRef, names: &mut Vec<Word>) {
        names.clear();
        names::add_words_of(node, names);
        let evidence = bylines::writer_evidence(node, names);
        if evidence != WriterEvidence::None {
            self.note_writer(evidence, bylines::name_in(node, |_| true), node);
        }
        if bylines::is_time(node, names) {
            let day = bylines::stated_day(node).or_else(|| dates::day_in(&words(&node.raw_text())));
            let evidence = if names.contains(&names::word("published")) {
                DayEvidence::Published
            } else if CHANGED.has_any(names) {
                DayEvidence::Modified
            } else {
                DayEvidence::Plain
            };
            self.note_day(evidence, day, node);
        }
    }

    fn note_writer(&mut self, evidence: WriterEvidence, name: Option<String>, node: NodeRef) {
        let is_better = self.writer.as_ref().is_none_or(|(best, _)| evidence > *best);
        if let Some(name) = name
            && is_better
            && !is_of_others(node)
        {
            self.writer = Some((evidence, name));
        }
    }

    fn note_day(&mut self, evidence: DayEvidence, day: Option<NaiveDate>, node: NodeRef) {
        let is_better = self.day.is_none_or(|(best, _)| evidence > best);
        if let Some(day) = day
            && is_better
            && !is_of_others(node)
        {
            self.day = Some((evidence, day));
        }
    }
}
