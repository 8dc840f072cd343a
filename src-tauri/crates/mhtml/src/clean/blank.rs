//! What stands in for a hidden text that takes up room.

/// It is about as wide as a letter, and no line breaks at it.
const BLANK: &str = "\u{A0}\u{A0}";
const CHARACTERS_PER_WORD: usize = 7;

/// White space that takes up about the same room. It does not tell where the words end.
pub fn blank_for(text: &str) -> String {
    let characters: usize = text.split_whitespace().map(|word| word.chars().count() + 1).sum();
    (1..characters).map(|at| if at % CHARACTERS_PER_WORD == 0 { " " } else { BLANK }).collect()
}
