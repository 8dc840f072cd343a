//! When the start of a long page has to be dropped from its tree.

use super::tree::Tree;

/// Once it has passed its limit, a page is read in pieces of about this many bytes.
pub const HEAVIEST_PARTIAL_TREE: usize = 1 << 20;

/// In bytes.
pub struct WeightLimit(pub usize);

impl WeightLimit {
    pub fn is_passed_by(&self, tree: &Tree) -> bool {
        tree.weight() > self.0
    }

    /// The elements that are still open stay in the tree, so the next limit has to grow with them.
    pub fn after_drop(tree: &Tree) -> Self {
        Self(HEAVIEST_PARTIAL_TREE + 2 * tree.weight())
    }
}
