//! A link to a passage of the original page (<https://wicg.github.io/scroll-to-text-fragment/>).

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;

use crate::Quote;

const IN_FRAGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.');
/// A longer passage is named by so many words at each of its ends.
const WORDS_AT_END: usize = 5;
/// A passage with fewer words is likely to repeat, so these words before it are named too.
const WORDS_BEFORE: usize = 3;
/// In characters, for scripts without spaces.
const LONGEST_END: usize = 80;

/// The web address `url` with a text fragment, by which a browser scrolls to `quote` and marks it.
/// `None` if `url` does not lead to the web.
///
/// ```
/// let mut quote = mhtml::Quote::default();
/// quote.exact = "east of the mill-race, and".into();
/// let link = mhtml::notes::link_to("https://ponds.example/#top", &quote).unwrap();
/// assert_eq!(link, "https://ponds.example/#top:~:text=east%20of%20the%20mill%2Drace%2C%20and");
/// ```
pub fn link_to(url: &str, quote: &Quote) -> Option<String> {
    let mut url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let own = url.fragment().and_then(|own| own.split(":~:").next()).unwrap_or_default().to_owned();
    // A browser matches whole words only.
    let is_in_word = |c: char| c.is_ascii_alphanumeric();
    let before = quote.prefix.trim_end_matches(is_in_word);
    let rest_of_word = quote.suffix.split(|c| !is_in_word(c)).next().unwrap_or_default();
    let whole = [&quote.prefix[before.len()..], &quote.exact, rest_of_word].concat();
    // The marks of footnotes stand on lines of their own here, and elsewhere in the page.
    let is_prose = |line: &&str| line.contains(char::is_alphabetic) && !line.starts_with('[');
    let lines: Vec<_> =
        if whole.contains('\n') { whole.lines().filter(is_prose).collect() } else { vec![&whole] };
    let [first, last] = [lines.first(), lines.last()].map(|line| words(line.unwrap_or(&"")));
    let terms = if first.is_empty() {
        return Some(url.into());
    } else if lines.len() > 1
        || first.len() > 2 * WORDS_AT_END
        || whole.chars().count() > 2 * LONGEST_END
    {
        format!("{},{}", start_of(&first), end_of(&last, WORDS_AT_END))
    } else {
        match words(before.rsplit('\n').next().unwrap_or_default()).get(1..) {
            // The first word of the context may be cut.
            Some(context @ [_, ..]) if first.len() <= WORDS_BEFORE => {
                format!("{}-,{}", end_of(context, WORDS_BEFORE), encoded(&first.join(" ")))
            }
            _ => encoded(&first.join(" ")),
        }
    };
    url.set_fragment(Some(&format!("{own}:~:text={terms}")));
    Some(url.into())
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn start_of(words: &[&str]) -> String {
    let start = words[..words.len().min(WORDS_AT_END)].join(" ");
    encoded(&start.chars().take(LONGEST_END).collect::<String>())
}

fn end_of(words: &[&str], count: usize) -> String {
    let end = words[words.len().saturating_sub(count)..].join(" ");
    let skipped = end.chars().count().saturating_sub(LONGEST_END);
    encoded(&end.chars().skip(skipped).collect::<String>())
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, IN_FRAGMENT).to_string()
}
