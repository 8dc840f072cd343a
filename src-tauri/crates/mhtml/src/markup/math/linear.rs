//! MathML as one line of plain text, with brackets wherever the layout did their work.

use super::tokens::{arguments, is_stacked, token, unfenced};
use crate::base::text::shifted;
use crate::markup::Element;

pub fn of(element: &Element) -> String {
    let all = arguments(element);
    let nth = |at: usize| all.get(at).map(|one| of(one)).unwrap_or_default();
    let joined = |between: &str| all.iter().map(|one| of(one)).collect::<Vec<_>>().join(between);
    let (raised, lowered) =
        (|at| shifted(nth(at).trim(), true), |at| shifted(nth(at).trim(), false));
    match element.kind() {
        "mi" | "mo" => {
            let text = token(element);
            let is_word = text.chars().count() > 1 && text.chars().all(char::is_alphabetic);
            if is_word { format!(" {text} ") } else { text }
        }
        "mspace" => " ".to_owned(),
        "mphantom" => String::new(),
        "mfrac" if is_stacked(element) => joined("; "),
        "mfrac" => format!("({}/{})", grouped(nth(0)), grouped(nth(1))),
        "msqrt" => format!("√{}", grouped(in_a_row(&all))),
        "mroot" => format!("{}√{}", raised(1), grouped(nth(0))),
        "msup" | "mover" => base(&all) + &raised(1),
        "msub" | "munder" => base(&all) + &lowered(1),
        "msubsup" | "munderover" => base(&all) + &lowered(1) + &raised(2) + " ",
        "mmultiscripts" if all.get(1).is_some_and(|one| one.kind() == "mprescripts") => {
            lowered(2) + &raised(3) + &nth(0)
        }
        "mmultiscripts" => base(&all) + &lowered(1) + &raised(2),
        "mfenced" => unfenced(element, of).concat(),
        "mtable" => joined("; "),
        "mtr" => joined(" "),
        // A fraction needs its brackets only beside something else.
        "math" | "semantics" | "mrow" | "mstyle"
            if let [only] = all[..]
                && only.kind() == "mfrac" =>
        {
            let text = of(only);
            text.strip_prefix('(')
                .and_then(|rest| rest.strip_suffix(')'))
                .unwrap_or(&text)
                .to_owned()
        }
        _ if all.is_empty() => token(element),
        _ => in_a_row(&all),
    }
}

/// A space shows where a root or an exponent ends, so that `√2 x` is not taken for `√(2x)`.
fn in_a_row(elements: &[&Element]) -> String {
    let (mut text, mut is_open_ended) = (String::new(), false);
    for element in elements {
        let own = of(element);
        if is_open_ended && own.starts_with(char::is_alphanumeric) {
            text.push(' ');
        }
        text.push_str(&own);
        let is_raised = matches!(element.kind(), "msup" | "msub" | "mover" | "munder")
            && own.ends_with(|c: char| c.is_alphabetic() || c.is_ascii_digit());
        is_open_ended =
            is_raised || (matches!(element.kind(), "msqrt" | "mroot") && !own.ends_with(')'));
    }
    text
}

fn base(arguments: &[&Element]) -> String {
    arguments.first().map(|one| grouped(of(one))).unwrap_or_default()
}

/// In brackets, unless it is one number, name or sign, or has brackets around all of it.
fn grouped(text: String) -> String {
    let text = text.trim();
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let is_one = text.chars().count() <= 1
        || text.chars().all(|c| c.is_ascii_digit() || c == '.')
        || (text.chars().all(char::is_alphabetic) && text.chars().count() > 2)
        || inner.is_some_and(|inner| !inner.contains(')'));
    if is_one { text.to_owned() } else { format!("({text})") }
}
