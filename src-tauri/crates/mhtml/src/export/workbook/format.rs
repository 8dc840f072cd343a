//! Excel's number formats.

pub struct Number {
    pub value: f64,
    pub format: String,
}

/// Whether Excel would open a workbook that has this format.
pub fn is_valid(format: &str) -> bool {
    let count = |sign| format.matches(sign).count();
    let is_balanced = count('"') % 2 == 0 && count('[') == count(']') && !format.ends_with('\\');
    is_balanced && format.len() < 200 && count(';') < 4 && !format.contains(char::is_control)
}

/// A format's first section, without its literal text.
pub fn pattern(format: &str) -> String {
    let (mut pattern, mut characters) = (String::new(), format.chars());
    while let Some(c) = characters.next().filter(|c| *c != ';') {
        match c {
            '"' => _ = characters.find(|c| *c == '"'),
            '[' => _ = characters.find(|c| *c == ']'),
            '\\' | '_' | '*' => _ = characters.next(),
            _ => pattern.push(c.to_ascii_lowercase()),
        }
    }
    pattern
}
