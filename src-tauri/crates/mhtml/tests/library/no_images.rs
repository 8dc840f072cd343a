//! Markdown, JSON and books without their pictures.

use mhtml::document::Gap;
use mhtml::{Archive, ConvertOptions, OutputFormat};

use crate::build::*;

fn options() -> ConvertOptions {
    let mut options = ConvertOptions::default();
    options.no_images = true;
    options
}

fn open(html: &str) -> Archive {
    Archive::from_bytes(archive(&[page(html), png("/a.png")])).unwrap()
}

fn written(html: &str, format: OutputFormat) -> String {
    let mut out = Vec::new();
    open(html).convert(format, &mut out, &options()).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn a_picture_leaves_its_words_and_nothing_else() {
    for (html, markdown) in [
        ("<p>One <img src=/a.png> two<img src=/a.png>", "One two\n"),
        ("<p>One<img src=/a.png alt=newt>two", "One newt two\n"),
        ("<p><b>One<img src=/a.png alt=newt></b>", "**One newt**\n"),
        ("<p><a href=/x><img src=/a.png alt=Newt></a>", "[Newt](https://site.example/x)\n"),
        ("<h1><a href=/x><img src=/a.png></a></h1><p><img src=/a.png><br>One", "One\n"),
        ("<p>One<p><img src='data:image/gif,GIF89a'><p>Two", "One\n\nTwo\n"),
        ("<svg width=200 height=90><title>Chart</title><text>May</text></svg>", "May\n"),
        ("<p>1<img src=/a.png>. One<p><img src=/a.png alt='# *a*'>", "1\\. One\n\n\\# \\*a\\*\n"),
        (
            "<table><tr><th>Pond<th>Newts<tr><td><img src=/a.png>Mill<td><img src=/a.png alt=Yes>",
            "| Pond | Newts |\n| --- | --- |\n| Mill | Yes |\n",
        ),
    ] {
        assert_eq!(written(html, OutputFormat::Markdown), markdown, "{html}");
        assert!(!written(html, OutputFormat::Json).contains("picture"), "{html}");
    }
    assert_eq!(written("<p>One <img src=/a.png alt=newt>", OutputFormat::Text), "One\n");
}

#[test]
fn the_next_block_takes_the_gap_and_the_anchor_of_a_picture() {
    let html = "<div><a href=#map>Map</a></div><h2 id=map><img src=/a.png></h2><div>One</div>";
    let blocks = open(html).document(&options()).unwrap().blocks;
    assert_eq!((blocks.len(), blocks[1].gap), (2, Gap::BlankLine));
    assert_eq!(blocks[1].anchors, ["map"]);
}
