//! Gives each cell its column, and tells a table of data from one that only lays out a page.

use super::block::{Block, Cell, Container, Content, Inline, Span};

/// Cells further right than this do not reach into later rows, which keeps each row's work small.
const WIDEST_REACH: usize = 1024;
/// A cell with more text than this is a column of the page.
const LONGEST_CELL: usize = 1500;

/// A cell whose blocks are still apart.
pub struct DraftCell {
    pub cell: Cell,
    pub blocks: Vec<Block>,
}

#[derive(Default)]
pub struct DraftRow {
    pub cells: Vec<DraftCell>,
    pub is_hidden: bool,
}

/// <https://html.spec.whatwg.org/#algorithm-for-processing-rows>
#[derive(Default)]
pub struct Grid {
    /// For each column, the first row that no cell from above covers.
    free_from: Vec<usize>,
    row: usize,
    column: usize,
}

impl Grid {
    pub fn next_row(&mut self) {
        (self.row, self.column) = (self.row + 1, 0);
    }

    /// No cell reaches from the head of a table into its body.
    pub fn next_group(&mut self) {
        self.free_from.clear();
    }

    /// The column of the next cell.
    pub fn place(&mut self, columns: usize, rows: usize) -> usize {
        while self.free_from.get(self.column).is_some_and(|free| *free > self.row) {
            self.column += 1;
        }
        let (start, end) = (self.column, self.column + columns);
        if rows > 1 && start < WIDEST_REACH {
            let end = end.min(WIDEST_REACH);
            self.free_from.resize(self.free_from.len().max(end), 0);
            self.free_from[start..end].fill(self.row + rows);
        }
        self.column = end;
        start
    }
}

pub fn holds_data(rows: &[DraftRow], has_border: bool) -> bool {
    let filled = |row: &DraftRow| row.cells.iter().filter(|one| !one.blocks.is_empty()).count();
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let contents = || cells().flat_map(|one| &one.blocks).map(|block| &block.content);
    let filled_rows = rows.iter().filter(|row| filled(row) > 0).count();
    let full_rows = rows.iter().filter(|row| filled(row) > 1).count();
    let has_header = cells().any(|one| one.cell.is_header && !one.blocks.is_empty());
    let is_stated = has_header || has_border;
    let holds_page = contents().any(|content| match content {
        Content::Table(inner) => !is_stated || inner.rows.len() > 8,
        Content::Heading { .. } => !is_stated,
        Content::Code { text, .. } => !has_header && text.contains('\n'),
        _ => false,
    });
    let is_long = |one: &DraftCell| {
        one.blocks.len() > 2
            && one.blocks.iter().map(|block| text_len(&block.content)).sum::<usize>() > LONGEST_CELL
    };
    if holds_page || (!has_header && cells().any(is_long) && (!has_border || full_rows < 3)) {
        return false;
    }
    let is_grid = rows.len() > 1 && rows.iter().any(|row| row.cells.len() > 1);
    // Many empty rows between uneven ones are there to make room.
    let is_spaced_out =
        (rows.len() - filled_rows) * 4 >= rows.len() && cells().any(|one| one.cell.columns > 1);
    match is_stated {
        true => {
            filled_rows > 0
                && (is_grid || (has_header && filled_rows > 1) || full_rows > 0 && has_border)
        }
        false => full_rows > 0 && filled_rows > 1 && !is_spaced_out,
    }
}

fn text_len(content: &Content) -> usize {
    let len = |span: &Span| if let Inline::Text(text) = &span.inline { text.len() } else { 0 };
    match content {
        Content::Paragraph(spans) | Content::Heading { spans, .. } => spans.iter().map(len).sum(),
        other => other.weight(),
    }
}

/// The blocks of a cell as lines. `depth` containers are those of the table itself.
pub fn flatten(blocks: Vec<Block>, depth: usize) -> Vec<Span> {
    let (mut spans, mut latest) = (Vec::new(), 0);
    for Block { content, containers, .. } in blocks {
        let own = content.into_spans();
        spans.extend((!spans.is_empty() && !own.is_empty()).then(|| Span::new(Inline::Break)));
        for label in
            containers.iter().skip(depth).filter(|one| one.id() > latest).map(Container::label)
        {
            spans.extend((!label.is_empty()).then(|| Span::text(format!("{label} "))));
        }
        latest = containers.last().map_or(latest, |last| last.id().max(latest));
        spans.extend(own);
    }
    spans
}
