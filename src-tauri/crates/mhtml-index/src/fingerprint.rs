//! A few numbers by which copies and versions of an archive are known.

use serde::{Deserialize, Serialize};

use crate::address;
use crate::files::hash_of;

/// The lines of a text fall into so many groups, and the least hash of each is kept.
const SAMPLES: usize = 16;
/// In bytes. Shorter lines are menus and labels, which all pages of a site share.
const SHORTEST_LINE: usize = 60;

/// The numbers mean something only beside those of the same index.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fingerprint {
    /// It is the same for identical files.
    pub file: Option<u64>,
    /// It is the same for archives with the same text, if they have any.
    pub text: Option<u64>,
    /// It is the same for saves of one address, whatever their tracking parameters.
    pub address: Option<u64>,
    /// A byte for each group, which is 0 if that has no line.
    samples: u128,
}

impl Fingerprint {
    /// `size` counts the page's folder too.
    pub(crate) fn new(sha256: &str, size: u64, url: Option<&str>, text: &str) -> Self {
        let mut least = [u64::MAX; SAMPLES];
        for hash in text.lines().filter(|line| line.len() >= SHORTEST_LINE).map(hash_of) {
            let own = &mut least[hash as usize % SAMPLES];
            *own = hash.min(*own);
        }
        let sample = |hash: u64| if hash == u64::MAX { 0 } else { hash.to_le_bytes()[1].max(1) };
        Self {
            file: Some(hash_of((sha256, size))),
            text: Some(text.trim()).filter(|text| !text.is_empty()).map(hash_of),
            address: url.and_then(address::of_page).map(hash_of),
            samples: u128::from_le_bytes(least.map(sample)),
        }
    }

    /// Whether about a third or more of their long lines are the same.
    pub fn shares_text_with(&self, other: &Self) -> bool {
        if self.samples == 0 || other.samples == 0 {
            return false;
        }
        let both = self.samples.to_le_bytes().into_iter().zip(other.samples.to_le_bytes());
        let used = both.filter(|samples| *samples != (0, 0));
        let shared = used.clone().filter(|(own, theirs)| own == theirs).count();
        3 * shared >= used.count()
    }
}
