//! The questions of a chat, which are its contents.

use std::ops::ControlFlow;

use mhtml::document::{Content, Inline, PageKind, Span, text_of};
use mhtml::{Archive, ConvertOptions};

/// The heading that the main content has before each turn of the person.
const PERSON: &str = "You";
/// In characters. A shorter line before a longer one is mostly the name or the size of an attachment.
const SHORTEST_QUESTION: usize = 24;
const LONGEST_START: usize = 120;

/// The start of each, in their order. A page that is no chat has none.
pub fn of(archive: &Archive) -> mhtml::Result<Vec<String>> {
    let mut options = ConvertOptions::default();
    options.article = true;
    let (mut questions, mut is_asking) = (Vec::<String>::new(), false);
    let converted = archive.for_each_block(&options, |block| {
        match &block.content {
            Content::Heading { spans, starts_turn: true, .. } => {
                is_asking = text_of(spans) == PERSON;
                if is_asking {
                    questions.push(String::new());
                }
            }
            Content::Paragraph { spans, .. } if is_asking => {
                let (line, len) = (first_line(spans), |text: &str| text.chars().count());
                if let Some(best) = questions.last_mut()
                    && len(best) < SHORTEST_QUESTION.min(len(&line))
                {
                    *best = line;
                }
            }
            _ => {}
        }
        ControlFlow::Continue(())
    })?;
    let is_chat = converted.choice.is_some_and(|choice| choice.kind == PageKind::Conversation);
    questions.retain(|question| is_chat && !question.is_empty());
    Ok(questions)
}

fn first_line(spans: &[Span]) -> String {
    let line = spans.split(|span| span.inline == Inline::Break).next().unwrap_or_default();
    let words = text_of(line).split_whitespace().collect::<Vec<_>>().join(" ");
    words.chars().take(LONGEST_START).collect()
}
