//! What one reading of an archive leaves for the next, so that nothing is parsed twice.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::Warning;
use crate::markup::{TagRange, Tree};
use crate::producer::Outline;
use crate::resolve::Origin;
use crate::style::{KeptSheets, SheetElement};

#[derive(Default)]
pub struct Kept {
    pub sections: OnceLock<Vec<Outline>>,
    pub sheets: KeptSheets,
    /// A page that is too long for one tree is not kept.
    pub root_page: OnceLock<KeptPage>,
    /// How often a tree has been built of the root page.
    #[cfg(test)]
    pub root_loads: std::sync::atomic::AtomicUsize,
}

pub struct KeptPage {
    pub tree: Tree,
    pub loaded: Loaded,
    /// The bases of its references, by the part that each is from.
    pub origins: HashMap<usize, Arc<Origin>>,
    pub warnings: Vec<Warning>,
}

/// What loading finds in a page beside its tree.
#[derive(Clone, Default)]
pub struct Loaded {
    /// Its first `<head>` tag.
    pub head: Option<TagRange>,
    /// The `<style>` and `<link>` elements that its cascade has not been given yet.
    pub sheets: Vec<Arc<SheetElement>>,
    /// The sources of its JSON-LD.
    pub linked_data: Vec<String>,
}

impl fmt::Debug for Kept {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Kept").finish_non_exhaustive()
    }
}
