//! Which archives of a folder are versions of one page, and which are copies.

use std::collections::HashMap;

use mhtml_index::Entry;
use serde::Serialize;

/// A save with a new title is held against so many pages at its address. An app's address can have thousands.
const MOST_TRIED: usize = 10;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Kin {
    /// The same for all saves of one page, if there are several.
    pub page: Option<u64>,
    pub copy: Option<Likeness>,
    /// The same for all that are copies of each other.
    pub original: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Likeness {
    Identical,
    SameText,
}

/// By id, for those that have any. Saves of one address are of one page if they have the same title or much of the same text.
pub fn of(entries: &[&Entry]) -> HashMap<u64, Kin> {
    let mut kin = HashMap::<u64, Kin>::new();
    let same_text =
        groups(entries, |entry| entry.fingerprint.text).map(|all| (Likeness::SameText, all));
    let identical =
        groups(entries, |entry| entry.fingerprint.file).map(|all| (Likeness::Identical, all));
    for (likeness, copies) in same_text.chain(identical) {
        let original = copies.iter().map(|entry| entry.id).min();
        for entry in copies {
            let own = kin.entry(entry.id).or_default();
            (own.copy, own.original) = (Some(likeness), own.original.or(original));
        }
    }
    for saves in groups(entries, |entry| entry.fingerprint.address) {
        for page in pages_among(saves).iter().filter(|page| page.len() > 1) {
            page.iter().for_each(|entry| kin.entry(entry.id).or_default().page = Some(page[0].id));
        }
    }
    kin
}

/// Those that share a key with another.
fn groups<'a>(
    entries: &[&'a Entry],
    key_of: fn(&Entry) -> Option<u64>,
) -> impl Iterator<Item = Vec<&'a Entry>> {
    let mut keyed: Vec<_> =
        entries.iter().filter_map(|entry| Some((key_of(entry)?, *entry))).collect();
    keyed.sort_unstable_by_key(|(key, _)| *key);
    let shared = keyed.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    Vec::from_iter(shared.map(|group| group.iter().map(|(_, entry)| *entry).collect())).into_iter()
}

fn pages_among(mut saves: Vec<&Entry>) -> Vec<Vec<&Entry>> {
    saves.sort_unstable_by_key(|entry| (entry.time(), entry.id));
    let (mut pages, mut by_title) = (Vec::<Vec<&Entry>>::new(), HashMap::new());
    for save in saves {
        let is_alike = |at: &usize| {
            pages[*at]
                .last()
                .is_some_and(|last| last.fingerprint.shares_text_with(&save.fingerprint))
        };
        let known = by_title
            .get(&save.title)
            .copied()
            .or_else(|| (0..pages.len()).rev().take(MOST_TRIED).find(is_alike));
        let at = known.unwrap_or(pages.len());
        pages.resize(pages.len().max(at + 1), Vec::new());
        pages[at].push(save);
        if save.title.is_some() {
            by_title.insert(&save.title, at);
        }
    }
    pages
}
