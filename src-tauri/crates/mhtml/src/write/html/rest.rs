//! What surrounds the main content, in few lines, so that a site's menus fill no pages.

use crate::document::{Block, Content, Gap, Inline, Span};

/// In bytes. A shorter block is an entry of a menu, a label or a name.
const LONGEST_ENTRY: usize = 100;
const SEPARATOR: &str = " · ";

/// Joins each run of short blocks into one paragraph.
pub fn run_in(blocks: Vec<Block>) -> Vec<Block> {
    let (mut joined, mut follows_entry) = (Vec::<Block>::new(), false);
    for mut block in blocks {
        let mut spans = match &mut block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans } if is_entry(spans) => {
                std::mem::take(spans)
            }
            Content::Rule => continue,
            _ => {
                follows_entry = false;
                joined.push(block);
                continue;
            }
        };
        for span in spans.iter_mut().filter(|span| span.inline == Inline::Break) {
            *span = Span::of_text(" ".to_owned());
        }
        match joined.last_mut() {
            Some(Block { content: Content::Paragraph { spans: line }, anchors, .. })
                if follows_entry =>
            {
                line.push(Span::of_text(SEPARATOR.to_owned()));
                line.extend(spans);
                anchors.extend(block.anchors);
            }
            _ => joined.push(Block {
                content: Content::Paragraph { spans },
                containers: Vec::new(),
                gap: Gap::BlankLine,
                ..block
            }),
        }
        follows_entry = true;
    }
    joined
}

fn is_entry(spans: &[Span]) -> bool {
    spans.iter().map(|span| span.text().len()).sum::<usize>() <= LONGEST_ENTRY
}
