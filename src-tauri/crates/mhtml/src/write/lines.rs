//! Blocks as mere lines, for a place that cannot hold a block, such as a cell or a footnote.

use crate::document::{Block, Container, Content, Inline, Mark, Row, Span, Table};

const BETWEEN_CELLS: &str = " | ";

pub fn of_blocks(blocks: Vec<Block>) -> Vec<Span> {
    with_rows_parted_by(Inline::Break, blocks)
}

/// For a place where a break becomes a space, so that the rows of an inner table need a sign between them.
pub fn for_one_line(blocks: Vec<Block>) -> Vec<Span> {
    with_rows_parted_by(Inline::Text { text: "; ".to_owned() }, blocks)
}

fn with_rows_parted_by(between_rows: Inline, blocks: Vec<Block>) -> Vec<Span> {
    let (mut spans, mut latest) = (Vec::new(), 0);
    for Block { content, containers, .. } in blocks {
        let own = match content {
            Content::Table(table) => of_table(table, between_rows.clone()),
            other => of_content(other),
        };
        if !spans.is_empty() && !own.is_empty() {
            spans.push(Span::new(Inline::Break));
        }
        for label in containers.iter().filter(|one| one.id() > latest).map(Container::label) {
            if !label.is_empty() {
                spans.push(Span::of_text(format!("{label} ")));
            }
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
        Content::Table(table) => of_table(table, Inline::Break),
        Content::Rule => Vec::new(),
    }
}

fn of_table(table: Table, between_rows: Inline) -> Vec<Span> {
    let line = |row: Row| {
        let cells = row.cells.into_iter().map(|cell| of_blocks(cell.blocks));
        joined(cells, Inline::Text { text: BETWEEN_CELLS.to_owned() })
    };
    joined(table.rows.into_iter().map(line), between_rows)
}

fn joined(pieces: impl Iterator<Item = Vec<Span>>, between: Inline) -> Vec<Span> {
    let filled = pieces.filter(|spans| !spans.is_empty());
    filled.flat_map(|spans| [Span::new(between.clone())].into_iter().chain(spans)).skip(1).collect()
}
