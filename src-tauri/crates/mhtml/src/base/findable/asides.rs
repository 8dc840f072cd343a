//! What the eye passes over in the middle of a phrase: note marks and ruby readings.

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

/// Whether the text between two ruby readings is so short that both belong to one word. The readings
/// of a word's characters are that word again, so they are joined.
pub fn is_within_word(between: &str) -> bool {
    const LONGEST_BASE: usize = 2;
    between.chars().nth(LONGEST_BASE).is_none() && between.chars().all(char::is_alphabetic)
}
