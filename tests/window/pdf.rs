//! Makes PDF files with the command, and reads them back with poppler.

use std::path::Path;
use std::process::Command;

use mhtml_tests::binary;
use mhtml_tests::desktop::{Desktop, run};

pub fn text_of(pdf: &Path) -> String {
    run("pdftotext", &["-layout", pdf.to_str().unwrap(), "-"])
}

/// The text of the PDF that the command makes.
pub fn converted(desktop: &Desktop, source: &Path) -> String {
    converted_with(desktop, source, "").0
}

/// The same, with the command's warnings about its layout.
pub fn converted_with(desktop: &Desktop, source: &Path, flags: &str) -> (String, String) {
    let mut mhtml = Command::new(binary("mhtml"));
    mhtml
        .args(["convert", "--force", "--to", "pdf", "-o"])
        .arg(desktop.path("out/a.pdf"))
        .arg(source)
        .args(flags.split_whitespace());
    let output = mhtml.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let said = String::from_utf8(output.stderr).unwrap();
    (
        text_of(&desktop.path("out/a.pdf")),
        said.lines().filter(|line| line.contains("layout")).collect(),
    )
}

pub fn pages_of(pdf: &Path) -> Vec<String> {
    text_of(pdf).split_terminator('\u{c}').map(str::to_owned).collect()
}

/// How many pixels of all pages have this colour, at 72 to the inch.
pub fn pixels_of(pdf: &Path, colour: [u8; 3]) -> usize {
    let pages = Command::new("pdftoppm").args(["-r", "72"]).arg(pdf).output().unwrap().stdout;
    pages.windows(3).filter(|pixel| *pixel == colour).count()
}

/// Each word with its page, and its left, top, right and bottom in points.
pub fn words_of(pdf: &Path) -> Vec<(String, usize, [f64; 4])> {
    let boxes = run("pdftotext", &["-bbox", pdf.to_str().unwrap(), "-"]);
    let pages = boxes.split("<page ").skip(1).enumerate();
    let lines = pages.flat_map(|(page, text)| text.lines().map(move |line| (page, line)));
    let word = |(page, line): (usize, &str)| {
        let sides: Vec<f64> = line.split('"').filter_map(|it| it.parse().ok()).collect();
        let text = line.strip_suffix("</word>")?.rsplit_once('>')?.1;
        Some((text.to_owned(), page, sides.try_into().ok()?))
    };
    lines.filter_map(word).collect()
}

/// Poppler's XML, which has the links and the outline.
pub fn xml_of(pdf: &Path) -> String {
    run("pdftohtml", &["-xml", "-i", "-stdout", pdf.to_str().unwrap()])
}

/// The outline, as `Title@page` with brackets around each level.
pub fn outline_of(pdf: &Path) -> String {
    let xml = xml_of(pdf);
    let piece = |line: &str| match line {
        "<outline>" => "(".to_owned(),
        "</outline>" => ")".to_owned(),
        _ => {
            let item = line
                .strip_prefix("<item page=\"")
                .and_then(|rest| rest.strip_suffix("</item>")?.split_once("\">"));
            item.map(|(page, title)| format!("{title}@{page} ")).unwrap_or_default()
        }
    };
    xml.lines().map(piece).collect::<String>().replace(" )", ")")
}
