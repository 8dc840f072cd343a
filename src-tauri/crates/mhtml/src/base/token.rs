//! Tells a token, such as a key or the id of a session, from words and numbers.

/// In bytes.
const SHORTEST: usize = 16;
/// Random text changes between digits and letters, or into capitals, at least once in so many characters.
const CHARACTERS_PER_CHANGE: usize = 5;

pub fn is_in_token(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_')
}

/// Whether some run of the text looks random.
pub fn has_token(text: &str) -> bool {
    let is_change = |pair: &&[u8]| {
        let [a, b] = [pair[0], pair[1]];
        (a.is_ascii_digit() && b.is_ascii_alphabetic())
            || (a.is_ascii_alphabetic() && b.is_ascii_digit())
            || (a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let is_random = |run: &str| {
        run.len() >= SHORTEST
            && run.as_bytes().windows(2).filter(is_change).count() * CHARACTERS_PER_CHANGE
                >= run.len()
    };
    text.split(|c| !is_in_token(c))
        .any(|run| is_random(run) || run.split(['-', '_']).any(is_random))
}
