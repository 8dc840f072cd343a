//! A table's rows. Markdown has one header row and no merged cells. So a title goes above the table, the
//! header's rows are joined, and a merged cell is repeated in each of its rows. Rows and columns with no
//! text of their own are left out.

use std::collections::{BTreeMap, BTreeSet};

use super::inline::Line;
use super::pictures::MARK;
use crate::document::{Cell, Mark, Marks, Row, Span, Table};
use crate::write::lines::of_blocks;

/// Rows of a wider table stop at their last text, which a parser takes for empty cells.
const WIDEST_PADDED: usize = 64;
/// A longer text is not repeated, and a ditto mark stands for it.
const LONGEST_REPEATED: usize = 200;
const DITTO: &str = "〃";
/// What repeating may add for each byte that a table has, and in any case.
const REPEATS_PER_BYTE: usize = 8;
const REPEATS_AT_LEAST: usize = 4096;

struct Written {
    column: usize,
    columns: usize,
    rows: usize,
    text: String,
}

/// Takes the first row off a table, if it is one cell over all the columns of those below it.
pub fn take_title(table: &mut Table) -> Option<Vec<Span>> {
    fn filled(row: &Row) -> impl Iterator<Item = &Cell> {
        row.cells.iter().filter(|cell| !cell.blocks.is_empty())
    }
    let [first, others @ ..] = &table.rows[..] else { return None };
    let [title] = filled(first).collect::<Vec<_>>()[..] else { return None };
    let covered = title.column..title.column + title.columns;
    let is_title = title.rows == 1
        && others.len() > 1
        && others.iter().any(|row| filled(row).nth(1).is_some())
        && others.iter().flat_map(filled).all(|cell| covered.contains(&cell.column));
    is_title.then(|| {
        of_blocks(table.rows.remove(0).cells.into_iter().flat_map(|cell| cell.blocks).collect())
    })
}

/// The lines of `table`. `columns` are those of its earlier rows, and are replaced if a new table
/// has to start, which the flag says.
pub fn lines(table: Table, columns: &mut Vec<usize>, line: &mut Line) -> (Vec<String>, bool) {
    let is_header =
        |row: &&Row| row.cells.iter().all(|cell| cell.is_header || cell.blocks.is_empty());
    let headers = table.rows.iter().take_while(is_header).count();
    // The first row is the header, since Markdown needs one.
    let headers = if headers == table.rows.len() || !columns.is_empty() { 0 } else { headers };
    let mut has_text = !columns.is_empty();
    let mut rows: Vec<Vec<Written>> = Vec::new();
    for row in table.rows {
        line.implied = if has_text { Marks::default() } else { Mark::Bold.into() };
        let cells = row.cells.into_iter().map(|cell| {
            let overflows = cell.value.is_some_and(|value| value.overflows);
            let text = line.all(&of_blocks(cell.blocks)).join("<br>");
            Written {
                column: cell.column,
                columns: if overflows { 1 } else { cell.columns },
                rows: cell.rows,
                text,
            }
        });
        rows.push(cells.filter(|cell| !cell.text.is_empty()).collect());
        has_text |= rows.last().is_some_and(|cells| !cells.is_empty());
    }
    let used: BTreeSet<usize> = rows.iter().flatten().map(|cell| cell.column).collect();
    let is_new = used.iter().any(|column| columns.binary_search(column).is_err());
    if is_new {
        *columns = used.into_iter().collect();
    }
    let mut grid = repeat_merged(&rows, columns, headers);
    join_header(&mut grid, headers);
    let write = |(at, cells): (usize, &BTreeMap<usize, String>)| {
        let is_padded = columns.len() <= WIDEST_PADDED || (is_new && at == 0);
        let count = if is_padded {
            columns.len()
        } else {
            cells.keys().next_back().map_or(0, |last| last + 1)
        };
        let cells =
            (0..count).flat_map(|place| [" ", cells.get(&place).map_or("", String::as_str), " |"]);
        ["|"].into_iter().chain(cells).collect()
    };
    let mut lines: Vec<String> =
        grid.iter().filter(|cells| !cells.is_empty()).enumerate().map(write).collect();
    if is_new {
        lines.insert(1, format!("|{}", " --- |".repeat(columns.len())));
    }
    (lines, is_new)
}

/// The text at each place of each row, where a place counts the `columns`.
fn repeat_merged(
    rows: &[Vec<Written>],
    columns: &[usize],
    headers: usize,
) -> Vec<BTreeMap<usize, String>> {
    let place = |column: usize| columns.partition_point(|one| *one < column);
    let own = |cells: &Vec<Written>| {
        cells.iter().map(|cell| (place(cell.column), cell.text.clone())).collect()
    };
    let mut grid: Vec<BTreeMap<_, _>> = rows.iter().map(own).collect();
    let mut room = REPEATS_AT_LEAST
        + REPEATS_PER_BYTE * rows.iter().flatten().map(|cell| cell.text.len() + 8).sum::<usize>();
    for (top, cell) in
        rows.iter().enumerate().flat_map(|(at, cells)| cells.iter().map(move |cell| (at, cell)))
    {
        let places = place(cell.column)..place(cell.column + cell.columns);
        // Only a heading over the headings of several columns belongs to each of them.
        let is_over_headings = top + cell.rows < headers;
        let places = if is_over_headings { places } else { places.start..places.start + 1 };
        let text = if cell.text.len() > LONGEST_REPEATED || cell.text.contains(MARK) {
            DITTO
        } else {
            &cell.text
        };
        let covered = top..rows.len().min(top + cell.rows);
        let Some(rest) =
            room.checked_sub((covered.len() * places.len()).saturating_sub(1) * (text.len() + 8))
        else {
            continue;
        };
        room = rest;
        for row in covered.filter(|row| !rows[*row].is_empty()) {
            places
                .clone()
                .for_each(|place| _ = grid[row].entry(place).or_insert_with(|| text.to_owned()));
        }
    }
    grid
}

/// Makes one row of the first `count`, in which `2025` above `May` becomes `2025 May`.
fn join_header(grid: &mut Vec<BTreeMap<usize, String>>, count: usize) {
    let mut joined = BTreeMap::<usize, Vec<String>>::new();
    for (place, text) in grid.drain(..count).flatten() {
        let texts = joined.entry(place).or_default();
        texts.extend(Some(text).filter(|text| texts.last() != Some(text) && text != DITTO));
    }
    grid.insert(0, joined.into_iter().map(|(place, texts)| (place, texts.join(" "))).collect());
}
