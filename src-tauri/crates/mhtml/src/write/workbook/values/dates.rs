//! Reads a date or a time through its format, field by field, into Excel's number of days. Every
//! way to read the text is tried, and it has a value only if they all agree.

use chrono::{Datelike, NaiveDate};
use rust_xlsxwriter::ExcelDateTime;

use super::format::{Field, Format};
use crate::base::date_words::{self, Kind};

/// What long dates have between their fields, apart from punctuation.
const FILLERS: &str = "de del den of г года р ж gada m d 年 月 日 년 월 일";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    YearMonthDay,
    DayMonthYear,
    MonthDayYear,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Year,
    /// The last two digits alone.
    ShortYear,
    Month,
    Day,
    Weekday,
    HalfOfDay,
    Hour,
    Minute,
    Second,
    Millisecond,
}

#[derive(Clone, Copy)]
enum Step {
    /// With the least and the most digits that it has.
    Number(Slot, usize, usize),
    Word(Slot, Kind),
    /// One of these characters.
    Sign(&'static str),
    Literal(char),
    /// Any punctuation and filler words, or none.
    Gap,
    /// So many of the next steps may be missing.
    Optional(usize),
}

#[derive(Clone, Copy, Default)]
struct Found([Option<u32>; 10]);

/// The value of `text`. For a layout of the system's, `usual` tells the day from the month.
pub fn read(text: &str, format: &Format, usual: Option<Order>) -> Option<f64> {
    let mut values = if format.is_systems {
        in_system_layouts(text)
    } else {
        let [section] = &format.sections[..] else { return None };
        let is_elapsed = section.fields.iter().any(|one| matches!(one, Field::Elapsed(_)));
        let found = matches(text, &steps(&section.fields)?);
        found.iter().filter_map(|one| Some((one.serial(is_elapsed)?, None))).collect()
    };
    if values.iter().any(|(value, _)| *value != values[0].0) {
        values.retain(|(_, order)| usual.is_some() && *order == usual);
    }
    let (first, _) = *values.first()?;
    values.iter().all(|(value, _)| *value == first).then_some(first)
}

/// What a date such as `25/3/2026` gives away about the system that has laid it out.
pub fn order_shown_by(text: &str) -> Option<Order> {
    let mut orders = in_system_layouts(text).into_iter().map(|(_, order)| order);
    let first = orders.next()??;
    orders.all(|order| order == Some(first)).then_some(first)
}

/// A date that is written as `2026-03-25`.
pub fn iso(text: &str) -> Option<f64> {
    use Step::{Literal, Number};
    let [year, month, day] =
        [Number(Slot::Year, 4, 4), Number(Slot::Month, 2, 2), Number(Slot::Day, 2, 2)];
    matches(text, &[year, Literal('-'), month, Literal('-'), day]).first()?.serial(false)
}

/// Each value that some country's layout gives, with its order if the month is a number.
fn in_system_layouts(text: &str) -> Vec<(f64, Option<Order>)> {
    use Step::{Gap, Number, Optional, Sign, Word};
    let half = [Optional(1), Word(Slot::HalfOfDay, Kind::HalfOfDay)];
    let weekday = [Gap, Optional(2), Word(Slot::Weekday, Kind::Weekday), Gap];
    let clock = [Number(Slot::Hour, 1, 2), Sign(":"), Number(Slot::Minute, 2, 2)];
    let seconds = [Optional(2), Sign(":"), Number(Slot::Second, 2, 2)];
    let time = [&half[..], &clock, &seconds, &half].concat();
    let mut layouts = vec![(time.clone(), None)];
    for month in [Number(Slot::Month, 1, 2), Word(Slot::Month, Kind::Month)] {
        let (year, day) = (Number(Slot::Year, 4, 4), Number(Slot::Day, 1, 2));
        let is_number = matches!(month, Number(..));
        // No country puts the month first between full stops.
        let between = if is_number { Sign("/-") } else { Gap };
        for (order, date) in [
            (Order::YearMonthDay, [year, Gap, month, Gap, day]),
            (Order::DayMonthYear, [day, Gap, month, Gap, year]),
            (Order::MonthDayYear, [month, between, day, Gap, year]),
        ] {
            let steps = [&weekday[..], &date, &weekday, &[Optional(time.len())], &time].concat();
            layouts.push((steps, is_number.then_some(order)));
        }
    }
    // Thailand's system counts its years from 543 BC, and 9999 stands for "never".
    let is_gregorian = |found: &Found| !matches!(found.get(Slot::Year), Some(2400..9999));
    let values = |(steps, order): (Vec<Step>, Option<Order>)| {
        let found = matches(text, &steps).into_iter().filter(is_gregorian);
        found.filter_map(move |found| Some((found.serial(false)?, order)))
    };
    layouts.into_iter().flat_map(values).collect()
}

fn steps(fields: &[Field]) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let unit = |letter| match letter {
        'm' => Slot::Month,
        'd' => Slot::Day,
        'h' => Slot::Hour,
        'n' => Slot::Minute,
        _ => Slot::Second,
    };
    for field in fields {
        let step = match *field {
            Field::Date('y', ..=2) => Step::Number(Slot::ShortYear, 2, 2),
            Field::Date('y', _) => Step::Number(Slot::Year, 4, 4),
            Field::Date('d', 3..) => Step::Word(Slot::Weekday, Kind::Weekday),
            // Five stand for the month's initial.
            Field::Date('m', 5) => return None,
            Field::Date('m', 3..) => Step::Word(Slot::Month, Kind::Month),
            Field::Date(letter, count) => Step::Number(unit(letter), count.min(2), 2),
            Field::Elapsed(letter) => Step::Number(unit(letter), 1, 9),
            Field::HalfOfDay => Step::Word(Slot::HalfOfDay, Kind::HalfOfDay),
            Field::Digit('0') => match steps.pop()? {
                Step::Number(Slot::Millisecond, count @ ..3, _) => {
                    Step::Number(Slot::Millisecond, count + 1, count + 1)
                }
                Step::Literal('.') => {
                    steps.push(Step::Sign(".,"));
                    Step::Number(Slot::Millisecond, 1, 1)
                }
                _ => return None,
            },
            // The system puts its own sign in place of a slash.
            Field::Slash => Step::Sign("/.-"),
            Field::Point => Step::Literal('.'),
            Field::Comma => Step::Literal(','),
            Field::Literal(c) if c.is_whitespace() => continue,
            Field::Literal(c) => Step::Literal(c),
            _ => return None,
        };
        steps.push(step);
    }
    // Each field multiplies the ways to read a text, and no real format has this many.
    let is_field = |step: &&Step| matches!(step, Step::Number(..) | Step::Word(..));
    (steps.iter().filter(is_field).count() <= 10).then_some(steps)
}

fn matches(text: &str, steps: &[Step]) -> Vec<Found> {
    let mut all = Vec::new();
    follow(text, steps, Found::default(), &mut all);
    all
}

fn follow(text: &str, steps: &[Step], found: Found, all: &mut Vec<Found>) {
    let text =
        text.trim_start_matches(|c: char| c.is_whitespace() || "\u{200E}\u{200F}".contains(c));
    let Some((step, later)) = steps.split_first() else {
        if text.is_empty() {
            all.push(found);
        }
        return;
    };
    let mut go_on = |rest: Option<&str>, found: Option<Found>| {
        if let Some((rest, found)) = rest.zip(found) {
            follow(rest, later, found, all);
        }
    };
    match *step {
        Step::Number(slot, least, most) => {
            let run = text.bytes().take_while(u8::is_ascii_digit).count();
            // Only a number that another follows at once may leave digits over.
            let least =
                if matches!(later, [Step::Number(..), ..]) { least } else { least.max(run) };
            for (digits, rest) in (least..=most.min(run)).map(|len| text.split_at(len)) {
                let scale = if slot == Slot::Millisecond { 10_u32.pow(3 - most as u32) } else { 1 };
                let number = digits.parse::<u32>().ok();
                go_on(Some(rest), number.and_then(|number| found.with(slot, number * scale)));
            }
        }
        Step::Word(slot, kind) if text.starts_with(char::is_alphanumeric) => {
            let ends =
                text.char_indices().take(date_words::LONGEST).map(|(at, c)| at + c.len_utf8());
            for (word, rest) in ends.map(|end| text.split_at(end)) {
                if !(word.ends_with(char::is_whitespace) || is_inside_word(word, rest)) {
                    date_words::meanings(kind, word)
                        .for_each(|it| go_on(Some(rest), found.with(slot, it)));
                }
            }
        }
        Step::Word(..) => {}
        Step::Sign(signs) => go_on(text.strip_prefix(|c| signs.contains(c)), Some(found)),
        Step::Literal(c) => go_on(text.strip_prefix(c), Some(found)),
        Step::Gap => {
            let rest = text.trim_start_matches([' ', ',', '.', '/', '-', '(', ')']);
            go_on(Some(rest), Some(found));
            for filler in FILLERS.split(' ') {
                if let Some(rest) =
                    rest.strip_prefix(filler).filter(|it| !is_inside_word(filler, it))
                {
                    go_on(Some(rest.trim_start_matches([' ', ',', '.'])), Some(found));
                }
            }
        }
        Step::Optional(count) => {
            go_on(Some(text), Some(found));
            follow(text, later.get(count..).unwrap_or_default(), found, all);
        }
    }
}

/// The scripts of East Asia set no space after a word.
fn is_inside_word(before: &str, after: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && c < '\u{2E80}';
    before.ends_with(is_letter) && after.starts_with(is_letter)
}

impl Found {
    fn get(&self, slot: Slot) -> Option<u32> {
        self.0[slot as usize]
    }

    /// `None` if the slot has another number already.
    fn with(mut self, slot: Slot, number: u32) -> Option<Self> {
        (*self.0[slot as usize].get_or_insert(number) == number).then_some(self)
    }

    fn serial(&self, is_elapsed: bool) -> Option<f64> {
        let has_day = self.0[..=Slot::Weekday as usize].iter().any(Option::is_some);
        if has_day && is_elapsed {
            return None;
        }
        let day = if has_day { self.day()? } else { 0.0 };
        let hour = match (self.get(Slot::Hour), self.get(Slot::HalfOfDay)) {
            (Some(hour @ 1..=12), Some(half)) => Some(hour % 12 + 12 * half),
            (hour, None) => hour,
            _ => return None,
        };
        let (minute, second) = (self.get(Slot::Minute), self.get(Slot::Second));
        let units = [(hour, 24, 3600.0), (minute, 60, 60.0), (second, 60, 1.0)];
        let mut seconds = f64::from(self.get(Slot::Millisecond).unwrap_or(0)) / 1000.0;
        let mut may_run_over = is_elapsed;
        for (count, limit, size) in units {
            let Some(count) = count else { continue };
            if count >= limit && !may_run_over {
                return None;
            }
            (seconds, may_run_over) = (seconds + f64::from(count) * size, false);
        }
        let lacks_unit = minute.is_none() && hour.is_some() && second.is_some()
            || (has_day && hour.is_none() && seconds > 0.0);
        (!lacks_unit).then_some(day + seconds / 86_400.0)
    }

    /// A year of two digits has no century, unless the day of the week settles it.
    fn day(&self) -> Option<f64> {
        let (month, day) = (self.get(Slot::Month)?, self.get(Slot::Day)?);
        let years = match (self.get(Slot::Year), self.get(Slot::ShortYear)) {
            (Some(year), _) => vec![year],
            (None, year) => vec![1900 + year?, 2000 + self.get(Slot::Weekday).and(year)?],
        };
        let fits = |year: &u32| {
            NaiveDate::from_ymd_opt(*year as i32, month, day).is_some_and(|date| {
                self.get(Slot::Weekday)
                    .is_none_or(|own| own == date.weekday().num_days_from_sunday())
            })
        };
        // Excel's days start with 1900.
        let year = years.into_iter().find(fits).filter(|year| *year >= 1900)?;
        Some(ExcelDateTime::from_ymd(year as u16, month as u8, day as u8).ok()?.to_excel())
    }
}
