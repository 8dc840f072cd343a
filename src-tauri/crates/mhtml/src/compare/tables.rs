//! Makes one table of two versions, with the rows and columns of both.

use std::collections::BTreeMap;

use super::align::{Items, Step, align};
use super::words::{Pictures, of_cell};
use crate::document::{Block, Cell, Row};

/// A merged table may have so many times the cells of both versions, and so many more.
const MOST_GROWTH: usize = 4;
const MOST_EMPTY_CELLS: usize = 10_000;
/// A head counts as at most so many cells.
const MOST_WEIGHT: usize = 20;

/// The place in the merged table of each row or column, for the old and for the new version.
struct Places {
    of: [Vec<usize>; 2],
    /// Whether both versions have the one at a place.
    is_shared: Vec<bool>,
}

impl Places {
    fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        let (mut of, mut is_shared) = ([Vec::new(), Vec::new()], Vec::new());
        for (place, step) in steps.into_iter().enumerate() {
            let (is_old, is_new) =
                (!matches!(step, Step::Inserted(_)), !matches!(step, Step::Deleted(_)));
            if is_old {
                of[0].push(place);
            }
            if is_new {
                of[1].push(place);
            }
            is_shared.push(is_old && is_new);
        }
        Self { of, is_shared }
    }

    /// How many places a cell covers that covered `count` from `first` on.
    fn covered(&self, side: usize, first: usize, count: usize) -> usize {
        let own = &self.of[side];
        own[(first + count.max(1)).min(own.len()) - 1] - own[first] + 1
    }
}

/// A wide table and a long one would together have far more cells than both.
pub fn fit_together(old: &[Row], new: &[Row]) -> bool {
    let cells = old.iter().chain(new).flat_map(|row| &row.cells);
    let width = cells.clone().map(|cell| cell.column + 1).max().unwrap_or(0);
    width.saturating_mul(old.len() + new.len()) <= MOST_GROWTH * cells.count() + MOST_EMPTY_CELLS
}

/// `merge` makes the content of one cell of what the two versions have there.
pub fn merge_tables(
    old: Vec<Row>,
    new: Vec<Row>,
    pictures: &Pictures,
    mut merge: impl FnMut(Vec<Block>, Vec<Block>) -> Vec<Block>,
) -> Vec<Row> {
    let columns = align_columns(&old, &new, pictures);
    let [old_rows, new_rows] =
        [(0, &old), (1, &new)].map(|(side, own)| Vec::from_iter(own.iter().map(|row| (side, row))));
    let rows = Places::new(align(&old_rows, &new_rows, Items::RowsOrColumns, |(side, row)| {
        let shared =
            row.cells.iter().filter(|cell| columns.is_shared[columns.of[*side][cell.column]]);
        shared.flat_map(|cell| of_cell(cell, pictures)).collect()
    }));

    let mut grid = vec![BTreeMap::<usize, [Option<Cell>; 2]>::new(); rows.is_shared.len()];
    for (side, own_rows) in [old, new].into_iter().enumerate() {
        for (number, row) in own_rows.into_iter().enumerate() {
            for mut cell in row.cells {
                cell.rows = rows.covered(side, number, cell.rows);
                cell.columns = columns.covered(side, cell.column, cell.columns);
                cell.column = columns.of[side][cell.column];
                let both = grid[rows.of[side][number]].entry(cell.column).or_default();
                both[side] = Some(cell);
            }
        }
    }
    // For each column, the first row that no cell from above reaches into.
    let mut free_from = vec![0; columns.is_shared.len()];
    let merged_row = |(number, own): (usize, BTreeMap<usize, [Option<Cell>; 2]>)| {
        let (mut cells, mut next) = (Vec::new(), 0);
        for mut both in own.into_values() {
            let [gone, come] = both.each_mut().map(|cell| {
                cell.as_mut().map(|cell| std::mem::take(&mut cell.blocks)).unwrap_or_default()
            });
            let Some(cell) = both.into_iter().flatten().last() else { continue };
            cells.extend(
                (next..cell.column).filter(|column| free_from[*column] <= number).map(empty_cell),
            );
            next = cell.column + cell.columns;
            free_from[cell.column..next].fill(number + cell.rows);
            cells.push(Cell { blocks: merge(gone, come), ..cell });
        }
        Row { cells, is_hidden: false }
    };
    grid.into_iter().enumerate().map(merged_row).collect()
}

fn empty_cell(column: usize) -> Cell {
    Cell { column, columns: 1, rows: 1, is_header: false, blocks: Vec::new(), value: None }
}

fn align_columns(old: &[Row], new: &[Row], pictures: &Pictures) -> Places {
    let [old, new] = [old, new].map(|rows| {
        let mut columns = Vec::<Vec<&Cell>>::new();
        for cell in rows.iter().flat_map(|row| &row.cells) {
            columns.resize(columns.len().max(cell.column + 1), Vec::new());
            columns[cell.column].push(cell);
        }
        columns
    });
    if old.len() == new.len() {
        return Places::new((0..old.len()).map(|at| Step::Same(at, at)));
    }
    Places::new(align(&old, &new, Items::RowsOrColumns, |cells| {
        // A column's head tells more about it than all of its values together.
        let weight = |cell: &Cell| {
            if cell.is_header && cell.columns == 1 { cells.len().min(MOST_WEIGHT) } else { 1 }
        };
        cells
            .iter()
            .flat_map(|cell| Vec::from_iter(of_cell(cell, pictures)).repeat(weight(cell)))
            .collect()
    }))
}
