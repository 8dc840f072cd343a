//! Markdown as a file: its pictures, its front matter, and text that stays text.

use std::fs;

use mhtml::{Archive, ConvertOptions, Existing, OpenOptions, OutputFormat};
use proptest::prelude::*;
use proptest::sample::select;

use crate::build::*;
use crate::properties::seeded;
use crate::rendered::*;
use crate::unpacked::{assert_has, case, convert};

fn sources(html: &str) -> Vec<String> {
    let source = |rest: &str| {
        percent_encoding::percent_decode_str(rest.split('"').next().unwrap())
            .decode_utf8()
            .unwrap()
            .into()
    };
    html.split("<img src=\"").skip(1).map(source).collect()
}

#[test]
fn a_picture_shows_offline() {
    let bytes = case("reading/pictures.mhtml");
    let picture = Archive::from_bytes(&*bytes).unwrap().part(1).unwrap().bytes().unwrap();
    let embedded = sources(&rendered(&*bytes)).remove(0);
    assert_eq!(data_url::DataUrl::process(&embedded).unwrap().decode_to_vec().unwrap().0, picture);

    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("My (1) nöte#.md");
    Archive::from_bytes(bytes)
        .unwrap()
        .save_markdown(&note, Existing::Keep, &Default::default())
        .unwrap();
    let links = sources(&render(&fs::read_to_string(note).unwrap()));
    assert_eq!(links, ["My (1) nöte#-images/pond.png"]);
    assert_eq!(fs::read(folder.path().join(&links[0])).unwrap(), picture);
}

#[test]
fn only_pictures_that_are_used_are_saved_and_no_file_is_replaced() {
    let html = "<img src=/a.png><img src=/a.png><img src=/gone.png alt=Lost><img srcset='/d.svg 2x'><img hidden src=/b.png>";
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' onload='go()'><image href='/b.png'/></svg>";
    let bytes =
        archive(&[page(html), png("/a.png"), png("/b.png"), at("image/svg+xml", "/d.svg", svg)]);
    let folder = tempfile::tempdir().unwrap();
    let (note, pictures) = (folder.path().join("n.md"), folder.path().join("n-images"));
    fs::create_dir(&pictures).and_then(|()| fs::write(pictures.join("a.png"), "mine")).unwrap();
    for _ in 0..2 {
        Archive::from_bytes(&*bytes)
            .unwrap()
            .save_markdown(&note, Existing::Replace, &Default::default())
            .unwrap();
        let html = render(&fs::read_to_string(&note).unwrap());
        assert_eq!(sources(&html), ["n-images/a-2.png", "n-images/a-2.png", "n-images/d.svg"]);
        assert_has(&html, " Lost ");
        assert_eq!(fs::read_dir(&pictures).unwrap().count(), 3);
    }
    assert_eq!(fs::read_to_string(pictures.join("a.png")).unwrap(), "mine");
    let drawing = fs::read_to_string(pictures.join("d.svg")).unwrap();
    assert!(drawing.contains("href=\"data:image/png") && !drawing.contains("onload"), "{drawing}");
}

#[test]
fn a_note_that_fails_leaves_no_pictures_behind() {
    let mut options = OpenOptions::default();
    options.limits.max_frame_depth = 0;
    let bytes = archive(&[
        page("<p><img src=/a.png></p><iframe src=/f></iframe>"),
        png("/a.png"),
        at("text/html", "/f", "a"),
    ]);
    let folder = tempfile::tempdir().unwrap();
    let saved = options.open_bytes(bytes).unwrap().save_markdown(
        &folder.path().join("n.md"),
        Existing::Keep,
        &Default::default(),
    );
    assert!(saved.is_err() && fs::read_dir(&folder).unwrap().count() == 0);
}

#[test]
fn front_matter_has_title_source_and_date() {
    let parts = archive(&[page("<title>A: \"b\" \\ &lt;i></title>c")]);
    let bytes = [b"Date: Wed, 1 Apr 2026 10:00:00 +0200\r\n".to_vec(), parts].concat();
    let (mut out, mut options) = (Vec::new(), ConvertOptions::default());
    options.front_matter = true;
    Archive::from_bytes(bytes)
        .unwrap()
        .convert(OutputFormat::Markdown, &mut out, &options)
        .unwrap();
    assert_eq!(
        String::from_utf8(out).unwrap(),
        "---\ntitle: \"A: \\\"b\\\" \\\\ \\u003Ci>\"\nsource: \"https://site.example/dir/page.html\"\ndate: 2026-04-01T08:00:00Z\n---\n\nc\n"
    );
}

#[test]
fn nothing_is_left_for_an_editor_to_run_or_load() {
    let html = "<p><img class=tex alt='\\style{background:url(x)}{a}'> #tag ==a== %%b%% [[c]]<pre class=language-dataviewjs>go()</pre>";
    assert_eq!(
        convert(archive(&[page(html)]), OutputFormat::Markdown),
        "`\\style{background:url(x)}{a}` \\#tag =\\=a=\\= %\\%b%\\% \\[\\[c\\]\\]\n\n```text\ngo()\n```\n"
    );
}

const PIECES: [&str; 44] = [
    "a",
    "b",
    "1",
    " ",
    " ",
    "。",
    "池",
    "*",
    "_",
    "~",
    "`",
    "\\",
    "#",
    "-",
    "+",
    ".",
    ")",
    "(",
    ":",
    "!",
    "[",
    "]",
    "|",
    "$",
    "=",
    "&gt;",
    "&lt;",
    "&amp;",
    "amp;",
    "<br>",
    "<b>",
    "</b>",
    "<i>",
    "</i>",
    "<s>",
    "</s>",
    "<code>",
    "</code>",
    "<a href=/a>",
    "</a>",
    "<sup>",
    "</sup>",
    "<b>",
    "<i>",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn text_stays_text_however_it_is_marked(
        start in select(&["<p>", "<h2>", "<ul><li>", "<table border=1><tr><td>x<td>x<tr><td>x<td>"][..]),
        pieces in prop::collection::vec(select(&PIECES[..]), 1..14),
    ) {
        let letters = |html: &str| {
            let text: String = scraper::Html::parse_fragment(html).root_element().text().collect();
            text.replace(char::is_whitespace, "")
        };
        let html = format!("{start}{}", pieces.concat());
// A text such as `$a$` is a formula, and has tests of its own.
prop_assume!(!convert(archive(&[page(&html)]), OutputFormat::Json).contains("\"formula\""));
        prop_assert_eq!(letters(&rendered_page(&html)), letters(&html), "{}", convert(archive(&[page(&html)]), OutputFormat::Markdown));
    }
}

#[test]
fn a_framed_drawing_names_no_part_by_our_inner_address() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg'><image href='/a.png'/></svg>";
    let parts =
        [page("<iframe src=/d.svg#i></iframe>"), at("image/svg+xml", "/d.svg", svg), png("/a.png")];
    assert_has(&rendered(archive(&parts)), "<img src=\"data:image/svg+xml");
}
