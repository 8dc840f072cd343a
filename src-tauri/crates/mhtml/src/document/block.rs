//! What a page is made of. Blocks come one after another, and each names what it stands in, so
//! that a page of any length can be streamed.

use std::sync::Arc;

use serde::Serialize;

use super::span::Span;
use crate::producer::SectionKind;

/// A heading, a paragraph, a piece of code, a table or a rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Block {
    /// What it is.
    #[serde(flatten)]
    pub content: Content,
    /// Whether the page shows it.
    pub visibility: Visibility,
    /// The index of the part that it was read from.
    pub part: usize,
    /// What separates it from the block before.
    pub gap: Gap,
    /// What it stands in, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub containers: Vec<Container>,
    /// The fragments that lead here: those that the page links to, and a heading's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<String>,
    /// Its language as a BCP 47 tag, if the page states one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<Arc<str>>,
    /// The direction of its lines.
    pub dir: Direction,
    /// The first and the last node of its page's tree that went into it.
    #[serde(skip)]
    pub(crate) nodes: [u32; 2],
}

impl Block {
    /// One of our own making, which stands apart.
    pub(crate) fn of(content: Content) -> Self {
        let (visibility, part, containers, anchors, lang, dir, nodes) = Default::default();
        Self {
            content,
            visibility,
            part,
            gap: Gap::BlankLine,
            containers,
            anchors,
            lang,
            dir,
            nodes,
        }
    }
}

/// What a block is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Content {
    /// The start of a sheet, a slide or a step.
    #[non_exhaustive]
    Section {
        /// Which of those.
        kind: SectionKind,
        /// Its title.
        title: String,
    },
    /// A heading.
    #[non_exhaustive]
    Heading {
        /// From 1 to 6.
        level: u8,
        /// What it says.
        spans: Vec<Span>,
        /// Whether it is ours, and names the speaker or the writer of what follows in the main content.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        starts_turn: bool,
    },
    /// A paragraph, or any other box of text.
    #[non_exhaustive]
    Paragraph {
        /// What it says.
        spans: Vec<Span>,
    },
    /// Code, without its line numbers.
    #[non_exhaustive]
    Code {
        /// Its language in lower case, if the page names one.
        language: Option<Arc<str>>,
        /// What a site puts into the box above the code.
        caption: String,
        /// Its lines.
        text: String,
    },
    /// A table of data.
    Table(Table),
    /// A horizontal line.
    Rule,
}

/// Whether the page shows a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// It is on the page.
    #[default]
    Shown,
    /// The page's reader could open it, as with a tab, a spoiler or clipped text.
    Folded,
    /// It is another layout's copy, a closed menu or a state that was not in use.
    Hidden,
}

/// What separates a block from the one before it on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    /// Nothing: it is a further piece of a very long paragraph, piece of code or table.
    #[default]
    None,
    /// It starts a line.
    Line,
    /// It stands apart, as a paragraph does.
    BlankLine,
}

/// The direction of a block's lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// From left to right.
    #[default]
    Ltr,
    /// From right to left.
    Rtl,
}

/// What a block stands in. Blocks in the same container have the same `id` for it, and ids rise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Container {
    /// A quotation.
    #[non_exhaustive]
    Quote {
        /// Which one.
        id: usize,
    },
    /// A box that draws attention.
    #[non_exhaustive]
    Callout {
        /// Which one.
        id: usize,
        /// What it is for.
        kind: CalloutKind,
    },
    /// An item of a list.
    #[non_exhaustive]
    Item {
        /// Which one.
        id: usize,
        /// As the page shows it, such as `b)`. It is empty for the bullets that a browser draws.
        label: Arc<str>,
        /// The label as a number, if it is written as one.
        number: Option<u32>,
    },
    /// A footnote.
    #[non_exhaustive]
    Note {
        /// Which one.
        id: usize,
        /// The number that its marks have.
        number: usize,
        /// What its marks show.
        label: Arc<str>,
    },
}

/// What a callout is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CalloutKind {
    /// Further information.
    Note,
    /// Advice.
    Tip,
    /// Something not to miss.
    Important,
    /// A risk.
    Warning,
    /// A danger or an error.
    Caution,
}

/// A table of data, or some rows of a very long one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Table {
    /// Its caption, which is also a paragraph before it.
    pub caption: String,
    /// Whether it is a sheet of a workbook.
    pub is_sheet: bool,
    /// Its rows, with the head first and the foot last.
    pub rows: Vec<Row>,
}

/// A row of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Row {
    /// Those that start in this row, from the first column on.
    pub cells: Vec<Cell>,
    /// Whether it is hidden, in a table that is not.
    pub is_hidden: bool,
}

/// A cell of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cell {
    /// The column in which it starts, counted from 0.
    pub column: usize,
    /// How many columns it covers.
    pub columns: usize,
    /// How many rows it covers.
    pub rows: usize,
    /// Whether it heads a column or a row.
    pub is_header: bool,
    /// What it holds. Their containers are those inside the cell.
    pub blocks: Vec<Block>,
    /// What a sheet says about it beside its text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Box<CellValue>>,
}

/// What a sheet says about a cell beside its text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CellValue {
    /// Its exact number, which only older versions of Excel save.
    pub number: Option<f64>,
    /// Excel's number format, or its name for one. It is empty if it cannot be known.
    pub format: Option<Arc<str>>,
    /// Whether Excel holds it as text, whatever it looks like.
    pub is_text: bool,
    /// Excel sets numbers and dates flush right, unless the cell has an alignment of its own.
    pub is_aligned_as_number: bool,
    /// Whether a date's number counts its days from 1904, and not from 1900.
    pub counts_from_1904: bool,
    /// Whether the cell is only this wide because its text runs over its empty neighbours.
    pub overflows: bool,
}

impl Container {
    /// The same for all blocks that stand in it.
    pub fn id(&self) -> usize {
        let (Self::Quote { id }
        | Self::Callout { id, .. }
        | Self::Item { id, .. }
        | Self::Note { id, .. }) = self;
        *id
    }

    /// What the page shows before its first line.
    pub fn label(&self) -> &str {
        match self {
            Self::Quote { .. } | Self::Callout { .. } => "",
            Self::Item { label, .. } | Self::Note { label, .. } => label,
        }
    }
}
