//! A list of features, each a name and the way to work out its number.

use crate::reading::names::{Word, joined};

/// The weights know a feature by its place, so they carry a hash of all names in their order. Give a
/// feature a new name when its meaning changes. The build then fails until `make train` has run.
pub type Feature<Measure> = (&'static str, Measure);

/// The features so far: how many there are, and the hash of their names.
#[derive(Clone, Copy)]
pub struct Listing {
    pub count: usize,
    pub hash: Word,
}

impl Listing {
    pub const EMPTY: Self = Self { count: 0, hash: 0 };

    /// Adds a table once for each of the things that it is measured on.
    pub const fn with<Measure>(mut self, subjects: &[&str], table: &[Feature<Measure>]) -> Self {
        let mut at = 0;
        while at < subjects.len() * table.len() {
            let (subject, name) = (subjects[at / table.len()], table[at % table.len()].0);
            self.hash = joined(joined(joined(joined(self.hash, subject), ": "), name), "\n");
            at += 1;
        }
        self.count += at;
        self
    }
}
