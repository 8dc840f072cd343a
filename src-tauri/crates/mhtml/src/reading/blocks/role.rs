//! What each element means to a reader, by its style, its name and its ARIA role.

use super::box_lists;
use super::code::boxes::{self, LineEnds};
use super::sentence::is_in_sentence;
use crate::document::Gap;
use crate::markup::{NodeRef, is_block, is_heading};
use crate::reading::page::Page;
use crate::reading::visibility::walk::Visit;
use crate::reading::{conventions, names};
use crate::style::{Display, Flow, Shift};

/// A box with no more bytes of text than this can stand in a line with others.
const LONGEST_CHIP: usize = 200;

/// Paragraphs are looked for among so many of their first nodes.
const NODES_OF_HEADING: usize = 256;
const NODES_OF_ASIDE: usize = 32;
/// One of so many boxes names a message.
const BOXES_OF_MESSAGE: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Inline,
    /// A box in a line, whose words do not join those around it.
    Apart,
    /// The same in the middle of a sentence, which no box inside it may cut.
    Chip,
    Break,
    /// The number or the bullet of one of Office's list items.
    ListMarker,
    /// Any other box that starts a line.
    Box,
    Paragraph,
    Heading(u8),
    Quote,
    Rule,
    Code(LineEnds),
    LineOfCode,
    List,
    Item,
    Table,
    Caption,
    RowGroup,
    Row,
    Cell {
        is_header: bool,
    },
}

impl Role {
    /// What separates the element from its neighbours, if it is a block.
    pub fn gap(self) -> Option<Gap> {
        match self {
            Self::Inline
            | Self::Apart
            | Self::Chip
            | Self::Break
            | Self::ListMarker
            | Self::LineOfCode => None,
            Self::Paragraph
            | Self::Heading(_)
            | Self::Quote
            | Self::Rule
            | Self::Code(_)
            | Self::Table => Some(Gap::BlankLine),
            _ => Some(Gap::Line),
        }
    }
}

/// `around` is the role of the element that this one stands in.
pub fn of(visit: Visit, around: Role, is_in_table: bool, is_in_chip: bool, page: &Page) -> Role {
    if let Some(line_ends) = boxes::line_ends(visit, page) {
        return Role::Code(line_ends);
    }
    let role = by_meaning(visit, around, is_in_table).unwrap_or_else(|| by_layout(visit));
    if is_in_chip && matches!(role, Role::Box | Role::Paragraph) { Role::Apart } else { role }
}

fn by_meaning(
    Visit { node, styled, parent, .. }: Visit,
    around: Role,
    is_in_table: bool,
) -> Option<Role> {
    let (kind, style) = (node.kind(), &styled.own);

    let stated = node.get("role").unwrap_or_default();
    Some(match (kind, stated, style.display) {
        ("br", ..) => Role::Break,
        ("wbr", ..) => Role::Inline,

        ("table", ..) | (_, "table" | "grid" | "treegrid", _) => Role::Table,
        ("tr", ..) | (_, "row", _) if is_in_table => Role::Row,
        ("th", ..) | (_, "columnheader" | "rowheader", _) if is_in_table => {
            Role::Cell { is_header: true }
        }
        ("td", ..) | (_, "cell" | "gridcell", _) if is_in_table => Role::Cell { is_header: false },
        ("thead" | "tbody" | "tfoot", ..) => Role::RowGroup,
        ("caption", ..) => Role::Caption,
        _ if is_heading(kind) => Role::Heading(kind.as_bytes()[1] - b'0'),
        (_, "heading", _) if can_be_heading(node) => Role::Heading(
            node.get("aria-level").and_then(|level| level.parse().ok()).unwrap_or(2_u8).clamp(1, 6),
        ),
        ("hr", ..) => Role::Rule,
        _ if style.is_in_line() => return None,
        ("p", ..) if node.get("class") == Some("MsoTitle") => Role::Heading(1),
        ("blockquote", ..) => Role::Quote,
        ("ul" | "ol" | "menu" | "dir", ..) => Role::List,
        ("li", ..) | (.., Display::ListItem) if kind != "summary" => Role::Item,
        (.., Display::Table) if kind != "p" => Role::Table,
        (.., Display::RowGroup) if around == Role::Table => Role::RowGroup,
        (.., Display::Row) if matches!(around, Role::Table | Role::RowGroup) => Role::Row,
        (.., Display::Cell) if around == Role::Row => Role::Cell { is_header: false },
        (_, "list", _) if box_lists::has_plain_items(node) => Role::List,
        (_, "listitem", _) if around == Role::List => Role::Item,
        // A row of facts has bullets between them.
        _ if around != Role::Item
            && parent.flow != Flow::Row
            && box_lists::has_bullet_before(node, styled) =>
        {
            Role::Item
        }
        ("p", ..) => Role::Paragraph,
        _ => return None,
    })
}

/// Chats give this role to a whole message.
fn can_be_heading(node: NodeRef) -> bool {
    let is_message = || {
        let mut words = Vec::new();
        [node]
            .into_iter()
            .chain(node.ancestors())
            .take(BOXES_OF_MESSAGE)
            .for_each(|one| names::add_words_of(one, &mut words));
        conventions::MESSAGE_WORDS.has_any(&words)
    };
    let start = node.descendants().take(NODES_OF_HEADING);
    node.text_size() <= LONGEST_CHIP
        && match start.filter(|one| one.kind() == "p" && one.text_size() > 0).count() {
            0 => true,
            1 => !is_message(),
            _ => false,
        }
}

fn by_layout(visit: Visit) -> Role {
    let Visit { node, styled, parent, .. } = visit;
    let style = &styled.own;
    let is_small = node.text_size() <= LONGEST_CHIP && !node.is_open();
    let is_taken_out = style.is_floated || style.is_overlaid;
    match (style.display, parent.flow) {
        _ if style.is_label => Role::ListMarker,
        (Display::Contents, _) => Role::Inline,
        _ if is_aside(visit) => Role::Box,
        (_, Flow::Column | Flow::ReversedColumn) => Role::Box,
        // An initial, or a word whose letters are moved one by one.
        (display, _)
            if (style.is_floated || display == Display::InlineBox)
                && is_letter(node)
                && style.margins != [true; 2]
                && style.size[0].is_none()
                && leans_on_word(node) =>
        {
            Role::Inline
        }
        (Display::InlineBox, _) if is_small && is_in_sentence(node) => Role::Chip,
        (_, Flow::Row) if is_small => Role::Apart,
        (_, Flow::Row) => Role::Box,
        (Display::InlineBox, _) => Role::Apart,
        _ if is_taken_out && is_small && (!is_block(node.kind()) || is_in_sentence(node)) => {
            Role::Apart
        }
        (Display::Inline, _) if matches!(node.kind(), "label" | "option") || node.has("slot") => {
            Role::Apart
        }
        (Display::Inline, _) if !is_taken_out => Role::Inline,
        (Display::Cell, _) if is_small => Role::Apart,
        _ => Role::Box,
    }
}

fn is_letter(node: NodeRef) -> bool {
    let text = if node.text_size() <= 3 && node.node_count() < 4 {
        node.raw_text()
    } else {
        String::new()
    };
    text.chars().count() == 1 && text.chars().all(char::is_alphabetic)
}

/// Whether a letter has the rest of its word beside it.
fn leans_on_word(letter: NodeRef) -> bool {
    let goes_on = |next: NodeRef| {
        next.as_text().map_or(is_letter(next), |text| text.starts_with(char::is_lowercase))
    };
    letter.later_siblings().next().is_some_and(goes_on)
        || letter.earlier_siblings().next().is_some_and(is_letter)
}

/// Whether the element is a box beside the text, such as a side note, that would cut a sentence.
pub fn is_aside(Visit { node, styled, .. }: Visit) -> bool {
    let has_paragraphs = || {
        node.descendants().take(NODES_OF_ASIDE).any(|one| one.kind() == "p" && one.text_size() > 0)
    };
    (styled.own.is_floated || styled.own.is_overlaid)
        && !node.is_open()
        && (node.text_size() > LONGEST_CHIP / 4 || has_paragraphs())
}

/// Whether there is room on the left (0) or the right (1) of an element in a line. Padding alone
/// does not part a word from its ending, as in a piece of code with an `s` after it.
pub fn stands_apart(Visit { node, styled, .. }: Visit, role: Role, side: usize) -> bool {
    let neighbour =
        || if side == 0 { node.earlier_siblings().next() } else { node.later_siblings().next() };
    let is_padded = styled.own.paddings[side] && neighbour().is_some_and(NodeRef::is_element);
    matches!(role, Role::Apart | Role::Chip)
        || (styled.own.shift == Shift::None && (styled.own.margins[side] || is_padded))
}
