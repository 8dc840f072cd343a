//! Spans as plain text, in which nothing that is raised, lowered or deleted joins its neighbours.

use std::borrow::Cow;

use crate::base::text::shifted;
use crate::document::{Inline, Mark, Span};

/// After a number these make an ordinal, which reads well as it is.
const ORDINALS: [&str; 10] = ["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "o"];

/// The text, with `line_end` for each break.
pub fn text(spans: &[Span], line_end: &str) -> String {
    let (mut out, spans) = (String::new(), without_wordless(spans));
    let has_same = |marks: &'static [Mark]| {
        move |a: &Span, b: &Span| marks.iter().all(|mark| a.marks.has(*mark) == b.marks.has(*mark))
    };
    for run in spans.chunk_by(has_same(&[Mark::Deleted])) {
        let is_deleted = run[0].marks.has(Mark::Deleted)
            && run.iter().any(|span| !span.text().trim().is_empty());
        out.push_str(if is_deleted { "[deleted: " } else { "" });
        for run in run.chunk_by(has_same(&[Mark::Raised, Mark::Lowered, Mark::Ruby])) {
            let (start, marks) = (out.len(), run[0].marks);
            run.iter().for_each(|span| append(span, line_end, &mut out));
            if marks.has(Mark::Ruby) {
                out.insert(start, '(');
                out.push(')');
            } else if marks.has(Mark::Raised) || marks.has(Mark::Lowered) {
                let own = out.split_off(start);
                let is_ordinal =
                    ORDINALS.contains(&own.as_str()) && out.ends_with(|c: char| c.is_ascii_digit());
                out.push_str(&if is_ordinal {
                    own
                } else {
                    shifted(&own, marks.has(Mark::Raised))
                });
            }
        }
        out.push_str(if is_deleted { "]" } else { "" });
    }
    out
}

/// A picture with no words leaves nothing in the text, not even the spaces around it.
pub fn without_wordless(spans: &[Span]) -> Cow<'_, [Span]> {
    let is_wordless = |span: &Span| span.text().is_empty();
    if !spans.iter().any(is_wordless) {
        return Cow::Borrowed(spans);
    }
    let mut kept = Vec::<Span>::new();
    for run in spans.split(is_wordless) {
        let mut run = run.to_vec();
        let follows_space = kept.last().is_none_or(|last| last.text().ends_with(' '));
        match run.first_mut().map(|first| &mut first.inline) {
            Some(Inline::Text { text }) if follows_space && text.starts_with(' ') => {
                text.remove(0);
            }
            Some(Inline::Text { text }) if is_between_digits(&kept, text) => text.insert(0, ' '),
            Some(Inline::Break) => trim_end(&mut kept),
            _ => {}
        }
        kept.extend(run.into_iter().filter(|span| !is_wordless(span)));
    }
    if spans.last().is_some_and(is_wordless) {
        trim_end(&mut kept);
    }
    Cow::Owned(kept)
}

/// Two numbers with a picture between them must not become one.
fn is_between_digits(before: &[Span], after: &str) -> bool {
    after.starts_with(char::is_numeric)
        && before.last().is_some_and(|it| it.text().ends_with(char::is_numeric))
}

fn trim_end(spans: &mut [Span]) {
    if let Some(Span { inline: Inline::Text { text }, .. }) = spans.last_mut() {
        text.truncate(text.trim_end_matches(' ').len());
    }
}

fn append(span: &Span, line_end: &str, out: &mut String) {
    out.push_str(match span.inline {
        Inline::Break => line_end,
        Inline::Tab if line_end == "\n" => "\t",
        _ => span.text(),
    });
}
