//! What shows on a page and is still no part of what the page says. It is marked as hidden.

use super::code::{banner, gutter};
use super::flow::Flow;
use super::repeats;
use crate::markup::NodeId;
use crate::reading::page::Page;
use crate::reading::visibility::walk::Visit;

/// Whether the node is a note's own label or its way back, which the note's container stands for.
pub fn is_of_note(id: NodeId, flow: &Flow, page: &Page) -> bool {
    page.landmarks.notes.decorations.contains(&id) && flow.containers.is_in_note()
}

/// The language in the banner of a block of code goes to `flow`, which keeps it for that block.
pub fn is_decoration(visit: Visit, flow: &mut Flow, page: &Page) -> bool {
    let node = visit.node;
    if is_of_note(node.id, flow, page) {
        return true;
    }
    if let Some(code) = &flow.code {
        return gutter::is_decoration(visit, code);
    }
    if page.landmarks.notes.side_marks.contains(&node.id) && !flow.containers.is_in_note() {
        return true;
    }
    if let Some(label) = banner::label(visit, page) {
        if let Some(language) = label.language {
            flow.announced_language = Some((label.code.id..label.code.end(), language));
        }
        return true;
    }
    gutter::is_gutter(visit, page) || repeats::is_copy(visit, page)
}
