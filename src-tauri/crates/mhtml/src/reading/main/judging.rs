//! Gives each block its chance of being main content.

use super::context::Context;
use super::features::Features;
use super::model::{Forest, Model};
use crate::{Progress, Result};

/// A block without words has no chance of its own. It goes with those around it.
pub fn chances(features: &Features, model: &Model, progress: &Progress) -> Result<[Vec<f32>; 2]> {
    let mut row = Vec::new();
    let mut judge = |forest: &Forest, context: Option<&Context>| -> Result<Vec<f32>> {
        let chance = |at: usize| {
            progress.advance(0)?;
            if features.facts.census.measures[at].is_wordless() {
                return Ok(0.0);
            }
            row.clear();
            features.add(at, &mut row);
            if let Some(context) = context {
                context.add(at, &mut row);
            }
            Ok(forest.chance(&row))
        };
        (0..features.facts.census.blocks.len()).map(chance).collect()
    };
    let first = judge(&model.first, None)?;
    let second = judge(&model.second, Some(&Context::new(features.facts, &first)))?;
    Ok([first, second])
}
