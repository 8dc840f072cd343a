//! Excel's number formats, split into their sections and fields.

/// Excel's names for the formats that follow the owner's country, each with the code to write.
const NAMED_NUMBERS: [(&str, &str); 4] =
    [("Fixed", "0.00"), ("Standard", "#,##0.00"), ("Percent", "0.00%"), ("Scientific", "0.00E+00")];
const NAMED_DATES: [(&str, &str); 7] = [
    ("Short Date", "yyyy-mm-dd"),
    ("Medium Date", "dd-mmm-yy"),
    ("Long Date", "dddd, mmmm d, yyyy"),
    ("General Date", "yyyy-mm-dd h:mm"),
    ("Short Time", "h:mm"),
    ("Medium Time", "h:mm AM/PM"),
    ("Long Time", "h:mm:ss"),
];
/// In place of a language, these say that the system's own long date or time is shown.
const SYSTEM_LAYOUTS: [&str; 4] = ["f800", "f400", "x-sysdate", "x-systime"];

pub struct Format {
    /// What a workbook gets. It is empty if Excel would refuse the format.
    pub code: String,
    /// Those for numbers. There are none if the format has something that we cannot read.
    pub sections: Vec<Section>,
    /// The owner's system has laid out the date or time, so the fields do not say what stands where.
    pub is_systems: bool,
}

#[derive(Default)]
pub struct Section {
    pub condition: Option<Condition>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy)]
pub struct Condition {
    /// Whether it holds below, at and above the bound.
    sides: [bool; 3],
    pub bound: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Literal(char),
    /// `0`, `#` or `?`.
    Digit(char),
    Point,
    Comma,
    Percent,
    /// With whether a positive exponent has a sign.
    Exponent(bool),
    Slash,
    General,
    /// A date's letter and how often it is written. Minutes are `n`.
    Date(char, usize),
    /// The same in brackets, which counts on past a day or an hour.
    Elapsed(char),
    HalfOfDay,
}

impl Format {
    pub fn parse(stated: &str) -> Self {
        let named = |names: &[(&str, &'static str)]| {
            names.iter().find(|(name, _)| name.eq_ignore_ascii_case(stated)).map(|(_, code)| *code)
        };
        let code = named(&NAMED_NUMBERS).or(named(&NAMED_DATES)).unwrap_or(stated);
        let mut parser = Parser { is_systems: named(&NAMED_DATES).is_some(), is_readable: true };
        let sections = if code.contains(char::is_control) { None } else { parser.sections(code) };
        Self {
            code: if sections.is_some() { code.to_owned() } else { String::new() },
            sections: if parser.is_readable { sections.unwrap_or_default() } else { Vec::new() },
            is_systems: parser.is_systems,
        }
    }

    pub fn is_for_dates(&self) -> bool {
        self.sections.first().is_some_and(|first| first.fields.iter().any(Field::is_of_date))
    }

    /// Whether it shows a day of the calendar, and not only a time.
    pub fn shows_day(&self) -> bool {
        let is_of_day = |field: &Field| matches!(field, Field::Date('y' | 'm' | 'd', _));
        self.sections.first().is_some_and(|first| first.fields.iter().any(is_of_day))
    }

    /// The section that shows `value`.
    pub fn section_for(&self, value: f64) -> Option<usize> {
        let count = self.sections.len();
        let holds = |(at, section): (usize, &Section)| match section.condition {
            Some(Condition { sides, bound }) => {
                sides[usize::from(value >= bound) + usize::from(value > bound)]
            }
            None if at + 1 == count => true,
            None if at == 0 => value > 0.0 || (value == 0.0 && count == 2),
            None => value < 0.0,
        };
        self.sections.iter().enumerate().position(holds)
    }
}

impl Field {
    pub fn is_of_date(&self) -> bool {
        matches!(self, Self::Date(..) | Self::Elapsed(_) | Self::HalfOfDay)
    }
}

struct Parser {
    is_systems: bool,
    is_readable: bool,
}

impl Parser {
    /// `None` if this is no format.
    fn sections(&mut self, mut rest: &str) -> Option<Vec<Section>> {
        let (mut sections, mut texts) = (vec![Section::default()], Vec::new());
        while let Some(c) = rest.chars().next() {
            if c == ';' {
                sections.push(Section::default());
            }
            if c == '@' {
                texts.push(sections.len() - 1);
            }
            rest = self.field(rest, sections.last_mut()?)?;
        }
        let is_valid = sections.len() <= 4 && !sections.iter().all(|one| one.fields.is_empty());
        // The fourth section, and any with `@`, is for text.
        sections.truncate(texts.first().map_or(3, |at| 3.min(*at)));
        sections.iter_mut().for_each(|section| tell_minutes(&mut section.fields));
        is_valid.then_some(sections)
    }

    /// Reads the field that `code` starts with, and returns what follows it.
    fn field<'a>(&mut self, code: &'a str, section: &mut Section) -> Option<&'a str> {
        let mut characters = code.chars();
        let (c, rest) = (characters.next()?, characters.as_str());
        let after = |word: &str| {
            code.get(..word.len()).filter(|own| own.eq_ignore_ascii_case(word))?;
            Some(&code[word.len()..])
        };
        let (field, rest) = match c.to_ascii_lowercase() {
            ';' | '@' => return Some(rest),
            '"' => {
                let (text, rest) = rest.split_once('"')?;
                section.fields.extend(text.chars().map(Field::Literal));
                return Some(rest);
            }
            '[' => {
                let (inside, rest) = rest.split_once(']')?;
                self.bracket(inside, section)?;
                return Some(rest);
            }
            '\\' => (Field::Literal(characters.next()?), characters.as_str()),
            // Room as wide as the next character, and that character as a filling.
            '_' | '*' => {
                self.is_readable &= characters.next()? == ' ' || c == '_';
                (Field::Literal(' '), characters.as_str())
            }
            '0' | '#' | '?' => (Field::Digit(c), rest),
            '.' => (Field::Point, rest),
            ',' => (Field::Comma, rest),
            '%' => (Field::Percent, rest),
            '/' => (Field::Slash, rest),
            _ if let Some(rest) = after("general") => (Field::General, rest),
            _ if let Some(rest) = after("e+") => (Field::Exponent(true), rest),
            _ if let Some(rest) = after("e-") => (Field::Exponent(false), rest),
            _ if let Some(rest) = after("am/pm").or(after("a/p")) => (Field::HalfOfDay, rest),
            letter @ ('y' | 'm' | 'd' | 'h' | 's') => {
                let rest = code.trim_start_matches([letter, letter.to_ascii_uppercase()]);
                (Field::Date(letter, code.len() - rest.len()), rest)
            }
            // These are eras, the years of other calendars, and Japanese days of the week.
            'a' | 'b' | 'e' | 'g' | 'r' => {
                self.is_readable = false;
                (Field::Literal(c), rest)
            }
            // Any other letter would have to be quoted, so this is a name that we do not know.
            'a'..='z' => return None,
            _ => (Field::Literal(c), rest),
        };
        section.fields.push(field);
        Some(rest)
    }

    fn bracket(&mut self, inside: &str, section: &mut Section) -> Option<()> {
        let lower = inside.to_ascii_lowercase();
        if let Some(locale) = inside.strip_prefix('$') {
            let (currency, language) = locale.split_once('-').unwrap_or((locale, ""));
            section.fields.extend(currency.chars().map(Field::Literal));
            self.is_systems |= SYSTEM_LAYOUTS.iter().any(|one| one.eq_ignore_ascii_case(language));
            // The calendar stands above the language's 16 bits, or after a comma.
            let calendar = u32::from_str_radix(language, 16).map_or(0, |id| id >> 16 & 0xFF);
            self.is_readable &= calendar <= 2 && !language.contains(',');
        } else if inside.starts_with(['<', '>', '=']) {
            let number = inside.trim_start_matches(['<', '>', '=']);
            let sides = ['<', '=', '>'].map(|sign| inside.contains(sign));
            section.condition = Some(Condition { sides, bound: number.trim().parse().ok()? });
        } else if let Some(unit) =
            ['h', 'm', 's'].into_iter().find(|unit| lower.trim_matches(*unit).is_empty())
        {
            section.fields.push(Field::Elapsed(if unit == 'm' { 'n' } else { unit }));
        } else {
            // Any other is a colour, unless it asks for another script's digits.
            self.is_readable &= !lower.starts_with("dbnum") && !lower.starts_with("natnum");
        }
        Some(())
    }
}

/// An `m` means minutes if it comes after hours or before seconds.
fn tell_minutes(fields: &mut [Field]) {
    let mut dates: Vec<_> = fields.iter_mut().filter(|field| field.is_of_date()).collect();
    for at in 0..dates.len() {
        let is = |at: usize, unit: char| matches!(dates.get(at), Some(Field::Date(own, _) | Field::Elapsed(own)) if *own == unit);
        if let Field::Date('m', count @ ..=2) = *dates[at]
            && (is(at.wrapping_sub(1), 'h') || is(at + 1, 's'))
        {
            *dates[at] = Field::Date('n', count);
        }
    }
}

/// What is left of `text` once padding is gone, since a cell's width decides how much there is.
/// The fonts of Japan and Korea draw a backslash as their currency's sign, so those count as one.
pub fn unpadded(text: &str) -> String {
    let (mut out, mut has_space) = (String::new(), false);
    for c in text.chars().filter(|c| !matches!(c, '\u{200E}' | '\u{200F}')) {
        if c.is_whitespace() {
            has_space = true;
            continue;
        }
        let parts_digits = c.is_ascii_digit() && out.ends_with(|c: char| c.is_ascii_digit());
        if std::mem::take(&mut has_space) && parts_digits {
            out.push(' ');
        }
        out.push(match c {
            '¥' | '￥' | '₩' => '\\',
            '−' => '-',
            '’' => '\'',
            _ => c,
        });
    }
    out
}
