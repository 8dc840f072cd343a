//! A sheet as named columns and rows of values, with its header told from its data.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::sheet::{Entry, Sheet};
use super::values::Formats;
use crate::document::{DataTable, Value};
use crate::{Limit, Limits, Progress, Result};

/// What a place takes in memory beside its text, in bytes.
const PLACE: usize = size_of::<Value>();

pub struct Job<'a> {
    /// Without it, each table is judged by its look.
    pub has_header: Option<bool>,
    pub limits: &'a Limits,
    pub progress: &'a Progress,
    /// The bytes that empty places and the copies of merged cells have taken so far.
    pub repeated: u64,
}

/// A cell with text, counted in the rows and columns that have such cells.
struct Placed<'a> {
    entry: &'a Entry,
    rows: Range<usize>,
    columns: Range<usize>,
    value: Value,
}

impl Job<'_> {
    pub fn table(&mut self, sheet: &Sheet, formats: &mut Formats) -> Result<DataTable> {
        let (cells, width) = placed(sheet, formats);
        let rows: Vec<_> = cells.chunk_by(|a, b| a.rows.start == b.rows.start).collect();
        let header = self.header(&rows, width);
        let copies = |cell: &Placed| {
            (cell.rows.len() * cell.columns.len() - 1).saturating_mul(PLACE + cell.entry.text.len())
        };
        let empty = (rows.len() * width).saturating_sub(cells.len()).saturating_mul(PLACE);
        let bytes = cells.iter().map(copies).fold(empty, usize::saturating_add);
        self.repeated = self.repeated.saturating_add(bytes as u64);
        self.limits.check(Limit::InlineSize, self.repeated)?;

        let mut names = vec![Vec::new(); width];
        let mut grid = vec![vec![Value::Empty; width]; rows.len() - header.end];
        for cell in rows[header.start..].iter().copied().flatten() {
            self.progress.advance(0)?;
            match cell.rows.start.checked_sub(header.end) {
                None => names[cell.columns.clone()]
                    .iter_mut()
                    .for_each(|words| words.push(cell.entry.text.as_str())),
                Some(top) => grid[top..cell.rows.end - header.end]
                    .iter_mut()
                    .for_each(|row| row[cell.columns.clone()].fill(cell.value.clone())),
            }
        }
        Ok(DataTable {
            title: sheet.title.clone(),
            lines_above: rows[..header.start].iter().map(|row| row[0].entry.text.clone()).collect(),
            columns: column_names(names),
            rows: grid,
        })
    }

    /// The rows that name the columns. Each row before them is a line of its own.
    fn header(&self, rows: &[&[Placed]], width: usize) -> Range<usize> {
        let is_alone = |row: &[Placed]| width > 1 && row.len() == 1 && row[0].columns.start == 0;
        let is_marked = |row: &[Placed]| row.iter().all(|cell| cell.entry.is_header);
        let is_line = |row| is_alone(row) && (!is_marked(row) || row[0].columns.end == width);
        let start = rows.iter().take_while(|row| is_line(row)).count();
        // A heading that is alone in a row below the header starts a group of rows.
        let belongs =
            |(at, row): &(usize, &&[Placed])| is_marked(row) && (*at == 0 || !is_alone(row));
        let marked = rows[start..].iter().enumerate().take_while(belongs).count();
        let count = match self.has_header {
            Some(false) => 0,
            Some(true) if start == rows.len() => return 0..1,
            Some(true) if start + marked == rows.len() => 1,
            Some(true) => marked.max(1),
            // A header needs something below it.
            None if start + marked == rows.len() => 0,
            None if marked > 0 => marked,
            None => usize::from(stands_out(&rows[start..], width)),
        };
        if count == 0 { 0..0 } else { start..start + count }
    }
}

/// The cells that have text, and the number of their columns.
fn placed<'a>(sheet: &'a Sheet, formats: &mut Formats) -> (Vec<Placed<'a>>, usize) {
    let filled = || sheet.entries.iter().filter(|entry| !entry.text.is_empty());
    let used = [0, 1].map(|axis| {
        Vec::from_iter(filled().map(|entry| entry.corners[0][axis]).collect::<BTreeSet<_>>())
    });
    let place = |entry: &'a Entry| {
        let [rows, columns] = [0, 1].map(|axis| {
            let [first, last] = entry.corners.map(|corner| corner[axis]);
            used[axis].partition_point(|one| *one < first)
                ..used[axis].partition_point(|one| *one <= last)
        });
        let number = sheet.number(entry, formats).map(|number| formats.value_of(number));
        Placed {
            entry,
            rows,
            columns,
            value: number.unwrap_or_else(|| Value::Text(entry.text.clone())),
        }
    };
    (filled().map(place).collect(), used[1].len())
}

/// Whether the first row looks like a header: it alone is bold, or it is words above a column of numbers.
fn stands_out(rows: &[&[Placed]], width: usize) -> bool {
    let [first, second, ..] = rows else { return false };
    let is_bold = |row: &[Placed]| row.iter().all(|cell| cell.entry.is_bold);
    let is_text = |cell: &Placed| matches!(cell.value, Value::Text(_));
    let mut has_only_numbers = vec![None; width];
    for cell in rows[1..].iter().copied().flatten() {
        *has_only_numbers[cell.columns.start].get_or_insert(true) &= !is_text(cell);
    }
    let heads_numbers = |cell: &Placed| has_only_numbers[cell.columns.start] == Some(true);
    (is_bold(first) && !is_bold(second))
        || (first.iter().all(is_text) && first.iter().any(heads_numbers))
}

/// `2025` above `May` becomes `2025 May`, and a name that is taken gets its column's number.
fn column_names(headings: Vec<Vec<&str>>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(mut texts, number): (Vec<&str>, usize)| {
        texts.dedup();
        let mut name = if texts.is_empty() {
            format!("Column {number}")
        } else {
            texts.join(" ").replace(['\n', '\t'], " ")
        };
        while !taken.insert(name.clone()) {
            name += &format!(" ({number})");
        }
        name
    };
    headings.into_iter().zip(1..).map(name).collect()
}
