//! Tables that are made of plain boxes, and are known by their style: rows of short texts in columns of
//! set widths, or a grid. `landmarks/named_rows.rs` finds those that class names mark.

use std::collections::BTreeMap;

use super::role::Role;
use crate::markup::{NodeId, NodeRef};
use crate::reading::page::Page;
use crate::reading::page::landmarks::named_rows::{BoxRow, is_foreign_to_cell};
use crate::reading::visibility::walk::Visit;
use crate::style::{Display, Flow};

/// With the header. Fewer rows may be alike by chance, and so may fewer columns that have no header.
const FEWEST_ROWS: usize = 3;
const FEWEST_BARE_COLUMNS: usize = 3;
const MOST_COLUMNS: usize = 32;
/// A cell has at most so many bytes of text, in so many pieces and so many nodes. More makes a card.
const LONGEST_CELL: usize = 300;
const MOST_TEXTS_OF_CELL: usize = 3;
const LARGEST_CELL: u32 = 40;
/// So many boxes may lie around the cells of a row.
const WRAPPERS: usize = 3;

/// The roles of a table's rows and cells.
pub struct BoxTable {
    roles: BTreeMap<NodeId, Role>,
    /// In their order.
    last_cells: Vec<NodeId>,
}

impl BoxTable {
    /// `None` unless the element holds such a table.
    pub fn of(visit: Visit, page: &Page) -> Option<Self> {
        if let Some(rows) = page.landmarks.named_rows.in_table(visit.node) {
            return Some(Self::new(rows));
        }
        if visit.node.is_open() {
            return None;
        }
        let rows =
            rows_in(visit.node, visit.styled.own.columns).or_else(|| rows_of_grid(visit, page))?;
        let has_header = differs_from_next(&rows);
        let is_table = holds_data(&rows, has_header)
            && rows
                .iter()
                .filter(|row| row.cells.len() > 1)
                .take(FEWEST_ROWS)
                .all(|row| has_set_columns(row, visit, page))
            && !page.landmarks.site_areas.contains(visit.node);
        let to_ids = |(at, row): (usize, &Row)| BoxRow {
            element: row.element.map(|element| element.id),
            cells: row.cells.iter().map(|cell| cell.id).collect(),
            is_header: has_header && at == 0,
        };
        is_table.then(|| Self::new(&rows.iter().enumerate().map(to_ids).collect::<Vec<_>>()))
    }

    fn new(rows: &[BoxRow]) -> Self {
        let mut roles = BTreeMap::new();
        for BoxRow { element, cells, is_header } in rows {
            roles.extend(element.map(|id| (id, Role::Row)));
            roles.extend(cells.iter().map(|id| (*id, Role::Cell { is_header: *is_header })));
        }
        Self {
            roles,
            last_cells: rows.iter().filter_map(|row| row.cells.last().copied()).collect(),
        }
    }

    pub fn role_of(&self, node: NodeRef) -> Option<Role> {
        self.roles.get(&node.id).copied()
    }

    pub fn has_part_in(&self, node: NodeRef) -> bool {
        self.roles.range(node.id..node.end()).next().is_some()
    }

    pub fn ends_row(&self, cell: NodeRef) -> bool {
        self.last_cells.binary_search(&cell.id).is_ok()
    }
}

struct Row<'a> {
    /// The parent of its cells, unless that is the grid itself.
    element: Option<NodeRef<'a>>,
    cells: Vec<NodeRef<'a>>,
}

fn only_child(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let mut children = node.elements();
    children
        .next()
        .filter(|child| children.next().is_none() && child.text_size() == node.text_size())
}

fn unwrapped(node: NodeRef<'_>) -> NodeRef<'_> {
    std::iter::successors(Some(node), |one| only_child(*one)).take(WRAPPERS).last().unwrap_or(node)
}

fn is_cell(node: NodeRef) -> bool {
    node.text_size() <= LONGEST_CELL
        && node.node_count() <= LARGEST_CELL
        && !node.descendants().any(is_foreign_to_cell)
        && node.descendants().filter(|one| one.as_text().is_some() && one.text_size() > 0).count()
            <= MOST_TEXTS_OF_CELL
}

fn as_row(node: NodeRef<'_>) -> Option<Row<'_>> {
    let element = unwrapped(node);
    if !matches!(element.kind(), "div" | "a" | "li" | "span") || element.elements().nth(1).is_none()
    {
        return None;
    }
    let cells: Vec<_> = element.elements().take(MOST_COLUMNS + 1).collect();
    let is_all_in_cells =
        cells.iter().map(|cell| cell.text_size()).sum::<usize>() == element.text_size();
    (cells.len() <= MOST_COLUMNS && is_all_in_cells && cells.iter().all(|cell| is_cell(*cell)))
        .then_some(Row { element: Some(element), cells })
}

/// The rows are the children, or else a header stands before a box that has all the others.
fn rows_in(table: NodeRef<'_>, columns: Option<u8>) -> Option<Vec<Row<'_>>> {
    let filled = |node| NodeRef::elements(node).filter(|one| one.text_size() > 0);
    let mut children = filled(table);
    let (first, second) = (children.next()?, children.next()?);
    let body = if children.next().is_some() { table } else { unwrapped(second) };
    filled(body).nth(1)?;
    let header = as_row(first)?;
    let width = header.cells.len();
    if columns.is_some_and(|columns| columns > 1 && usize::from(columns) != width) {
        return None;
    }
    // A row may be a single text that heads the rows below it.
    let row_of = |node| match as_row(node) {
        Some(row) => (row.cells.len() == width).then_some(row),
        None => is_cell(node).then(|| Row { element: None, cells: vec![node] }),
    };
    let others = filled(body).filter(|one| one.id != first.id).map(row_of);
    let rows: Vec<_> = [Some(header)].into_iter().chain(others).collect::<Option<_>>()?;
    let full = rows.iter().filter(|row| row.cells.len() == width).count();
    let ends_full = rows.last().is_some_and(|row| row.cells.len() == width);
    (full >= FEWEST_ROWS && full * 3 > rows.len() * 2 && ends_full).then_some(rows)
}

/// The cells are the children, and the grid breaks them into rows.
fn rows_of_grid<'a>(visit: Visit<'a>, page: &Page) -> Option<Vec<Row<'a>>> {
    let columns = usize::from(visit.styled.own.columns.filter(|columns| *columns > 1)?);
    let all: Vec<_> =
        visit.node.elements().map(|one| is_cell(one).then_some(one)).collect::<Option<_>>()?;
    if all.len() <= (FEWEST_ROWS - 1) * columns
        || all.iter().all(|cell| cell.is_alike(all[0]) && !cell.has("style"))
    {
        return None;
    }
    let (mut rows, mut cells, mut column) = (Vec::new(), Vec::new(), 0);
    for cell in all {
        let Some(style) = visit.look_at(cell, page) else { continue };
        if style.is_placed_in_grid || visit.styled.own.is_placed_in_grid {
            return None;
        }
        cells.push(cell);
        column += usize::from(style.grid_span.unwrap_or(1).max(1));
        if column >= columns {
            rows.push(Row { element: None, cells: std::mem::take(&mut cells) });
            column = 0;
        }
    }
    cells.is_empty().then_some(rows)
}

/// Whether the first row is made in another way than the next two, which may be striped.
fn differs_from_next(rows: &[Row]) -> bool {
    let look = |node: NodeRef| {
        (node.kind().to_owned(), node.get("class").or(node.get("style")).map(str::to_owned))
    };
    let looks = |row: &Row| {
        (
            row.element.map(look),
            row.element.and_then(NodeRef::parent).map(look),
            row.cells.last().copied().map(look),
        )
    };
    let mut full = rows.iter().filter(|row| row.cells.len() > 1);
    let (Some(first), Some(second), Some(third)) = (full.next(), full.next(), full.next()) else {
        return false;
    };
    looks(first) != looks(second) && looks(first) != looks(third)
}

fn holds_data(rows: &[Row], has_header: bool) -> bool {
    let first = rows.iter().find(|row| row.cells.len() > 1);
    let (Some(first), FEWEST_ROWS..) = (first, rows.len()) else { return false };
    let is_filled = |column: &usize| {
        rows.iter()
            .filter(|row| row.cells.get(*column).is_some_and(|cell| cell.text_size() > 0))
            .count()
            * 2
            > rows.len()
    };
    let filled = (0..first.cells.len()).filter(is_filled).count();
    // Tiles are all made alike.
    let are_tiles = first.cells.iter().all(|cell| cell.is_alike(first.cells[0]));
    // A grid of names and values has the same two kinds of box in each row.
    let has_pairs = rows.iter().all(|row| {
        row.element.is_none()
            && row.cells.len() == 2
            && row.cells.iter().zip(&first.cells).all(|(own, other)| own.is_alike(*other))
    });
    if has_header {
        filled > 1
    } else {
        !are_tiles && (filled >= FEWEST_BARE_COLUMNS || (has_pairs && filled == 2))
    }
}

/// Whether the cells stand side by side, at places that do not depend on their texts.
fn has_set_columns(row: &Row, visit: Visit, page: &Page) -> bool {
    let Some(cells) =
        row.cells.iter().map(|cell| visit.look_at(*cell, page)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let Some(element) = row.element else { return true };
    let Some(style) = visit.look_at(element, page) else { return false };
    let columns =
        if style.display == Display::Contents { visit.styled.own.columns } else { style.columns };
    let are_side_by_side = style.flow == Flow::Row
        || cells.iter().all(|cell| cell.is_floated || cell.display == Display::InlineBox);
    if cells.iter().any(|cell| cell.is_placed_in_grid) {
        return false;
    }
    let unset = cells.iter().filter(|cell| !cell.has_set_width).count();
    columns.map(usize::from) == Some(cells.len())
        || (are_side_by_side && unset <= usize::from(cells.len() > 2))
}
