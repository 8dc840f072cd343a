//! What stands in a line.

use std::ops::BitOr;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// A run of a line that is set in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Span {
    /// What it is.
    #[serde(flatten)]
    pub inline: Inline,
    /// How it is set.
    #[serde(skip_serializing_if = "Marks::is_empty")]
    #[cfg_attr(test, schemars(with = "Vec<Mark>"))]
    pub marks: Marks,
    /// An http, https, ftp, mailto or tel address, or a fragment in a page that has no address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Arc<str>>,
}

/// What a span is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Inline {
    /// Words, with their white space as the page shows it.
    Text {
        /// The characters.
        text: String,
    },
    /// The end of a line.
    Break,
    /// What separates the cells of a table that only lays out a line.
    Tab,
    /// A picture that was saved, or a drawing that stands in the page.
    Picture(Box<Picture>),
    /// A formula.
    Formula(Box<Formula>),
    /// The mark of a footnote.
    NoteMark {
        /// The number that its note has too, counted from 1 through the archive.
        number: usize,
        /// What the page shows, in square brackets.
        label: Arc<str>,
    },
}

/// A picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Picture {
    /// Where its bytes are.
    #[serde(flatten)]
    pub source: PictureSource,
    /// Its alternative text.
    pub alt: String,
    /// The words that are drawn in it, if it is a drawing.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// Its width in pixels, if the page states it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<u32>,
    /// Its height in pixels, if the page states it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u32>,
}

/// Where the bytes of a picture are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PictureSource {
    /// In the part with this index.
    Part(usize),
    /// In this `data:` URL. It runs no script and loads nothing.
    Data(String),
}

/// A formula.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Formula {
    /// As TeX. This may be the page's own source, so typeset it as untrusted input.
    pub tex: String,
    /// As MathML with no link, style or script, unless the page has only the TeX.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mathml: Option<String>,
    /// As one line of plain text.
    pub text: String,
    /// Whether it stands on a line of its own.
    pub is_displayed: bool,
}

/// One way in which a span can be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// Struck out.
    Deleted,
    /// Bold, other than by standing in a heading.
    Bold,
    /// Italic.
    Italic,
    /// A superscript.
    Raised,
    /// A subscript.
    Lowered,
    /// Code or keys.
    Code,
    /// The reading of the Chinese or Japanese characters before it.
    Ruby,
    /// Hidden, in a block that is not.
    Hidden,
    /// Marked, as with a highlighter pen.
    Highlighted,
    /// Words that the page has only for screen readers, and shows as a drawing, such as a row of stars.
    Description,
    /// In a [`Comparison`](crate::Comparison): only the second archive has it here.
    #[cfg_attr(test, schemars(skip))]
    Inserted,
    /// In a comparison: only the first archive has it here.
    #[cfg_attr(test, schemars(skip))]
    Removed,
    /// In a comparison, with one of those two: the other archive has it elsewhere.
    #[cfg_attr(test, schemars(skip))]
    Moved,
    /// In a comparison: the first span of a [`Change`](crate::compare::Change).
    #[cfg_attr(test, schemars(skip))]
    StartOfChange,
}

/// A set of [`Mark`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u16);

impl Marks {
    /// Whether this is one of them.
    pub fn has(self, mark: Mark) -> bool {
        self.0 & Self::from(mark).0 != 0
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Mark> {
        use Mark::*;
        [Deleted, Bold, Italic, Raised, Lowered, Code, Ruby, Hidden, Highlighted, Description]
            .into_iter()
            .chain([Inserted, Removed, Moved, StartOfChange])
            .filter(move |mark| self.has(*mark))
    }

    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn set(&mut self, mark: Mark, is_on: bool) {
        self.0 = self.0 & !Self::from(mark).0 | u16::from(is_on) << mark as u8;
    }
}

impl From<Mark> for Marks {
    fn from(mark: Mark) -> Self {
        Self(1 << mark as u8)
    }
}

impl BitOr<Mark> for Marks {
    type Output = Self;

    fn bitor(self, mark: Mark) -> Self {
        Self(self.0 | Self::from(mark).0)
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Span {
    pub(crate) fn new(inline: Inline) -> Self {
        Self { inline, marks: Marks::default(), link: None }
    }

    pub(crate) fn of_text(text: impl Into<String>) -> Self {
        Self::new(Inline::Text { text: text.into() })
    }

    pub(crate) fn is_break(&self) -> bool {
        self.inline == Inline::Break
    }

    /// The characters that it shows. A break and a tab give a space.
    pub fn text(&self) -> &str {
        match &self.inline {
            Inline::Text { text } => text,
            Inline::Break | Inline::Tab => " ",
            Inline::Formula(formula) => &formula.text,
            Inline::NoteMark { label, .. } => label,
            Inline::Picture(picture) => &picture.text,
        }
    }
}

/// The characters of some spans, on one line and without their marks.
pub fn text_of(spans: &[Span]) -> String {
    spans.iter().map(Span::text).collect()
}
