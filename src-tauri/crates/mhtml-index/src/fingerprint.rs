//! A few numbers by which copies and versions of an archive are known.

use serde::{Deserialize, Serialize};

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
    /// It is 0 for a group with no line.
    samples: [u16; SAMPLES],
}

impl Fingerprint {
    /// `size` counts the page's folder too.
    pub(crate) fn new(sha256: &str, size: u64, text: &str) -> Self {
        let mut samples = [0; SAMPLES];
        for hash in text.lines().filter(|line| line.len() >= SHORTEST_LINE).map(hash_of) {
            let (least, own) =
                (&mut samples[hash as usize % SAMPLES], ((hash >> 48) as u16).max(1));
            *least = if *least == 0 { own } else { own.min(*least) };
        }
        let text = Some(text.trim()).filter(|text| !text.is_empty()).map(hash_of);
        Self { file: Some(hash_of((sha256, size))), text, samples }
    }

    /// Whether about a third or more of their long lines are the same.
    pub fn shares_text_with(&self, other: &Self) -> bool {
        let used = self
            .samples
            .iter()
            .zip(other.samples)
            .filter(|(own, theirs)| **own != 0 || *theirs != 0);
        let shared = used.clone().filter(|(own, theirs)| *own == theirs).count();
        shared > 0 && 3 * shared >= used.count()
    }
}
