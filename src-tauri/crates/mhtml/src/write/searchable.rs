//! The lines that a search prints. They are those of the plain text, with its labels and its rows. What
//! findable text sets aside follows its line here too, and so do hidden words and alternative texts.

use super::text;
use crate::base::findable::{is_note_mark, is_within_word};
use crate::document::{Block, Content, Inline, Mark, Span};

/// The lines of a block. `writer` has seen the blocks before it.
pub fn lines(mut block: Block, writer: &mut text::Writer) -> String {
    let mut asides = String::new();
    set_aside(&mut block, &mut asides);
    let mut lines = writer.text_of(block);
    if !asides.trim().is_empty() {
        lines.extend(["\n", asides.trim()]);
    }
    lines
}

fn set_aside(block: &mut Block, asides: &mut String) {
    match &mut block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            *spans = without_asides(std::mem::take(spans), asides)
        }
        Content::Table(table) => {
            let cells = table.rows.iter_mut().flat_map(|row| &mut row.cells);
            cells.flat_map(|cell| &mut cell.blocks).for_each(|inner| set_aside(inner, asides));
        }
        _ => {}
    }
}

fn without_asides(spans: Vec<Span>, asides: &mut String) -> Vec<Span> {
    let (mut kept, mut follows_ruby) = (Vec::<Span>::with_capacity(spans.len()), false);
    let mut follows_aside = false;
    for mut span in spans {
        let before = kept.last().map_or("", Span::text);
        let is_ruby = span.marks.has(Mark::Ruby);
        let is_aside = is_ruby
            || span.marks.has(Mark::Hidden)
            || (span.marks.has(Mark::Raised) && is_note_mark(before, span.text()));
        match &mut span.inline {
            Inline::NoteMark { .. } => {}
            Inline::Picture(picture) => {
                if !picture.alt.is_empty() {
                    asides.extend([" ", &picture.alt]);
                }
                kept.push(span);
            }
            _ if is_aside => {
                let joins = if is_ruby { follows_ruby } else { follows_aside };
                asides.extend([if joins { "" } else { " " }, span.text()]);
                (follows_ruby, follows_aside) = (is_ruby, true);
                continue;
            }
            inline => {
                if let Inline::Text { text } = inline {
                    text.drain(
                        ..usize::from(
                            text.starts_with(' ') && before.ends_with(' ') && follows_aside,
                        ),
                    );
                }
                follows_ruby &= is_within_word(span.text());
                span.marks.set(Mark::Deleted, false);
                kept.push(span);
            }
        }
        follows_aside = false;
    }
    kept
}
