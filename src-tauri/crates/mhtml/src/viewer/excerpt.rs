//! A piece of a page as it goes to the clipboard.

use crate::document::{Block, Container, Content, Inline, Span};
use crate::write::{markdown, text};

/// What a selection says, read through the document model: formulas are their TeX, and code has its lines and no gutter.
#[derive(Clone, Debug)]
pub struct Excerpt(Vec<Block>);

impl Excerpt {
    pub(crate) fn of(blocks: Vec<Block>) -> Self {
        Self(blocks)
    }

    /// As plain text. A formula among words stands between dollar signs.
    pub fn text(&self) -> String {
        let mut blocks = self.0.clone();
        if let [Block { content: Content::Paragraph { spans }, .. }] = &blocks[..]
            && let [Span { inline: Inline::Formula(formula), .. }] = &spans[..]
        {
            return formula.tex.clone();
        }
        write_out_formulas(&mut blocks);
        text::of_blocks(&blocks)
    }

    /// The lines of its code alone, if it has any.
    pub fn code(&self) -> Option<String> {
        let pieces = self.0.iter().filter_map(|block| match &block.content {
            Content::Code { text, .. } => Some(text.as_str()),
            _ => None,
        });
        Some(pieces.collect::<String>()).filter(|code| !code.is_empty())
    }

    /// With its headings, lists, tables, code and links.
    pub fn markdown(&self) -> String {
        markdown::of_blocks(self.0.clone()).trim_end().to_owned()
    }

    /// As a quotation in Markdown, with a last line that names its source.
    pub fn quoted(&self, title: &str, link: Option<&str>, day: Option<&str>) -> String {
        let title = Span { link: link.map(Into::into), ..Span::of_text(title) };
        let day = Span::of_text(day.map(|day| format!(", {day}")).unwrap_or_default());
        let source =
            Block::of(Content::Paragraph { spans: vec![Span::of_text("— "), title, day] });
        let mut blocks = [self.0.clone(), vec![source]].concat();
        blocks.iter_mut().for_each(|block| block.containers.insert(0, Container::Quote { id: 0 }));
        markdown::of_blocks(blocks).trim_end().to_owned()
    }
}

fn write_out_formulas(blocks: &mut [Block]) {
    for block in blocks {
        match &mut block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                for span in spans {
                    if let Inline::Formula(formula) = &span.inline {
                        let sign = if formula.is_displayed { "$$" } else { "$" };
                        span.inline = Inline::Text { text: format!("{sign}{}{sign}", formula.tex) };
                    }
                }
            }
            Content::Table(table) => {
                for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
                    write_out_formulas(&mut cell.blocks);
                }
            }
            _ => {}
        }
    }
}
