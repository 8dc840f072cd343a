//! A place in findable text that outlives a change of view, a new release and a second save.

use std::cmp::Reverse;

use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};

/// In bytes. A shorter text with nothing that agrees around it, such as "Reply", could be anywhere.
const SHORTEST_SURE: usize = 32;

/// A place in [findable text](crate::Part::findable_text), as W3C's `TextQuoteSelector` and
/// `TextPositionSelector` give it.
///
/// ```
/// let mut quote = mhtml::Quote::default();
/// (quote.prefix, quote.exact) = ("The weir lies ".into(), "east".into());
/// let found = mhtml::Quote::find_first(&[quote], "The pond lies east.\nThe weir lies east.").unwrap();
/// assert_eq!(found.position, 34);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Quote {
    /// The text at the place.
    pub exact: String,
    /// Up to 32 characters before it.
    pub prefix: String,
    /// Up to 32 characters after it.
    pub suffix: String,
    /// How many characters stood before it. This only decides between places that fit equally well.
    pub position: usize,
}

/// Where [`Quote::find_first`] has found a quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct QuoteMatch {
    /// Which of the quotes it is, counted from 0.
    pub quote: usize,
    /// How many characters stand before it.
    pub position: usize,
    /// How many bytes of its prefix and its suffix the text lacks there.
    pub misfit: usize,
}

impl Quote {
    /// How many characters a quote keeps on each side.
    pub const CONTEXT: usize = 32;

    /// The best place for the first of `quotes` that `text` has.
    pub fn find_first(quotes: &[Self], text: &str) -> Option<QuoteMatch> {
        let text = on_one_line(text);
        quotes.iter().enumerate().find_map(|(quote, one)| {
            let (start, misfit) = one.best_place(&text)?;
            Some(QuoteMatch { quote, position: text[..start].chars().count(), misfit })
        })
    }

    /// Gives its first byte and its misfit.
    fn best_place(&self, text: &str) -> Option<(usize, usize)> {
        let [prefix, exact, suffix] =
            [&self.prefix, &self.exact, &self.suffix].map(|it| on_one_line(it));
        if exact.is_empty() {
            return None;
        }
        let (finder, bytes) = (Finder::new(&exact), text.as_bytes());
        // In a text that repeats itself, the places of a quote can overlap.
        let after = |start: &usize| Some(start + 1 + finder.find(&bytes[start + 1..])?);
        let mut starts = std::iter::successors(finder.find(bytes), after).peekable();
        starts.peek()?;

        let hint = text.char_indices().nth(self.position).map_or(text.len(), |(at, _)| at);
        let with_fit = |start: usize| {
            let before = common_len(bytes[..start].iter().rev(), prefix.as_bytes().iter().rev());
            let after = common_len(bytes[start + exact.len()..].iter(), suffix.as_bytes().iter());
            (start, before + after)
        };
        let (start, fit) = starts
            .map(with_fit)
            .min_by_key(|(start, fit)| (Reverse(*fit), start.abs_diff(hint)))?;
        let misfit = prefix.len() + suffix.len() - fit;
        (misfit == 0 || exact.len() + fit >= SHORTEST_SURE).then_some((start, misfit))
    }
}

/// Views differ in where a block ends, so the end of a line counts as a space.
fn on_one_line(text: &str) -> String {
    text.replace('\n', " ")
}

fn common_len<'a>(one: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).count()
}
