//! Siblings in a row that are hidden by the same means, as the rows under one control are.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::markup::{NodeId, NodeRef};

const MEANS: [&str; 3] = ["class", "style", "hidden"];

/// Remembers the first member of the run of each element that was asked about, so that a long run is
/// gone through only once.
#[derive(Default)]
pub struct Runs(RefCell<FxHashMap<NodeId, NodeId>>);

impl Runs {
    /// The first element of the run that a hidden one lies in, which may be itself.
    pub fn start_of<'a>(&self, member: NodeRef<'a>) -> NodeRef<'a> {
        let (mut known, mut start) = (self.0.borrow_mut(), member.id);
        let earlier = member.earlier_siblings().filter(|one| one.is_element());
        for one in earlier.take_while(|one| are_alike(*one, member)) {
            start = known.get(&one.id).copied().unwrap_or(one.id);
            if start != one.id {
                break;
            }
        }
        known.insert(member.id, start);
        member.tree.node(start)
    }
}

fn are_alike(one: NodeRef, other: NodeRef) -> bool {
    one.kind() == other.kind()
        && MEANS.iter().any(|name| one.has(name))
        && MEANS.iter().all(|name| one.get(name) == other.get(name))
}
