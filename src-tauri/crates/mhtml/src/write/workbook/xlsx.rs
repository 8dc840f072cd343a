//! Sheets as an Excel file. Text is always written as text, never as a formula.

use rust_xlsxwriter::{Format, FormatAlign, Workbook, Worksheet, XlsxError};

use super::names::SheetNames;
use super::sheet::{Entry, MOST_COLUMNS, Sheet};
use super::values::{Formats, Number};
use crate::base::source::ByteSink;
use crate::{Error, Progress, Result, Warning, WarningKind};

pub const MOST_ROWS: usize = 1 << 20;
/// Excel counts UTF-16 units.
const LONGEST_TEXT: usize = 32_767;
/// Each place that a merged cell covers is stored, so a workbook may cover only this many, and one
/// more for each of its cells.
const MERGED_PER_WORKBOOK: usize = 300_000;

/// What the sheets of a workbook share.
#[derive(Default)]
struct Shared {
    formats: Formats,
    room_for_merges: usize,
    has_cut_text: bool,
    has_unmerged_cell: bool,
}

pub fn write(
    sheets: Vec<Sheet>,
    formats: Formats,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<Vec<Warning>> {
    let failed = |error: XlsxError| Error::Output(std::io::Error::other(error));
    let cells: usize = sheets.iter().map(|sheet| sheet.entries.len()).sum();
    let mut shared =
        Shared { formats, room_for_merges: MERGED_PER_WORKBOOK + cells, ..Shared::default() };
    let (mut workbook, mut names) = (Workbook::new(), SheetNames::default());
    for (sheet, number) in sheets.into_iter().zip(1..) {
        progress.advance(0)?;
        let name = names.claim(&sheet.title, number);
        workbook.push_worksheet(shared.worksheet(sheet, name).map_err(failed)?);
    }
    out(&workbook.save_to_buffer().map_err(failed)?)?;
    let Shared { has_cut_text, has_unmerged_cell, .. } = shared;
    let kinds = [(has_cut_text, WarningKind::CellCut), (has_unmerged_cell, WarningKind::NotMerged)];
    Ok(kinds.into_iter().filter(|(holds, _)| *holds).map(|(_, kind)| kind.into()).collect())
}

impl Shared {
    fn worksheet(&mut self, mut sheet: Sheet, name: String) -> Result<Worksheet, XlsxError> {
        let mut written = Worksheet::new();
        let columns = Vec::from_iter(std::mem::take(&mut sheet.columns));
        for mut entry in std::mem::take(&mut sheet.entries) {
            let [[top, column], [bottom, last]] = entry.corners;
            let [left, right] =
                [column, last].map(|own| columns.partition_point(|one| *one <= own) - 1);
            if left >= MOST_COLUMNS {
                self.has_cut_text |= !entry.text.is_empty();
                continue;
            }
            let right = right.min(MOST_COLUMNS - 1);
            let bottom = bottom.min(sheet.rows - 1);
            let area = (bottom - top + 1) * (right - left + 1);
            match self.room_for_merges.checked_sub(area) {
                _ if area == 1 => {}
                Some(rest) => {
                    self.room_for_merges = rest;
                    let ([top, bottom], plain) = ([top as u32, bottom as u32], Format::new());
                    // Cells that overlap are an error in HTML too, and the later one stays unmerged.
                    let _ = written.merge_range(top, left as u16, bottom, right as u16, "", &plain);
                }
                None => self.has_unmerged_cell = true,
            }
            self.cut(&mut entry.text);
            let number = sheet.number(&entry, &mut self.formats);
            write_cell(&entry, [top, left], number, &mut written)?;
        }
        for row in sheet.hidden_rows {
            written.set_row_hidden(row as u32)?;
        }
        written.set_name(name)?.set_autofit_max_width(400).set_autofit_max_row(200).autofit();
        Ok(written)
    }

    fn cut(&mut self, text: &mut String) {
        let mut units = 0;
        let too_much = text.char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > LONGEST_TEXT
        });
        text.truncate(too_much.map_or(text.len(), |(at, _)| at));
        self.has_cut_text |= too_much.is_some();
    }
}

fn write_cell(
    entry: &Entry,
    [row, column]: [usize; 2],
    number: Option<Number>,
    sheet: &mut Worksheet,
) -> Result<(), XlsxError> {
    let (row, column) = (row as u32, column as u16);
    let mut format = if entry.is_bold { Format::new().set_bold() } else { Format::new() };
    if entry.text.contains('\n') {
        format = format.set_text_wrap().set_align(FormatAlign::Top);
    }
    match number {
        Some(Number { value, format: own }) => {
            sheet.write_number_with_format(row, column, value, &format.set_num_format(own))
        }
        None => sheet.write_string_with_format(row, column, &entry.text, &format),
    }
    .map(drop)
}
