//! The spans of one line as Markdown.

use std::collections::BTreeSet;

use super::escape;
use super::pictures::stand_in;
use crate::document::{Formula, Inline, Mark, Marks, Span};

/// From the outermost in: each mark, its delimiter, and the tag for where that would not count.
const MARKS: [(Mark, &str, &str); 7] = [
    (Mark::Highlighted, "==", "mark"),
    (Mark::Deleted, "~~", "del"),
    (Mark::Bold, "**", "strong"),
    (Mark::Italic, "*", "em"),
    (Mark::Raised, "", "sup"),
    (Mark::Lowered, "", "sub"),
    (Mark::Ruby, "", ""),
];

pub struct Line<'a> {
    pub is_in_table: bool,
    /// Marks that the block has anyway.
    pub implied: Marks,
    /// Collects the footnotes that are referred to.
    pub notes: &'a mut BTreeSet<usize>,
}

/// The characters on both sides of what is being written.
#[derive(Clone, Copy)]
struct Between {
    before: char,
    after: char,
}

impl Line<'_> {
    /// Each line of `spans` that is not empty.
    pub fn all(&mut self, spans: &[Span]) -> Vec<String> {
        // A `$` in code could end a formula that some parser has not ended where we did.
        let has_formula = spans.iter().any(|span| matches!(span.inline, Inline::Formula(_)));
        let lines = spans.split(Span::is_break).map(|line| self.links(line, has_formula));
        lines.filter(|line| !line.trim().is_empty()).collect()
    }

    fn links(&mut self, spans: &[Span], has_formula: bool) -> String {
        let mut out = String::new();
        let address = |span: &Span| span.link.as_deref().and_then(escape::address);
        let is_linked = |span: &Span| span.link.as_ref().is_some_and(|link| !link.starts_with('#'));
        let mut rest = spans;
        for run in spans.chunk_by(|a, b| a.link == b.link || !(is_linked(a) || is_linked(b))) {
            rest = &rest[run.len()..];
            let Some(url) = address(&run[0]) else {
                let after = if rest.is_empty() { ' ' } else { '[' };
                self.marked(run, &MARKS, after, has_formula, &mut out);
                continue;
            };
            let mut label = String::from("[");
            self.marked(run, &MARKS, ']', has_formula, &mut label);
            // The sign beside a heading only links to that heading.
            if !(url.contains('#') && matches!(label[1..].trim(), "" | "¶" | "\\#" | "§" | "🔗"))
            {
                out.extend([&label, "](", &url, ")"]);
            }
        }
        out.truncate(out.trim_end().len());
        out
    }

    fn marked(
        &mut self,
        spans: &[Span],
        marks: &[(Mark, &str, &str)],
        last: char,
        has_formula: bool,
        out: &mut String,
    ) {
        let Some(((mark, delimiter, tag), inner)) = marks.split_first() else {
            return spans.iter().for_each(|span| self.span(span, has_formula, out));
        };
        let mut rest = spans;
        let has = |span: &Span| span.marks.has(*mark) && !self.implied.has(*mark);
        let runs: Vec<_> =
            spans.chunk_by(|a, b| has(a) == has(b)).map(|run| (run, has(&run[0]))).collect();
        for (run, is_marked) in runs {
            rest = &rest[run.len()..];
            let after = rest.first().map_or(last, first_character);
            let start = out.len();
            self.marked(run, inner, after, has_formula, out);
            if is_marked && *mark == Mark::Ruby {
                out.insert_str(start, "\\(");
                out.push(')');
            } else if is_marked {
                let own = out.split_off(start);
                let before = out.chars().next_back().unwrap_or(' ');
                wrap(&own, delimiter, tag, Between { before, after }, out);
            }
        }
    }

    fn span(&mut self, span: &Span, has_formula: bool, out: &mut String) {
        match &span.inline {
            Inline::Text { text } if span.marks.has(Mark::Code) => {
                self.code(text, has_formula, out)
            }
            Inline::Text { text } => escape::text(text, out),
            Inline::Break | Inline::Tab => out.push(' '),
            Inline::Picture(picture) => {
                out.push_str("![");
                escape::text([&*picture.alt, &picture.text].join(" ").trim(), out);
                out.extend(["](", &stand_in(&picture.source), ")"]);
            }
            Inline::Formula(formula) => self.formula(formula, out),
            Inline::NoteMark { number, .. } => {
                self.notes.insert(*number);
                out.push_str(&format!("[^{number}]"));
            }
        }
    }

    fn code(&self, code: &str, has_formula: bool, out: &mut String) {
        let could_end_early =
            (self.is_in_table && code.contains('|')) || (has_formula && code.contains('$'));
        if could_end_early || out.ends_with('`') || code.trim().is_empty() {
            out.push_str("<code>");
            escape::text(code, out);
            return out.push_str("</code>");
        }
        let is_padded = code.contains('`') || (code.starts_with(' ') && code.ends_with(' '));
        let (fence, pad) = (escape::fence(code, 1), if is_padded { " " } else { "" });
        out.extend([&fence, pad, code, pad, &fence]);
    }

    fn formula(&self, formula: &Formula, out: &mut String) {
        let Some(tex) = escape::tex(&formula.tex, self.is_in_table) else {
            return self.code(&formula.tex, true, out);
        };
        let sign = if formula.is_displayed && !self.is_in_table { "$$" } else { "$" };
        out.extend([if out.ends_with('$') { " " } else { "" }, sign, &tex, sign]);
    }
}

/// Where that is not known, a letter, beside which delimiters count least.
fn first_character(span: &Span) -> char {
    match &span.inline {
        Inline::Text { text } => text.chars().next().unwrap_or('a'),
        Inline::Break | Inline::Tab => ' ',
        _ => 'a',
    }
}

/// <https://spec.commonmark.org/0.31.2/#left-flanking-delimiter-run>
fn wrap(
    text: &str,
    delimiter: &str,
    tag: &str,
    Between { before, after }: Between,
    out: &mut String,
) {
    let core = text.trim();
    let (Some(first), Some(last)) = (core.chars().next(), core.chars().next_back()) else {
        return out.push_str(text);
    };
    let (lead, trail) =
        (&text[..text.len() - text.trim_start().len()], &text[text.trim_end().len()..]);
    let (before, after) =
        (lead.chars().next_back().unwrap_or(before), trail.chars().next().unwrap_or(after));
    let counts = |inside: char, outside: char| {
        let is_open = outside.is_whitespace() || outside.is_ascii_punctuation();
        (inside.is_alphanumeric() || is_open) && !"*~".contains(outside)
    };
    // Delimiters that touch those inside them are told apart only beside white space.
    let is_clear = !core.contains(['*', '~'])
        || (before.is_whitespace() && (after.is_whitespace() || !"*~".contains(last)));
    // One that stands inside a word could as well end as start, and would end this run too early.
    let is_in_word = |(at, sign): (usize, &str)| {
        !core[..at].ends_with(char::is_whitespace)
            && at > 0
            && core[at + sign.len()..].starts_with(char::is_alphanumeric)
    };
    let is_clear = is_clear && !core.match_indices('*').any(is_in_word);
    let is_clear = is_clear && !(delimiter == "==" && [before, first, last, after].contains(&'='));
    if !delimiter.is_empty() && is_clear && counts(first, before) && counts(last, after) {
        out.extend([lead, delimiter, core, delimiter, trail]);
    } else {
        out.extend([lead, "<", tag, ">", core, "</", tag, ">", trail]);
    }
}
