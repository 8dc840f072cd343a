//! Excel hides a column by its `col` element alone, and Internet Explorer then hid the column's cells.
//! Other browsers only drop the `col`, so they show the cells with the widths of the next columns.

use crate::Result;
use crate::markup::css::Style;
use crate::markup::{Event, EventSink, Events, Tag};

/// On a cell that reaches over hidden columns, how many it covers with those.
pub const WHOLE_COLSPAN: &str = "data-mhtml-colspan";
/// That of a sheet, and that of one cell in HTML.
const MOST_COLUMNS: usize = 1 << 14;
const WIDEST_CELL: usize = 1000;

#[derive(Default)]
struct Table {
    columns: Vec<Column>,
    has_hidden_column: bool,
    row: usize,
    next_column: usize,
}

#[derive(Clone)]
struct Column {
    is_hidden: bool,
    /// The first row that no cell from above covers.
    free_from: usize,
}

pub fn pass(events: impl Events, out: &mut EventSink) -> Result<()> {
    let mut tables = Vec::<Table>::new();
    events(&mut |mut event| {
        match (&mut event, tables.last_mut()) {
            (Event::Open(tag), _) if tag.kind == "table" => tables.push(Table::default()),
            (Event::Close { kind: "table", .. }, _) => _ = tables.pop(),
            (Event::Open(tag), Some(table)) => match tag.kind.as_str() {
                "col" => table.add_columns(tag),
                "tr" => (table.row, table.next_column) = (table.row + 1, 0),
                "td" | "th" if table.has_hidden_column => table.place(tag),
                _ => {}
            },
            _ => {}
        }
        out(event)
    })
}

fn count(tag: &Tag, name: &str) -> usize {
    tag.get(name).and_then(|count| count.trim().parse().ok()).unwrap_or(1).max(1)
}

impl Table {
    fn add_columns(&mut self, col: &Tag) {
        let is_hidden = Style::parse(col.get("style").unwrap_or_default()).is("display", "none");
        let len = self.columns.len().saturating_add(count(col, "span")).min(MOST_COLUMNS);
        self.columns.resize(len, Column { is_hidden, free_from: 0 });
        self.has_hidden_column |= is_hidden;
    }

    fn place(&mut self, cell: &mut Tag) {
        while self.columns.get(self.next_column).is_some_and(|it| it.free_from > self.row) {
            self.next_column += 1;
        }
        let (span, free_from) = (
            count(cell, "colspan").min(WIDEST_CELL),
            self.row.saturating_add(count(cell, "rowspan")),
        );
        let mut hidden = 0;
        for column in self.columns.iter_mut().skip(self.next_column).take(span) {
            column.free_from = free_from;
            hidden += usize::from(column.is_hidden);
        }
        self.next_column += span;
        if hidden == span {
            cell.set("style", format!("{};display:none", cell.get("style").unwrap_or_default()));
        } else if hidden > 0 {
            cell.set("colspan", (span - hidden).to_string());
            cell.set(WHOLE_COLSPAN, span.to_string());
        }
    }
}
