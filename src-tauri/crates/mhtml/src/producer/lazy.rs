//! Pictures whose address a script would have moved into place.

use crate::archive::{Category, Contents};
use crate::markup::Tag;
use crate::resolve::{Target, address, srcset};

const SOURCES: [&str; 5] =
    ["data-src", "data-lazy-src", "data-original", "data-lazy", "data-actualsrc"];
const SETS: [&str; 2] = ["data-srcset", "data-lazy-srcset"];
/// In bytes. A picture that only keeps the place is smaller than this.
const LARGEST_STAND_IN: u64 = 2048;

/// Gives an `<img>` or a `<source>` its real picture, if that was saved and it has only a stand-in.
pub fn load(tag: &mut Tag, contents: &Contents, resolve: impl Fn(&str) -> Target) {
    let saved_size = |reference: &str| match resolve(&address::clean(reference)) {
        Target::Part { part, .. } if contents.format(part).category == Category::Image => {
            Some(contents.estimated_size(part))
        }
        _ => None,
    };
    let largest_in = |set: &str| srcset::split(set).filter_map(|(url, _)| saved_size(url)).max();
    let source =
        SOURCES.iter().filter_map(|name| tag.get(name)).find(|it| saved_size(it).is_some());
    let set = SETS.iter().filter_map(|name| tag.get(name)).find(|it| largest_in(it).is_some());
    let Some(real) = source.and_then(saved_size).max(set.and_then(largest_in)) else { return };
    let own = tag.get("src").and_then(|src| saved_size(src).or(Some(src.len() as u64)));
    let own = own.max(tag.get("srcset").and_then(largest_in)).unwrap_or_default();
    let is_waiting = tag.get("class").is_some_and(|class| class.contains("lazy"));
    if own >= LARGEST_STAND_IN && !(is_waiting && own < real) {
        return;
    }
    for (name, value) in [("src", source.map(str::to_owned)), ("srcset", set.map(str::to_owned))] {
        match value {
            Some(value) => tag.set(name, value),
            None => drop(tag.take(name)),
        }
    }
}
