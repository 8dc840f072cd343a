//! Tables of plain boxes whose class names say that they are rows and cells. An app may put any number
//! of boxes around each, and the header far from the other rows.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::markup::{NodeId, NodeRef, Tree, is_heading};
use crate::reading::conventions;
use crate::reading::names::{self, Words};

/// In nodes.
const LARGEST_ROW: u32 = 2000;
/// In bytes of text. A longer one is a column of the page.
const LONGEST_CELL: usize = 1500;

pub struct BoxRow {
    pub element: Option<NodeId>,
    pub cells: Vec<NodeId>,
    pub is_header: bool,
}

/// The rows of each table by the box around them, once they have been asked for.
#[derive(Default)]
pub struct NamedRows(OnceCell<FxHashMap<NodeId, Vec<BoxRow>>>);

impl NamedRows {
    pub fn in_table(&self, node: NodeRef) -> Option<&[BoxRow]> {
        self.0.get_or_init(|| tables_of(node.tree)).get(&node.id).map(Vec::as_slice)
    }
}

/// What a cell of data does not hold.
pub fn is_foreign_to_cell(node: NodeRef) -> bool {
    is_heading(node.kind())
        || matches!(node.kind(), "pre" | "table" | "ul" | "ol" | "textarea" | "iframe")
}

fn is_named(node: NodeRef, wanted: &Words) -> bool {
    let mut words = Vec::new();
    // A class with a colon or with `flex` in it says how a box is laid out, and not what it is.
    for class in node.classes().filter(|class| !class.contains(':') && !class.contains("flex")) {
        names::add_words_in(class, &mut words);
    }
    wanted.has_any(&words)
}

fn as_row(node: NodeRef) -> Option<BoxRow> {
    let class = node.get("class")?;
    let may_be_row = class.contains("ow") || class.contains("tr");
    if !may_be_row
        || node.kind() == "tr"
        || node.has("role")
        || node.is_open()
        || node.node_count() > LARGEST_ROW
        || !is_named(node, &conventions::ROW_WORDS)
    {
        return None;
    }
    let (mut cells, mut size, mut next) = (Vec::new(), 0, node.id + 1);
    while next < node.end() {
        let inner = node.tree.node(next);
        next += 1;
        if is_foreign_to_cell(inner) || is_named(inner, &conventions::ROW_WORDS) {
            return None;
        }
        if is_named(inner, &conventions::CELL_WORDS) {
            if inner.text_size() > LONGEST_CELL || inner.descendants().any(is_foreign_to_cell) {
                return None;
            }
            cells.push(inner.id);
            (size, next) = (size + inner.text_size(), inner.end());
        }
    }
    let is_header = |id: NodeId| is_named(node.tree.node(id), &conventions::HEADER_WORDS);
    let is_header = is_header(node.id) || cells.iter().all(|id| is_header(*id));
    (cells.len() > 1 && size > 0 && size == node.text_size()).then_some(BoxRow {
        element: Some(node.id),
        cells,
        is_header,
    })
}

fn tables_of(tree: &Tree) -> FxHashMap<NodeId, Vec<BoxRow>> {
    let (mut tables, mut rows, mut next) = (FxHashMap::default(), Vec::<BoxRow>::new(), 0);
    while next < tree.len() {
        let node = tree.node(next);
        let row = as_row(node);
        // Any other text, or a row of another width, ends a table.
        let goes_on = match (&row, rows.last()) {
            // An app may leave the cells out that are scrolled out of sight, and keep all of the header.
            (Some(row), Some(last)) if last.is_header => row.cells.len() <= last.cells.len(),
            (Some(row), Some(last)) => row.cells.len() == last.cells.len(),
            _ => node.as_text().is_none() || node.text_size() == 0,
        };
        if !goes_on {
            add_table(std::mem::take(&mut rows), tree, &mut tables);
        }
        next = if row.is_some() { node.end() } else { next + 1 };
        rows.extend(row);
    }
    add_table(rows, tree, &mut tables);
    tables
}

fn add_table(mut rows: Vec<BoxRow>, tree: &Tree, tables: &mut FxHashMap<NodeId, Vec<BoxRow>>) {
    let [first, .., last] = &rows[..] else { return };
    let [first, last] = [first, last].map(|row| tree.node(row.cells[0]));
    if let Some(table) = first.ancestors().find(|one| one.holds(last)).filter(|one| !one.is_open())
    {
        tables.entry(table.id).or_default().append(&mut rows);
    }
}
