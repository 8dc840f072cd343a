//! Our Markdown as a CommonMark parser renders it, with GitHub's additions.

use mhtml::OutputFormat;
use pulldown_cmark::{Options, Parser};

use crate::build::{PNG, archive, page, png};
use crate::oracle::assert_markdown_contained;
use crate::unpacked::convert;

pub fn render(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_MATH;
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, options));
    html.replace(">\n<", "><")
        .replace("\n<ul>", "<ul>")
        .replace("\n<ol", "<ol")
        .trim_end()
        .to_owned()
}

pub fn rendered(bytes: impl Into<Vec<u8>>) -> String {
    let markdown = convert(bytes, OutputFormat::Markdown);
    assert_markdown_contained(&markdown);
    render(&markdown)
}

pub fn rendered_page(html: &str) -> String {
    rendered(archive(&[page(html)]))
}

/// The HTML inside each cell of the tables in `html`, with `|` between cells and `;` between rows.
pub fn grid(html: &str) -> String {
    let (tree, select) =
        (scraper::Html::parse_fragment(html), |kind| scraper::Selector::parse(kind).unwrap());
    let cells = |row: scraper::ElementRef| {
        row.child_elements().map(|cell| cell.inner_html()).collect::<Vec<_>>().join("|")
    };
    tree.select(&select("tr")).map(cells).collect::<Vec<_>>().join(";")
}

pub fn text_of(html: &str) -> String {
    convert(archive(&[page(html)]), OutputFormat::Text).trim_end().to_owned()
}

/// The Markdown of a page that has a saved picture at `/a.png`, without blank lines and with `![…]` for that picture.
pub fn markdown_of(html: &str) -> String {
    let markdown = convert(archive(&[page(html), png("/a.png")]), OutputFormat::Markdown);
    assert_markdown_contained(&markdown);
    let lines: Vec<_> = markdown.lines().filter(|line| !line.is_empty()).collect();
    lines
        .join("\n")
        .replace(&format!("(data:image/png;base64,{})", encodify::base64::STANDARD.encode(PNG)), "")
}

/// Holds each page against its Markdown, and reports all that differ.
#[track_caller]
pub fn assert_markdown(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(html, wanted)| (html, wanted, markdown_of(html)));
    let wrong: Vec<_> = found.filter(|(_, wanted, found)| *wanted != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
