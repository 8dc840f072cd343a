//! What Spotlight is told.

#![allow(clippy::unwrap_used)]

use std::collections::HashMap;
use std::time::Duration;

use mhtml::PreviewOptions;
use mhtml_spotlight::{Value, attributes};

fn of(content: &str, seconds: u64) -> mhtml::Result<HashMap<&'static str, Value>> {
    let (file, mut options) = (tempfile::NamedTempFile::new().unwrap(), PreviewOptions::default());
    std::fs::write(&file, content).unwrap();
    options.max_time = Duration::from_secs(seconds);
    attributes(file.path(), &options).map(HashMap::from_iter)
}

#[test]
fn the_title_author_source_date_and_words_are_given() {
    let archive = "MIME-Version: 1.0\nDate: Thu, 1 Jan 1970 00:01:00 +0000\nContent-Type: text/html\n\
        Content-Location: https://ponds.example/\n\n\
        <title>Low water</title><meta name=author content='Pond Desk'><p>Te<b>nch</b><script>carp</script>";
    let found = of(archive, 600).unwrap();
    assert_eq!(found["kMDItemTitle"], Value::Text("Low water".into()));
    assert_eq!(found["kMDItemAuthors"], Value::List("Pond Desk".into()));
    assert_eq!(found["kMDItemWhereFroms"], Value::List("https://ponds.example/".into()));
    assert_eq!(found["kMDItemContentCreationDate"], Value::Time(60));
    assert_eq!(found["kMDItemTextContent"], Value::Text("Tench\n".into()));
    assert!(!found.contains_key("kMDItemDescription"));
}

#[test]
fn the_text_and_the_time_are_bounded() {
    let long =
        format!("<html><meta charset=utf-8>{}", format!("<p>{}", "é".repeat(50_000)).repeat(90));
    let Value::Text(text) = &of(&long, 600).unwrap()["kMDItemTextContent"] else { panic!() };
    assert!((8_000_000..=8 << 20).contains(&text.len()));
    assert!(matches!(of(&long, 0), Err(mhtml::Error::Cancelled)));
    assert!(of("just some words", 600).is_err());
}
