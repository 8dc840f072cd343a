//! Films and sounds, which a text cannot hold. Each leaves its title and its address.

use std::sync::Arc;

use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::text::words;

const LONGEST_FILE_NAME: usize = 60;

pub struct Media {
    pub name: String,
    pub address: Option<Arc<str>>,
}

/// For a `video` or an `audio` element.
pub fn of_element(node: NodeRef, page: &Page) -> Option<Media> {
    // Without controls, a sound has no box at all.
    let is_unseen = node.kind() == "audio" && !node.has("controls");
    if is_unseen || node.get("aria-hidden") == Some("true") {
        return None;
    }
    let sources = [node].into_iter().chain(node.elements().filter(|one| one.kind() == "source"));
    let address =
        sources.filter_map(|one| one.get("src")).find_map(|src| page.references.link_to(node, src));
    let kind = if node.kind() == "audio" { "Audio" } else { "Video" };
    let is_known = address.is_some() || title_of(node).is_some() || node.has("poster");
    // One that nobody could start, and of which nothing is known, was a moving background.
    (is_known || node.has("controls"))
        .then(|| Media { name: name_of(node, kind, address.as_deref()), address })
}

/// For a frame of which nothing was saved. Most of those were advertisements and counters.
pub fn of_unsaved_frame(node: NodeRef, reference: &str, page: &Page) -> Option<Media> {
    let is_player = conventions::PLAYER_ADDRESSES.iter().any(|word| reference.contains(word))
        || node.get("type").is_some_and(|kind| kind.starts_with("video/"));
    if !is_player {
        return None;
    }
    let address = page.references.link_to(node, reference);
    let is_known = address.is_some() || title_of(node).is_some();
    is_known.then(|| Media { name: name_of(node, "Video", address.as_deref()), address })
}

fn title_of(node: NodeRef) -> Option<String> {
    let stated = ["title", "aria-label"].into_iter().filter_map(|name| node.get(name));
    stated.map(words).find(|title| !title.is_empty())
}

fn name_of(node: NodeRef, kind: &str, address: Option<&str>) -> String {
    let path = address.and_then(|address| address.split(['?', '#']).next());
    let file = path.and_then(|path| path.rsplit('/').next());
    match (title_of(node), file) {
        (Some(title), _) => title,
        (None, Some(file)) if file.contains('.') && file.len() <= LONGEST_FILE_NAME => {
            format!("{kind}: {file}")
        }
        (None, _) => kind.to_owned(),
    }
}
