//! What a reading gives beside its blocks.

use crate::Warning;
use crate::document::Choice;

/// The report on a conversion.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Converted {
    /// What the result lacks, and what was repaired or guessed for it.
    pub warnings: Vec<Warning>,
    /// How the main content was chosen, and what that leaves out. `None` if the result has the whole archive.
    pub choice: Option<Choice>,
}

impl Converted {
    /// Adds the warnings of a later step, and names each once.
    pub(crate) fn with(mut self, warnings: Vec<Warning>) -> Self {
        self.warnings.extend(warnings);
        self.warnings.sort();
        self.warnings.dedup();
        self
    }
}
