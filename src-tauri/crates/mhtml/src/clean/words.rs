//! Finds the texts that are blacked out, however they are spelled.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// It stands for a text of any length, so that it does not tell that length.
pub const BAR: &str = "█████";
const BLOCK: char = '█';
/// A word of at most so many letters lies inside too many others, so in text it counts only where it stands alone.
const LONGEST_SHORT_WORD: usize = 3;
/// A text of so many letters is also found with its words run together. A shorter one could be another number.
const FEWEST_JOINED_LETTERS: usize = 6;
/// A number of so many digits, such as a telephone's, is also found in groups.
const FEWEST_PARTED_DIGITS: usize = 7;
/// In bytes.
const LONGEST_ESCAPE: usize = 32;

/// Texts to look for. Letter case, accents, escapes, unseen characters and what stands between their words make no difference.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<Pattern>);

#[derive(Clone, Debug)]
struct Pattern {
    /// `None` stands for any run of spaces and punctuation.
    letters: Vec<Option<char>>,
    /// In text, so many of its two ends may lie inside a longer word. `Joann Leeds` is not `Ann Lee`.
    most_ends_in_words: usize,
    may_be_joined: bool,
}

impl Words {
    /// One that is empty finds nothing.
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(
            texts.into_iter().flat_map(|text| text.split(BLOCK)).filter_map(Pattern::new).collect(),
        )
    }

    /// Whether there is nothing to look for.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one of them stands in a text that people read.
    pub fn are_in(&self, text: &str) -> bool {
        !self.places_in(text).is_empty()
    }

    /// The same for a name or an address, which may run its words together.
    pub fn are_in_name(&self, name: &str) -> bool {
        !self.places(name, true).is_empty()
    }

    /// A file's name with `redacted` in the place of each.
    pub fn out_of_file_name<'a>(&self, name: &'a str) -> Cow<'a, str> {
        replaced(name, &self.places(name, true), "redacted")
    }

    pub(super) fn start_in_name(&self, name: &str) -> Option<usize> {
        self.places(name, true).first().map(|place| place.start)
    }

    pub(super) fn out_of<'a>(&self, text: &'a str) -> Cow<'a, str> {
        replaced(text, &self.places_in(text), BAR)
    }

    /// A class, an id or another name. It gets the same new name in the markup and in the style sheets.
    pub(super) fn out_of_name<'a>(&self, name: &'a str) -> Cow<'a, str> {
        replaced(name, &self.places(name, true), BAR)
    }

    /// In order, and none touches another.
    pub(super) fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        self.places(text, false)
    }

    fn places(&self, text: &str, is_name: bool) -> Vec<Range<usize>> {
        let mut places: Vec<Range<usize>> = Vec::new();
        if self.is_empty() {
            return places;
        }
        // `%41` may be an escape or just what it says.
        let readings: &[bool] =
            if text.contains(['%', '&', '\\']) { &[false, true] } else { &[false] };
        for (start, first) in text.char_indices() {
            let may_start = |pattern: &&Pattern| {
                !first.is_ascii()
                    || matches!(first, '%' | '&' | '\\')
                    || pattern.letters[0] == Some(first.to_ascii_lowercase())
            };
            for pattern in self.0.iter().filter(may_start) {
                let Some(len) = readings
                    .iter()
                    .find_map(|unescapes| pattern.len_at(&text[start..], *unescapes))
                else {
                    continue;
                };
                let end = start + len;
                let ends_in_words =
                    [start, end].into_iter().filter(|at| is_inside_word(text, *at)).count();
                if !is_name && ends_in_words > pattern.most_ends_in_words {
                    continue;
                }
                match places.last_mut() {
                    Some(last) if last.end >= start => last.end = last.end.max(end),
                    _ => places.push(start..end),
                }
            }
        }
        places
    }
}

impl Pattern {
    fn new(text: &str) -> Option<Self> {
        let own: Vec<char> = letters(text.trim(), false).map(|(letter, _)| letter).collect();
        // The signs at its ends, as in `C++`, are a part of it.
        let first = own.iter().position(|letter| !is_separator(*letter)).unwrap_or(own.len());
        let last = own.iter().rposition(|letter| !is_separator(*letter)).unwrap_or(0);
        let is_gap = |at: usize| (first..last).contains(&at) && is_separator(own[at]);
        let mut letters: Vec<_> =
            (0..own.len()).map(|at| (!is_gap(at)).then_some(own[at])).collect();
        letters.dedup_by(|a, b| a.is_none() && b.is_none());
        let count = letters.iter().flatten().count();
        let is_short = count <= LONGEST_SHORT_WORD
            && own.iter().all(|letter| letter.is_lowercase() || letter.is_ascii_digit());
        if count >= FEWEST_PARTED_DIGITS && own.iter().all(char::is_ascii_digit) {
            letters = own.iter().flat_map(|digit| [None, Some(*digit)]).skip(1).collect();
        }
        let has_words = letters.contains(&None) && own.iter().any(|letter| letter.is_lowercase());
        let most_ends_in_words = if is_short {
            0
        } else if has_words {
            1
        } else {
            2
        };
        (count > 0).then_some(Self {
            letters,
            most_ends_in_words,
            may_be_joined: count >= FEWEST_JOINED_LETTERS,
        })
    }

    /// The bytes that it takes at the start of `text`, if it stands there.
    fn len_at(&self, text: &str, unescapes: bool) -> Option<usize> {
        if text.starts_with(is_ignored) {
            return None;
        }
        let (mut found, mut len) = (letters(text, unescapes).peekable(), 0);
        for wanted in &self.letters {
            if wanted.is_some() {
                len = found.next().filter(|(letter, _)| Some(*letter) == *wanted)?.1;
                continue;
            }
            let gap =
                std::iter::from_fn(|| found.next_if(|(letter, _)| is_separator(*letter))).count();
            if gap == 0 && !self.may_be_joined {
                return None;
            }
        }
        // It must not end inside a character, such as a Korean syllable.
        found.peek().is_none_or(|(_, end)| *end > len).then_some(len)
    }
}

fn replaced<'a>(text: &'a str, places: &[Range<usize>], stand_in: &str) -> Cow<'a, str> {
    if places.is_empty() {
        return text.into();
    }
    let (mut changed, mut copied) = (String::new(), 0);
    for place in places {
        changed.extend([&text[copied..place.start], stand_in]);
        copied = place.end;
    }
    (changed + &text[copied..]).into()
}

/// The letters of a text in their plainest form, each with the place at which its character ends.
fn letters(text: &str, unescapes: bool) -> impl Iterator<Item = (char, usize)> {
    let mut end = 0;
    let characters = std::iter::from_fn(move || {
        let rest = &text[end..];
        let escaped = if unescapes { unescaped(rest) } else { None };
        let (c, len) = escaped.or_else(|| rest.chars().next().map(|c| (c, c.len_utf8())))?;
        end += len;
        Some((c, end))
    });
    characters.flat_map(|(c, end)| {
        // By way of capitals, `ß` becomes `ss`, and both forms of sigma become one.
        let plain =
            [c].into_iter().nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
        plain.filter(|letter| !is_ignored(*letter)).map(move |letter| (letter, end))
    })
}

/// The character for the escape of an address, of HTML or of JSON that `text` starts with, and the length of that.
fn unescaped(text: &str) -> Option<(char, usize)> {
    let start = &text[..text.floor_char_boundary(LONGEST_ESCAPE)];
    let number = |digits: &str| {
        digits
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit())
            .then(|| u32::from_str_radix(digits, 16).ok())?
    };
    match start.as_bytes() {
        [b'%', ..] => {
            let (mut bytes, mut len) = (Vec::new(), 0);
            while let Some(rest) = start[len..].strip_prefix('%') {
                // An address inside another is escaped twice.
                let digits = rest
                    .strip_prefix("25")
                    .filter(|inner| inner.get(..2).and_then(number).is_some())
                    .unwrap_or(rest);
                bytes.push(number(digits.get(..2)?)? as u8);
                len = start.len() - digits.len() + 2;
                if let Ok(character) = str::from_utf8(&bytes) {
                    return Some((character.chars().next()?, len));
                }
            }
            None
        }
        [b'&', ..] => {
            let entity = &start[..=start.find(';')?];
            let own = htmlize::unescape(entity);
            own.chars().next().filter(|c| c.len_utf8() == own.len()).map(|c| (c, entity.len()))
        }
        [b'\\', b'u', ..] => Some((char::from_u32(number(start.get(2..6)?)?)?, 6)),
        _ => None,
    }
}

/// Accents, the vowel signs of Hebrew and Arabic, and what is never seen.
fn is_ignored(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5BD}' | '\u{640}' | '\u{64B}'..='\u{65F}')
        || matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || c.is_ascii_punctuation()
        || matches!(c, '\u{2010}'..='\u{2027}' | '·' | '・')
}

/// Whether one word or one number goes on across this place.
pub fn is_inside_word(text: &str, at: usize) -> bool {
    let (Some(before), Some(after)) = (text[..at].chars().next_back(), text[at..].chars().next())
    else {
        return false;
    };
    let follows_escape =
        at.checked_sub(3).and_then(|start| unescaped(text.get(start..at)?)).is_some();
    let goes_on = match after {
        _ if after.is_lowercase() => before.is_lowercase() || before.is_uppercase(),
        _ if after.is_uppercase() => before.is_uppercase(),
        _ => after.is_ascii_digit() && before.is_ascii_digit(),
    };
    goes_on && !follows_escape
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_found_however_it_is_spelled() {
        for (word, text, expected) in [
            (
                "Ann Lee",
                "ANN  LEE, ann-lee, AnnLee, Ann%20Lee, Ann%2520Le%65, ann+lee",
                "#, #, #, #, #, #",
            ),
            (
                "José",
                "JOSE Jose\u{301} Jos%C3%A9 Jos&eacute; Jos\\u00e9 Jo\u{AD}sé Ｊｏｓｅ",
                "# #\u{301} # # # # #",
            ),
            ("Ann Lee", "Joann Leeds, Ann Lees", "Joann Leeds, #s"),
            ("5551234567", "555-123 4567", "#"),
            ("Weiß", "WEISS", "#"),
            (
                "Tom",
                "Tom's bottom, atom, TomLee, %2FTom, Tomas",
                "#'s bottom, atom, #Lee, %2F#, Tomas",
            ),
            ("1.5", "15 1.5 1,5", "15 # #"),
            ("C++", "C and C++", "C and #"),
            ("하", "한 하", "한 #"),
            ("王伟", "是王伟的", "是#的"),
            ("100%41", "100%41", "#"),
            (" ", "a b", "a b"),
        ] {
            assert_eq!(Words::new([word]).out_of(text).replace(BAR, "#"), expected);
        }
    }

    #[test]
    fn texts_that_overlap_go_together() {
        assert_eq!(Words::new(["Ann", "Ann Lee", "Lee Mill"]).out_of("Ann Lee Mill"), BAR);
    }
}
