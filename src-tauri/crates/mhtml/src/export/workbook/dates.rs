//! Dates and times as Excel's numbers of days.

use rust_xlsxwriter::ExcelDateTime;

use super::format::{Number, is_valid, pattern};

/// Excel's names for the formats that follow the owner's country.
const NAMED: [(&str, &str); 7] = [
    ("Short Date", "yyyy-mm-dd"),
    ("Medium Date", "dd-mmm-yy"),
    ("Long Date", "dddd, mmmm d, yyyy"),
    ("General Date", "yyyy-mm-dd h:mm"),
    ("Short Time", "h:mm"),
    ("Medium Time", "h:mm AM/PM"),
    ("Long Time", "h:mm:ss"),
];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

#[derive(Clone, Copy)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

impl Order {
    /// What a date such as `25/3/2026` gives away. No country puts the month first between full stops.
    pub fn shown_by(text: &str) -> Option<Self> {
        let date = text.split(' ').next()?;
        let fields: Vec<u16> =
            date.split(['/', '-', '.']).map(|field| field.parse().ok()).collect::<Option<_>>()?;
        match fields[..] {
            [1..=31, 1..=12, _] if date.contains('.') => Some(Self::DayFirst),
            [13..=31, 1..=12, _] => Some(Self::DayFirst),
            [1..=12, 13..=31, _] => Some(Self::MonthFirst),
            _ => None,
        }
    }
}

/// The format to write, if `format` is one for dates or times.
pub fn format_of(format: &str) -> Option<String> {
    let named = NAMED.iter().find(|(name, _)| *name == format).map(|(_, own)| *own);
    let pattern = pattern(format);
    let is_date = pattern.contains(['y', 'm', 'd', 'h'])
        && pattern.chars().all(|c| !c.is_ascii_alphabetic() || "ymdhsap".contains(c));
    named.or((is_date && is_valid(format)).then_some(format)).map(str::to_owned)
}

/// A date that is written as `2026-03-25`.
pub fn iso(text: &str) -> Option<Number> {
    let is_iso = text.len() == 10 && text.split('-').map(str::len).eq([4, 2, 2]);
    let value = is_iso.then(|| serial(text, "", None))??;
    Some(Number { value, format: "yyyy-mm-dd".to_owned() })
}

/// `None` unless the text has a whole date, a time, or both.
pub fn serial(text: &str, format: &str, usual: Option<Order>) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let (times, rest): (Vec<_>, Vec<_>) =
        text.split(' ').partition(|word| word.contains(':') || matches!(*word, "am" | "pm"));
    let is_named = NAMED.iter().any(|(name, _)| *name == format);
    let pattern = if is_named { String::new() } else { pattern(format) };
    let time = match times.is_empty() {
        true => 0.0,
        false => time(&times, !is_named && !format.contains(['h', 'H']))?,
    };
    if rest.is_empty() {
        return Some(time);
    }
    let place = |letter| pattern.find(letter);
    let own = place('d')
        .zip(place('m'))
        .map(|(day, month)| if day < month { Order::DayFirst } else { Order::MonthFirst });
    let rest = rest.join(" ");
    let words: Vec<_> =
        rest.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let month =
        words.iter().find_map(|word| MONTHS.iter().position(|month| word.starts_with(month)));
    let numbers: Vec<u16> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let is_year_first =
        numbers.first().is_some_and(|first| *first > 31) || pattern.starts_with('y');
    let [year, month, day] = match (month, &numbers[..], own.or(usual)) {
        (Some(month), &[year, day], _) if is_year_first => [year, month as u16 + 1, day],
        (Some(month), &[day, year], _) => [year, month as u16 + 1, day],
        (None, &[year, month, day], _) if is_year_first => [year, month, day],
        (None, &[day, month, year], Some(Order::DayFirst))
        | (None, &[month, day, year], Some(Order::MonthFirst)) => [year, month, day],
        _ => return None,
    };
    // This is how Excel itself reads a year of two digits.
    let year = year.checked_add(if year < 30 {
        2000
    } else if year < 100 {
        1900
    } else {
        0
    })?;
    let date = ExcelDateTime::from_ymd(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    Some(date.to_excel() + time)
}

/// The share of a day.
fn time(words: &[&str], starts_with_minutes: bool) -> Option<f64> {
    let fields: Vec<u16> =
        words[0].split(':').map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let [hours, minutes, seconds] = match fields[..] {
        [minutes, seconds] if starts_with_minutes => [0, minutes, seconds],
        [hours, minutes] => [hours, minutes, 0],
        [hours, minutes, seconds] => [hours, minutes, seconds],
        _ => return None,
    };
    let hours = words.get(1).map_or(hours, |half| hours % 12 + if *half == "pm" { 12 } else { 0 });
    Some((f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0 + f64::from(seconds)) / 86_400.0)
}
