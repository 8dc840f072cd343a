//! An archive written as MHTML again.

use mhtml::{Archive, OutputFormat};

use crate::build::*;
use crate::unpacked::{assert_has, case, convert};

fn again(bytes: impl Into<Vec<u8>>) -> Archive {
    Archive::from_bytes(convert(bytes, OutputFormat::Mhtml)).unwrap()
}

#[test]
fn it_keeps_the_title_the_address_and_the_date_whatever_they_hold() {
    let title = "Étang =?x?= ".repeat(30) + "\u{1F438}";
    let page = format!(
        "<html><!--Page saved with SingleFile\nurl: https://site.example/é#top\nsaved date: Mon Apr 22 2024 20:05:39 GMT+0800--><title>{title}</title>"
    );
    let written = convert(page, OutputFormat::Mhtml);
    assert!(written.is_ascii() && written.lines().all(|line| line.len() <= 78));
    assert_has(&written, "\r\nDate: Mon, 22 Apr 2024 20:05:39 +0800\r\n");
    let archive = Archive::from_bytes(written).unwrap();
    let summary = archive.summary().unwrap();
    assert_eq!(
        summary.headers.iter().find(|header| header.name == "Subject").unwrap().value,
        title
    );
    assert_eq!(summary.url.as_deref(), Some("https://site.example/%C3%A9#top"));
    assert!(archive.check().unwrap().warnings.is_empty());
}

#[test]
fn it_holds_what_the_page_uses_and_nothing_unseen() {
    let written = again(archive(&[
        page(
            "<!-- secret --><input type=hidden value=secret><script>secret</script><link rel=stylesheet href=/s.css><a href=/two>Next</a>",
        ),
        at("text/css", "/s.css", "p{background:url(/a.png?secret)}"),
        png("/a.png?secret"),
        at("text/html", "/two", "<p>Frogs <a href=/dir/page.html>Back</a>"),
        at("text/plain", "/unused", "secret"),
    ]));
    assert_eq!(
        written.parts().map(|part| part.file_name()).collect::<Vec<_>>(),
        ["index.html", "s.css", "two.html", "a.png"]
    );
    for part in written.parts() {
        let all = format!(
            "{:?}{}",
            part.headers().unwrap(),
            String::from_utf8_lossy(&part.bytes().unwrap())
        );
        assert!(!all.contains("secret"), "{all}");
    }
    assert!(written.check().unwrap().missing.is_empty());
    assert_eq!(written.sections().unwrap().len(), 2);
}

#[test]
fn every_kind_gives_its_words_again() {
    let words = |text: String| {
        text.split(|c: char| !c.is_alphabetic())
            .map(str::to_owned)
            .collect::<std::collections::BTreeSet<_>>()
    };
    for name in [
        "../sample.mhtml",
        "../letter.mht",
        "../workbook.mht",
        "wrapped/pond.webarchive",
        "saves/ponds.maff",
        "saves/extracting.html",
    ] {
        let written = convert(case(name), OutputFormat::Mhtml);
        let (before, after) = (
            words(convert(case(name), OutputFormat::Text)),
            words(convert(written, OutputFormat::Text)),
        );
        assert_eq!(before, after, "{name}");
    }
}

#[test]
fn all_sheets_of_a_workbook_show_without_a_click() {
    let page = again(case("../workbook.mht")).root().text().unwrap();
    assert!(page.matches("class=\"mhtml-stacked-name\"").count() > 1 && !page.contains("<nav"));
}
