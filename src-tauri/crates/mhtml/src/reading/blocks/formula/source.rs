//! The TeX that a page states for a formula.

use crate::reading::text::words;

pub fn has_command(tex: &str) -> bool {
    // A command's name may start with a capital, as `\Gamma` does.
    const FIRST_LETTERS: usize = 2;
    tex.split('\\')
        .skip(1)
        .any(|rest| rest.bytes().take(FIRST_LETTERS).any(|byte| byte.is_ascii_lowercase()))
}

/// TeX on one line, without its comments and the style that Wikipedia wraps it in.
pub fn unstyled(source: &str) -> String {
    let code = |line: &'_ str| {
        let comment = line.match_indices('%').find(|(at, _)| !line[..*at].ends_with('\\'));
        line[..comment.map_or(line.len(), |(at, _)| at)].to_owned()
    };
    let tex = words(
        &source.trim_start_matches("LaTeX: ").lines().map(code).collect::<Vec<_>>().join(" "),
    );
    let inner = ["{\\displaystyle ", "{\\textstyle "]
        .iter()
        .find_map(|start| tex.strip_prefix(start)?.strip_suffix('}'));
    inner.map_or(tex.clone(), |inner| inner.trim().to_owned())
}
