//! What may stay of an address on the web. Much of one can be a key, or say who has asked for it.

use percent_encoding::percent_decode_str;
use url::Url;

use super::words::Words;
use crate::base::token::has_token;

/// The parameters that say which page is meant, if their value is a number.
const NUMBERS: [&str; 8] = ["id", "p", "page", "t", "item", "topic", "article", "curid"];
const MOST_DIGITS: usize = 10;
/// Those that say so in words. They stay if the page's title has the same words.
const WORDED: [&str; 5] = ["q", "query", "search", "s", "title"];
/// The id of a film, as YouTube has it, and its length.
const FILM: (&str, usize) = ("v", 11);

/// The address that a page was saved from. A local one has the name of its user.
pub fn of_source(address: &str, title: &str, words: &Words) -> Option<Url> {
    on_the_web(Url::parse(address).ok()?, title, words)
}

/// A link to a person stays only if its `text` shows all that it says.
pub fn of_link(address: &str, text: impl FnOnce() -> String, words: &Words) -> Option<Url> {
    let mut url = Url::parse(address).ok()?;
    if !matches!(url.scheme(), "mailto" | "tel") {
        return on_the_web(url, "", words);
    }
    url.set_query(None);
    url.set_fragment(None);
    let person = percent_decode_str(url.path()).decode_utf8_lossy();
    (Words::new([&*person]).are_in(&text()) && !words.are_in_name(&person)).then_some(url)
}

fn on_the_web(mut url: Url, title: &str, words: &Words) -> Option<Url> {
    let host = url::quirks::domain_to_unicode(url.host_str()?);
    // A text that starts in what is dropped anyway costs the address nothing.
    let has_word = words
        .start_in_name(url.as_str())
        .is_some_and(|at| at < url[..url::Position::AfterPath].len());
    if has_word || words.are_in_name(&host) {
        return None;
    }
    let is_kept = |(name, value): &(String, String)| {
        let is_number =
            value.len() <= MOST_DIGITS && value.bytes().all(|byte| byte.is_ascii_digit());
        let is_plain = (NUMBERS.contains(&&**name) && is_number)
            || ((&**name, value.len()) == FILM && url.path() == "/watch")
            || (WORDED.contains(&&**name) && Words::new([&**value]).are_in(title));
        is_plain && !words.are_in_name(value)
    };
    let parameters: Vec<_> = url.query_pairs().into_owned().filter(is_kept).collect();
    // Java's servers put the session after a semicolon.
    let segments =
        url.path().split('/').map(|segment| segment.split(';').next().unwrap_or_default());
    let path: Vec<_> =
        segments.map(|segment| if is_private(segment) { "removed" } else { segment }).collect();
    url.set_path(&path.join("/"));
    url.set_fragment(None);
    url.set_query(None);
    if !parameters.is_empty() {
        url.query_pairs_mut().extend_pairs(parameters);
    }
    url.set_username("").and_then(|()| url.set_password(None)).ok()?;
    (matches!(url.scheme(), "http" | "https" | "ftp") && !words.are_in_name(url.as_str()))
        .then_some(url)
}

/// Whether a piece of an address has a token, an e-mail address or a parameter.
fn is_private(piece: &str) -> bool {
    let piece = percent_decode_str(piece).decode_utf8_lossy();
    let is_mail =
        piece.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    is_mail || piece.contains('=') || has_token(&piece)
}
