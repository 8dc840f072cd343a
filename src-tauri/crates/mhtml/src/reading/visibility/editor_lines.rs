//! An editor reuses the elements of its lines as it scrolls, so their order is only in their places.

use crate::markup::css::Style;
use crate::markup::{NodeId, NodeRef};
use crate::reading::conventions;

/// The children of an editor's box, if each states how far from the top it is.
pub fn from_the_top(node: NodeRef) -> Option<Vec<NodeId>> {
    if !node.get("class")?.contains(conventions::REORDERED_LINES_CLASS) {
        return None;
    }
    let placed =
        |line: NodeRef| Some((Style::parse(line.get("style")?).pixels("top")? as i64, line.id));
    let children = node.children().filter(|child| child.is_element() || child.text_size() > 0);
    let mut lines: Vec<_> = children.map(placed).collect::<Option<_>>()?;
    lines.sort_unstable();
    Some(lines.into_iter().map(|(_, id)| id).collect())
}
