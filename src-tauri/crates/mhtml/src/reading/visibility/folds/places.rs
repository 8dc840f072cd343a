//! Where the elements of a page stand in its text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::found::{End, Nearby};
use crate::markup::{Event, NodeRef, TagRange, is_void};

/// Holds the span of each element's start tag, which so stays with it when the tree drops its start.
const SPAN: &str = "mhtml-span";
/// In nodes.
const LARGEST_NEARBY_BOX: u32 = 512;
const EARLIER_SIBLINGS: isize = 4;

pub fn span_of(node: NodeRef) -> Option<TagRange> {
    let (start, end) = node.get(SPAN)?.split_once(' ')?;
    Some(TagRange { start: start.parse().ok()?, end: end.parse().ok()? })
}

#[derive(Default)]
pub struct Places {
    /// Where each open element starts.
    open: Vec<u64>,
    /// Where each element ends, by where it starts.
    ends: FxHashMap<u64, u64>,
}

impl Places {
    /// Has to see each event before the tree does.
    pub fn note(&mut self, event: &mut Event) {
        match event {
            Event::Open(tag) => {
                self.open.push(tag.span.start);
                tag.set(SPAN, format!("{} {}", tag.span.start, tag.span.end));
            }
            Event::Close { at, .. } => self.ends.extend(self.open.pop().zip(*at)),
            _ => {}
        }
    }

    /// Forgets the elements that a partial tree has dropped.
    pub fn keep_those_in(&mut self, root: NodeRef) {
        let starts = root.descendants().filter_map(span_of).map(|span| span.start);
        self.ends = starts.filter_map(|start| Some((start, *self.ends.get(&start)?))).collect();
    }

    /// `None` for an element of a long page whose end has not been read yet.
    pub fn end_of(&self, node: NodeRef) -> Option<End> {
        if node.is_open() {
            return None;
        }
        Some(End {
            at: span_of(node).and_then(|span| self.ends.get(&span.start)).copied(),
            last_child: node.children().filter(is_written).last().and_then(span_of),
            is_empty: node.children().next().is_none(),
        })
    }

    pub fn nearby(&self, panel: NodeRef) -> Nearby {
        let is_small = |one: &NodeRef| {
            one.is_element() && !one.is_open() && one.end() - one.id <= LARGEST_NEARBY_BOX
        };
        let around = panel.ancestors().take_while(is_small).zip(1..).last();
        let (own, depth) = around.unwrap_or((panel, 0));
        let earlier = own.earlier_siblings().filter(is_written).zip((-EARLIER_SIBLINGS..0).rev());
        let later = own.later_siblings().find(is_written).map(|next| (next, 1));
        let boxes = earlier.chain([(own, 0)]).chain(later).filter(|(one, _)| is_small(one));
        Nearby {
            depth,
            boxes: boxes.filter_map(|(one, place)| Some((place, self.bytes_of(one)?))).collect(),
        }
    }

    fn bytes_of(&self, node: NodeRef) -> Option<Range<u64>> {
        let start = span_of(node)?.start;
        // Only an element that the page's end closes has no tag that ends it.
        let end = if is_void(node.kind()) {
            start
        } else {
            self.ends.get(&start).copied().unwrap_or(u64::MAX)
        };
        Some(start..end)
    }
}

/// Whether a node is an element of the page as we write it.
fn is_written(node: &NodeRef) -> bool {
    node.is_element() && node.kind() != "script"
}
