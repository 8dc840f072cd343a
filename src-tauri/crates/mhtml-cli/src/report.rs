//! Results on standard output: JSON, tables, and archive text that cannot drive a terminal.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const FILE: Style = AnsiColor::Magenta.on_default();
pub const FOUND: Style = AnsiColor::Red.on_default().bold();

/// Standard output, from which colour is taken out unless it is a terminal.
pub fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// Control characters, and those that turn the direction of the text around them.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

pub fn shown_path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_escaped(serde_json::to_string_pretty(value)?)
}

pub fn print_json_line(value: &impl Serialize) -> io::Result<()> {
    print_escaped(serde_json::to_string(value)?)
}

fn print_escaped(mut json: String) -> io::Result<()> {
    // JSON asks for the first 32 control characters to be escaped, and a terminal for the rest.
    // Some readers of lines also end one at Unicode's two separators.
    let is_left = |c: char| (c > '~' && is_unprintable(c)) || matches!(c, '\u{2028}' | '\u{2029}');
    if !json.bytes().all(|byte| byte <= b'~') && json.contains(is_left) {
        json = json
            .chars()
            .map(|c| if is_left(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
            .collect();
    }
    writeln!(io::stdout().lock(), "{json}")
}

/// `1 part`, `2 parts`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes rows under a heading, in columns. Those whose heading is in `numeric` align right.
pub fn write_table<const N: usize>(
    out: &mut impl Write,
    heading: [&str; N],
    numeric: &[&str],
    rows: &[[String; N]],
) -> io::Result<()> {
    /// A longer cell pushes its own row out, and no other.
    const WIDEST: usize = 44;
    let width = |text: &str| if text.is_ascii() { text.len() } else { text.width() };
    let widths: [usize; N] = std::array::from_fn(|column| {
        let cells = rows.iter().map(|row| width(&row[column])).filter(|width| *width <= WIDEST);
        cells.max().unwrap_or(0).max(heading[column].len())
    });
    let is_numeric = heading.map(|name| numeric.contains(&name));
    let line = |cells: [&str; N]| {
        let mut line = String::new();
        for (column, cell) in cells.map(printable).iter().enumerate() {
            let padding = widths[column].saturating_sub(width(cell));
            let before = if is_numeric[column] { padding } else { 0 };
            line.extend(std::iter::repeat_n(' ', before));
            line.push_str(cell);
            line.extend(std::iter::repeat_n(' ', padding - before + 2));
        }
        line.truncate(line.trim_end().len());
        line
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", line(heading))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row.each_ref().map(String::as_str))))
}
