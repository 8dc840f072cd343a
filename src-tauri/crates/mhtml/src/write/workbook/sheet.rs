//! The cells of one sheet. They wait here, since what a number means depends on the others.

use std::collections::BTreeSet;

use super::values::{Formats, Habits, Number};
use crate::document::{Cell, CellValue, Mark, Table};
use crate::write::{lines, plain};

pub const MOST_COLUMNS: usize = 1 << 14;

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub rows: usize,
    pub hidden_rows: Vec<usize>,
    /// Row by row.
    pub entries: Vec<Entry>,
    /// Those in which a cell starts. A browser gives any other no width.
    pub columns: BTreeSet<usize>,
    habits: Habits,
}

pub struct Entry {
    /// The row and the column of its top left corner, and of its bottom right one.
    pub corners: [[usize; 2]; 2],
    pub text: String,
    value: Option<Box<CellValue>>,
    pub is_header: bool,
    pub is_bold: bool,
}

impl Sheet {
    pub fn new(title: String) -> Self {
        Self { title, ..Self::default() }
    }

    pub fn has_text(&self) -> bool {
        self.entries.iter().any(|entry| !entry.text.is_empty())
    }

    pub fn add(&mut self, table: Table, formats: &mut Formats) {
        for row in table.rows {
            let has_text = row.cells.iter().any(|cell| !cell.blocks.is_empty());
            if row.is_hidden && has_text {
                self.hidden_rows.push(self.rows);
            }
            for cell in row.cells {
                self.add_cell(cell, formats);
            }
            self.rows += 1;
        }
    }

    fn add_cell(&mut self, cell: Cell, formats: &mut Formats) {
        let Cell { column, columns, rows, is_header, blocks, value } = cell;
        let spans = lines::of_blocks(blocks);
        let text = plain::text(&spans, "\n").trim().to_owned();
        // A sheet keeps its own columns, even those that only merged cells cover.
        self.columns.extend(
            column..column + if value.is_some() && column < MOST_COLUMNS { columns } else { 1 },
        );
        if text.is_empty() && rows * columns == 1 {
            return;
        }
        if !is_header {
            self.habits.note(column, &text, value.as_deref(), formats);
        }
        let (first, last) = ([self.rows, column], [self.rows + rows - 1, column + columns - 1]);
        let overflows = value.as_ref().is_some_and(|value| value.overflows);
        let is_bold = is_header || spans.iter().all(|span| span.marks.has(Mark::Bold));
        self.entries.push(Entry {
            corners: [first, if overflows { first } else { last }],
            text,
            value,
            is_header,
            is_bold,
        });
    }

    /// What one of its entries stands for, if that is certain.
    pub fn number(&self, entry: &Entry, formats: &mut Formats) -> Option<Number> {
        let Entry { corners: [[_, column], _], text, value, is_header, .. } = entry;
        (!is_header).then(|| self.habits.number(*column, text, value.as_deref(), formats))?
    }
}
