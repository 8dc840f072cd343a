//! The last step for Markdown: whatever a CommonMark parser would take for HTML, or for an address
//! that the rewriter has not passed, is escaped into text.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Escaping one thing can uncover another, but not often.
const MOST_ROUNDS: usize = 8;

pub fn defuse(mut markdown: String) -> String {
    for _ in 0..MOST_ROUNDS {
        let live = live_spans(&markdown);
        if live.is_empty() {
            return markdown;
        }
        markdown = escape(&markdown, &live);
    }
    escape(&markdown, std::slice::from_ref(&(0..markdown.len())))
}

fn live_spans(markdown: &str) -> Vec<Range<usize>> {
    let is_live = |event: &Event| match event {
        Event::Html(_) | Event::InlineHtml(_) => true,
        Event::Start(Tag::Image { dest_url, .. }) => {
            !dest_url.starts_with("data:image/") || !dest_url.contains(";base64,")
        }
        Event::Start(Tag::Link { dest_url, .. }) => {
            !["http:", "https:", "mailto:", "ftp:", "tel:"].iter().any(|s| dest_url.starts_with(s))
        }
        _ => false,
    };
    let dialects = [Options::empty(), Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES];
    let events =
        dialects.into_iter().flat_map(|one| Parser::new_ext(markdown, one).into_offset_iter());
    let mut spans: Vec<_> =
        events.filter(|(event, _)| is_live(event)).map(|(_, span)| span).collect();
    spans.sort_by_key(|span| span.start);
    spans
}

fn escape(markdown: &str, spans: &[Range<usize>]) -> String {
    let (mut escaped, mut spans, mut follows_backslash) =
        (String::new(), spans.iter().peekable(), false);
    for (at, c) in markdown.char_indices() {
        while spans.next_if(|span| span.end <= at).is_some() {}
        let is_inside = spans.peek().is_some_and(|span| span.contains(&at));
        if is_inside && matches!(c, '<' | '[') && !follows_backslash {
            escaped.push('\\');
        }
        escaped.push(c);
        follows_backslash = c == '\\' && !follows_backslash;
    }
    escaped
}
