//! Goes through the spans of blocks, also those in tables.

use crate::document::{Block, Content, Mark, Marks, Span};

pub fn for_each_span(block: &mut Block, visit: &mut impl FnMut(&mut Span)) {
    match &mut block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            spans.iter_mut().for_each(visit)
        }
        Content::Table(table) => {
            let cells = table.rows.iter_mut().flat_map(|row| &mut row.cells);
            for inner in cells.flat_map(|cell| &mut cell.blocks) {
                for_each_span(inner, visit);
            }
        }
        _ => {}
    }
}

/// Code has no spans, and so can have no marks. Reader sets a paragraph with line ends as code.
pub fn give_spans_to_code(block: &mut Block) {
    match &mut block.content {
        Content::Code { caption, text, .. } => {
            let whole = if caption.is_empty() {
                std::mem::take(text)
            } else {
                format!("{caption}\n{text}")
            };
            let marks = if whole.contains('\n') { Marks::default() } else { Mark::Code.into() };
            block.content =
                Content::Paragraph { spans: vec![Span { marks, ..Span::of_text(whole) }] };
        }
        Content::Table(table) => {
            let cells = table.rows.iter_mut().flat_map(|row| &mut row.cells);
            cells.flat_map(|cell| &mut cell.blocks).for_each(give_spans_to_code);
        }
        _ => {}
    }
}

pub fn with_marks(mut block: Block, marks: &[Mark]) -> Block {
    give_spans_to_code(&mut block);
    for_each_span(&mut block, &mut |span| {
        marks.iter().for_each(|mark| span.marks.set(*mark, true))
    });
    block
}

pub fn is_changed(span: &Span) -> bool {
    span.marks.has(Mark::Inserted) || span.marks.has(Mark::Removed)
}
