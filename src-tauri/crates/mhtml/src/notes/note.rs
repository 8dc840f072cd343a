//! One highlight, or a note on the whole archive.

use serde::{Deserialize, Serialize};

use crate::Quote;

/// A highlight with its note, or a note on the whole archive.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Note {
    /// It stays the same for good. A new note gets one when it is added.
    pub id: String,
    /// What is highlighted. `None` for a note on the whole archive.
    #[serde(rename = "quote")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Quote>"))]
    pub passage: Option<Passage>,
    /// What its writer has to say. It may be empty.
    pub text: String,
    /// That of the highlight.
    pub colour: Colour,
    /// The view that it was made in.
    pub view: View,
    /// The [file](crate::Section::file_name) of the page or sheet that it was made in.
    pub section: Option<String>,
    /// When it was made, in the form of RFC 3339.
    pub created: Option<String>,
}

impl Note {
    /// The most characters that a passage, and a note's text, can have.
    pub const LONGEST_TEXT: usize = 100_000;

    /// The words that are highlighted, with a line for each block.
    pub fn quote(&self) -> &str {
        self.passage.as_ref().map_or("", |passage| &passage.quote.exact)
    }
}

/// A quote, with what it takes to tell it from its repeats. [`SearchedText`](super::SearchedText) makes and finds one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Passage {
    /// Its context is longer than usual where a repeat would fit that as well.
    pub quote: Quote,
    /// How many bytes of the context have to fit, which is one more than any repeat had. Other programs do not state it.
    #[serde(skip)]
    pub least_fit: Option<usize>,
    /// Whether it was taken from the very file that it is looked for in, and not from an earlier save.
    #[serde(skip)]
    pub is_of_same_file: bool,
}

/// The colour of a highlight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name says all")]
pub enum Colour {
    #[default]
    Yellow,
    Green,
    Blue,
    Pink,
    Purple,
}

impl Colour {
    /// Each with its value in CSS. Black text can be read on all of them.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Yellow, "#ffe066"),
        (Self::Green, "#a8e693"),
        (Self::Blue, "#a5d3ff"),
        (Self::Pink, "#ffb3c7"),
        (Self::Purple, "#d8bcff"),
    ];
}

/// One of the ways in which a viewer shows an archive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    /// The page as it was saved.
    #[default]
    Page,
    /// The main content.
    Reader,
    /// All content, with what the page hides.
    AllContent,
}
