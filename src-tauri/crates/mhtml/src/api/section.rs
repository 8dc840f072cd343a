//! An archive's pages, sheets, slides or steps.

use super::Archive;
use crate::document::Section;
use crate::producer::Outline;
use crate::{Progress, Result};

impl Archive {
    /// The sections in the order in which their owner saw them. There is at least one.
    pub fn sections(&self) -> Result<Vec<Section>> {
        self.sections_with(&Progress::default())
    }

    pub(super) fn sections_with(&self, progress: &Progress) -> Result<Vec<Section>> {
        let (names, root) = (&self.site.names, self.site.contents.root);
        let section = |Outline { kind, title, part, anchor }| {
            let file = if part == root || anchor.is_some() { &names.index } else { names.of(part) };
            Section { kind, title, part, file_name: file.to_owned(), anchor }
        };
        Ok(self.site.sections(progress)?.iter().cloned().map(section).collect())
    }
}
