//! What the model is shown of a page, for the program that trains it.

use super::context::{self, Context};
use super::facts::MOST_OF_PAGE;
use super::features::Features;
use super::judging;
use super::model::Model;
use crate::document::Block;
use crate::{Progress, Result};

/// The hash of the names of all features. A file of weights starts with it.
pub const HASH_OF_FEATURES: u32 = context::LISTING.hash;

/// A block that has words.
#[derive(Debug)]
pub struct Example {
    /// The same for blocks that lie in the same kinds of element.
    pub path: u32,
    /// The words of its text.
    pub words: Vec<u32>,
    /// The words in the names of each element around it that counts.
    pub names: Vec<Vec<u32>>,
    /// The numbers for the first forest, and then the further ones for the second.
    pub features: Vec<f32>,
    /// How many of them are for the first.
    pub first_features: usize,
}

pub fn examples(features: &Features, model: &Model) -> Result<Vec<(Block, Example)>> {
    let census = features.facts.census;
    let [chances, _] = judging::chances(features, model, &Progress::default())?;
    let context = Context::new(features.facts, &chances);
    let example = |at: usize| {
        let around =
            census.around(census.homes[at]).filter(|one| census.prose_share(*one) <= MOST_OF_PAGE);
        let mut row = Vec::new();
        features.add(at, &mut row);
        let first_features = row.len();
        context.add(at, &mut row);
        let example = Example {
            path: census.home(at).path,
            words: census.measures[at].words.clone(),
            names: around.map(|one| census.names(one).to_vec()).collect(),
            features: row,
            first_features,
        };
        (census.blocks[at].clone(), example)
    };
    Ok((0..census.blocks.len())
        .filter(|at| !census.measures[*at].is_wordless())
        .map(example)
        .collect())
}
