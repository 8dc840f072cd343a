//! Takes the boxes out of a page that the user has chosen, and those that Office keeps for its reviewers.

use super::chosen::CHOSEN;
use super::draft::Draft;
use super::options::Edit;
use crate::markup::NodeRef;
use crate::producer::Review;
use crate::reading::sight::Sight;

pub fn remove_boxes(draft: &mut Draft, edits: &[Edit]) {
    let is_for_reviewers =
        |node: NodeRef| Review::of(node).is_some_and(|review| review != Review::Inserted);
    let marked = draft
        .nodes()
        .filter(|node| node.has(CHOSEN) || is_for_reviewers(*node))
        .map(|node| node.id);
    let named = edits.iter().filter_map(|edit| {
        if let Edit::RemoveBox(name) = edit { draft.box_named(name) } else { None }
    });
    for id in marked.chain(named).collect::<Vec<_>>() {
        if draft.facts.sights[id as usize] < Sight::Blank {
            continue;
        }
        draft.empty(id);
        let keeps_place = draft.facts.cells.contains(&id)
            || matches!(draft.tree.node(id).kind(), "html" | "body");
        draft.facts.sights[id as usize] = if keeps_place { Sight::Blank } else { Sight::Boxless };
        draft.around_removed.extend(draft.tree.node(id).ancestors().map(|around| around.id));
        if keeps_place {
            draft.gaps.insert(id);
        }
    }
    // The other forms of a picture go with it.
    let has_picture = |node: NodeRef| {
        node.elements().any(|one| one.kind() == "img" && draft.sight(one) == Sight::Shown)
    };
    let emptied = draft.nodes().filter(|node| node.kind() == "picture" && !has_picture(*node));
    let sources = emptied
        .flat_map(NodeRef::elements)
        .filter(|one| one.kind() == "source")
        .map(|source| source.id);
    for id in sources.collect::<Vec<_>>() {
        draft.facts.sights[id as usize] = Sight::Gone;
    }
}
