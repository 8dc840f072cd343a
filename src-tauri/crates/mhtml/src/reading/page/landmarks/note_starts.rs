//! Where a note starts: a block or a line with a label such as `1.` or `[1]` at its start.

use crate::markup::{NodeId, NodeRef, is_block};

/// The label is within so many nodes of the start, and in so many texts.
const NODES_BEFORE_LABEL: usize = 24;
const TEXTS_OF_LABEL: usize = 4;
const MOST_DIGITS: usize = 3;
/// So many inline elements may stand around the label of a line.
const WRAPPERS: usize = 4;
/// A note that is a line has at most so many nodes side by side.
const PIECES_OF_LINE: usize = 400;

pub struct LeadingNumber {
    pub number: String,
    /// Whether it is raised or in square brackets, which that of a step or a chapter is not.
    pub is_of_note: bool,
    /// The texts that hold it, each with how many of its bytes it takes.
    pub pieces: Vec<(NodeId, usize)>,
}

/// The number that the nodes from `start` up to `end` begin with.
fn leading_number(start: NodeRef, end: NodeId) -> Option<LeadingNumber> {
    let nodes = (start.id..end).take(NODES_BEFORE_LABEL).map(|id| start.tree.node(id));
    let texts = nodes.filter(|one| !one.is_element() && one.text_size() > 0);
    let (mut number, mut pieces) = (String::new(), Vec::new());
    let (mut is_of_note, mut is_set_off) = (false, false);
    for node in texts.take(TEXTS_OF_LABEL) {
        let text = node.as_text()?;
        let mut rest = text.trim_start();
        if number.is_empty() {
            is_of_note |= rest.starts_with('[');
            rest = rest.trim_start_matches(['[', '(', '^', ' ']);
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            if digits > MOST_DIGITS || (digits == 0 && !rest.is_empty()) {
                return None;
            }
            number = rest[..digits].to_owned();
            rest = &rest[digits..];
            let mut around = node.ancestors().take(WRAPPERS).take_while(|one| one.id >= start.id);
            is_of_note |= around.any(|one| one.kind() == "sup");
            is_set_off = rest.trim().is_empty();
        }
        let after = rest.trim_start_matches([']', ')', '.', ':']);
        // `1.5 m` starts with a measure.
        is_set_off |= after.len() < rest.len() && !after.starts_with(char::is_numeric);
        let after = after.trim_start();
        pieces.push((node.id, text.len() - after.len()));
        if !after.is_empty() {
            return is_set_off.then_some(LeadingNumber { number, is_of_note, pieces });
        }
    }
    None
}

fn has_nothing(node: NodeRef) -> bool {
    node.text_size() == 0 && node.kind() != "br" && !is_block(node.kind())
}

/// The first node of the line that a label starts, if a line break parts that line from the text before it.
pub fn start_of_line(label: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let wrappers = label.ancestors().take(WRAPPERS);
    let wrappers = wrappers
        .take_while(|one| !is_block(one.kind()) && one.text_size() <= label.text_size() + 2);
    let mut start = wrappers.last().unwrap_or(label);
    for earlier in start.earlier_siblings().take(WRAPPERS).filter(|one| !has_nothing(*one)) {
        match earlier.as_text().map(str::trim) {
            Some("[" | "(") => start = earlier,
            _ if matches!(earlier.kind(), "br" | "hr") || is_block(earlier.kind()) => {
                return Some(start);
            }
            _ => return None,
        }
    }
    // The first line of a box is a note of its own only if more lines with labels follow.
    let is_labelled_line = |one: NodeRef| {
        one.kind() == "br"
            && one.later_siblings().take(WRAPPERS).find(|it| !has_nothing(*it)).is_some_and(
                |next| {
                    next.kind() != "br"
                        && leading_number(next, next.parent().map_or(0, NodeRef::end)).is_some()
                },
            )
    };
    let is_first = start.parent().is_some_and(|parent| {
        (parent.id..start.id)
            .rev()
            .take(NODES_BEFORE_LABEL)
            .all(|id| id == parent.id || start.tree.node(id).text_size() == 0)
    });
    (is_first && start.later_siblings().take(PIECES_OF_LINE).any(is_labelled_line)).then_some(start)
}

/// Where a note that is a line ends: before the next note, or else at a blank line or the end of its box.
pub fn end_of_line(start: NodeRef, next_note: Option<NodeId>) -> NodeId {
    let pieces = || start.later_siblings().take(PIECES_OF_LINE);
    if let Some(next) = next_note
        && pieces().any(|one| one.id == next)
    {
        return next;
    }
    let (mut end, mut follows_break) = (start.end(), false);
    for piece in pieces().filter(|one| !has_nothing(*one)) {
        let is_break = piece.kind() == "br";
        if is_block(piece.kind()) || (is_break && follows_break) {
            break;
        }
        (end, follows_break) = (piece.end(), is_break);
    }
    end
}

/// The number that a note starts with. A note that `is_line` goes on after its first node.
pub fn number_at(note: NodeRef, is_line: bool) -> Option<LeadingNumber> {
    leading_number(note, if is_line { note.parent()?.end() } else { note.end() })
}
