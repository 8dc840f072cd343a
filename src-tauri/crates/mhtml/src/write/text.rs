//! Plain text: a line for each block, and a tab between cells. Nothing is wrapped, so that a search
//! or a script finds each phrase whole.

use std::iter::repeat_n;

use super::{lines, plain};
use crate::Result;
use crate::base::source::ByteSink;
use crate::document::{Block, Container, Content, Gap, Table};

#[derive(Default)]
pub struct Writer {
    has_text: bool,
    /// The widest gap since the last text, as a block may have none.
    gap: Gap,
    /// The newest container whose label has been written.
    labelled: usize,
    /// A numbered item that has had no words so far, as one with a picture alone.
    wordless_item: Option<Container>,
}

impl Writer {
    pub fn block(&mut self, block: Block, out: &mut ByteSink) -> Result<()> {
        out(self.text_of(block).as_bytes())
    }

    pub fn finish(mut self, out: &mut ByteSink) -> Result<()> {
        out(self.label_of_ended_item(&[]).as_bytes())?;
        out(if self.has_text { b"\n" } else { b"" })
    }

    /// A block's text, after the line ends that part it from the one before.
    pub fn text_of(&mut self, block: Block) -> String {
        let label = self.label_of_ended_item(&block.containers);
        let own = self.own_text(block);
        if label.is_empty() { own } else { label + &own }
    }

    /// The line for an item that has ended without any words. `open` are the containers from here on.
    fn label_of_ended_item(&mut self, open: &[Container]) -> String {
        let ended = self.wordless_item.take_if(|item| !open.contains(item));
        let Some(item) = ended.filter(|item| item.id() > self.labelled) else {
            return String::new();
        };
        let start = if std::mem::replace(&mut self.has_text, true) { "\n" } else { "" };
        format!("{start}{}", item.label())
    }

    fn own_text(&mut self, Block { content, mut containers, gap, .. }: Block) -> String {
        let least = if matches!(content, Content::Table(_)) { Gap::Line } else { Gap::None };
        self.gap = self.gap.max(gap).max(least);
        let text = match content {
            Content::Section { title, .. } => title,
            Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                plain::text(&spans, "\n")
            }
            Content::Code { caption, text, .. } if caption.is_empty() => text,
            Content::Code { caption, text, .. } => format!("{caption}\n{text}"),
            Content::Table(table) => lines_of(table),
            Content::Rule => String::new(),
        };
        if gap != Gap::None && text.trim().is_empty() || text.is_empty() {
            self.wordless_item =
                containers.pop().filter(|it| it.label().contains(char::is_alphanumeric));
            return String::new();
        }
        let gap = std::mem::take(&mut self.gap);
        let mut start = String::from(match gap {
            Gap::Line if self.has_text => "\n",
            Gap::BlankLine if self.has_text => "\n\n",
            _ => "",
        });
        if gap != Gap::None {
            let levels =
                containers.iter().filter(|one| matches!(one, Container::Item { .. })).count();
            start.extend(repeat_n("  ", levels.saturating_sub(1)));
        }
        for label in containers.iter().filter(|one| one.id() > self.labelled).map(Container::label)
        {
            start.extend([label, if label.is_empty() { "" } else { " " }]);
        }
        self.labelled = containers.iter().map(Container::id).fold(self.labelled, usize::max);
        self.has_text = true;
        start + if gap == Gap::None { &text } else { text.trim_start_matches('\n') }
    }
}

pub fn of_blocks(blocks: &[Block]) -> String {
    let mut writer = Writer::default();
    blocks.iter().map(|block| writer.text_of(block.clone())).collect()
}

fn lines_of(table: Table) -> String {
    let mut lines = String::new();
    for row in table.rows {
        let (mut column, mut is_first) = (0, true);
        for cell in row.cells {
            let text = plain::text(&lines::for_one_line(cell.blocks), " ");
            if !text.trim().is_empty() {
                if std::mem::take(&mut is_first) && !lines.is_empty() {
                    lines.push('\n');
                }
                lines.extend(repeat_n('\t', cell.column - column));
                lines.push_str(text.trim());
                column = cell.column;
            }
        }
    }
    lines
}
