//! The trained weights that judge a block. `tests/training` writes them, and `docs/reader.md` credits
//! the data.
//!
//! The file starts with the hash of the features' names, in four bytes. Then come four sections, each a
//! count and so many records of eight bytes. All numbers are little-endian.
//! Two are lexicons, whose records are a word and its weight. Two are forests of decision trees, whose
//! records are nodes: a number, a feature's index in one byte, a byte that is 1 on a root, and the
//! distance in two bytes to the child for values above the number. The other child is the next node.
//! A leaf has no distance, and its number is its value.

use rustc_hash::FxHashMap;

use super::feature_list::Listing;
use crate::reading::names::Word;

/// How much each word speaks for the main content.
pub struct Lexicon(FxHashMap<Word, f32>);

struct Node {
    number: f32,
    feature: u8,
    distance: u16,
}

pub struct Forest {
    nodes: Vec<Node>,
    roots: Vec<usize>,
}

pub struct Model {
    /// Of the words in the names of elements.
    pub names: Lexicon,
    /// Of the words in a block's text.
    pub words: Lexicon,
    /// Judges a block by itself and its place.
    pub first: Forest,
    /// Judges it again, by what the first has made of those around it.
    pub second: Forest,
}

impl Model {
    /// `None` for weights that were trained on other features than each forest's listing has, or are
    /// damaged. While they are being trained, their last sections are missing and count as empty.
    pub fn read(bytes: &[u8], of_first: Listing, of_second: Listing) -> Option<Self> {
        if !is_trained_on(bytes, of_second) {
            return None;
        }
        let mut bytes = &bytes[size_of::<Word>()..];
        let [names, words, first, second] = std::array::from_fn(|_| {
            let (count, rest) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
            let section;
            (section, bytes) =
                rest.split_at(rest.len().min(8 * u32::from_le_bytes(*count) as usize));
            section.as_chunks::<8>().0
        });
        let (names, words) = (Lexicon::read(names), Lexicon::read(words));
        let first = Forest::read(first, of_first.count)?;
        Some(Self { names, words, first, second: Forest::read(second, of_second.count)? })
    }
}

pub const fn is_trained_on(weights: &[u8], features: Listing) -> bool {
    match weights.first_chunk() {
        Some(hash) => Word::from_le_bytes(*hash) == features.hash,
        None => false,
    }
}

impl Lexicon {
    fn read(records: &[[u8; 8]]) -> Self {
        let entry = |&[a, b, c, d, weight @ ..]: &[u8; 8]| {
            (Word::from_le_bytes([a, b, c, d]), f32::from_le_bytes(weight))
        };
        Self(records.iter().map(entry).collect())
    }

    /// The sum of the weights, which counts for less the more words there are.
    pub fn weigh(&self, words: &[Word]) -> f32 {
        words.iter().filter_map(|word| self.0.get(word)).sum::<f32>()
            / (words.len().max(1) as f32).sqrt()
    }
}

impl Forest {
    fn read(records: &[[u8; 8]], features: usize) -> Option<Self> {
        let node = |&[number @ .., feature, _, low, high]: &[u8; 8]| Node {
            number: f32::from_le_bytes(number),
            feature,
            distance: u16::from_le_bytes([low, high]),
        };
        let roots = (0..records.len()).filter(|at| records[*at][5] == 1).collect();
        let nodes: Vec<_> = records.iter().map(node).collect();
        let is_sound = |(at, node): (usize, &Node)| {
            usize::from(node.feature) < features && at + usize::from(node.distance) < nodes.len()
        };
        nodes.iter().enumerate().all(is_sound).then_some(Self { nodes, roots })
    }

    /// The chance, from 0 to 1, that a block with these features is main content.
    pub fn chance(&self, features: &[f32]) -> f32 {
        let value = |root: &usize| {
            let mut at = *root;
            loop {
                let node = &self.nodes[at];
                if node.distance == 0 {
                    return node.number;
                }
                let is_above = features[usize::from(node.feature)] > node.number;
                at += if is_above { usize::from(node.distance) } else { 1 };
            }
        };
        1.0 / (1.0 + (-self.roots.iter().map(value).sum::<f32>()).exp())
    }
}
