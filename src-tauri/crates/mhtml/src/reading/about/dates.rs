//! Finds a day in a text, as people and programs write it.

use chrono::NaiveDate;

use crate::base::date_words::{Kind, meanings};

/// In bytes. A longer text is no date, though it may mention one.
pub const LONGEST: usize = 160;
/// What stands between the fields of a date in some languages.
const FILLERS: [&str; 14] =
    ["tháng", "st", "nd", "rd", "th", "of", "de", "del", "er", "º", "年", "月", "년", "월"];

/// The runs of digits and of letters, each with the character that follows it.
fn fields(text: &str) -> Vec<(&str, Option<char>)> {
    let (mut fields, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let is_number = rest.starts_with(char::is_numeric);
        let end = rest.find(|c: char| !c.is_alphanumeric() || c.is_numeric() != is_number);
        let field;
        (field, rest) = rest.split_at(end.unwrap_or(rest.len()));
        if !FILLERS.contains(&field) {
            fields.push((field, rest.chars().next()));
        }
    }
    fields
}

/// Whether a text has a time of day, a date in figures, or says how long ago something was.
pub fn looks_like_moment(text: &str) -> bool {
    let fields = fields(text);
    let is_figure = |field: &str| field.starts_with(|c: char| c.is_ascii_digit());
    let in_figures = |run: &[(&str, Option<char>)]| match *run {
        [(hour, Some(':')), (minute, _), ..] => {
            is_figure(hour) && is_figure(minute) && minute.len() == 2
        }
        [(first, Some('/')), (second, Some('/')), (third, _), ..] => {
            [first, second, third].into_iter().all(is_figure)
        }
        [(count, _), _, ("ago", _), ..] => is_figure(count),
        _ => false,
    };
    (0..fields.len()).any(|at| in_figures(&fields[at..]))
}

/// The word may have a comma after it. A short one is left alone, since many a name starts a weekday in some language.
pub fn is_weekday(word: &str) -> bool {
    const SHORTEST: usize = 6;
    let word = word.trim_end_matches(',');
    word.len() >= SHORTEST && meanings(Kind::Weekday, word).next().is_some()
}

/// The day in a run of figures such as `20240309`, which only addresses and programs use.
pub fn day_in_figures(text: &str) -> Option<NaiveDate> {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    let mut runs = runs.filter(|run| matches!(run.len(), 8 | 12 | 14) && run.starts_with("20"));
    runs.find_map(|run| NaiveDate::parse_from_str(&run[..8], "%Y%m%d").ok())
}

/// The first day that is beyond doubt. `03/09/2024` is not, as countries read it differently.
pub fn day_in(text: &str) -> Option<NaiveDate> {
    let has_year = || text.as_bytes().windows(4).any(|four| four.iter().all(u8::is_ascii_digit));
    if text.len() > LONGEST || !has_year() {
        return None;
    }
    let year = |field: &str| field.parse().ok().filter(|year| (1800..2200).contains(year));
    let number = |field: &str| if field.len() <= 2 { field.parse::<u32>().ok() } else { None };
    let named = |field: &str| {
        let mut months = meanings(Kind::Month, field);
        match (months.next(), months.next()) {
            (only, None) => only,
            _ => None,
        }
    };
    fields(text).windows(3).find_map(|three| {
        let &[(first, after), (second, after_second), (third, _)] = three else { return None };
        if let Some(year) = year(first) {
            let numbered = if after == Some(' ') { None } else { number(second) };
            let month = numbered.or_else(|| named(second))?;
            return NaiveDate::from_ymd_opt(year, month, number(third)?);
        }
        let year = year(third)?;
        let (month, day) = match (number(first), number(second)) {
            (Some(day), None) => (named(second)?, day),
            (None, Some(day)) => (named(first)?, day),
            // In `June 3-14, 2024` the two numbers are days.
            _ if !matches!(after, Some('.' | '/' | '-')) || after != after_second => return None,
            (Some(day), Some(month)) if after == Some('.') || day > 12 || day == month => {
                (month, day)
            }
            (Some(month), Some(day)) if day > 12 => (month, day),
            _ => return None,
        };
        NaiveDate::from_ymd_opt(year, month, day)
    })
}
