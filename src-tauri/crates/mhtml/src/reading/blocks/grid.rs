//! Gives each cell its column, and tells a table of data from one that only lays out a page.

use super::weight;
use crate::document::{Block, Cell, Content, Row, Span};

/// Cells further right than this do not reach into later rows, which keeps each row's work small.
const WIDEST_REACH: usize = 1024;
/// A cell with more text than this is a column of the page.
const LONGEST_CELL: usize = 1500;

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

    /// Whether a cell reaches into the next row.
    pub fn has_open_span(&self) -> bool {
        self.free_from.iter().any(|free| *free > self.row + 1)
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

pub fn holds_data(rows: &[Row], has_border: bool) -> bool {
    let filled = |row: &Row| row.cells.iter().filter(|one| !one.blocks.is_empty()).count();
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let filled_rows = rows.iter().filter(|row| filled(row) > 0).count();
    let full_rows = rows.iter().filter(|row| filled(row) > 1).count();
    let has_header = cells().any(|one| one.is_header && !one.blocks.is_empty());
    let is_stated = has_header || has_border;
    // Rows that each have the same columns, with a line or so in each, are data whatever else there is.
    let mut widths = rows.iter().filter(|row| filled(row) > 1).map(|row| row.cells.len());
    let is_even = full_rows > 1
        && full_rows * 2 > filled_rows
        && widths.next().is_some_and(|first| widths.all(|width| width == first))
        && cells().all(|one| one.blocks.len() <= 2);
    let holds_page = cells().flat_map(|one| &one.blocks).any(|block| match &block.content {
        Content::Table(inner) => !is_stated || inner.rows.len() > 8,
        Content::Heading { .. } => !is_stated && !is_even,
        Content::Code { text, .. } => !has_header && text.contains('\n'),
        _ => false,
    });
    let is_long = |one: &Cell| {
        one.blocks.len() > 2 && one.blocks.iter().map(text_len).sum::<usize>() > LONGEST_CELL
    };
    if holds_page || (!has_header && cells().any(is_long) && (!has_border || full_rows < 3)) {
        return false;
    }
    let is_grid = rows.len() > 1 && rows.iter().any(|row| row.cells.len() > 1);
    // Many empty rows between uneven ones are there to make room.
    let is_spaced_out = !is_even
        && (rows.len() - filled_rows) * 4 >= rows.len()
        && cells().any(|one| one.columns > 1);
    if is_stated {
        filled_rows > 0
            && (is_grid || (has_header && filled_rows > 1) || full_rows > 0 && has_border)
    } else {
        full_rows > 0 && filled_rows > 1 && !is_spaced_out
    }
}

fn text_len(block: &Block) -> usize {
    match &block.content {
        Content::Paragraph { spans } | Content::Heading { spans, .. } => {
            spans.iter().map(Span::text).map(str::len).sum()
        }
        _ => weight::of_block(block),
    }
}
