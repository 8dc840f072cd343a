//! Writes the rows of tables into one sheet. Text is always written as text, never as a formula.

use std::collections::HashMap;

use rust_xlsxwriter::{Format, FormatAlign, Worksheet, XlsxError};

use super::format::Number;
use super::numbers::Column;
use crate::reading::{Cell, Marks, Table, Value, plain};

const MOST_ROWS: usize = 1 << 20;
const MOST_COLUMNS: usize = 1 << 14;
const LONGEST_TEXT: usize = 32_767;
/// Each cell of a merged range is stored, so a cell of the archive may bring no more than this.
const MERGED_PER_CELL: usize = 64;

/// The cells wait here, since what a number means depends on its whole column.
#[derive(Default)]
pub struct Sheet {
    name: String,
    rows: usize,
    hidden_rows: Vec<usize>,
    entries: Vec<Entry>,
    columns: HashMap<usize, Column>,
    pub has_cut_text: bool,
}

struct Entry {
    /// The row and the column of its top left corner, and of its bottom right one.
    corners: [[usize; 2]; 2],
    text: String,
    value: Option<Box<Value>>,
    is_header: bool,
    is_bold: bool,
}

impl Sheet {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn has_room_for(&self, table: &Table) -> bool {
        self.rows + table.rows.len() <= MOST_ROWS
    }

    pub fn add(&mut self, table: Table) {
        for row in table.rows {
            let has_text = row.cells.iter().any(|cell| !cell.spans.is_empty());
            self.hidden_rows.extend((row.is_hidden && has_text).then_some(self.rows));
            row.cells.into_iter().for_each(|cell| self.add_cell(cell));
            self.rows += 1;
        }
    }

    fn add_cell(&mut self, Cell { column, columns, rows, is_header, spans, value }: Cell) {
        let mut text = plain::text(&spans, "\n").trim().to_owned();
        let too_much = text.char_indices().nth(LONGEST_TEXT).map(|(at, _)| text.split_off(at));
        self.has_cut_text |= too_much.is_some() || (column >= MOST_COLUMNS && !text.is_empty());
        if column >= MOST_COLUMNS || (text.is_empty() && rows * columns == 1) {
            return;
        }
        if !is_header {
            self.columns.entry(column).or_default().note(&text, value.as_deref());
        }
        let (first, last) =
            ([self.rows, column], [self.rows + rows - 1, (column + columns).min(MOST_COLUMNS) - 1]);
        let overflows = value.as_ref().is_some_and(|value| value.overflows);
        let is_bold = is_header || spans.iter().all(|span| span.marks.has(Marks::BOLD));
        self.entries.push(Entry {
            corners: [first, if overflows { first } else { last }],
            text,
            value,
            is_header,
            is_bold,
        });
    }

    pub fn finish(self) -> Result<Worksheet, XlsxError> {
        let (mut sheet, mut room) =
            (Worksheet::new(), (self.entries.len() * MERGED_PER_CELL).max(100_000));
        for entry in self.entries {
            let [[top, left], [bottom, right]] = entry.corners;
            let bottom = bottom.min(self.rows - 1);
            let area = (bottom - top + 1) * (right - left + 1);
            if let Some(rest) = room.checked_sub(area).filter(|_| area > 1) {
                room = rest;
                // Cells that overlap are an error in HTML too, and the later one stays unmerged.
                let _ = sheet.merge_range(
                    top as u32,
                    left as u16,
                    bottom as u32,
                    right as u16,
                    "",
                    &Format::new(),
                );
            }
            let column = self.columns.get(&left).filter(|_| !entry.is_header);
            entry.write(
                column.and_then(|column| column.number(&entry.text, entry.value.as_deref())),
                &mut sheet,
            )?;
        }
        self.hidden_rows
            .into_iter()
            .try_for_each(|row| sheet.set_row_hidden(row as u32).map(drop))?;
        sheet.set_name(self.name)?.set_autofit_max_width(400).set_autofit_max_row(200).autofit();
        Ok(sheet)
    }
}

impl Entry {
    fn write(&self, number: Option<Number>, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        let (row, column) = (self.corners[0][0] as u32, self.corners[0][1] as u16);
        let mut format = if self.is_bold { Format::new().set_bold() } else { Format::new() };
        if self.text.contains('\n') {
            format = format.set_text_wrap().set_align(FormatAlign::Top);
        }
        match number {
            Some(Number { value, format: own }) => {
                sheet.write_number_with_format(row, column, value, &format.set_num_format(own))
            }
            None => sheet.write_string_with_format(row, column, &self.text, &format),
        }
        .map(drop)
    }
}
