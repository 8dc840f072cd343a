//! Notes on their way out: in exports that ask for them, as Markdown of their own, and on the clipboard.

use std::io::Read;

use mhtml::viewer::Excerpt;
use mhtml::{Archive, ConvertOptions, Error, OutputFormat, Quote};
use serde_json::json;
use tempfile::TempDir;

use crate::build::*;
use crate::oracle::{
    assert_book_contained, assert_markdown_contained, assert_single_file_contained,
};
use crate::unpacked::assert_has;

const HOSTILE: &str = "</mark><img src=file:///outside/secret> ![a](http://x.example/) \u{1b}[2J\n# Mine\n\" onclick=\"go()";

/// Each note is what stands before its quote, the quote, and its text.
fn noted(parts: &[Vec<u8>], notes: &[(&str, &str, &str)]) -> (Archive, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let item = |(prefix, exact, text): &(&str, &str, &str)| json!({ "bodyValue": text, "colour": "green", "target": { "selector": [{ "type": "TextQuoteSelector", "prefix": prefix, "exact": exact }] } });
    std::fs::write(folder.path().join("a.mht"), archive(parts)).unwrap();
    let file = json!({ "version": 1, "items": notes.iter().map(item).collect::<Vec<_>>() });
    std::fs::write(folder.path().join("a.mht.notes.json"), file.to_string()).unwrap();
    (Archive::open(folder.path().join("a.mht")).unwrap(), folder)
}

fn pond(notes: &[(&str, &str, &str)]) -> (Archive, TempDir) {
    let html = "<title>Pond</title><p>The pond lies east<sup>[1]</sup> of <b>the mill</b>.<p>The weir lies east.<pre>level = 3</pre><iframe src=/f></iframe>";
    noted(&[page(html), at("text/html", "/f", "<p>Newts &amp; frogs</p>")], notes)
}

fn export(archive: &Archive, format: OutputFormat, notes: bool) -> Vec<u8> {
    let (mut out, mut options) = (Vec::new(), ConvertOptions::default());
    options.notes = notes;
    archive.convert(format, &mut out, &options).unwrap();
    out
}

fn text(archive: &Archive, format: OutputFormat, notes: bool) -> String {
    String::from_utf8(export(archive, format, notes)).unwrap()
}

#[test]
fn markdown_marks_highlights_and_lists_what_marks_cannot_show() {
    let (archive, _folder) = pond(&[
        ("", "gone", ""),
        ("", "level = 3", ""),
        ("weir lies ", "east", "Is it?"),
        ("", "Newts &", ""),
        ("", "", "All of it"),
    ]);
    assert_eq!(
        text(&archive, OutputFormat::Markdown, true).split("\n\n").skip(1).collect::<Vec<_>>(),
        [
            "The weir lies ==east==.",
            "```\nlevel = 3\n```",
            "==Newts \\&== frogs",
            "## Notes",
            "All of it",
            "> east",
            "Is it?",
            "> level = 3",
            "> gone\n"
        ]
    );
}

#[test]
fn html_marks_across_tags_and_in_frames_and_a_book_marks_too() {
    let (archive, _folder) = pond(&[("", "lies east of the", "Is it?"), ("", "& frogs", "")]);
    let html = text(&archive, OutputFormat::Html, true);
    let marked: Vec<_> = html
        .split("</mark>")
        .filter_map(|before| Some(before.rsplit_once("Is it?\">")?.1))
        .collect();
    assert_eq!(marked, ["lies east", " of ", "the"]);
    let frame = html.split("base64,").nth(1).unwrap().split('"').next().unwrap();
    assert_has(
        &String::from_utf8(encodify::base64::STANDARD.decode(frame).unwrap()).unwrap(),
        "#a8e693\">&amp; frogs</mark>",
    );

    let mut book =
        zip::ZipArchive::new(std::io::Cursor::new(export(&archive, OutputFormat::Epub, true)))
            .unwrap();
    let mut chapter = String::new();
    book.by_name("book/chapter-1-1.xhtml").unwrap().read_to_string(&mut chapter).unwrap();
    assert!(chapter.contains("<mark>lies east</mark>") && chapter.contains("Is it?"), "{chapter}");
}

#[test]
fn no_export_has_notes_unless_it_is_asked() {
    let ((with, _one), (without, _other)) = (pond(&[("", "east", "Private")]), pond(&[]));
    for format in [
        OutputFormat::Html,
        OutputFormat::Mhtml,
        OutputFormat::Markdown,
        OutputFormat::Text,
        OutputFormat::Json,
    ] {
        assert_eq!(export(&with, format, false), export(&without, format, true), "{format:?}");
    }
}

#[test]
fn the_text_of_a_note_stays_text() {
    let (archive, _folder) = pond(&[("", "east", HOSTILE), ("", HOSTILE, "")]);
    assert_single_file_contained(&text(&archive, OutputFormat::Html, true));
    assert_book_contained(&export(&archive, OutputFormat::Epub, true));
    for markdown in [
        text(&archive, OutputFormat::Markdown, true),
        archive.note_report(&Default::default()).unwrap().markdown(true),
    ] {
        assert_markdown_contained(&markdown);
        assert!(markdown.contains("\\# Mine") && !markdown.contains('\u{1b}'), "{markdown}");
    }
}

#[test]
fn the_report_has_each_quote_with_its_source_in_the_order_of_the_page() {
    let (archive, folder) =
        pond(&[("", "gone", ""), ("The weir lies ", "east", "Is it?"), ("", "The pond", "")]);
    let link = "https://site.example/dir/page.html#:~:text=";
    assert_eq!(
        archive.note_report(&Default::default()).unwrap().markdown(false),
        format!(
            "# Pond\n\n> The pond\n>\n> — [Pond]({link}The%20pond)\n\n> east\n>\n> — [Pond]({link}weir%20lies-,east)\n\nIs it?\n\n\
             > gone\n>\n> — [Pond]({link}gone) (not found in this save)\n"
        )
    );
    std::fs::write(folder.path().join("a.mht.notes.json"), "{").unwrap();
    assert!(matches!(archive.note_report(&Default::default()), Err(Error::Notes(_))));
}

#[test]
fn a_link_names_whole_words_and_only_the_ends_of_a_long_passage() {
    let mut quote = Quote::default();
    (quote.prefix, quote.exact, quote.suffix) = (
        "The po".into(),
        "nd lies east.\n[1]\nIts level is read from a painted po".into(),
        "st.".into(),
    );
    let link = mhtml::notes::link_to("https://a.example/", &quote).unwrap();
    assert_eq!(
        link,
        "https://a.example/#:~:text=pond%20lies%20east.,read%20from%20a%20painted%20post"
    );
    assert_eq!(mhtml::notes::link_to("file:///C:/a.htm", &quote), None);
}

#[test]
fn an_excerpt_is_quoted_with_its_structure() {
    let excerpt =
        Excerpt::of_html("<ul><li>Newts<li><math data-source=tex>x^2</math></ul>").unwrap();
    assert_eq!(
        excerpt.quoted("A *pond*", None, Some("saved 2024-04-22")),
        "> - Newts\n> - $x^2$\n>\n> — A \\*pond\\*, saved 2024-04-22"
    );
    assert_eq!(Excerpt::of_html("<math data-source=tex>x^2</math>").unwrap().text(), "x^2");
}
