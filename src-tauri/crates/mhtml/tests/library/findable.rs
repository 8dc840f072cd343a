//! Findable text, and quotes in it.

use mhtml::{Archive, Quote};

use crate::pieces::split;

/// The window's tests hold its script to the same cases.
fn cases() -> Vec<[String; 2]> {
    let all: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../../../../tests/findable-text.json")).unwrap();
    all.iter()
        .map(|case| ["html", "text"].map(|key| case[key].as_str().unwrap().to_owned()))
        .collect()
}

#[test]
fn a_page_has_the_text_of_each_case() {
    for [html, text] in cases() {
        let archive = Archive::from_bytes(format!("\u{FEFF}<!doctype html><body>{html}")).unwrap();
        assert_eq!(archive.root().findable_text().unwrap(), text);
    }
}

#[test]
fn a_piece_of_a_long_page_has_the_same() {
    let filler = "<p>Words</p>".repeat(6000);
    for [html, text] in cases() {
        let (_, pieces) = split(&format!("<!doctype html><body>{filler}{html}{filler}"));
        let own = pieces[0][1].trim_start_matches("Words\n").trim_end_matches("\nWords");
        assert_eq!(own, text);
    }
}

fn quote(prefix: &str, exact: &str, suffix: &str, position: usize) -> Quote {
    let mut quote = Quote::default();
    (quote.prefix, quote.exact, quote.suffix) = (prefix.into(), exact.into(), suffix.into());
    quote.position = position;
    quote
}

fn position(quote: Quote, text: &str) -> Option<usize> {
    Quote::find_first(&[quote], text).map(|found| found.position)
}

#[test]
fn what_stands_around_a_quote_counts_for_more_than_its_position() {
    let text = "Ann\nReply\nBö🐸\nReply\nEnd";
    assert_eq!(position(quote("Bö🐸\n", "Reply", "\nEnd", 4), text), Some(14));
    assert_eq!(position(quote("Bö🐸 ", "Reply", " End", 4), text), Some(14));
}

#[test]
fn the_position_decides_in_a_text_that_repeats_itself() {
    let text = "äb ".repeat(100);
    for at in [30, 33, 150] {
        assert_eq!(position(quote("äb ", "äb äb äb", " äb", at), &text), Some(at));
    }
}

#[test]
fn a_short_quote_in_other_surroundings_is_not_found_and_the_next_is_tried() {
    let sentence = "The pond lies east of the old mill.";
    let quotes = [quote("Menu\n", "Reply", "\nShare", 0), quote("Share\n", sentence, "\nFoot", 0)];
    let found = Quote::find_first(&quotes, &format!("No Reply came.\n{sentence}")).unwrap();
    assert_eq!((found.quote, found.position), (1, 15));
    assert_eq!(position(quote("", "", "", 0), "Any"), None);
    assert_eq!(position(quote("", "é", "", usize::MAX), "é é"), Some(2));
}
