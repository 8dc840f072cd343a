//! The number that a cell's text stands for. Where it could stand for two, it stays text.

use super::dates::{self, Order};
use super::format::{Number, is_valid, pattern};
use crate::reading::Value;

/// Excel's names for formats, as far as the text of a cell does not tell them.
const NAMED: [(&str, &str); 4] =
    [("Fixed", "0.00"), ("Standard", "#,##0.00"), ("Percent", "0.00%"), ("Scientific", "0.00E+00")];
/// A spreadsheet would round what is longer, which is then more likely a code.
const MOST_DIGITS: usize = 15;

/// What the cells of a column have shown about how it writes numbers and dates.
#[derive(Default)]
pub struct Column {
    /// For a decimal point and a decimal comma: whether some number cannot be read with it.
    is_ruled_out: [bool; 2],
    /// Whether some number has another value with the one than with the other.
    is_ambiguous: bool,
    order: Option<Order>,
}

impl Column {
    pub fn note(&mut self, text: &str, stated: Option<&Value>) {
        self.order = self.order.or_else(|| stated.and(Order::shown_by(text)));
        let readings = ['.', ','].map(|decimal| parse(text, decimal).map(|number| number.value));
        let is_code = text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_code || readings.iter().any(Option::is_some) {
            self.is_ruled_out = [0, 1].map(|at| self.is_ruled_out[at] || readings[at].is_none());
            self.is_ambiguous |= readings[0] != readings[1];
        }
    }

    pub fn number(&self, text: &str, stated: Option<&Value>) -> Option<Number> {
        match stated {
            Some(stated) => self.in_sheet(text, stated),
            None => dates::iso(text).or_else(|| parse(text, self.decimal_sign()?)),
        }
    }

    /// A sum would be wrong if only some of a column were numbers, so this decides for all of it.
    fn decimal_sign(&self) -> Option<char> {
        match self.is_ruled_out {
            [false, false] if self.is_ambiguous => None,
            [false, _] => Some('.'),
            [true, is_ruled_out] => (!is_ruled_out).then_some(','),
        }
    }

    fn in_sheet(&self, text: &str, stated: &Value) -> Option<Number> {
        let own = stated.format.as_deref().filter(|format| *format != "@").unwrap_or_default();
        let format = NAMED.iter().find(|(name, _)| *name == own).map_or(own, |(_, format)| format);
        if stated.is_text {
            return None;
        } else if let Some(date) = dates::format_of(format) {
            let value = stated.number.or_else(|| dates::serial(text, format, self.order))?;
            return Some(Number { value, format: date });
        }
        let is_usable = is_valid(format) && format.contains(['0', '#']);
        let read = match is_usable {
            true => by_format(text, format).map(|value| Number { value, format: String::new() }),
            // Without a format Excel sets no sign between thousands.
            false if format.is_empty() => parse(text, if text.contains('.') { '.' } else { ',' }),
            false => self.decimal_sign().and_then(|decimal| parse(text, decimal)),
        };
        let value = stated.number.or(read.as_ref().map(|read| read.value))?;
        let format = if is_usable {
            format.to_owned()
        } else {
            read.map(|read| read.format).unwrap_or_default()
        };
        Some(Number { value, format })
    }
}

/// The format says how many digits are decimals, whichever signs the owner's country uses.
fn by_format(text: &str, format: &str) -> Option<f64> {
    let pattern = pattern(format);
    if pattern.contains("e+") {
        return text.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
    }
    let is_own = |c: char| {
        c.is_ascii_digit()
            || c.is_whitespace()
            || ".,'’-−()%".contains(c)
            || format.contains(c) && !c.is_ascii_punctuation()
            || "$€£¥".contains(c)
    };
    // Fractions, thousands that are dropped, and digits that may or may not show have no one value.
    let (_, decimals) = pattern.split_once('.').unwrap_or_default();
    let is_unclear =
        pattern.contains('/') || pattern.trim_end().ends_with(',') || decimals.contains(['#', '?']);
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    if is_unclear || digits.is_empty() || digits.len() > MOST_DIGITS || !text.chars().all(is_own) {
        return None;
    }
    let places = decimals.matches('0').count();
    let shown = text
        .rsplit(['.', ','])
        .next()
        .filter(|_| text.contains(['.', ',']))
        .map(|end| end.matches(char::is_numeric).count());
    if places > 0 && shown != Some(places) {
        return None;
    }
    let lead = text.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    let is_negative =
        (lead.contains(['-', '−', '(']) && !pattern.contains(['-', '('])) || text.ends_with('-');
    // A second section with no sign shows a negative number by its colour alone.
    let hides_sign = format.split(';').nth(1).is_some_and(|second| !second.contains(['-', '(']));
    let shift = places + if pattern.contains('%') { 2 } else { 0 };
    format!("{}{digits}e-{shift}", if is_negative { "-" } else { "" })
        .parse()
        .ok()
        .filter(|_| !hides_sign)
}

/// Reads `-1,234.50` or `12 %`, with the format that shows it the same way.
fn parse(text: &str, decimal: char) -> Option<Number> {
    let (text, percent) = text.strip_suffix('%').map_or((text, ""), |rest| (rest.trim_end(), "%"));
    let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
    let (whole, fraction) =
        unsigned.split_once(decimal).map_or((unsigned, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<_> =
        whole.split([if decimal == '.' { ',' } else { '.' }, '\u{202F}', '’']).collect();
    let is_digits =
        |digits: &&str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = groups.len() == 1
        || (groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3));
    let (whole, places) = (groups.concat(), fraction.map_or(0, str::len));
    let is_code = (whole.len() > 1 && whole.starts_with('0'))
        || whole.len() + places > MOST_DIGITS + usize::from(whole == "0");
    if !groups.iter().chain(&fraction).all(is_digits) || !is_grouped || is_code {
        return None;
    }
    let sign = if unsigned.len() < text.len() { "-" } else { "" };
    let value =
        format!("{sign}{whole}.{}e-{}", fraction.unwrap_or("0"), 2 * percent.len()).parse().ok()?;
    let start = if groups.len() > 1 { "#,##0" } else { "0" };
    Some(Number {
        value,
        format: [start, &".".repeat(places.min(1)), &"0".repeat(places), percent].concat(),
    })
}
