//! What the writers of TeX and of plain text both need to know of MathML.

use unicode_normalization::UnicodeNormalization;

use crate::markup::{Element, css};

/// The arguments of a MathML element.
pub fn arguments(element: &Element) -> Vec<&Element> {
    element.elements().filter(|one| !one.kind().starts_with("annotation")).collect()
}

/// The text of a name, a number or an operator. Italic letters are plain ones, as that is how any
/// name is set, and the letters of other alphabets stay what they are.
pub fn token(element: &Element) -> String {
    let variant = if element.kind() == "mi" { element.get("mathvariant") } else { None };
    let letter = |c: char| match c {
        '\u{2061}'..='\u{2064}' => None,
        'ℎ' | '\u{1D400}'..='\u{1D7FF}' if in_alphabet(c).is_none() => Some(plain(c)),
        _ => variant.and_then(|variant| styled(c, variant)).or(Some(c)),
    };
    element.raw_text().chars().filter_map(letter).collect()
}

/// An `<mfenced>` with its brackets and separators written out.
pub fn unfenced(fenced: &Element, write: fn(&Element) -> String) -> [String; 3] {
    let between = fenced
        .get("separators")
        .unwrap_or(",")
        .chars()
        .next()
        .map(String::from)
        .unwrap_or_default();
    let inner = arguments(fenced).into_iter().map(write).collect::<Vec<_>>().join(&between);
    [
        fenced.get("open").unwrap_or("(").to_owned(),
        inner,
        fenced.get("close").unwrap_or(")").to_owned(),
    ]
}

/// Whether a fraction has no line, as a binomial coefficient has none.
pub fn is_stacked(fraction: &Element) -> bool {
    let thickness = fraction.get("linethickness").and_then(css::quantity);
    thickness.is_some_and(|(number, _)| number == 0.0)
}

/// For each alphabet that has a meaning of its own: its name in MathML, its command in TeX, and
/// where its `A` stands among Unicode's mathematical letters.
const ALPHABETS: [(&str, &str, u32); 6] = [
    ("bold", "mathbf", 0x1D400),
    ("bold-italic", "boldsymbol", 0x1D468),
    ("script", "mathcal", 0x1D49C),
    ("fraktur", "mathfrak", 0x1D504),
    ("double-struck", "mathbb", 0x1D538),
    ("sans-serif", "mathsf", 0x1D5A0),
];
/// The letters that Unicode had before it had those alphabets.
const OLDER_LETTERS: [(&str, &str); 3] =
    [("script", "ℬℰℱℋℐℒℳℛℯℊℴ"), ("fraktur", "ℭℌℑℜℨ"), ("double-struck", "ℂℍℕℙℚℝℤ")];

fn plain(letter: char) -> char {
    letter.nfkc().next().unwrap_or(letter)
}

/// A letter such as `ℝ` as the command for its alphabet and its plain form.
pub fn in_alphabet(letter: char) -> Option<(&'static str, char)> {
    let older =
        OLDER_LETTERS.iter().find(|(_, letters)| letters.contains(letter)).map(|(name, _)| *name);
    let has_it = |(name, _, start): &&(&str, &str, u32)| {
        older == Some(name) || (*start..start + 52).contains(&letter.into())
    };
    ALPHABETS.iter().find(has_it).map(|(_, command, _)| (*command, plain(letter)))
}

fn styled(letter: char, variant: &str) -> Option<char> {
    let (.., start) = ALPHABETS.iter().find(|(name, ..)| *name == variant)?;
    let at = ('A'..='Z').chain('a'..='z').position(|one| one == letter)?;
    let older = OLDER_LETTERS
        .iter()
        .filter(|(name, _)| *name == variant)
        .flat_map(|(_, letters)| letters.chars());
    older.into_iter().find(|one| plain(*one) == letter).or(char::from_u32(start + at as u32))
}
