//! Pairs the marks of footnotes with the notes that follow later in the page.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::block::{Inline, Marks, Span};
use super::line::Line;
use super::plain;
use crate::markup::Tag;

const LONGEST_LABEL: usize = 14;

#[derive(Default)]
pub struct Notes {
    /// The number and the label of each note that a mark in this page leads to, by its id.
    marked: HashMap<String, (usize, Rc<str>)>,
    found: HashSet<usize>,
    count: usize,
}

/// A link to a place in the same page.
pub struct Anchor {
    pub link: Rc<str>,
    id: String,
    says_it_is_mark: bool,
}

impl Anchor {
    pub fn new(tag: &Tag, fragment: &str, link: Rc<str>) -> Self {
        let says = |name, what| tag.get(name).is_some_and(|value| value.contains(what));
        let says_it_is_mark =
            says("style", "note-id") || says("role", "noteref") || says("class", "footnote");
        // Word's link has an underscore that the id of its note has not.
        let id = percent_encoding::percent_decode_str(fragment.trim_start_matches('_'))
            .decode_utf8_lossy()
            .into();
        Self { link, id, says_it_is_mark }
    }
}

impl Notes {
    pub fn start_page(&mut self) {
        self.marked.clear();
    }

    /// The number and the label of the note that this element holds.
    pub fn note_in(&mut self, tag: &Tag) -> Option<(usize, Rc<str>)> {
        let note = self.marked.get(tag.get("id")?)?;
        self.found.insert(note.0).then(|| note.clone())
    }

    /// Turns the link that has just ended into a mark if it is one, and drops a note's way back.
    pub fn end_anchor(&mut self, anchor: Anchor, line: &mut Line, is_in_note: bool) {
        let spans = line.linked_by(&anchor.link);
        let Some(first) = spans
            .first()
            .filter(|_| spans.iter().all(|span| matches!(span.inline, Inline::Text(_))))
        else {
            return;
        };
        let (label, start) = (plain::unmarked(spans), line.spans.len() - spans.len());
        let is_short = label.chars().count() <= LONGEST_LABEL;
        let leads_back = ["cite_ref", "fnref", "ftnref", "ednref", "fr-"]
            .iter()
            .any(|word| anchor.id.contains(word));
        if leads_back {
            if is_in_note {
                line.spans.truncate(start);
            }
            return;
        }
        let names_note = ["note", "fn", "ftn", "edn"].iter().any(|word| anchor.id.contains(word));
        let is_raised = first.marks.has(Marks::RAISED);
        if is_short && !is_in_note && (anchor.says_it_is_mark || (names_note && is_raised)) {
            let label = format!("[{}]", label.trim_matches(['[', ']', ' ']));
            let (number, label) = self.marked.entry(anchor.id).or_insert_with(|| {
                self.count += 1;
                (self.count, label.into())
            });
            line.spans.truncate(start);
            line.push(Span::new(Inline::NoteMark { number: *number, label: Rc::clone(label) }));
        }
    }
}
