//! Apps give the header of a table a table of its own, so that the rows can scroll under it.

use crate::markup::NodeRef;

/// In nodes: the most that a header has, and how far after it the rows start.
const LARGEST_HEADER: u32 = 2000;
const REACH: u32 = 64;

/// Whether a table has only headings, and the one right after it has their columns and no headings.
pub fn has_body_in_next(header: NodeRef) -> bool {
    if header.kind() != "table"
        || header.node_count() > LARGEST_HEADER
        || header.descendants().any(|one| one.kind() == "td")
    {
        return false;
    }
    let mut later =
        (header.end()..header.tree.len().min(header.end() + REACH)).map(|id| header.tree.node(id));
    let next =
        later.find(|one| one.kind() == "table" || (one.as_text().is_some() && one.text_size() > 0));
    let row = next
        .and_then(|table| table.descendants().take(REACH as usize).find(|one| one.kind() == "tr"));
    let headings = header.descendants().filter(|one| one.kind() == "th").count();
    // The header may have a cell above the scroll bar.
    row.is_some_and(|row| {
        row.elements().all(|cell| cell.kind() == "td")
            && (2..=headings).contains(&row.elements().count())
    })
}
