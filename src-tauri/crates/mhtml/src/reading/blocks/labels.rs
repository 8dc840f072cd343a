//! A number in the style of a list. <https://drafts.csswg.org/css-counter-styles/#predefined-counters>

const ROMAN: [(i64, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];
const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";
/// Styles that count with letters.
const ALPHABETS: [(&str, &str); 7] = [
    ("alpha", LATIN),
    ("latin", LATIN),
    ("greek", "αβγδεζηθικλμνξοπρστυφχψω"),
    (
        "hiragana",
        "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん",
    ),
    (
        "katakana",
        "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヰヱヲン",
    ),
    ("hangul", "가나다라마바사아자차카타파하"),
    ("hangul-consonant", "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
];
/// Styles that have digits of their own, each with its zero.
const ZEROS: [(&str, char); 5] =
    [("arabic-indic", '٠'), ("persian", '۰'), ("devanagari", '०'), ("bengali", '০'), ("thai", '๐')];

/// Whether a style draws the same sign before each item, or none.
pub fn is_bullet(style: &str) -> bool {
    matches!(style, "disc" | "circle" | "square" | "none") || style.starts_with("disclosure-")
}

/// A style that is not known counts in decimal, as in a browser.
pub fn numeral(number: i64, style: &str) -> String {
    let name = style.trim_start_matches("lower-").trim_start_matches("upper-");
    let numeral = match name {
        _ if is_bullet(name) => String::new(),
        "roman" if (1..4000).contains(&number) => roman(number),
        "decimal-leading-zero" => format!("{number:02}"),
        _ if let Some((_, letters)) =
            ALPHABETS.iter().find(|(own, _)| *own == name && number > 0) =>
        {
            alphabetic(number as usize, letters)
        }
        _ if let Some((_, zero)) = ZEROS.iter().find(|(own, _)| *own == name) => {
            let digit = |c: char| {
                c.to_digit(10).and_then(|it| char::from_u32(u32::from(*zero) + it)).unwrap_or(c)
            };
            number.to_string().chars().map(digit).collect()
        }
        _ => number.to_string(),
    };
    if style.starts_with("upper-") { numeral.to_uppercase() } else { numeral }
}

fn roman(mut number: i64) -> String {
    let digits = |(value, digits): (i64, &str)| {
        let times = number / value;
        number %= value;
        digits.repeat(times as usize)
    };
    ROMAN.into_iter().map(digits).collect()
}

fn alphabetic(mut number: usize, letters: &str) -> String {
    let (count, mut reversed) = (letters.chars().count(), Vec::new());
    while number > 0 {
        reversed.extend(letters.chars().nth((number - 1) % count));
        number = (number - 1) / count;
    }
    reversed.into_iter().rev().collect()
}

/// The 2 in `2.` or `2)`. Any other label says more than a number can.
pub fn number_in(label: &str) -> Option<u32> {
    let digits = label.strip_suffix(['.', ')']).unwrap_or(label);
    digits
        .parse()
        .ok()
        .filter(|number: &u32| *number < 1_000_000_000 && number.to_string() == digits)
}
