//! Spans as plain text, in which nothing that is raised, lowered or deleted joins its neighbours.

use super::block::{Inline, Marks, Span};

const PLAIN: &str = "0123456789+-−=()";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎";
/// After a number these make an ordinal, which reads well as it is.
const ORDINALS: [&str; 10] = ["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "o"];

/// The text, with `line_end` for each break.
pub fn text(spans: &[Span], line_end: &str) -> String {
    let mut out = String::new();
    let has_same = |marks: Marks| {
        move |a: &Span, b: &Span| a.marks.shared_with(marks) == b.marks.shared_with(marks)
    };
    for run in spans.chunk_by(has_same(Marks::DELETED)) {
        let is_deleted = run[0].marks.has(Marks::DELETED);
        out.push_str(if is_deleted { "[deleted: " } else { "" });
        for run in run.chunk_by(has_same(Marks::RAISED | Marks::LOWERED)) {
            let start = out.len();
            run.iter().for_each(|span| append(span, line_end, &mut out));
            if run[0].marks.has(Marks::RAISED | Marks::LOWERED) {
                let own = out.split_off(start);
                let is_ordinal =
                    ORDINALS.contains(&own.as_str()) && out.ends_with(|c: char| c.is_ascii_digit());
                out.push_str(&if is_ordinal {
                    own
                } else {
                    shifted(&own, run[0].marks.has(Marks::RAISED))
                });
            }
        }
        out.push_str(if is_deleted { "]" } else { "" });
    }
    out
}

/// The characters alone, on one line.
pub fn unmarked(spans: &[Span]) -> String {
    let mut out = String::new();
    spans.iter().for_each(|span| append(span, " ", &mut out));
    out
}

fn append(span: &Span, line_end: &str, out: &mut String) {
    out.push_str(match &span.inline {
        Inline::Text(text) => text,
        Inline::Break => line_end,
        Inline::Tab if line_end == "\n" => "\t",
        Inline::Tab => " ",
        Inline::Formula(formula) => &formula.text,
        Inline::NoteMark { label, .. } => label,
        Inline::Picture { .. } => "",
    });
}

/// A superscript or a subscript: in Unicode's own digits where there are any, and else after `^` or `_`.
pub fn shifted(text: &str, is_raised: bool) -> String {
    let (forms, sign) = if is_raised { (RAISED, '^') } else { (LOWERED, '_') };
    let form = |c: char| forms.chars().nth(PLAIN.chars().position(|plain| plain == c)?);
    match text.chars().map(form).collect() {
        // Signs such as ® and [1] stand apart as they are.
        _ if !text.contains(char::is_alphanumeric) || text.starts_with('[') => text.to_owned(),
        Some(forms) => forms,
        None if text.chars().count() == 1 => format!("{sign}{text}"),
        None => format!("{sign}({text})"),
    }
}
