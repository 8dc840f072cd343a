//! As much of a property's value as we need, and how each kind of value is read.

use std::borrow::Cow;
use std::sync::Arc;

use cssparser::{ParseError, Parser, Token};

use crate::markup::css;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Keyword(&'static str),
    /// A length in pixels, a weight, an opacity or a count.
    Number(f32),
    Text(Arc<str>),
    /// A valid value that is none of those we look for.
    Other,
    /// It has `var()`, so it is read once its element is known. The name may be a shorthand's.
    Unresolved {
        name: &'static str,
        source: Arc<str>,
    },
    Inherit,
    Initial,
    Unset,
    Revert,
}

pub fn keyword(keywords: &'static str, word: &str) -> Option<&'static str> {
    keywords.split_ascii_whitespace().find(|own| own.eq_ignore_ascii_case(word))
}

pub fn length(source: &str) -> Value {
    let product =
        call(source).filter(|(name, _)| *name == "calc").and_then(|(_, it)| it.split_once('*'));
    match product.map(|(a, b)| [a, b].map(|factor| plain_length(factor.trim()))) {
        Some([Value::Number(a), Value::Number(b)]) => Value::Number(a * b),
        _ => plain_length(source),
    }
}

/// A length in pixels, where the type is taken to have its usual size.
pub fn pixels(length: &str) -> Option<f64> {
    const FONT_SIZE: f64 = 16.0;
    match css::quantity(length)? {
        (number, "em" | "rem") => Some(number * FONT_SIZE),
        (number, "ch" | "ex") => Some(number * FONT_SIZE / 2.0),
        _ => css::pixels(length),
    }
}

fn plain_length(source: &str) -> Value {
    let is_zero = css::quantity(source).is_some_and(|(number, _)| number == 0.0);
    match if is_zero { Some(0.0) } else { pixels(source) } {
        Some(pixels) => Value::Number(pixels as f32),
        None if source.eq_ignore_ascii_case("auto") => Value::Keyword("auto"),
        None => Value::Other,
    }
}

pub fn is_empty_rectangle(source: &str) -> bool {
    let sides = source.strip_prefix("rect(").and_then(|rest| rest.strip_suffix(')'));
    sides.is_some_and(|sides| {
        let mut sides = sides.split([' ', ',']).filter(|side| !side.is_empty());
        sides.all(|side| css::pixels(side).is_some_and(|side| side <= 1.0))
    })
}

/// Whether a `clip-path` leaves nothing of its box.
pub fn is_empty_shape(source: &str) -> bool {
    let Some((shape, arguments)) = call(source) else { return false };
    let first = words(arguments).first().and_then(|word| css::quantity(word));
    match (shape, first) {
        ("circle", Some((radius, _))) => radius == 0.0,
        ("inset", Some((share, "%"))) => {
            share >= 100.0 || (share >= 50.0 && !arguments.contains(' '))
        }
        _ => false,
    }
}

/// A distance from a side. It is `beyond` if it puts the box past the opposite side.
pub fn inset(source: &str) -> Value {
    match css::quantity(source) {
        Some((share, "%" | "vw" | "vh")) if share.abs() >= 100.0 => Value::Keyword("beyond"),
        _ => length(source),
    }
}

/// What `transform` does to a box: it shrinks it to nothing, or moves it.
pub fn transform(source: &str) -> Value {
    let mut found = Value::Keyword("none");
    for (name, arguments) in words(source).into_iter().filter_map(call) {
        let mut arguments = arguments.split(',').map(str::trim);
        let [first, second] = [(); 2].map(|()| arguments.next().unwrap_or_default());
        match &*name.to_ascii_lowercase() {
            "scale" | "scalex" | "scaley" if first == "0" || second == "0" => {
                return Value::Keyword("empty");
            }
            "translate" | "translate3d" | "translatex" => found = translation(first, second),
            "translatey" => found = translation("0", first),
            _ => {}
        }
    }
    found
}

/// The direction in which a box is moved by all of its own size, or else the pixels to the right.
pub fn translation(across: &str, down: &str) -> Value {
    let share = |length| css::quantity(length).filter(|(_, unit)| *unit == "%").map(|it| it.0);
    match (share(across), share(down)) {
        (Some(..=-100.0), _) => Value::Keyword("left"),
        (Some(100.0..), _) => Value::Keyword("right"),
        (_, Some(..=-100.0)) => Value::Keyword("up"),
        (_, Some(100.0..)) => Value::Keyword("down"),
        _ => length(across),
    }
}

/// How many columns a grid has, unless that depends on its width.
pub fn track_count(source: &str) -> Option<u8> {
    let mut count = 0_u8;
    for word in words(source) {
        let tracks = match call(word) {
            Some(("repeat", arguments)) => {
                let (times, repeated) = arguments.split_once(',')?;
                times
                    .trim()
                    .parse::<u8>()
                    .ok()?
                    .checked_mul(words(repeated).len().try_into().ok()?)?
            }
            _ if word.contains(['[', ']']) || matches!(word, "none" | "subgrid") => return None,
            _ => 1,
        };
        count = count.checked_add(tracks)?;
    }
    Some(count)
}

/// How many columns of its grid a box covers. One that reaches the last line covers all that are left.
pub fn grid_span(source: &str) -> u8 {
    if let Some((_, count)) = source.split_once("span ") {
        return count.split([' ', '/']).next().and_then(|count| count.parse().ok()).unwrap_or(1);
    }
    let line = |text: &str| text.trim().parse::<i16>().ok();
    match source.split_once('/').map(|(start, end)| (line(start), line(end))) {
        Some((_, Some(-1))) => u8::MAX,
        Some((Some(start), Some(end))) => end.saturating_sub(start).try_into().unwrap_or(1),
        _ => 1,
    }
}

/// The name of a function, and what stands between its brackets.
pub fn call(source: &str) -> Option<(&str, &str)> {
    source.strip_suffix(')')?.split_once('(')
}

pub fn without_comments(source: &str) -> Cow<'_, str> {
    match css::replace_comments(source, " ") {
        Cow::Owned(changed) => changed.trim().to_owned().into(),
        unchanged => unchanged,
    }
}

/// The parts of a value that stand in no brackets, with a function as one of them.
pub fn words(source: &str) -> Vec<&str> {
    if !source.contains(['(', '"', '\'', '/', ',']) {
        return source.split_ascii_whitespace().collect();
    }
    let (mut input, mut words) = (Parser::new(source), Vec::new());
    loop {
        input.skip_whitespace();
        let start = input.position();
        let Ok(token) = input.next() else { return words };
        if matches!(token, Token::Function(_) | Token::ParenthesisBlock) {
            let _ = input.parse_nested_block(|_| Ok::<_, ParseError<()>>(()));
        }
        words.push(input.slice_from(start));
    }
}
