//! A drawing shows what it refers to, which may stand in a hidden place, and does not show its editor's data.

use std::collections::{BTreeSet, HashMap};

use super::draft::Draft;
use super::language::is_plain;
use crate::markup::{NodeId, NodeRef};
use crate::reading::sight::Sight;

/// These draw the text that they hold.
const WITH_TEXT: [&str; 2] = ["text", "foreignobject"];

/// `wanted` are the ids that something outside the markup refers to.
pub fn keep_what_is_drawn(draft: &mut Draft, wanted: &BTreeSet<String>) {
    let (mut ids, mut end) = (HashMap::new(), 0);
    for node in draft.tree.node(1).descendants() {
        end = end.max(if node.kind() == "svg" { node.end() } else { 0 });
        if node.id < end
            && let Some(id) = node.get("id")
        {
            ids.entry((node.scope(), id)).or_insert(node.id);
        }
    }
    let from_outside = ids
        .keys()
        .filter(|(_, id)| wanted.contains(*id))
        .map(|(scope, id)| (*scope, (*id).to_owned()));
    let mut waiting: Vec<_> = from_outside.chain(draft.shown().flat_map(references_of)).collect();
    let sights = &mut draft.facts.sights;
    while let Some((scope, id)) = waiting.pop() {
        let Some(used) = ids.get(&(scope, id.as_str())).map(|id| draft.tree.node(*id)) else {
            continue;
        };
        if sights[used.id as usize] == Sight::Shown {
            continue;
        }
        sights[used.id as usize..used.end() as usize].fill(Sight::Shown);
        used.ancestors().for_each(|around| {
            sights[around.id as usize] = sights[around.id as usize].max(Sight::Blank)
        });
        waiting.extend(used.descendants().flat_map(references_of));
    }
    for id in undrawn(draft) {
        draft.empty(id);
        draft.facts.sights[id as usize] = Sight::Gone;
    }
}

/// The ids in `url(#id)`.
pub fn ids_in(css: &str) -> impl Iterator<Item = String> {
    let after_sign = css
        .split("url(")
        .skip(1)
        .filter_map(|url| url.trim_start_matches([' ', '"', '\'']).strip_prefix('#'));
    after_sign.filter_map(|rest| rest.split([')', '"', '\'']).next()).map(decoded)
}

pub fn decoded(fragment: &str) -> String {
    percent_encoding::percent_decode_str(fragment).decode_utf8_lossy().into()
}

fn references_of(node: NodeRef<'_>) -> impl Iterator<Item = (u32, String)> {
    let own = node.attributes().flat_map(move |(name, value)| {
        let is_reference = name.ends_with("href") && node.kind() != "a";
        let target = if is_reference { value.strip_prefix('#') } else { None };
        ids_in(value).chain(target.map(decoded))
    });
    own.map(move |id| (node.scope(), id))
}

fn undrawn(draft: &Draft) -> Vec<NodeId> {
    // The ends of the drawing that is being passed, of its element with text, and of the page inside it.
    let (mut found, mut drawing, mut text, mut page) = (Vec::new(), 0, 0, 0);
    for node in draft.nodes() {
        let kind = node.kind();
        drawing = drawing.max(if kind == "svg" { node.end() } else { 0 });
        text = text.max(if WITH_TEXT.contains(&kind) { node.end() } else { 0 });
        page = page.max(if kind == "foreignobject" { node.end() } else { 0 });
        let is_drawn = match kind {
            "" => node.id < text,
            "title" | "desc" | "metadata" => false,
            _ => is_plain(draft.written_name(node)) && !kind.contains(':'),
        };
        if (page..drawing).contains(&node.id) && !is_drawn {
            found.push(node.id);
        }
    }
    found
}
