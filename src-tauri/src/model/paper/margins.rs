//! The margins of the paper, and what stands in them.

use serde::Serialize;

use crate::model::document::Document;

/// In millimetres.
pub const MARGIN: f64 = 15.0;

/// What `ui/paper` writes into the margins.
#[derive(Serialize)]
pub struct MarginText {
    paper: [f64; 2],
    margin: f64,
    pub title: String,
    source: String,
    saved: Option<i64>,
}

impl MarginText {
    /// The file's name stands in for a title or an address that the archive lacks.
    pub fn new(document: &Document, paper: [f64; 2]) -> Self {
        let title = document.report().and_then(|report| report.metadata.title.as_deref());
        let source = document.summary().and_then(|summary| summary.url.as_deref());
        Self {
            paper,
            margin: MARGIN,
            title: title.map_or_else(|| document.stem(), mhtml::without_overrides),
            source: source.map_or_else(|| document.file_name(), mhtml::without_overrides),
            saved: document.summary().and_then(|summary| summary.timestamp),
        }
    }
}
