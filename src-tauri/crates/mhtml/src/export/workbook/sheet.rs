//! Writes the rows of tables into one sheet. Text is always written as text, never as a formula.

use std::collections::HashMap;

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};

use super::format::Number;
use super::numbers::Column;
use crate::reading::{Cell, Marks, Table, plain};

const MOST_ROWS: usize = 1 << 20;
const MOST_COLUMNS: usize = 1 << 14;
const LONGEST_TEXT: usize = 32_767;
/// Each cell of a merged range is stored, so a cell of the archive may bring no more than this.
const MERGED_PER_CELL: usize = 64;

pub struct Sheet {
    name: String,
    sheet: Worksheet,
    rows: usize,
    /// The first and the last cell of each range, which is merged once all its rows are known.
    ranges: Vec<([usize; 2], [usize; 2], Entry)>,
    cells: usize,
    columns: HashMap<usize, Column>,
    pub has_cut_text: bool,
}

struct Entry {
    text: String,
    number: Option<Number>,
    is_bold: bool,
}

impl Sheet {
    pub fn new(name: String) -> Self {
        let (sheet, rows, ranges, cells, columns, has_cut_text) = Default::default();
        Self { name, sheet, rows, ranges, cells, columns, has_cut_text }
    }

    pub fn has_room_for(&self, table: &Table) -> bool {
        self.rows + table.rows.len() <= MOST_ROWS
    }

    pub fn add(&mut self, table: Table) -> Result<(), XlsxError> {
        let text_of = |cell: &Cell| plain::text(&cell.spans, "\n").trim().to_owned();
        for cell in table.rows.iter().flat_map(|row| &row.cells).filter(|cell| !cell.is_header) {
            self.columns
                .entry(cell.column)
                .or_default()
                .note(&text_of(cell), cell.value.as_deref());
        }
        for row in table.rows {
            if row.is_hidden && row.cells.iter().any(|cell| !cell.spans.is_empty()) {
                self.sheet.set_row_hidden(self.rows as u32)?;
            }
            for cell in row.cells {
                let mut text = text_of(&cell);
                let too_much =
                    text.char_indices().nth(LONGEST_TEXT).map(|(at, _)| text.split_off(at));
                self.has_cut_text |=
                    too_much.is_some() || (cell.column >= MOST_COLUMNS && !text.is_empty());
                let column = self.columns.get(&cell.column).filter(|_| !cell.is_header);
                let number = column.and_then(|column| column.number(&text, cell.value.as_deref()));
                let is_bold =
                    cell.is_header || cell.spans.iter().all(|span| span.marks.has(Marks::BOLD));
                self.place(&cell, Entry { text, number, is_bold })?;
            }
            self.rows += 1;
        }
        Ok(())
    }

    fn place(&mut self, cell: &Cell, entry: Entry) -> Result<(), XlsxError> {
        if cell.column >= MOST_COLUMNS {
            return Ok(());
        }
        self.cells += 1;
        let overflows = cell.value.as_ref().is_some_and(|value| value.overflows);
        let first = [self.rows, cell.column];
        let last = [self.rows + cell.rows - 1, (cell.column + cell.columns).min(MOST_COLUMNS) - 1];
        if first == last || overflows {
            return entry.write(&mut self.sheet, first);
        }
        self.ranges.push((first, last, entry));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Worksheet, XlsxError> {
        let mut room = (self.cells * MERGED_PER_CELL).max(100_000);
        for ([top, left], [bottom, right], entry) in self.ranges {
            let bottom = bottom.min(self.rows - 1);
            let area = (bottom - top + 1) * (right - left + 1);
            if let Some(rest) = room.checked_sub(area).filter(|_| area > 1) {
                room = rest;
                // Cells that overlap are an error in HTML too, and the later one stays unmerged.
                let _ = self.sheet.merge_range(
                    top as u32,
                    left as u16,
                    bottom as u32,
                    right as u16,
                    "",
                    &Format::new(),
                );
            }
            entry.write(&mut self.sheet, [top, left])?;
        }
        self.sheet
            .set_name(self.name)?
            .set_autofit_max_width(400)
            .set_autofit_max_row(200)
            .autofit();
        Ok(self.sheet)
    }
}

impl Entry {
    fn write(&self, sheet: &mut Worksheet, [row, column]: [usize; 2]) -> Result<(), XlsxError> {
        let (row, column) = (row as u32, column as u16);
        let format = if self.is_bold { Format::new().set_bold() } else { Format::new() };
        match &self.number {
            Some(Number { value, format: own }) => {
                sheet.write_number_with_format(row, column, *value, &format.set_num_format(own))
            }
            None if self.text.is_empty() => return Ok(()),
            None if self.text.contains('\n') => sheet.write_string_with_format(
                row,
                column,
                &self.text,
                &format.set_text_wrap().set_align(FormatAlign::Top),
            ),
            None => sheet.write_string_with_format(row, column, &self.text, &format),
        }
        .map(drop)
    }
}
