use mhtml::CharsetOrigin::*;
use mhtml::{Archive, Error, OpenOptions, WarningKind};

use crate::build::*;
use crate::unpacked::{Folder, assert_has, case};

#[test]
fn charset_sources_are_tried_in_order() {
    let utf16: Vec<u8> = "\u{FEFF}<p>é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&str, &[u8], &str, _); 12] = [
        ("text/html; charset=koi8-r", b"\xEF\xBB\xBF<p>\xC3\xA9", "é", Bom),
        ("text/html; charset=unicode", &utf16, "é", Bom),
        ("text/html; charset=unicode", &utf16[2..], "é", MimeHeader),
        ("text/html; charset=windows-1251", b"<meta charset=big5>\xE9", "й", MimeHeader),
        ("text/html; charset=iso-8859-1", b"<p>\x80", "€", MimeHeader),
        ("text/html", b"<!-- <meta charset=big5> --><META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=windows-1251'>\xE9", "й", Document),
        ("text/html", b"<meta charset=utf-16>\xC3\xA9", "é", Document),
        ("text/css", b"@charset \"windows-1251\";\xE9", "й", Document),
        ("image/svg+xml", b"<?xml version='1.0' encoding='windows-1251'?>\xE9", "й", Document),
        ("text/html", b"<p>\xE2\x82\x82", "₂", ValidUtf8),
        ("text/html", b"<p>Un caf\xE9", "é", Fallback),
        ("text/html", b"<p>\xC3\xA9\xC3", "é\u{FFFD}", ValidUtf8),
    ];
    for (media_type, body, end, origin) in cases {
        let archive = Archive::from_bytes(archive(&[at(media_type, "/a", body)])).unwrap();
        let (text, info) = (archive.root().text().unwrap(), archive.root().info().unwrap());
        assert!(text.ends_with(end) && info.charset_origin == Some(origin), "{text}: {info:?}");
    }
}

#[test]
fn a_declaration_late_in_a_long_head_counts() {
    let html =
        [format!("<!--{}--><meta charset=windows-1251>", " ".repeat(20_000)).as_bytes(), b"\xE9"]
            .concat();
    assert!(Folder::of(&[page(html)]).index().ends_with('й'));
}

#[test]
fn a_style_sheet_falls_back_on_its_page() {
    let folder =
        Folder::of(&[page("<meta charset=windows-1251>"), at("text/css", "/a.css", b"/*\xE9*/")]);
    assert_eq!(
        (folder.read("a.css"), folder.health.texts[1].charset_origin),
        ("\u{FEFF}/*й*/".into(), ReferringPage)
    );
}

#[test]
fn a_label_that_cannot_be_used_is_a_warning_and_the_next_rule_applies() {
    for label in ["x-nonsense", "unicode"] {
        let folder = Folder::of(&[at(&format!("text/html; charset={label}"), "/", "<p>é")]);
        assert_eq!(
            (folder.index(), folder.warnings()),
            ("<p>é".into(), vec![(Some(0), WarningKind::UnknownCharset)])
        );
    }
}

#[test]
fn replacement_characters_are_counted_by_their_cause() {
    let health =
        Folder::of(&[at("text/html; charset=utf-8", "/", b"<p>\xEF\xBF\xBD \xFF \xFF")]).health;
    assert_eq!((health.texts[0].replacements_in_source, health.texts[0].replacements_made), (1, 2));
    assert!(health.is_damaged());
}

#[test]
fn a_caller_can_override_the_charset() {
    let bytes = archive(&[at("text/html; charset=windows-1252", "/", b"<p>\xE9")]);
    let mut options = OpenOptions::default();
    options.encoding = Some("cp1251".into());
    assert_eq!(options.open_bytes(bytes.clone()).unwrap().root().text().unwrap(), "<p>й");
    options.encoding = Some("klingon".into());
    assert!(matches!(options.open_bytes(bytes), Err(Error::UnknownEncoding(_))));
}

#[test]
fn output_has_one_bom_and_declares_utf8() {
    let html = "\u{FEFF}\u{FEFF}<meta charset=big5><meta http-equiv=content-type content='text/html; charset=big5'>";
    let index = Folder::of(&[page(html)]).read("index.html");
    assert!(index.starts_with('\u{FEFF}') && index.matches('\u{FEFF}').count() == 1);
    assert_eq!((index.matches("utf-8").count(), index.matches("big5").count()), (2, 0));
}

#[test]
fn a_long_page_is_whole_across_chunks() {
    let html = "<p title='é'>日本語 &amp; <img src=/a.png>\r\n".repeat(40_000);
    let index = Folder::of(&[page(&html), png("/a.png")]).index();
    assert!(index == html.replace("/a.png", "\"a.png\"").replace('\r', ""));
}

#[test]
fn types_go_by_bytes_and_by_use() {
    let unknown = |location, body: &[u8]| at("application/octet-stream", location, body);
    let folder = Folder::of(&[
        page(
            "<link rel=stylesheet href=/sheet><link rel=stylesheet href=/lying><iframe src=/frame></iframe>",
        ),
        unknown("/sheet", b"@import '/inner';"),
        unknown("/inner", b"p{background:url(/picture)}"),
        at("text/html", "/lying", "p{}"),
        unknown("/frame", b"Just <b>words</b>"),
        unknown("/picture", PNG),
        unknown("/drawing", b"<?xml version='1.0'?><!-- x --><svg></svg>"),
        unknown("/font", b"wOF2\0\x01\0\0\0\0"),
        at("text/xml", "/theme.xml", b"PK\x03\x04\x14\0\0\0"),
        at("image/gif", "/photo.gif", b"\xFF\xD8\xFF\xE0\0"),
        at("text/plain", "/notes", "BM is not a bitmap"),
    ]);
    let expected = "index.html sheet.css inner.css lying.css frame.html picture.png drawing.svg font.woff2 theme.zip photo.jpg notes.txt";
    assert_eq!(folder.names().join(" "), expected);
    assert_has(&folder.read("inner.css"), "picture.png");
    assert_eq!(
        folder.warnings(),
        [(Some(3), WarningKind::TypeCorrected), (Some(8), WarningKind::TypeCorrected)]
    );
}

#[test]
fn a_windows_code_page_counts_as_a_label() {
    let folder = Folder::of_bytes(case("envelope/label-cp932.mht"));
    assert_eq!((folder.index(), folder.warnings()), ("<p>池の記録".into(), vec![]));
    for (label, body, text) in [("CP949", b"\xBF\xAC", "연"), ("windows-936", b"\xB3\xD8", "池")]
    {
        let part = at(&format!("text/html; charset={label}"), "/", body);
        assert_eq!(Folder::of(&[part]).index(), text);
    }
}

#[test]
fn an_undeclared_charset_is_guessed_from_the_bytes_and_reported() {
    let folder = Folder::of_bytes(case("envelope/undeclared-1251.mht"));
    assert_has(&folder.index(), "Утром на пруду было тихо");
    assert_eq!(folder.warnings(), [(Some(0), WarningKind::CharsetGuessed)]);
}

#[test]
fn a_sheet_that_is_read_alone_has_the_charset_of_the_frame_that_uses_it() {
    let bytes = archive(&[
        page("<iframe src=/f.html></iframe>"),
        at("text/html; charset=windows-1253", "/f.html", "<link rel=stylesheet href=a.css>"),
        at("text/css", "/a.css", b"/*\xE9*/"),
    ]);
    assert_eq!(Archive::from_bytes(bytes).unwrap().part(2).unwrap().text().unwrap(), "/*ι*/");
}

#[test]
fn a_page_with_thousands_of_unclosed_cells_comes_out_as_it_went_in() {
    let row = "<tr><td title='a>b'>1 > 0<td><!-- > --><style>a>b{}</style><img src=/a.png>";
    let html = format!("<table>{}</table>", row.repeat(6000));
    let index = Folder::of(&[page(&html), png("/a.png")]).index();
    assert!(index == html.replace("/a.png", "\"a.png\""));
}
