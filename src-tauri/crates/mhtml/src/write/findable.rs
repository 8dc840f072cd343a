//! Blocks as findable text.

use crate::base::findable::FindableText;
use crate::document::{Block, Content, Gap, Inline, Mark, Span};

pub fn add(block: &Block, text: &mut FindableText) {
    if block.gap != Gap::None {
        text.end_block();
    }
    match &block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => add_spans(spans, text),
        Content::Code { caption, text: code, .. } => {
            if !caption.is_empty() {
                text.push(caption);
                text.end_block();
            }
            text.push(code);
        }
        Content::Table(table) => {
            for cell in table.rows.iter().flat_map(|row| &row.cells) {
                text.end_block();
                cell.blocks.iter().for_each(|inner| add(inner, text));
            }
            text.end_block();
        }
        Content::Section { .. } | Content::Rule => {}
    }
}

fn add_spans(spans: &[Span], text: &mut FindableText) {
    let is_reading = |span: &Span| span.marks.has(Mark::Ruby);
    let is_raised = |span: &Span| {
        span.marks.has(Mark::Raised) || matches!(span.inline, Inline::NoteMark { .. })
    };
    for run in spans.chunk_by(|a, b| is_reading(a) == is_reading(b) && is_raised(a) == is_raised(b))
    {
        let start = text.as_str().len();
        for span in run {
            match &span.inline {
                // Its alternative text is not drawn, so no match in that could be marked.
                Inline::Picture(picture) => text.push(&picture.text),
                Inline::Tab => text.end_block(),
                _ => text.push(span.text()),
            }
        }
        if is_reading(&run[0]) {
            text.end_reading(start);
        } else if is_raised(&run[0]) {
            text.end_raised(start);
        }
    }
}
