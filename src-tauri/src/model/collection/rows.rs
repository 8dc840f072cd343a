//! The list of a collection, which remembers when each row last changed, so that a window is sent
//! only what is new to it.

use std::collections::{HashMap, HashSet};

use mhtml_index::Entry;
use serde::Serialize;
use url::Url;

use super::kin::{self, Kin};
use crate::model::wording;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    pub id: u64,
    pub revision: u64,
    /// From the collection's folder.
    pub path: String,
    /// The archive's, or else the name of its file.
    pub title: String,
    pub site: Option<String>,
    /// When it was saved, or else when its file was written, in seconds since 1970.
    pub time: i64,
    pub is_time_of_file: bool,
    pub kin: Option<Kin>,
    pub kind: Option<String>,
    pub size: u64,
    pub has_cover: bool,
    /// How many highlights and notes it has.
    pub notes: usize,
    pub problem: Option<String>,
    /// How it is cut off or damaged, if it opens all the same.
    pub damage: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RowChanges {
    pub revision: u64,
    pub rows: Vec<Row>,
    pub gone: Vec<u64>,
}

#[derive(Default)]
pub struct Rows {
    pub revision: u64,
    /// By id, with the revision of the last change. A file that is gone has no entry.
    entries: HashMap<u64, (u64, Option<Entry>)>,
    kin: HashMap<u64, Kin>,
    /// The revision for which that was worked out.
    revision_of_kin: u64,
}

impl Rows {
    pub fn get(&self, id: u64) -> Option<&Entry> {
        self.entries.get(&id)?.1.as_ref()
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().filter_map(|(_, entry)| entry.as_ref())
    }

    /// The ids of all saves of its page, the oldest first.
    pub fn versions_of(&self, id: u64) -> Vec<u64> {
        let Some(page) = self.kin.get(&id).and_then(|kin| kin.page) else { return Vec::new() };
        let same = self.kin.iter().filter(|(_, kin)| kin.page == Some(page));
        let mut versions: Vec<_> = same.filter_map(|(id, _)| self.get(*id)).collect();
        versions.sort_unstable_by_key(|entry| (entry.time(), std::cmp::Reverse(entry.path())));
        versions.iter().map(|entry| entry.id).collect()
    }

    pub fn set(&mut self, id: u64, entry: Option<&Entry>) {
        if self.get(id) != entry {
            self.revision += 1;
            self.entries.insert(id, (self.revision, entry.cloned()));
        }
    }

    /// Of two entries with one id, the first counts.
    pub fn replace_all<'a>(&mut self, entries: impl Iterator<Item = &'a Entry>) {
        let mut kept = HashSet::new();
        entries
            .filter(|entry| kept.insert(entry.id))
            .for_each(|entry| self.set(entry.id, Some(entry)));
        let gone: Vec<_> = self.entries.keys().copied().filter(|id| !kept.contains(id)).collect();
        for id in gone {
            self.set(id, None);
        }
        if self.revision != self.revision_of_kin {
            self.find_kin();
        }
    }

    fn find_kin(&mut self) {
        let kin = kin::of(&Vec::from_iter(self.all()));
        for id in kin.keys().chain(self.kin.keys()).filter(|id| kin.get(id) != self.kin.get(id)) {
            self.revision += 1;
            self.entries.entry(*id).and_modify(|(revision, _)| *revision = self.revision);
        }
        (self.kin, self.revision_of_kin) = (kin, self.revision);
    }

    pub fn since(&self, known: u64) -> RowChanges {
        let mut changes =
            RowChanges { revision: self.revision, rows: Vec::new(), gone: Vec::new() };
        for (id, (revision, entry)) in
            self.entries.iter().filter(|(_, (revision, _))| *revision > known)
        {
            match entry {
                Some(entry) => {
                    changes.rows.push(Row::of(entry, self.kin.get(id).copied(), *revision))
                }
                None => changes.gone.push(*id),
            }
        }
        changes
    }
}

impl Row {
    fn of(entry: &Entry, kin: Option<Kin>, revision: u64) -> Self {
        let file_name = entry.path().file_name().unwrap_or_default().to_string_lossy();
        let url = entry.url.as_deref().and_then(|url| Url::parse(url).ok());
        let host = url.as_ref().and_then(Url::host_str);
        Self {
            id: entry.id,
            revision,
            path: entry.path().to_string_lossy().into(),
            title: entry.title.clone().unwrap_or(file_name.into()),
            site: host.map(|host| host.trim_start_matches("www.").to_owned()),
            time: entry.time(),
            is_time_of_file: entry.timestamp.is_none(),
            kin,
            kind: entry.kind.clone(),
            size: entry.size,
            has_cover: entry.cover.is_some(),
            notes: entry.notes,
            problem: entry.problem.as_deref().map(wording::as_sentence),
            damage: entry.damage.clone(),
        }
    }
}
