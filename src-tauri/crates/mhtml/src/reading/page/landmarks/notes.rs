//! Pairs the marks of footnotes with their notes, by a link from the mark, by one back to it, or by their numbers.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::note_starts::{self, number_at};
use super::side_notes::{self, SideNote};
use super::unlinked_notes;
use crate::markup::{NodeId, NodeRef, Tree, is_block, is_heading};
use crate::reading::conventions;
use crate::reading::page::references::References;
use crate::reading::text::words;

/// In bytes of text.
const LONGEST_LABEL: usize = 14;
const LONGEST_NOTE: usize = 20_000;
/// How many elements may stand around a mark or a note's label, and how many nodes before that label.
const REACH: usize = 4;
const LEAD: usize = 48;

#[derive(Default)]
pub struct Notes {
    /// The note that each mark leads to.
    pub marks: FxHashMap<NodeId, NodeId>,
    /// The label of each note.
    pub labels: BTreeMap<NodeId, Arc<str>>,
    /// A note's own label and its ways back, which its container stands for.
    pub decorations: FxHashSet<NodeId>,
    /// The label of each note that stands in its sentence, and the marks that the page gives those.
    pub side_notes: FxHashMap<NodeId, Arc<str>>,
    pub side_marks: FxHashSet<NodeId>,
    /// The notes that are lines and no elements: the first node of each, and the node after its last.
    pub lines: BTreeMap<NodeId, NodeId>,
    /// The bytes that are left of a text without the brackets around a mark.
    without_brackets: FxHashMap<NodeId, Range<usize>>,
    /// How many bytes at the start of a text are a note's own label.
    own_labels: FxHashMap<NodeId, usize>,
}

/// Word's link has an underscore that the id of its note has not.
fn fragment(link: NodeRef) -> Option<String> {
    if link.kind() != "a" {
        return None;
    }
    let (_, fragment) = link.get("href")?.split_once('#')?;
    Some(percent_decode_str(fragment.trim_start_matches('_')).decode_utf8_lossy().into())
}

fn names(node: NodeRef<'_>) -> impl Iterator<Item = &str> {
    let name = if node.kind() == "a" { node.get("name") } else { None };
    node.get("id").into_iter().chain(name).map(|name| name.trim_start_matches('_'))
}

/// The node and the elements around it that hold no other text.
fn with_wrappers(node: NodeRef<'_>) -> impl Iterator<Item = NodeRef<'_>> {
    let is_wrapper =
        move |one: &NodeRef| one.text_size() <= node.text_size() + 2 && !is_block(one.kind());
    [node].into_iter().chain(node.ancestors().take(REACH).take_while(is_wrapper))
}

fn label_of(node: NodeRef) -> Option<String> {
    let is_small = (1..=LONGEST_LABEL).contains(&node.text_size()) && node.node_count() < 32;
    let label = words(&is_small.then(|| node.raw_text())?);
    Some(label.trim_matches(['[', ']', '(', ')', '.', ':', ' ']).to_owned())
}

fn letters(node: NodeRef) -> usize {
    node.raw_text().chars().filter(|c| c.is_alphanumeric()).count()
}

impl Notes {
    pub fn of(tree: &Tree, references: &References) -> Self {
        let mut notes = Self::default();
        notes.add_side_notes(tree);
        notes.add_linked(tree, references);
        notes.add_unlinked(tree);
        let starts: Vec<_> = notes.lines.keys().copied().collect();
        for (at, start) in starts.iter().enumerate() {
            let end = note_starts::end_of_line(tree.node(*start), starts.get(at + 1).copied());
            notes.lines.insert(*start, end);
        }
        notes
    }

    fn add_linked(&mut self, tree: &Tree, references: &References) {
        let all = tree.node(0).descendants();
        let links: Vec<_> = all.clone().filter_map(|node| Some((node, fragment(node)?))).collect();
        if !links.iter().any(|(link, _)| label_of(*link).is_some()) {
            return;
        }
        let mut named = HashMap::new();
        all.flat_map(|node| names(node).map(move |name| (name, node)))
            .for_each(|(name, node)| _ = named.entry(name).or_insert(node));
        let leading_to: HashMap<_, _> =
            links.iter().map(|(link, fragment)| (fragment.as_str(), *link)).collect();
        let mut mark_names = FxHashSet::default();
        for (mark, fragment) in &links {
            let Some(label) = label_of(*mark).filter(|label| !label.is_empty()) else { continue };
            let is_later = |node: &NodeRef| node.id >= mark.end();
            let own_names = || with_wrappers(*mark).flat_map(names);
            let way_back =
                own_names().find_map(|name| leading_to.get(name).copied().filter(is_later));
            let is_local = way_back.is_some()
                || references.stays_in_page(*mark, mark.get("href").unwrap_or_default());
            let target =
                named.get(fragment.as_str()).copied().filter(|node| is_local && is_later(node));
            let Some(target) = target.or(way_back) else { continue };
            let is_in_brackets = has_brackets(*mark) && target.has("name");
            let target = block_named_by(target).unwrap_or(target);
            let line = if target.text_size() <= LONGEST_LABEL && !is_block(target.kind()) {
                note_starts::start_of_line(target)
            } else {
                None
            };
            let line =
                line.filter(|start| number_at(*start, true).is_some_and(|own| own.number == label));
            let Some(note) = line.or_else(|| note_around(target)).filter(is_later) else {
                continue;
            };
            let has_own_label = leading_label(note, &label).is_some()
                || number_at(note, line.is_some()).is_some_and(|own| own.number == label);
            let says = |name, what| mark.get(name).is_some_and(|value| value.contains(what));
            let says_it_is_mark = says("style", "note-id")
                || says("role", "noteref")
                || says("class", "footnote")
                || mark.has("data-footnote-ref");
            let is_raised =
                with_wrappers(*mark).chain(mark.descendants()).any(|one| one.kind() == "sup");
            let names_note = conventions::NOTE_FRAGMENTS.iter().any(|word| fragment.contains(word));
            let is_short =
                label.chars().count() <= 3 || label.ends_with(|c: char| c.is_ascii_digit());
            let leads_back = way_back.is_some_and(|link| note.holds(link));
            let signs = [is_raised || is_in_brackets, names_note, leads_back, has_own_label];
            let is_mark =
                says_it_is_mark || (is_short && signs.into_iter().filter(|sign| *sign).count() > 1);
            // All marks of a note are written with one label, so one that has another stays a link.
            if is_mark
                && self.labels.get(&note.id).is_none_or(|known| **known == format!("[{label}]"))
            {
                let outermost = with_wrappers(*mark)
                    .filter(|one| {
                        one.text_size() == mark.text_size()
                            || (one.kind() == "sup" && letters(*one) == letters(*mark))
                    })
                    .last();
                self.pair(outermost.unwrap_or(*mark), note, line.is_some(), &label);
                mark_names.extend(own_names());
            }
        }
        let leads_back = |fragment: &str| {
            mark_names.contains(fragment)
                || conventions::WAY_BACK_FRAGMENTS.iter().any(|word| fragment.contains(word))
        };
        let ways_back = links
            .iter()
            .filter(|(link, fragment)| link.text_size() <= LONGEST_LABEL && leads_back(fragment));
        self.decorations.extend(ways_back.map(|(link, _)| link.id));
    }

    fn add_unlinked(&mut self, tree: &Tree) {
        let is_taken = |node: NodeRef| {
            self.marks.contains_key(&node.id)
                || self.side_marks.contains(&node.id)
                || self.label(node.id).is_some()
        };
        for pair in unlinked_notes::pairs(tree.node(0), is_taken) {
            self.pair(pair.mark, pair.note, pair.is_line, &pair.number.to_string());
        }
    }

    /// `label` has no brackets.
    fn pair(&mut self, mark: NodeRef, note: NodeRef, is_line: bool, label: &str) {
        self.marks.insert(mark.id, note.id);
        if let Some([before, after]) = brackets_around(mark) {
            let start = self.text_range(before).start;
            let end = before.as_text().unwrap_or_default().len() - '['.len_utf8();
            self.without_brackets.insert(before.id, start.min(end)..end);
            self.without_brackets
                .insert(after.id, ']'.len_utf8()..self.text_range(after).end.max(1));
        }
        if self.labels.insert(note.id, format!("[{label}]").into()).is_some() {
            return;
        }
        if is_line {
            self.lines.insert(note.id, note.end());
        }
        match (leading_label(note, label), number_at(note, is_line)) {
            (Some(own), _) if !is_line => _ = self.decorations.insert(own.id),
            (_, Some(own)) if own.number == label => self.own_labels.extend(own.pieces),
            _ => {}
        }
    }

    fn text_range(&self, text: NodeRef) -> Range<usize> {
        self.without_brackets
            .get(&text.id)
            .cloned()
            .unwrap_or(0..text.as_text().map_or(0, str::len))
    }

    /// The text of a node, without what the label of a note or of a mark stands for.
    pub fn text_of<'a>(&self, text: NodeRef<'a>, is_in_note: bool) -> &'a str {
        let whole = text.as_text().unwrap_or_default();
        let range = if is_in_note {
            self.own_labels.get(&text.id).copied().unwrap_or(0)..whole.len()
        } else {
            self.text_range(text)
        };
        whole.get(range).unwrap_or_default()
    }

    fn add_side_notes(&mut self, tree: &Tree) {
        let mut counted = 0;
        for SideNote { mark, text } in tree.node(0).descendants().filter_map(side_notes::at) {
            if self.side_notes.contains_key(&text.id)
                || mark.is_some_and(|mark| !self.side_marks.insert(mark.id))
            {
                continue;
            }
            // A mark with no text gets its number from a counter.
            let label = mark.and_then(label_of).unwrap_or_else(|| {
                counted += 1;
                counted.to_string()
            });
            self.decorations.extend(leading_label(text, &label).map(|node| node.id));
            self.side_notes.insert(text.id, format!("[{label}]").into());
        }
    }

    pub fn label(&self, note: NodeId) -> Option<&Arc<str>> {
        self.labels.get(&note).or_else(|| self.side_notes.get(&note))
    }

    /// Whether a footnote lies in this element, or it is a side note.
    pub fn lie_in(&self, node: NodeRef) -> bool {
        self.labels.range(node.id..node.end()).next().is_some()
            || self.side_notes.contains_key(&node.id)
    }
}

/// The block that has the text of the note which `target` starts, or is the way back from.
fn note_around(target: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let is_label = |one: &NodeRef| one.kind() == "a" || one.text_size() <= 4;
    let least = if is_label(&target) { target.text_size() } else { 0 };
    let mut around = [target].into_iter().chain(target.ancestors().take(REACH));
    let note = around
        .find(|one| (is_block(one.kind()) || one.kind() == "tr") && one.text_size() > least)?;
    // An item or a box with no other paragraph is the note, and its own label goes with it.
    let note = note
        .parent()
        .filter(|parent| parent.kind() == "li" && parent.text_size() == note.text_size())
        .unwrap_or(note);
    let is_section = note.descendants().take(LEAD).any(|one| is_heading(one.kind()));
    (note.text_size() <= LONGEST_NOTE && !is_section).then_some(note)
}

/// The outermost node at the start of a note that only repeats its label.
fn leading_label<'a>(note: NodeRef<'a>, label: &str) -> Option<NodeRef<'a>> {
    let first_text =
        note.descendants().take(LEAD).find(|one| one.as_text().is_some() && one.text_size() > 0)?;
    let around = note.descendants().take(LEAD).skip(1).filter(|one| one.holds(first_text));
    around.into_iter().find(|one| label_of(*one).as_deref() == Some(label))
}

/// The texts before and after a mark, if they put it in square brackets.
fn brackets_around(mark: NodeRef<'_>) -> Option<[NodeRef<'_>; 2]> {
    let (before, after) = (mark.earlier_siblings().next()?, mark.later_siblings().next()?);
    (before.as_text()?.ends_with('[') && after.as_text()?.starts_with(']'))
        .then_some([before, after])
}

fn has_brackets(mark: NodeRef) -> bool {
    mark.raw_text().trim_start().starts_with('[') || brackets_around(mark).is_some()
}

/// The block after an empty anchor.
fn block_named_by(anchor: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let next = anchor.later_siblings().take(REACH).find(|one| one.text_size() > 0)?;
    (anchor.text_size() == 0 && is_block(next.kind())).then_some(next)
}
