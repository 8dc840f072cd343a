//! Keeps an archive's text from being read as Markdown, HTML or a command of TeX's that loads something.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::base::text::places_of;

const IN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'(')
    .add(b')')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'`')
    .add(b'|')
    .add(b'$');
/// With these MathJax and KaTeX load files, set styles, or define commands that could.
const ACTIVE_TEX: [&str; 17] = [
    "url",
    "//",
    "\\href",
    "\\includegraphics",
    "\\require",
    "\\style",
    "\\html",
    "\\class",
    "\\cssid",
    "\\data",
    "\\bbox",
    "\\mmltoken",
    "\\unicode",
    "\\def",
    "\\let",
    "command",
    "\\input",
];
/// Editors run or draw a block in one of these languages, and do not show it.
const ACTIVE_LANGUAGES: [&str; 10] = [
    "dataview", "mermaid", "plantuml", "query", "tasks", "base", "math", "geojson", "topojson",
    "stl",
];

/// Appends `text`. Obsidian's tags, highlights and comments are escaped too.
pub fn text(text: &str, out: &mut String) {
    let (bytes, mut copied) = (text.as_bytes(), 0);
    for at in places_of(bytes, |byte| byte.is_ascii_punctuation()) {
        let byte = &bytes[at];
        let before = at.checked_sub(1).map(|at| bytes[at]).or(out.bytes().last());
        let after = bytes.get(at + 1).copied();
        let is_in_word = |side: Option<u8>| side.is_some_and(|side| side.is_ascii_alphanumeric());
        let is_special = match byte {
            b'\\' | b'`' | b'*' | b'[' | b']' | b'<' | b'~' | b'$' | b'|' => true,
            b'_' => !(is_in_word(before) && is_in_word(after)),
            b'&' => after.is_none_or(|next| next == b'#' || next.is_ascii_alphanumeric()),
            b'#' => !is_in_word(before),
            b'!' => after.is_none(),
            b'=' | b'%' => before == Some(*byte),
            // After a footnote's mark these would make a link or a definition of it.
            b'(' | b':' => at == 0 && before.is_none_or(|before| before == b']'),
            _ => false,
        };
        if is_special {
            out.extend([&text[copied..at], "\\"]);
            copied = at;
        }
    }
    out.push_str(&text[copied..]);
}

/// Keeps a finished line from starting a list, a quotation, a rule or indented code.
pub fn line_start(line: &str) -> String {
    let rest = line.trim_start_matches(' ');
    let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let is_special = match digits {
        0 if rest.starts_with('=') => rest.trim_end().bytes().all(|byte| byte == b'='),
        0 => rest.starts_with(['+', '-', '>']),
        _ => matches!(rest.as_bytes()[digits..], [b'.' | b')'] | [b'.' | b')', b' ', ..]),
    };
    let indent = "\u{A0}".repeat(line.len() - rest.len());
    [indent.as_str(), &rest[..digits], if is_special { "\\" } else { "" }, &rest[digits..]].concat()
}

/// `None` for an address that is no outside link.
pub fn address(url: &str) -> Option<String> {
    let is_outside =
        ["http:", "https:", "mailto:", "ftp:", "tel:"].iter().any(|scheme| url.starts_with(scheme));
    let url: String = utf8_percent_encode(url, IN_ADDRESS).collect();
    is_outside.then(|| if url.contains(';') { url.replace('&', "&amp;") } else { url })
}

/// More backticks than `code` has in a row.
pub fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

pub fn language(name: &str) -> &str {
    if ACTIVE_LANGUAGES.iter().any(|active| name.starts_with(active)) && name != "mathematica" {
        "text"
    } else {
        name
    }
}

/// TeX that is also harmless to a parser which knows no formulas. `None` if it has to be shown as code.
pub fn tex(source: &str, is_in_table: bool) -> Option<String> {
    let lower = source.to_ascii_lowercase().replace("\\curl", "");
    if ACTIVE_TEX.iter().any(|active| lower.contains(active)) {
        return None;
    }
    let (mut tex, mut depth, mut characters) = (String::new(), 0_usize, source.chars());
    while let Some(c) = characters.next() {
        match c {
            '\\' => match characters.next()? {
                '|' => tex.push_str("\\Vert "),
                '$' | '`' | '<' | '[' => return None,
                next => tex.extend([c, next]),
            },
            '$' | '`' => return None,
            '<' => tex.push_str("\\lt "),
            '>' => tex.push_str("\\gt "),
            '|' if is_in_table => tex.push_str("\\vert "),
            '(' | '[' | ':' if tex.ends_with(']') => tex.extend([' ', c]),
            '[' | '^' if tex.ends_with(['!', '[']) => tex.extend([' ', c]),
            _ => tex.push(c),
        }
        depth = (depth + usize::from(c == '{')).checked_sub(usize::from(c == '}'))?;
    }
    let tex = tex.trim();
    (depth == 0 && !tex.is_empty())
        .then(|| if tex.ends_with('\\') { format!("{tex} {{}}") } else { tex.to_owned() })
}
