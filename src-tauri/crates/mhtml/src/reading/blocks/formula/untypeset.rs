//! TeX that still stands in a page's text between its delimiters, since no script has typeset it.

use std::ops::Range;

use super::source::{has_command, unstyled};
use crate::document::{Formula, Inline, Mark, Span, text_of};

/// In bytes. An opening sign with no closing one this near is only a sign.
const LONGEST: usize = 4096;
/// So many opening signs of a paragraph may turn out to start no formula, which bounds the search.
const MOST_FAILURES: usize = 32;
/// With so many letters a word is prose, and no product of variables.
const SHORTEST_WORD: usize = 4;
/// Each opening sign with its closing one. The longer of two alike comes first.
const DELIMITERS: [(&str, &str); 4] = [("$$", "$$"), ("\\[", "\\]"), ("\\(", "\\)"), ("$", "$")];

/// Makes a formula of each that a paragraph has. Its text stays as the page shows it.
pub fn in_spans(spans: Vec<Span>) -> Vec<Span> {
    if !spans.iter().any(|span| {
        is_plain(span) && memchr::memchr2(b'$', b'\\', span.text().as_bytes()).is_some()
    }) {
        return spans;
    }
    // A displayed formula often has several lines.
    if let Some(whole) = as_one_formula(&spans) {
        return vec![whole];
    }
    let mut all = Vec::new();
    for span in spans {
        if is_plain(&span) { split(span, &mut all) } else { all.push(span) }
    }
    all
}

fn is_plain(span: &Span) -> bool {
    matches!(span.inline, Inline::Text { .. }) && !span.marks.has(Mark::Code)
}

fn as_one_formula(spans: &[Span]) -> Option<Span> {
    let first = spans.first()?;
    let is_alike =
        |span: &Span| is_plain(span) && span.marks == first.marks && span.link == first.link;
    if !spans.iter().all(|span| span.is_break() || is_alike(span)) {
        return None;
    }
    let text = text_of(spans);
    let (tex, len) = formula_at(&text).filter(|(_, len)| *len == text.len())?;

    Some(formula_span(&text[tex], &text[..len], first))
}

fn formula_span(tex: &str, shown: &str, source: &Span) -> Span {
    let is_displayed = ["$$", "\\[", "\\begin"].iter().any(|start| shown.starts_with(start));
    let formula =
        Formula { tex: unstyled(tex), mathml: None, text: shown.to_owned(), is_displayed };
    Span { inline: Inline::Formula(formula.into()), marks: source.marks, link: source.link.clone() }
}

fn split(span: Span, out: &mut Vec<Span>) {
    let text = span.text();
    let piece = |text: &str| {
        (!text.is_empty()).then(|| Span {
            marks: span.marks,
            link: span.link.clone(),
            ..Span::of_text(text)
        })
    };
    let (mut copied, mut at, mut failures) = (0, 0, 0);
    while failures < MOST_FAILURES
        && let Some(start) = text[at..].find(['$', '\\']).map(|found| at + found)
    {
        let rest = &text[start..];
        let is_in_word = rest.starts_with('$')
            && text[..start]
                .ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '\\' | '$'));
        match formula_at(rest) {
            Some((tex, len)) if !is_in_word => {
                out.extend(piece(&text[copied..start]));
                out.push(formula_span(&rest[tex], &rest[..len], &span));
                (copied, at) = (start + len, start + len);
            }
            _ => (at, failures) = (start + 1, failures + 1),
        }
    }
    out.extend(piece(&text[copied..]));
}

/// Where the TeX of the formula that `text` starts with stands, and the length with its delimiters.
fn formula_at(text: &str) -> Option<(Range<usize>, usize)> {
    let text = &text[..text.floor_char_boundary(LONGEST)];
    if let Some(rest) = text.strip_prefix("\\begin{") {
        let (name, _) = rest.split_once('}')?;
        let is_formula = ["equation", "align", "gather", "eqnarray", "multline"]
            .iter()
            .any(|it| name.starts_with(it));
        let end = format!("\\end{{{name}}}");
        let len = text.find(&end)? + end.len();
        return is_formula.then_some((0..len, len));
    }
    let (opening, closing) = DELIMITERS.iter().find(|(opening, _)| text.starts_with(opening))?;
    let end = opening.len() + text[opening.len()..].find(closing)?;
    let (tex, after) = (&text[opening.len()..end], &text[end + closing.len()..]);
    let is_formula = match *opening {
        "$" => is_between_dollars(tex, after),
        // The patterns of sed and grep have such brackets too, around whole words.
        "\\(" => {
            (is_tex(tex) && (has_sign_of_formula(tex) || !has_word_of(tex, SHORTEST_WORD - 1)))
                || tex.trim().parse::<f64>().is_ok()
        }
        _ => has_sign_of_formula(tex.trim()) && is_tex(tex),
    };
    is_formula.then_some((opening.len()..end, end + closing.len()))
}

/// Prices and the variables of a shell have dollar signs too. The rule about spaces is Pandoc's.
fn is_between_dollars(tex: &str, after: &str) -> bool {
    tex.trim() == tex
        && !after.starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '{' | '(' | '$'))
        && has_sign_of_formula(tex)
        && is_tex(tex)
}

fn has_sign_of_formula(tex: &str) -> bool {
    let is_one_letter = tex.len() == 1 && tex.starts_with(char::is_alphabetic);
    let is_unfinished = tex.ends_with(['^', '_', '=', '(']);
    is_one_letter || has_command(tex) || (tex.contains(['^', '_', '=', '(', '+']) && !is_unfinished)
}

fn is_tex(tex: &str) -> bool {
    // What follows a percent sign would be lost as a comment.
    let has_comment = tex.replace("\\%", "").contains('%');
    tex.matches('{').count() == tex.matches('}').count()
        && !has_comment
        && !tex.ends_with('\\')
        && (has_command(tex)
            || (tex.contains(|c: char| c.is_ascii_alphabetic() || c == '^')
                && !has_word_of(tex, SHORTEST_WORD)))
}

fn has_word_of(tex: &str, letters: usize) -> bool {
    tex.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= letters)
}
