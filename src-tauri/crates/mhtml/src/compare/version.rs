//! One of the two saves, as it is compared.

use std::collections::HashMap;

use super::marks::for_each_span;
use crate::document::{Block, Content, Gap, Inline, PictureSource, Span};

/// The nodes that the main content was read from, by their part.
#[derive(Default)]
pub struct MainContent(HashMap<usize, Vec<bool>>);

impl MainContent {
    pub fn add(&mut self, block: &Block) {
        let ([first, last], nodes) =
            (block.nodes.map(|node| node as usize), self.0.entry(block.part).or_default());
        nodes.resize(nodes.len().max(last + 1), false);
        nodes[first.min(last)..=last].fill(true);
    }

    fn has(&self, block: &Block) -> bool {
        let ([first, last], Some(nodes)) =
            (block.nodes.map(|node| node as usize), self.0.get(&block.part))
        else {
            return false;
        };
        nodes.iter().take(last + 1).skip(first).any(|is_main| *is_main)
    }
}

pub struct Version {
    pub blocks: Vec<Block>,
    /// For each block, once it is finished.
    pub is_main: Vec<bool>,
    /// The parts that are shown as pictures, by their own indices.
    pub pictures: Vec<usize>,
    /// What is added to the index of a part, so that those of both saves can stand in one document.
    first_part: usize,
}

impl Version {
    pub fn new(first_part: usize) -> Self {
        Self { blocks: Vec::new(), is_main: Vec::new(), pictures: Vec::new(), first_part }
    }

    /// Without `main`, all of it is the main content.
    pub fn finish(&mut self, main: Option<MainContent>) {
        self.is_main = self
            .blocks
            .iter()
            .map(|block| main.as_ref().is_none_or(|main| main.has(block)))
            .collect();
    }

    pub fn add(&mut self, mut block: Block) {
        for_each_span(&mut block, &mut |span| {
            if let Inline::Picture(picture) = &mut span.inline
                && let PictureSource::Part(part) = &mut picture.source
            {
                self.pictures.push(*part);
                *part += self.first_part;
            }
        });
        // A very long block comes in pieces, whose ends would shift with each change before them.
        let last = if block.gap == Gap::None { self.blocks.last_mut() } else { None };
        match (last.map(|last| &mut last.content), &mut block.content) {
            (Some(Content::Paragraph { spans }), Content::Paragraph { spans: more }) => {
                return spans.append(more);
            }
            (Some(Content::Code { text, .. }), Content::Code { text: more, .. }) => {
                return text.push_str(more);
            }
            (Some(Content::Table(table)), Content::Table(more)) => {
                return table.rows.append(&mut more.rows);
            }
            (_, Content::Heading { spans, .. } | Content::Paragraph { spans })
                if spans.iter().all(is_blank) =>
            {
                return;
            }
            (_, Content::Heading { spans, .. } | Content::Paragraph { spans }) => {
                spans.shrink_to_fit()
            }
            (_, Content::Section { title, .. }) => {
                let spans = vec![Span::of_text(std::mem::take(title))];
                block.content = Content::Heading { level: 2, spans, starts_turn: false };
            }
            (_, Content::Rule) => return,
            _ => {}
        }

        self.blocks.push(block);
    }
}

fn is_blank(span: &Span) -> bool {
    !matches!(span.inline, Inline::Picture(_)) && span.text().trim().is_empty()
}
