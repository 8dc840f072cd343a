//! Where the ends of an element and the boxes near it stand in the page's text.

use std::ops::Range;

use super::types::{End, Nearby};
use crate::markup::{NodeRef, is_void};

/// In nodes.
const LARGEST_NEARBY_BOX: u32 = 512;
const EARLIER_SIBLINGS: isize = 4;

/// `None` for an element of a long page whose end has not been read yet.
pub fn end_of(node: NodeRef) -> Option<End> {
    if node.is_open() {
        return None;
    }
    Some(End {
        at: node.ends_at(),
        last_child: node.children().filter(is_written).last().and_then(NodeRef::tag_range),
        is_empty: node.children().next().is_none(),
    })
}

pub fn nearby(panel: NodeRef) -> Nearby {
    let is_small = |one: &NodeRef| {
        one.is_element() && !one.is_open() && one.node_count() <= LARGEST_NEARBY_BOX
    };
    let around = panel.ancestors().take_while(is_small).zip(1..).last();
    let (own, depth) = around.unwrap_or((panel, 0));
    let earlier = own.earlier_siblings().filter(is_written).zip((-EARLIER_SIBLINGS..0).rev());
    let later = own.later_siblings().find(is_written).map(|next| (next, 1));
    let boxes = earlier.chain([(own, 0)]).chain(later).filter(|(one, _)| is_small(one));
    Nearby {
        depth,
        boxes: boxes.filter_map(|(one, place)| Some((place, bytes_of(one)?))).collect(),
    }
}

fn bytes_of(node: NodeRef) -> Option<Range<u64>> {
    let start = node.tag_range()?.start;
    // Only an element that the page's end closes has no tag that ends it.
    let end = if is_void(node.kind()) { start } else { node.ends_at().unwrap_or(u64::MAX) };
    Some(start..end)
}

/// Whether a node is an element of the page as we write it.
fn is_written(node: &NodeRef) -> bool {
    node.is_element() && node.kind() != "script"
}
