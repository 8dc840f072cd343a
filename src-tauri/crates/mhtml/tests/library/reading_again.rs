//! An archive keeps its root page and its sheets, and no result depends on what was read before.

use mhtml::document::PageKind;
use mhtml::{Archive, ConvertOptions, OutputFormat, Progress, Warning, WarningKind};

use crate::build::*;

fn output(
    archive: &Archive,
    (format, article, all): (OutputFormat, bool, bool),
) -> (Vec<u8>, Vec<Warning>) {
    let (mut out, mut options) = (Vec::new(), ConvertOptions::default());
    (options.article, options.all) = (article, all);
    let warnings = archive.convert(format, &mut out, &options).unwrap().warnings;
    (out, warnings)
}

const WAYS: [(OutputFormat, bool, bool); 5] = [
    (OutputFormat::Json, false, false),
    (OutputFormat::Html, false, false),
    (OutputFormat::Markdown, true, false),
    (OutputFormat::Text, false, true),
    (OutputFormat::Text, false, false),
];

fn pond(sheet: &str) -> Vec<u8> {
    let text =
        "<p>The pond lies east of the mill, and its level is read from a painted post.".repeat(9);
    let html = format!(
        "<link rel=stylesheet href=/a.css><nav><a href=/>Home</a></nav><article>{text}<a href=b>B</a></article>\
         <p class=closed>Closed<iframe src=/frame width=300>Fallback</iframe>"
    );
    let frame =
        at("text/html", "/frame", "<link rel=stylesheet href=/a.css><p class=closed>Narrow");
    archive(&[page(html), frame, at("text/css", "/a.css", sheet)])
}

#[test]
fn each_output_is_the_same_whichever_came_before() {
    let by_width = "@media (min-width: 600px) { .closed { display: none } }";
    let too_costly = format!(".closed {{ display: none }} {}{{ top: 0 }}", ["a"; 600].join(" "));
    for sheet in [by_width, &too_costly] {
        let open = || Archive::from_bytes(pond(sheet)).unwrap();
        let expected = WAYS.map(|way| output(&open(), way));
        let is_ignored =
            expected[0].1.iter().any(|warning| warning.kind == WarningKind::StylesIgnored);
        assert_eq!(is_ignored, sheet == too_costly);
        for first in WAYS {
            let archive = open();
            output(&archive, first);
            assert!(WAYS.map(|way| output(&archive, way)) == expected, "after {first:?}");
        }
    }
}

#[test]
fn a_reading_that_was_cancelled_leaves_nothing_behind() {
    let open = || Archive::from_bytes(pond(".closed { display: none }")).unwrap();
    let (archive, cancelled) = (open(), Progress::default());
    cancelled.cancel();
    assert!(archive.metadata_with(&cancelled).is_err());
    assert!(output(&archive, WAYS[0]) == output(&open(), WAYS[0]));
}

#[test]
fn the_report_of_each_format_has_the_choice_of_the_main_content() {
    let (archive, mut options) =
        (Archive::from_bytes(pond("")).unwrap(), ConvertOptions::default());
    let kind = |format, options: &ConvertOptions| {
        archive.convert(format, std::io::sink(), options).unwrap().choice.map(|choice| choice.kind)
    };
    assert_eq!(kind(OutputFormat::Text, &options), None);
    options.article = true;
    for format in [
        OutputFormat::Text,
        OutputFormat::Markdown,
        OutputFormat::Json,
        OutputFormat::Html,
        OutputFormat::Epub,
    ] {
        assert_eq!(kind(format, &options), Some(PageKind::Article), "{format:?}");
    }
}
