//! Blocks as mere lines, for a place that cannot hold a block, such as a cell or a footnote.

use crate::document::{Block, Container, Content, Inline, Mark, Row, Span};

pub fn of_blocks(blocks: Vec<Block>) -> Vec<Span> {
    let (mut spans, mut latest) = (Vec::new(), 0);
    for Block { content, containers, .. } in blocks {
        let own = of_content(content);
        spans.extend((!spans.is_empty() && !own.is_empty()).then(|| Span::new(Inline::Break)));
        for label in containers.iter().filter(|one| one.id() > latest).map(Container::label) {
            spans.extend((!label.is_empty()).then(|| Span::of_text(format!("{label} "))));
        }
        latest = containers.last().map_or(latest, |last| last.id().max(latest));
        if spans.is_empty() { spans = own } else { spans.extend(own) }
    }
    spans
}

pub fn of_content(content: Content) -> Vec<Span> {
    match content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => spans,
        Content::Section { title, .. } => vec![Span::of_text(title)],
        Content::Code { caption, text, .. } => {
            let code = |line: &str| {
                vec![Span { marks: Mark::Code.into(), ..Span::of_text(line.replace('\t', " ")) }]
            };
            let lines = caption.lines().chain(text.lines()).filter(|line| !line.trim().is_empty());
            joined(lines.map(code), Inline::Break)
        }
        Content::Table(table) => {
            let line = |row: Row| {
                joined(row.cells.into_iter().map(|cell| of_blocks(cell.blocks)), Inline::Tab)
            };
            joined(table.rows.into_iter().map(line), Inline::Break)
        }
        Content::Rule => Vec::new(),
    }
}

fn joined(pieces: impl Iterator<Item = Vec<Span>>, between: Inline) -> Vec<Span> {
    let filled = pieces.filter(|spans| !spans.is_empty());
    filled.flat_map(|spans| [Span::new(between.clone())].into_iter().chain(spans)).skip(1).collect()
}
