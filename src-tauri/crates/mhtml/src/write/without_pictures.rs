//! Blocks with each picture replaced by its words, as a page shows one that was not saved.

use std::mem::take;

use super::plain::without_wordless;
use crate::document::{Block, Content, Gap, Inline, Span};

/// A block that was only a picture goes, and leaves its gap and its anchors to the next.
#[derive(Default)]
pub struct WithoutPictures {
    gap: Gap,
    anchors: Vec<String>,
}

impl WithoutPictures {
    pub fn block(&mut self, mut block: Block) -> Option<Block> {
        self.gap = self.gap.max(block.gap);
        self.anchors.append(&mut block.anchors);
        let is_left = match &mut block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans }
                if spans.iter().any(is_picture) =>
            {
                *spans = in_words(take(spans));
                !spans.is_empty()
            }
            Content::Table(table) => {
                let mut has_text = false;
                for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
                    let (mut inner, blocks) = (Self::default(), take(&mut cell.blocks));
                    cell.blocks = blocks.into_iter().filter_map(|one| inner.block(one)).collect();
                    has_text |= !cell.blocks.is_empty();
                }
                has_text
            }
            _ => true,
        };
        is_left.then(|| Block {
            gap: take(&mut self.gap),
            anchors: take(&mut self.anchors),
            ..block
        })
    }
}

fn is_picture(span: &Span) -> bool {
    matches!(span.inline, Inline::Picture(_))
}

fn in_words(mut spans: Vec<Span>) -> Vec<Span> {
    for span in &mut spans {
        if let Inline::Picture(picture) = &mut span.inline
            && picture.text.is_empty()
        {
            picture.text = take(&mut picture.alt);
        }
    }
    let (mut line, mut follows_picture) = (Vec::<Span>::new(), false);
    for mut span in without_wordless(&spans).into_owned() {
        let was_picture = is_picture(&span);
        if was_picture {
            span.inline = Inline::Text { text: span.text().to_owned() };
        }
        let touches = |last: &&Span| !last.text().ends_with(' ') && !span.text().starts_with(' ');
        if (was_picture || follows_picture)
            && let Some(last) = line.last().filter(touches)
        {
            let link = if last.link == span.link { last.link.clone() } else { None };
            let marks = last.marks.shared_with(span.marks);
            append(Span { marks, link, ..Span::of_text(" ") }, &mut line);
        }
        follows_picture = was_picture;
        append(span, &mut line);
    }
    let is_gap = |span: &Span| span.text().trim().is_empty();
    line.truncate(line.iter().rposition(|span| !is_gap(span)).map_or(0, |last| last + 1));
    line.into_iter().skip_while(is_gap).collect()
}

/// The writers take text that is set in one way to be one span, and escape it as one.
fn append(span: Span, line: &mut Vec<Span>) {
    match (line.last_mut(), &span.inline) {
        (
            Some(Span { inline: Inline::Text { text }, marks, link }),
            Inline::Text { text: more },
        ) if *marks == span.marks && *link == span.link => text.push_str(more),
        _ => line.push(span),
    }
}
