//! Holds back the blocks inside tables until it is known what each table is.

use std::mem::take;

use super::formula::equations;
use super::grid::{self, Grid};
use super::office;
use super::weight::{self, HEAVIEST};
use crate::Result;
use crate::document::{
    Block, Cell, CellValue, Container, Content, Gap, Inline, Row, Span, Table, text_of,
};
use crate::markup::NodeRef;

pub type BlockSink<'a> = dyn FnMut(Block) -> Result<()> + 'a;

#[derive(Default)]
struct Draft {
    /// All of the table's block but its content.
    block: Option<Block>,
    is_sheet: bool,
    is_element: bool,
    has_border: bool,
    /// Decided by the first rows of a long table.
    holds_data: Option<bool>,
    is_continued: bool,
    caption: String,
    grid: Grid,
    rows: Vec<Row>,
    /// The first of the rows that belongs to the current group.
    group_start: usize,
    weight: usize,
    row: Option<Row>,
    row_weight: usize,
    is_in_cell: bool,
    /// The row holds too much to be data, so its blocks pass straight through.
    is_spilling: bool,
}

pub struct Tables<'a> {
    open: Vec<Draft>,
    /// A table that has ended with its header, and goes on in the next.
    held: Option<Draft>,
    out: &'a mut BlockSink<'a>,
}

impl<'a> Tables<'a> {
    pub fn new(out: &'a mut BlockSink<'a>) -> Self {
        Self { open: Vec::new(), held: None, out }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn add(&mut self, block: Block) -> Result<()> {
        self.release()?;
        // A browser moves what stands between rows above the table only if that is a `<table>`.
        let is_between_rows =
            |draft: &Draft| !draft.is_element && draft.row.is_none() && !draft.rows.is_empty();
        if self.open.last().is_some_and(is_between_rows) {
            let at = self.open.len() - 1;
            self.hand_on(at)?;
            (self.open[at].is_continued, self.open[at].holds_data) = (false, None);
        }
        self.add_within(self.open.len(), block)
    }

    /// Puts the block into the innermost cell that takes it, among the first `depth` tables.
    fn add_within(&mut self, depth: usize, block: Block) -> Result<()> {
        let takes = |draft: &Draft| draft.is_in_cell && !draft.is_spilling;
        let Some(at) = self.open[..depth].iter().rposition(takes) else { return (self.out)(block) };
        let draft = &mut self.open[at];
        draft.row_weight += weight::of_block(&block);
        if let Some(cell) = draft.row.as_mut().and_then(|row| row.cells.last_mut()) {
            cell.blocks.reserve_exact(usize::from(cell.blocks.is_empty()));
            cell.blocks.push(block);
        }
        self.spill_if_heavy(at)
    }

    fn spill_if_heavy(&mut self, at: usize) -> Result<()> {
        let draft = &mut self.open[at];
        if draft.row_weight < 8 * HEAVIEST || draft.is_spilling {
            return Ok(());
        }
        draft.is_spilling = true;
        let row = draft.row.replace(Row::default());
        self.hand_on(at)?;
        row.into_iter().flat_map(laid_out).try_for_each(|block| self.add_within(at, block))
    }

    pub fn open_table(&mut self, node: NodeRef, block: Block, is_in_sheet: bool) {
        if let Some(header) = self.held.take() {
            return self.open.push(header);
        }
        let is_sheet = is_in_sheet && self.open.is_empty();
        let holds_data = match node.get("role") {
            _ if is_sheet => Some(true),
            Some("presentation" | "none") => Some(false),
            _ => None,
        };
        let has_border = node.get("border").is_some_and(|width| width.trim() != "0")
            || matches!(node.get("role"), Some("table" | "grid"));
        self.open.push(Draft {
            block: Some(block),
            is_element: node.kind() == "table",
            is_sheet,
            has_border,
            holds_data,
            ..Draft::default()
        });
    }

    /// Boxes that have been found to be a table need no border to hold data.
    pub fn take_for_data(&mut self) {
        if let Some(draft) = self.open.last_mut() {
            draft.has_border = true;
        }
    }

    pub fn name_table(&mut self, caption: &[Span]) {
        if let Some(draft) = self.open.last_mut() {
            draft.caption = text_of(caption);
        }
    }

    /// No cell reaches out of its row group.
    pub fn end_group(&mut self) -> Result<()> {
        self.close_row()?;
        if let Some(Draft { grid, rows, group_start, .. }) = self.open.last_mut() {
            grid.next_group();
            let start = std::mem::replace(group_start, rows.len());
            for (row, left) in rows[start..].iter_mut().rev().zip(1..) {
                row.cells.iter_mut().for_each(|one| one.rows = one.rows.min(left));
            }
        }
        Ok(())
    }

    pub fn open_row(&mut self, is_hidden: bool) -> Result<()> {
        self.close_row()?;
        if let Some(draft) = self.open.last_mut() {
            draft.grid.next_row();
            draft.row = Some(Row { cells: Vec::new(), is_hidden });
        }
        Ok(())
    }

    pub fn open_cell(
        &mut self,
        node: NodeRef,
        columns: Option<usize>,
        is_header: bool,
        value: Option<CellValue>,
    ) -> Result<()> {
        if self.open.last().is_some_and(|draft| draft.row.is_none()) {
            self.open_row(false)?;
        }
        let Some(draft) = self.open.last_mut().filter(|draft| !draft.is_spilling) else {
            return Ok(());
        };

        let columns = columns.unwrap_or(1).clamp(1, 1000);
        let rows = node
            .get("rowspan")
            .and_then(|rows| rows.trim().parse::<usize>().ok())
            .map_or(1, |rows| if rows == 0 { 65_534 } else { rows.min(65_534) });
        let column = draft.grid.place(columns, rows);
        let cell = Cell {
            column,
            columns,
            rows,
            is_header,
            blocks: Vec::new(),
            value: value.map(Box::new),
        };
        draft.row.get_or_insert_default().cells.push(cell);
        (draft.is_in_cell, draft.row_weight) = (true, draft.row_weight + weight::OF_CELL);
        self.spill_if_heavy(self.open.len() - 1)
    }

    pub fn close_cell(&mut self) {
        if let Some(draft) = self.open.last_mut() {
            draft.is_in_cell = false;
        }
    }

    pub fn close_row(&mut self) -> Result<()> {
        let Some(draft) = self.open.last_mut() else { return Ok(()) };
        let Some(row) = draft.row.take() else { return Ok(()) };
        draft.rows.push(row);
        draft.weight += take(&mut draft.row_weight) + weight::OF_CELL;
        (draft.is_in_cell, draft.is_spilling) = (false, false);
        // A piece ends where no cell is cut in two, if that comes soon enough.
        let is_light =
            draft.weight < HEAVIEST || (draft.weight < 2 * HEAVIEST && draft.grid.has_open_span());
        if is_light { Ok(()) } else { self.hand_on(self.open.len() - 1) }
    }

    /// Ends a table whose rows are expected in the next one.
    pub fn hold_table(&mut self) -> Result<()> {
        if self.open.len() > 1 {
            return self.close_table();
        }
        self.end_group()?;
        self.held = self.open.pop();
        Ok(())
    }

    /// Hands on a table that is held, since no other has followed it.
    pub fn release(&mut self) -> Result<()> {
        let Some(header) = self.held.take() else { return Ok(()) };
        self.open.push(header);
        self.close_table()
    }

    pub fn close_table(&mut self) -> Result<()> {
        self.end_group()?;
        self.open.len().checked_sub(1).map_or(Ok(()), |at| self.hand_on(at))?;
        self.open.pop();
        Ok(())
    }

    /// Hands on the complete rows of a table.
    fn hand_on(&mut self, at: usize) -> Result<()> {
        let draft = &mut self.open[at];
        let mut rows = take(&mut draft.rows);
        (draft.weight, draft.group_start) = (0, 0);
        if rows.is_empty() {
            return Ok(());
        }
        let is_first = !std::mem::replace(&mut draft.is_continued, true);
        if draft.holds_data != Some(true) && !draft.has_border && equations::are_equations(&rows) {
            return rows
                .into_iter()
                .filter_map(equations::of_row)
                .try_for_each(|block| self.add_within(at, block));
        }
        if !*draft.holds_data.get_or_insert_with(|| grid::holds_data(&rows, draft.has_border)) {
            return rows
                .into_iter()
                .flat_map(laid_out)
                .try_for_each(|block| self.add_within(at, block));
        }
        let Some(block) = draft.block.clone() else { return Ok(()) };
        let depth = block.containers.len();
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
            cell.blocks
                .iter_mut()
                .for_each(|one| _ = one.containers.drain(..depth.min(one.containers.len())));
            office::show_whole_value(cell);
        }
        let content = Content::Table(Table {
            rows,
            is_sheet: draft.is_sheet,
            caption: take(&mut draft.caption),
        });
        let (gap, anchors) =
            if is_first { (Gap::BlankLine, block.anchors) } else { Default::default() };
        self.add_within(at, Block { content, gap, anchors, ..block })
    }
}

/// The blocks of a row that is there for layout. Cells that are one line each stay on one line.
fn laid_out(row: Row) -> Vec<Block> {
    let first = row.cells.iter().flat_map(|cell| &cell.blocks).next();
    // The line has only the containers of its first cell.
    let fits = |block: &Block, first: &Block| {
        block.visibility == first.visibility
            && block
                .containers
                .iter()
                .all(|it| it.label().is_empty() || first.containers.contains(it))
    };
    let is_line = |cell: &Cell| match &cell.blocks[..] {
        [block @ Block { content: Content::Paragraph { spans }, .. }] => {
            !spans.iter().any(Span::is_break)
                && !matches!(block.containers.last(), Some(Container::Note { .. }))
                && first.is_some_and(|first| fits(block, first))
        }
        blocks => blocks.is_empty(),
    };
    let is_one_line = row.cells.iter().all(is_line);
    let mut blocks: Vec<_> = row.cells.into_iter().flat_map(|cell| cell.blocks).collect();
    let rest = blocks.split_off(if is_one_line { blocks.len().min(1) } else { blocks.len() });
    if let Some(Block { content: Content::Paragraph { spans: line }, anchors, nodes, .. }) =
        blocks.first_mut()
    {
        for block in rest {
            if let Content::Paragraph { spans } = block.content {
                line.extend([Span::new(Inline::Tab)].into_iter().chain(spans));
            }
            anchors.extend(block.anchors);
            nodes[1] = nodes[1].max(block.nodes[1]);
        }
    }
    blocks
}
