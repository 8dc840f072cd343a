//! Reads a number through its format. Every value that the digits could stand for is formatted
//! again, and the text is a number only if exactly one of them gives that text.

use super::format::{Field, Format, unpadded};
use super::plain::{self, MOST_DIGITS};

/// How countries write a number: the decimal sign, the sign between groups, and the size of the
/// groups above the first. India's have two digits.
const NOTATIONS: [(char, char, usize); 7] = [
    ('.', ',', 3),
    (',', '.', 3),
    (',', ' ', 3),
    ('.', '\'', 3),
    ('.', ' ', 3),
    (',', '\'', 3),
    ('.', ',', 2),
];

/// A number as its digits, which a float would round.
#[derive(Clone, Copy)]
struct Digits<'a> {
    whole: &'a str,
    decimals: &'a str,
}

pub fn read(text: &str, format: &Format) -> Option<f64> {
    let (text, mut found) = (unpadded(text), None);
    for (at, section) in format.sections.iter().enumerate() {
        let is_for = |value: f64| format.section_for(value) == Some(at);
        let bounds = || format.sections.iter().filter_map(|one| Some(one.condition?.bound));
        let probes = || {
            let near = bounds().chain([0.0]).flat_map(|at| [at.next_down(), at, at.next_up()]);
            near.filter(|value| is_for(*value))
        };
        let mut values = Vec::new();
        // A section with no digits shows the same for all its values.
        if !section.fields.iter().any(|one| matches!(one, Field::Digit('0' | '#') | Field::General))
            && [text.as_str(), text.trim_start_matches('-')].contains(&&*literal(&section.fields))
        {
            // A dash stands for zero, but people also type it for "none".
            if text.trim_matches(['-', '–', '—']).is_empty() {
                return None;
            }
            values.extend(probes());
        }
        // Excel sets a minus of its own only where the section also serves positive numbers.
        let has_own_sign = !probes().any(|value| value > 0.0);
        for size in sizes(&text, &section.fields)? {
            values.extend([size].into_iter().filter(|size| is_for(*size) || *size == 0.0));
            values.extend([-size].into_iter().filter(|value| has_own_sign && is_for(*value)));
        }
        if let Some(unsigned) = text.strip_prefix('-')
            && (!has_own_sign || bounds().next().is_some())
        {
            let negatives = sizes(unsigned, &section.fields)?.into_iter().map(|size| -size);
            values.extend(negatives.filter(|value| is_for(*value)));
        }
        if values.into_iter().any(|value| *found.get_or_insert(value) != value) {
            return None;
        }
    }
    // Adding zero takes the sign off a negative zero.
    found.map(|value| value + 0.0)
}

fn literal(fields: &[Field]) -> String {
    let text = |field: &Field| match field {
        Field::Literal(c) => Some(*c),
        Field::Point => Some('.'),
        Field::Comma => Some(','),
        Field::Slash => Some('/'),
        Field::Percent => Some('%'),
        _ => None,
    };
    unpadded(&fields.iter().filter_map(text).collect::<String>())
}

/// Each number without a sign that `fields` show as `text`. `None` if they cannot be read at all.
fn sizes(text: &str, fields: &[Field]) -> Option<Vec<f64>> {
    let is_number = |field: &Field| matches!(field, Field::Digit(_) | Field::General);
    let (Some(first), Some(last)) =
        (fields.iter().position(is_number), fields.iter().rposition(is_number))
    else {
        return Some(Vec::new());
    };
    let first = first - usize::from(fields[..first].last() == Some(&Field::Point));
    let end = last + 1 + usize::from(fields.get(last + 1) == Some(&Field::Point));
    let (before, number, after) = (&fields[..first], &fields[first..end], &fields[end..]);
    // A fraction, and a number that is shown in thousands, has lost too much to be a value.
    let is_rough = number.contains(&Field::Slash)
        || matches!(after.first(), Some(Field::Comma | Field::Slash))
        || number.windows(2).any(|pair| pair == [Field::Comma, Field::Point]);
    let has_own_digits = literal(number).contains(|c: char| c.is_ascii_digit());
    if is_rough || has_own_digits || fields.iter().any(Field::is_of_date) {
        return None;
    }
    let core = text.strip_prefix(&literal(before)).and_then(|it| it.strip_suffix(&literal(after)));
    let Some(core) = core.map(str::trim) else { return Some(Vec::new()) };
    let shift = 2 * fields.iter().filter(|field| **field == Field::Percent).count() as i32;
    if number == [Field::General] {
        let readings = ['.', ',']
            .into_iter()
            .filter(|sign| core.chars().all(|c| c.is_ascii_digit() || c == *sign) && shift == 0);
        return Some(readings.filter_map(|sign| Some(plain::parse(core, sign)?.value)).collect());
    }
    let exponent = number.iter().position(|field| matches!(field, Field::Exponent(_)));
    let (core, power) = match exponent.map(|_| core.split_once(['E', 'e'])) {
        None => (core, 0),
        Some(Some((core, power))) if let Ok(power) = power.parse::<i16>() => (core, power.into()),
        Some(_) => return Some(Vec::new()),
    };
    Some(Vec::from_iter(read_digits(
        core,
        &number[..exponent.unwrap_or(number.len())],
        power - shift,
    )))
}

/// The number that `fields` show as `text`, in any country's notation.
fn read_digits(text: &str, fields: &[Field], power: i32) -> Option<f64> {
    let all: String = text.chars().filter(char::is_ascii_digit).collect();
    if all.is_empty() || all.trim_start_matches('0').trim_end_matches('0').len() > MOST_DIGITS {
        return None;
    }
    let point = fields.iter().position(|field| *field == Field::Point).unwrap_or(fields.len());
    let (before, after) = fields.split_at(point);
    // Of the points and commas in the text, the format says how many follow the decimal sign.
    let is_sign = |field: &&Field| matches!(field, Field::Point | Field::Literal('.' | ','));
    let places = match after.iter().filter(is_sign).count().checked_sub(1) {
        Some(later_signs) => {
            let (at, _) = text.rmatch_indices(['.', ',']).nth(later_signs)?;
            text[at..].chars().filter(char::is_ascii_digit).count()
        }
        None => 0,
    };
    let (whole, decimals) = all.split_at(all.len() - places);
    let digits =
        Digits { whole: whole.trim_start_matches('0'), decimals: decimals.trim_end_matches('0') };
    let is_shown = |notation| unpadded(&show(digits, (before, after), notation)) == text;
    if !NOTATIONS.into_iter().any(is_shown) {
        return None;
    }
    format!("0{whole}.{decimals}0e{power}").parse().ok().filter(|size: &f64| size.is_finite())
}

fn show(
    Digits { whole, decimals }: Digits,
    (before, after): (&[Field], &[Field]),
    (decimal_sign, group_sign, group): (char, char, usize),
) -> String {
    let is_grouped = before.contains(&Field::Comma);
    let (mut reversed, mut digits, mut count) = (Vec::new(), whole.chars().rev(), 0);
    let mut put = |digit: char, reversed: &mut Vec<char>| {
        let starts_group = count >= 3 && (count - 3) % group == 0;
        if is_grouped && starts_group {
            reversed.push(group_sign);
        }
        reversed.push(digit);
        count += 1;
    };
    let first = before.iter().position(|field| matches!(field, Field::Digit(_)));
    for (at, field) in before.iter().enumerate().rev() {
        match field {
            Field::Digit(kind)
                if let Some(digit) = digits.next().or((*kind == '0').then_some('0')) =>
            {
                put(digit, &mut reversed)
            }
            Field::Literal(c) => reversed.push(*c),
            _ => {}
        }
        if Some(at) == first {
            digits.by_ref().for_each(|digit| put(digit, &mut reversed));
        }
    }
    let mut text: String = reversed.into_iter().chain(digits).rev().collect();
    let mut decimals = decimals.chars();
    text.extend(after.iter().filter_map(|field| match field {
        Field::Point => Some(decimal_sign),
        Field::Digit(kind) => decimals.next().or((*kind == '0').then_some('0')),
        Field::Literal(c) => Some(*c),
        _ => None,
    }));
    text
}
