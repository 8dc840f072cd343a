//! A table's rows. The places that a cell spans stay empty, and rows and columns with no text are left out.

use std::collections::BTreeSet;

use super::inline::Line;
use crate::reading::Table;

/// Rows of a wider table stop at their last text, which a parser takes for empty cells.
const WIDEST_PADDED: usize = 64;

/// The lines of `table`. `columns` are those of its earlier rows, and are replaced if a new table
/// has to start, which the flag says. The first row is the header, since Markdown needs one.
pub fn lines(table: &Table, columns: &mut Vec<usize>, line: &mut Line) -> (Vec<String>, bool) {
    let mut rows: Vec<Vec<(usize, String)>> = Vec::new();
    for row in table.rows.iter().filter(|row| !row.is_hidden) {
        let cells = row.cells.iter().map(|cell| (cell.column, line.all(&cell.spans).join("<br>")));
        rows.extend(
            Some(cells.filter(|(_, text)| !text.is_empty()).collect::<Vec<_>>())
                .filter(|cells| !cells.is_empty()),
        );
    }
    let used: BTreeSet<usize> = rows.iter().flatten().map(|(column, _)| *column).collect();
    let is_new = used.iter().any(|column| columns.binary_search(column).is_err());
    if is_new {
        *columns = used.into_iter().collect();
    }
    let write = |(at, cells): (usize, &Vec<(usize, String)>)| {
        let is_padded = columns.len() <= WIDEST_PADDED || (is_new && at == 0);
        let (mut cells, mut text) = (cells.iter().peekable(), String::from("|"));
        for column in columns.iter() {
            if cells.peek().is_none() && !is_padded {
                break;
            }
            text.extend([
                " ",
                cells.next_if(|(own, _)| own == column).map_or("", |(_, text)| text),
                " |",
            ]);
        }
        text
    };
    let mut lines: Vec<_> = rows.iter().enumerate().map(write).collect();
    if is_new {
        lines.insert(1, format!("|{}", " --- |".repeat(columns.len())));
    }
    (lines, is_new)
}
