//! What a clean copy is asked to be without.

use serde::Deserialize;

use super::words::Words;
use crate::style::Query;
use crate::{Error, Progress, Result};

/// The attribute that names each box, with [`CleanOptions::marks_boxes`].
pub const BOX_MARK: &str = "data-mhtml-box";

/// How [`Archive::clean_copy`](crate::Archive::clean_copy) works.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CleanOptions {
    /// What is taken out beside all that is hidden, in the order in which it was chosen.
    pub edits: Vec<Edit>,
    /// Leaves out the address that the page was saved from, and the date of the save.
    pub no_origin: bool,
    /// Names each box in [`BOX_MARK`], for a preview in which the user chooses edits. The names do not change with the edits.
    pub marks_boxes: bool,
    /// For watching and cancelling the work.
    pub progress: Progress,
}

/// One thing that is taken out.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// Removes the elements that a CSS selector matches, in any page or frame.
    Remove(String),
    /// Blacks out a text wherever it stands.
    Redact(String),
    /// Removes the box of this name.
    RemoveBox(String),
    /// Blacks out what lies between two points of one page, there alone.
    RedactBetween([Point; 2]),
}

/// A place in the text of a preview that has all earlier edits.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Point {
    /// The name of the box that the text stands right in.
    pub in_box: String,
    /// How many characters of that box's own text come before it. ASCII's white space does not count.
    pub offset: usize,
}

impl CleanOptions {
    /// Fails as the copy would if a selector cannot be read.
    pub fn validate(&self) -> Result<()> {
        self.queries().map(drop)
    }

    /// The texts that are blacked out everywhere.
    pub fn words(&self) -> Words {
        Words::new(texts_of(&self.edits))
    }

    pub(super) fn queries(&self) -> Result<Vec<(&str, Query)>> {
        let mut queries = Vec::new();
        for edit in &self.edits {
            if let Edit::Remove(selector) = edit {
                let query =
                    Query::parse(selector).ok_or_else(|| Error::BadSelector(selector.clone()))?;
                queries.push((selector.as_str(), query));
            }
        }
        Ok(queries)
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        texts_of(&self.edits)
    }
}

pub(super) fn texts_of(edits: &[Edit]) -> impl Iterator<Item = &str> {
    edits
        .iter()
        .filter_map(|edit| if let Edit::Redact(text) = edit { Some(text.as_str()) } else { None })
}
