//! An archive's pages, sheets, slides or steps.

use serde::Serialize;

use super::page::Page;
use crate::Result;

/// What a [`Section`](crate::Section) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SectionKind {
    /// A web page, a document or a message.
    Page,
    /// A sheet of a workbook.
    Sheet,
    /// A slide of a presentation.
    Slide,
    /// A step of a recording.
    Step,
}

/// A section as its producer knows it, which is without the names of files.
#[derive(Clone, Debug)]
pub struct Outline {
    pub kind: SectionKind,
    pub title: String,
    pub part: usize,
    /// Its id in the root page, if that shows more than one section.
    pub anchor: Option<String>,
}

impl Outline {
    pub(super) fn new(kind: SectionKind, title: String, part: usize) -> Self {
        Self { kind, title, part, anchor: None }
    }

    pub(super) fn of_page(page: &Page, number: usize) -> Result<Self> {
        let contents = page.job.contents;
        let title = if page.part == contents.root {
            contents.title()?
        } else {
            contents.page_head(page.part)?.title.filter(|title| !title.is_empty())
        };
        Ok(Self::new(SectionKind::Page, title.unwrap_or(format!("Page {number}")), page.part))
    }
}
