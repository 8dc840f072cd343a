//! Pairs raised numbers with the notes that have those numbers, where no link leads from one to the other.

use std::collections::BTreeMap;

use super::controls::mentions;
use super::note_starts::{self, number_at};
use crate::markup::{NodeId, NodeRef, is_block};

/// In bytes of text.
const LONGEST_MARK: usize = 5;
const LONGEST_HEADING: usize = 40;
/// So many nodes before a mark or a list are looked at.
const REACH: usize = 12;
/// A heading over notes, or the name of their box, has one of these in it. A bare "Note" heads a remark or steps.
const WORDS_FOR_NOTES: [&str; 16] = [
    "notes",
    "footnote",
    "endnote",
    "reference",
    "source",
    "citation",
    "fußnote",
    "anmerkung",
    "quelle",
    "notas",
    "примечани",
    "сноск",
    "注",
    "参考",
    "각주",
    "référence",
];

pub struct Pair<'a> {
    pub mark: NodeRef<'a>,
    pub number: usize,
    /// The element of the note, or the first node of its line.
    pub note: NodeRef<'a>,
    pub is_line: bool,
}

struct Note<'a> {
    node: NodeRef<'a>,
    number: usize,
    is_line: bool,
    has_label_of_note: bool,
}

/// The number of a raised mark that follows a word or a stop. An exponent follows a figure or a unit.
fn number_of_mark(node: NodeRef) -> Option<usize> {
    let is_small =
        (1..=LONGEST_MARK).contains(&node.text_size()) && node.node_count() as usize <= REACH;
    let is_named_so = || {
        matches!(node.kind(), "span" | "a") && mentions(node, &["footnote", "noteref", "sidenote"])
    };
    if !is_small || !(node.kind() == "sup" || is_named_so()) {
        return None;
    }
    let text = node.raw_text();
    let number = text.trim().trim_matches(['[', ']', '(', ')']).parse().ok()?;
    let earlier = (0..node.id).rev().take(REACH).map(|id| node.tree.node(id));
    let mut in_line =
        earlier.take_while(|one| one.kind() != "br" && !(is_block(one.kind()) && one.holds(node)));
    let before = in_line.find(|one| !one.is_element() && one.text_size() > 0)?.as_text()?;
    let last_word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_year = last_word.len() == 4 && last_word.parse::<u16>().is_ok();
    let is_base = !is_year
        && !last_word.is_empty()
        && (last_word.len() <= 2 || last_word.ends_with(char::is_numeric));
    (!is_base || text.contains('[')).then_some(number)
}

/// The numbered notes that stand side by side in a box.
fn notes_in(parent: NodeRef<'_>) -> Vec<Note<'_>> {
    let mut notes = Vec::new();
    let (mut items, mut starts_line) = (0, true);
    for node in parent.children().filter(|one| one.text_size() > 0 || one.kind() == "br") {
        let is_line = !is_block(node.kind());
        let may_start = (!is_line || starts_line) && node.kind() != "br";
        starts_line = !is_line || node.kind() == "br";
        if parent.kind() == "ol" && node.kind() == "li" {
            items += 1;
            notes.push(Note { node, number: items, is_line: false, has_label_of_note: false });
        } else if may_start
            && let Some(label) = number_at(node, is_line)
            && let Ok(number) = label.number.parse()
            && (!is_line || note_starts::start_of_line(node).is_some())
        {
            notes.push(Note { node, number, is_line, has_label_of_note: label.is_of_note });
        }
    }
    notes
}

/// Whether the name of the notes' box, or the heading or the rule above them, says what they are.
fn are_announced(first: NodeRef) -> bool {
    const BOXES_AROUND: usize = 2;
    let is_named = [first]
        .into_iter()
        .chain(first.ancestors().take(BOXES_AROUND))
        .any(|one| mentions(one, &["notes", "footnote", "endnote", "reference"]));
    let earlier = (0..first.id).rev().take(REACH).map(|id| first.tree.node(id));
    let mut shown =
        earlier.filter(|one| one.kind() == "hr" || (!one.is_element() && one.text_size() > 0));
    let announces = |one: NodeRef| match one.as_text() {
        Some(text) => {
            one.text_size() <= LONGEST_HEADING
                && WORDS_FOR_NOTES.iter().any(|word| text.to_lowercase().contains(word))
        }
        None => true,
    };
    is_named || shown.next().is_some_and(announces)
}

/// Whether nothing but a few words follows the notes in the box that they share with their first mark.
fn close_text(mark: NodeRef, last: NodeRef) -> bool {
    let around = last.ancestors().take_while(|one| !one.holds(mark)).last().unwrap_or(last);
    let mut size = 0;
    around.later_siblings().all(|one| {
        size += one.text_size();
        size <= LONGEST_HEADING
    })
}

/// `is_taken` tells the marks and the notes that a link has paired.
pub fn pairs<'a>(root: NodeRef<'a>, is_taken: impl Fn(NodeRef) -> bool) -> Vec<Pair<'a>> {
    // The marks that wait for a note, by their numbers.
    let mut waiting = BTreeMap::<usize, Vec<NodeRef>>::new();
    let (mut marks, mut end): (Vec<_>, NodeId) = (Vec::new(), 0);
    for node in root.descendants() {
        if node.id >= end && is_taken(node) {
            end = node.end();
        } else if node.id >= end
            && let Some(number) = number_of_mark(node)
        {
            marks.push((node, number));
            end = node.end();
        }
    }
    if !marks.iter().any(|(_, number)| *number == 1) {
        return Vec::new();
    }
    let boxes = root.descendants().filter(|one| one.is_element() && one.end() > marks[0].0.id);
    let mut runs: Vec<Vec<Note>> = Vec::new();
    for notes in boxes.map(notes_in) {
        let start = runs.len();
        for note in notes.into_iter().filter(|note| !is_taken(note.node)) {
            let is_side_note = note.node.kind() == "aside"
                || mentions(note.node, &["sidenote", "side-note", "marginnote", "margin-note"]);
            match runs[start..].last_mut() {
                Some(run)
                    if !is_side_note
                        && run.last().is_some_and(|last| last.number + 1 == note.number) =>
                {
                    run.push(note)
                }
                _ if note.number == 1 || is_side_note => runs.push(vec![note]),
                _ => {}
            }
        }
    }
    // A box that only holds the notes starts with the first one's number too, so the longest run comes first.
    runs.sort_by_key(|run| (first_text(run[0].node), std::cmp::Reverse(run.len())));
    let (mut marks, mut pairs) = (marks.into_iter().peekable(), Vec::new());
    for run in &runs {
        while let Some((mark, number)) = marks.next_if(|(mark, _)| mark.end() <= run[0].node.id) {
            waiting.entry(number).or_default().push(mark);
        }
        let Some(first_mark) = waiting.get(&run[0].number).map(|marks| marks[0]) else { continue };
        let marked = run.iter().filter(|note| waiting.contains_key(&note.number)).count();
        let is_said =
            run[0].has_label_of_note || run[0].node.kind() == "aside" || are_announced(run[0].node);
        let is_exact = run.len() > 1 && marked == run.len() && waiting.len() == marked;
        if !((is_said && marked * 2 >= run.len())
            || (is_exact && close_text(first_mark, run[run.len() - 1].node)))
        {
            continue;
        }
        for note in run {
            let own = waiting.remove(&note.number).unwrap_or_default().into_iter();
            pairs.extend(own.map(|mark| Pair {
                mark,
                number: note.number,
                note: note.node,
                is_line: note.is_line,
            }));
        }
    }
    pairs
}

fn first_text(node: NodeRef) -> Option<NodeId> {
    node.descendants().find(|one| !one.is_element() && one.text_size() > 0).map(|one| one.id)
}
