//! Numbers that have no format to say how they are written.

/// A spreadsheet would round what is longer, which is then more likely a code.
pub const MOST_DIGITS: usize = 15;

pub struct Number {
    pub value: f64,
    pub format: String,
}

/// What some cells have shown about their decimal sign.
#[derive(Default)]
pub struct DecimalSign {
    /// For a point and a comma: whether some number cannot be read with it.
    is_ruled_out: [bool; 2],
    /// Whether some number has another value with the one than with the other.
    is_ambiguous: bool,
}

impl DecimalSign {
    pub fn note(&mut self, text: &str) {
        let readings = readings(text);
        if readings.iter().any(Option::is_some) {
            self.is_ruled_out = [0, 1].map(|at| self.is_ruled_out[at] || readings[at].is_none());
            self.is_ambiguous |= readings[0] != readings[1];
        }
    }

    /// The same for a column in which a code such as `007` makes all others codes too.
    pub fn note_in_column(&mut self, text: &str) {
        let is_code = text.bytes().all(|byte| byte.is_ascii_digit()) && readings(text) == [None; 2];
        self.is_ruled_out = self.is_ruled_out.map(|is| is || (is_code && !text.is_empty()));
        self.note(text);
    }

    /// A sum would be wrong if only some of a column were numbers, so this decides for all of it.
    pub fn read_in_column(&self, text: &str) -> Option<Number> {
        match self.is_ruled_out {
            [false, false] if self.is_ambiguous => None,
            [false, _] => parse(text, '.'),
            [true, false] => parse(text, ','),
            [true, true] => None,
        }
    }

    /// Reads a cell in Excel's General format, which sets no sign between thousands. Other programs
    /// that write for Excel do, so `1,234` is a fraction only in a sheet with decimal commas.
    pub fn read_in_sheet(&self, text: &str) -> Option<Number> {
        let has_commas = self.is_ruled_out == [true, false];
        match [parse(text, '.'), parse(text, ',')] {
            [Some(point), Some(comma)] if point.value != comma.value => {
                if text.contains(',') {
                    has_commas.then_some(comma)
                } else {
                    (!self.is_ruled_out[0]).then_some(point)
                }
            }
            [point, comma] => point.or(comma),
        }
    }
}

fn readings(text: &str) -> [Option<f64>; 2] {
    ['.', ','].map(|decimal| parse(text, decimal).map(|number| number.value))
}

/// Reads `-1,234.50` or `12 %`, with the format that shows it the same way.
pub fn parse(text: &str, decimal: char) -> Option<Number> {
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
