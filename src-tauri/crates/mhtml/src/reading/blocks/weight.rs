//! About the memory that blocks take, so that a very long one can be handed on in pieces.

use crate::document::{Block, Cell, Content, Inline, PictureSource, Span};

/// A paragraph, a piece of code or a table that weighs more than this is handed on in pieces.
pub const HEAVIEST: usize = 1 << 20;
pub const OF_SPAN: usize = size_of::<Span>();
pub const OF_CELL: usize = size_of::<Cell>();

pub fn of_span(span: &Span) -> usize {
    let unseen = match &span.inline {
        Inline::Picture(picture) if let PictureSource::Data(url) = &picture.source => url.len(),
        Inline::Formula(formula) => {
            formula.tex.len() + formula.mathml.as_ref().map_or(0, String::len)
        }
        _ => 0,
    };
    OF_SPAN
        + span.text().len()
        + unseen
        + span.link.as_ref().map_or(0, |link| link.len().min(HEAVIEST / 64))
}

pub fn of_block(block: &Block) -> usize {
    let of_cell = |cell: &Cell| OF_CELL + cell.blocks.iter().map(of_block).sum::<usize>();
    size_of::<Block>()
        + match &block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                spans.iter().map(of_span).sum()
            }
            Content::Code { text, .. } | Content::Section { title: text, .. } => text.len(),
            Content::Table(table) => {
                table.rows.iter().flat_map(|row| &row.cells).map(of_cell).sum()
            }
            Content::Rule => 0,
        }
}
