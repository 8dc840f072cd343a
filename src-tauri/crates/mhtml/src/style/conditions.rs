//! Whether `@media` and `@supports` hold in Chrome, on a computer's screen of 1,280 by 900 pixels.
//! <https://drafts.csswg.org/mediaqueries-4/#mq-syntax>

use cssparser::Parser;
use selectors::parser::ParseRelative;

use super::properties;
use super::selector::{self, SelectorList, Syntax};
use super::values::{self, words};
use crate::markup::css;

pub const SCREEN_WIDTH: u32 = 1280;
const HEIGHT: f64 = 900.0;
const DEEPEST: usize = 16;
/// What belongs to another browser. A backslash is a trick for Internet Explorer.
const FOREIGN: [&str; 8] = [
    "-moz-",
    "-ms-",
    "-o-",
    "-apple-",
    "-webkit-touch-callout",
    "-webkit-hyphens",
    "-webkit-overflow-scrolling",
    "\\",
];
/// Properties that pages often ask about and that Chrome has, beside those that we read.
const OFTEN_ASKED: &str = "aspect-ratio backdrop-filter background color container-type gap \
    grid-template-columns mask mask-image object-fit -webkit-appearance -webkit-mask-image";

/// Whether a condition holds. The rules under one that may hold can show an element, and no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    No,
    Maybe,
    Yes,
}

impl From<Option<bool>> for Holds {
    fn from(known: Option<bool>) -> Self {
        match known {
            Some(false) => Self::No,
            None => Self::Maybe,
            Some(true) => Self::Yes,
        }
    }
}

/// Each feature that has keywords, with the one that holds.
const KEYWORDS: [(&str, &str); 14] = [
    ("orientation", "landscape"),
    ("hover", "hover"),
    ("any-hover", "hover"),
    ("pointer", "fine"),
    ("any-pointer", "fine"),
    ("prefers-color-scheme", "light"),
    ("prefers-reduced-motion", "no-preference"),
    ("prefers-reduced-transparency", "no-preference"),
    ("prefers-contrast", "no-preference"),
    ("forced-colors", "none"),
    ("scripting", "enabled"),
    ("display-mode", "browser"),
    ("color-gamut", "srgb"),
    ("update", "fast"),
];

/// `width` is that of the window, or of the frame that the page stands in.
pub fn media_holds(list: &str, width: u32) -> Holds {
    let list = list.to_ascii_lowercase();
    let all = words(&list);
    let holds = |query: &[&str]| {
        let query = query.strip_prefix(&["only"]).unwrap_or(query);
        match condition(query, 0, &|term| media_test(term, width)) {
            None if query.is_empty() || query.iter().any(|term| is_foreign(term)) => Holds::No,
            known => known.into(),
        }
    };
    if all.is_empty() {
        return Holds::Yes;
    }
    all.split(|word| *word == ",").map(holds).max().unwrap_or(Holds::No)
}

/// Whether the answer to a media query can be another in a frame of another width.
pub fn asks_for_width(list: &str) -> bool {
    let list = list.to_ascii_lowercase();
    ["width", "inline-size", "aspect-ratio"].iter().any(|feature| list.contains(feature))
}

pub fn supports_holds(query: &str) -> Holds {
    condition(&words(&query.to_ascii_lowercase()), 0, &supports_test).into()
}

fn is_foreign(term: &str) -> bool {
    FOREIGN.iter().any(|name| term.contains(name))
}

/// `None` stands for unknown, which `not` does not turn into true.
fn condition(terms: &[&str], depth: usize, test: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    let term = |term: &&str| match term.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(_) if depth > DEEPEST => None,
        Some(inner)
            if ["(", "not ", "selector("].iter().any(|it| inner.trim_start().starts_with(it)) =>
        {
            condition(&words(inner), depth + 1, test)
        }
        _ => test(term),
    };
    let (is_negated, terms) =
        terms.strip_prefix(&["not"]).map_or((false, terms), |rest| (true, rest));
    let is_any = terms.contains(&"or");
    let mut verdict = if terms.is_empty() { None } else { Some(!is_any) };
    for one in terms.iter().filter(|word| !matches!(**word, "and" | "or" | "not")) {
        verdict = match term(one).map(|holds| holds != is_negated_term(terms, one)) {
            Some(holds) if holds == is_any => return Some(holds != is_negated),
            Some(_) => verdict,
            None => None,
        };
    }
    verdict.map(|holds| holds != is_negated)
}

/// As in `screen and not (hover)`.
fn is_negated_term(terms: &[&str], term: &&str) -> bool {
    matches!(terms, [.., "not", last] if std::ptr::eq(last, term))
}

fn media_test(term: &str, width: u32) -> Option<bool> {
    let quantity = |text| quantity(text, width);
    let Some(inner) = term.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else {
        return Some(matches!(term, "all" | "screen"));
    };
    let (name, value) =
        inner.split_once(':').map_or((inner, None), |(name, it)| (name, Some(it.trim())));
    let name = name.trim().trim_start_matches("-webkit-");
    if let Some((_, own)) = KEYWORDS.iter().find(|(feature, _)| *feature == name) {
        return Some(
            value.map_or(!matches!(*own, "none" | "no-preference"), |value| value == *own),
        );
    }
    match (value, name.split_once('-')) {
        (Some(value), Some(("min", name))) => Some(quantity(name)? >= quantity(value)?),
        (Some(value), Some(("max", name))) => Some(quantity(name)? <= quantity(value)?),
        (Some(value), _) => Some(quantity(name)? == quantity(value)?),
        (None, _) => range_holds(inner, width),
    }
}

/// Reads `600px <= width < 900px`.
fn range_holds(range: &str, width: u32) -> Option<bool> {
    let is_sign = |c: char| "<=>".contains(c);
    let sides: Vec<_> = range
        .split(is_sign)
        .filter(|side| !side.is_empty())
        .map(|side| quantity(side, width))
        .collect::<Option<_>>()?;
    let signs = range.split(|c| !is_sign(c)).filter(|sign| !sign.is_empty());
    let holds = |(pair, sign): (&[f64], &str)| {
        sign.contains(if pair[0] < pair[1] {
            '<'
        } else if pair[0] > pair[1] {
            '>'
        } else {
            '='
        })
    };
    Some(sides.windows(2).zip(signs).all(holds) && sides != [0.0])
}

/// The value of a feature, or a number in the unit of that feature.
fn quantity(text: &str, width: u32) -> Option<f64> {
    let text = text.trim();
    if let Some(sum) = text.strip_prefix("calc(").and_then(|rest| rest.strip_suffix(')')) {
        return match sum.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [only] => number(only),
            [a, "+", b] => Some(number(a)? + number(b)?),
            [a, "-", b] => Some(number(a)? - number(b)?),
            [a, "*", b] => Some(number(a)? * number(b)?),
            [a, "/", b] => Some(number(a)? / number(b)?),
            _ => None,
        };
    }
    match text.trim_start_matches("device-") {
        "width" if text.starts_with("device-") => Some(SCREEN_WIDTH.into()),
        "width" | "inline-size" => Some(width.into()),
        "height" | "block-size" => Some(HEIGHT),
        "aspect-ratio" => Some(f64::from(width) / HEIGHT),
        "resolution" | "pixel-ratio" => Some(1.0),
        "color" => Some(8.0),
        "monochrome" | "grid" => Some(0.0),
        _ if let Some((above, below)) = text.split_once('/') => {
            Some(number(above)? / number(below)?)
        }
        _ => number(text),
    }
}

fn number(text: &str) -> Option<f64> {
    match css::quantity(text)? {
        (number, "dppx" | "x") => Some(number),
        (number, "dpi") => Some(number / 96.0),
        _ => values::pixels(text),
    }
}

fn supports_test(term: &str) -> Option<bool> {
    if is_foreign(term) {
        return Some(false);
    }
    let (function, inner) = term.strip_suffix(')')?.split_once('(')?;
    if function == "selector" {
        let mut input = Parser::new(inner);
        input.set_nested_block_limit(DEEPEST as u8);
        let list = SelectorList::parse(&Syntax, &mut input, ParseRelative::No).ok()?;
        return (!list.slice().iter().any(selector::has_unknown_name)).then_some(true);
    }
    let (name, value) = inner.split_once(':')?;
    let name = name.trim();
    match properties::set_by(name) {
        Some((name, all)) => Some(properties::value_of(name, all[0], value.trim()).is_some()),
        None if name.starts_with("--") || OFTEN_ASKED.split(' ').any(|own| own == name) => {
            Some(true)
        }
        None => None,
    }
}
