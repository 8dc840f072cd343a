//! An archive's pages, sheets, slides or steps.

use serde::Serialize;

use super::Archive;
use crate::producer::Outline;
use crate::{Progress, Result, SectionKind};

/// A page, sheet, slide or step. Its title comes from the archive: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Section {
    /// What it is.
    pub kind: SectionKind,
    /// Its own title, or else its kind and number.
    pub title: String,
    /// The index of the part that holds it.
    pub part: usize,
    /// The file that shows it when the archive is unpacked into an empty folder.
    pub file_name: String,
    /// Its id in that file, if the file shows other sections too.
    pub anchor: Option<String>,
}

impl Archive {
    /// The sections in the order in which their owner saw them. There is at least one.
    pub fn sections(&self) -> Result<Vec<Section>> {
        let (names, root) = (self.site.names(), self.site.contents.root);
        let section = |Outline { kind, title, part, anchor }| {
            let file = if part == root || anchor.is_some() { &names.index } else { names.of(part) };
            Section { kind, title, part, file_name: file.to_owned(), anchor }
        };
        Ok(self.site.sections(&Progress::default())?.into_iter().map(section).collect())
    }
}
