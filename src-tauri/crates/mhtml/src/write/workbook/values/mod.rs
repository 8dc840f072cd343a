//! The number that a cell's text stands for. Where it could stand for two, it stays text.

mod dates;
mod format;
mod numbers;
mod plain;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::document::{CellValue, Value};
use dates::Order;
use format::Format;
use plain::DecimalSign;
pub use plain::Number;

/// In characters. Excel shows no longer number or date, and reading one would cost too much.
const LONGEST_TEXT: usize = 255;
const LONGEST_DATE: usize = 80;
const DAYS_UNTIL_1904: f64 = 1462.0;
const DAYS_UNTIL_1970: i64 = 25_569;
const DAYS_UNTIL_10000: i64 = 2_958_466;
/// In milliseconds.
const DAY: i64 = 86_400_000;

/// Each format of a workbook, parsed once.
#[derive(Default)]
pub struct Formats(HashMap<Arc<str>, Rc<Format>>);

impl Formats {
    fn of(&mut self, stated: &CellValue) -> Option<Rc<Format>> {
        stated.format.clone().filter(|code| &**code != "@").map(|code| self.parsed(code))
    }

    fn parsed(&mut self, code: Arc<str>) -> Rc<Format> {
        Rc::clone(self.0.entry(code).or_insert_with_key(|code| Format::parse(code).into()))
    }

    /// Excel holds a date or a time as a number of days, and only its format tells which it is.
    pub fn value_of(&mut self, Number { value, format }: Number) -> Value {
        let format = self.parsed(format.into());
        let milliseconds = (value * DAY as f64).round() as i64;
        let since_1970 = |days: i64| Value::Date(milliseconds + (days - DAYS_UNTIL_1970) * DAY);
        match milliseconds / DAY {
            days if !format.is_for_dates() || days.abs() >= DAYS_UNTIL_10000 => {
                Value::Number(value)
            }
            _ if !format.shows_day() => Value::Duration(milliseconds),
            // Excel counts a 29 February 1900, which there never was.
            1..=59 => since_1970(1),
            61.. => since_1970(0),
            _ => Value::Number(value),
        }
    }
}

/// What the cells of one sheet show about how its numbers and dates are written.
#[derive(Default)]
pub struct Habits {
    /// For the tables of a page, in which each column may have its own.
    columns: HashMap<usize, DecimalSign>,
    /// For a sheet from Excel.
    decimal_sign: DecimalSign,
    /// The orders that dates show: those that Excel has aligned as numbers, and the others.
    orders: [Vec<Order>; 2],
    has_aligned_date: bool,
}

impl Habits {
    pub fn note(
        &mut self,
        column: usize,
        text: &str,
        stated: Option<&CellValue>,
        formats: &mut Formats,
    ) {
        let Some(stated) = stated else {
            return self.columns.entry(column).or_default().note_in_column(text);
        };
        match formats.of(stated) {
            _ if stated.is_text => {}
            Some(format) if format.is_systems && text.chars().count() <= LONGEST_DATE => {
                self.has_aligned_date |= stated.is_aligned_as_number;
                let orders = &mut self.orders[usize::from(!stated.is_aligned_as_number)];
                let order =
                    dates::order_shown_by(text).filter(|order| *order != Order::YearMonthDay);
                orders.extend(order.filter(|order| !orders.contains(order)));
            }
            Some(_) => {}
            None => self.decimal_sign.note(text),
        }
    }

    /// A date that was typed in another country's order stays text in Excel, and proves nothing.
    fn order(&self) -> Option<Order> {
        match self.orders[usize::from(!self.has_aligned_date)][..] {
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn number(
        &self,
        column: usize,
        text: &str,
        stated: Option<&CellValue>,
        formats: &mut Formats,
    ) -> Option<Number> {
        let Some(stated) = stated else {
            let date = dates::iso(text).map(|value| Number { value, format: "yyyy-mm-dd".into() });
            return date.or_else(|| self.columns.get(&column)?.read_in_column(text));
        };
        if stated.is_text {
            return None;
        }
        let Some(format) = formats.of(stated) else {
            let read = self.decimal_sign.read_in_sheet(text);
            let value = stated.number.or(read.as_ref().map(|read| read.value))?;
            return Some(Number { value, format: read.map(|it| it.format).unwrap_or_default() });
        };
        let length = text.chars().count();
        let value = match stated.number {
            Some(days) if stated.counts_from_1904 && format.shows_day() => days + DAYS_UNTIL_1904,
            Some(exact) => exact,
            None if format.is_for_dates() && length <= LONGEST_DATE => {
                dates::read(text, &format, self.order())?
            }
            None if length <= LONGEST_TEXT => numbers::read(text, &format)?,
            None => return None,
        };
        // Outside Japan and Korea a backslash would be drawn as one.
        let format = match text.chars().find(|c| matches!(c, '¥' | '₩')) {
            Some(sign) => format.code.replace("\"\\\"", &format!("\"{sign}\"")),
            None => format.code.clone(),
        };
        Some(Number { value, format })
    }
}
