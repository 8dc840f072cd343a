//! Tells the mark of a note from an exponent. `ui/page/page-text.js` has the same rule.

/// Whether raised text follows a word or a sentence as a number, unlike that of `m²` or `10³`, or
/// stands in brackets.
pub fn is_note_mark(before: &str, raised: &str) -> bool {
    // A shorter word may be a unit or a variable, which has an exponent.
    const SHORTEST_WORD: usize = 3;
    let letters =
        before.chars().rev().take(SHORTEST_WORD).take_while(|c| c.is_alphabetic()).count();
    let follows_prose =
        letters == SHORTEST_WORD || before.ends_with(['.', ',', ';', ':', '”', '"', '。']);
    let is_numbers = raised.chars().all(|c| c.is_ascii_digit() || "[],-–* †‡".contains(c));
    (is_numbers && follows_prose) || raised.starts_with('[')
}
