use mhtml::OutputFormat::{Html, Markdown, Text};
use mhtml::{Archive, ConvertOptions, WarningKind};

use crate::build::*;
use crate::unpacked::{assert_has, convert};

/// The content of the first `data:` URL of this type.
fn inlined(html: &str, media_type: &str) -> String {
    let start = html.split_once(&format!("data:{media_type};charset=utf-8;base64,")).unwrap().1;
    encodify::base64::STANDARD.decode_to_string(start.split('"').next().unwrap()).unwrap()
}

#[test]
fn a_single_file_holds_frames_imports_and_fonts() {
    let bytes = archive(&[
        page("<iframe src=/f.html></iframe>"),
        at("text/html", "/f.html", "<link rel=stylesheet href=a.css>"),
        at("text/css", "/a.css", "@import 'b.css';"),
        at("text/css", "/b.css", "@font-face{src:url(f.woff2)}"),
        at("font/woff2", "/f.woff2", b"wOF2\0\x01\0\0"),
    ]);
    let frame = inlined(&convert(bytes, Html), "text/html");
    assert_has(&frame, "Content-Security-Policy");
    assert_has(
        &inlined(&inlined(&frame, "text/css"), "text/css"),
        "data:font/woff2;base64,d09GMgABAAA=",
    );
}

#[test]
fn in_a_single_file_a_frameset_is_a_grid_of_inline_frames() {
    let html = "<frameset rows='*, 39' cols='20%,2*'><frame name=a><frame name=b></frameset>";
    let single = convert(archive(&[page(html)]), Html);
    assert_has(&single, "grid-template:minmax(0,1fr) 39px/20% minmax(0,2fr);");
    assert!(
        single.matches("<iframe name=").count() == 2 && single.ends_with("</iframe></div>"),
        "{single}"
    );
}

#[test]
fn cycles_are_cut_with_a_warning() {
    let bytes = archive(&[
        page("<iframe src=page.html></iframe><link rel=stylesheet href=/a.css>"),
        at("text/css", "/a.css", "@import 'a.css';"),
    ]);
    let warnings = Archive::from_bytes(bytes)
        .unwrap()
        .convert(Html, Vec::new(), &ConvertOptions::default())
        .unwrap()
        .warnings;
    let found: Vec<_> = warnings.iter().map(|warning| (warning.part, warning.kind)).collect();
    assert_eq!(found, [(Some(0), WarningKind::CycleCut), (Some(1), WarningKind::CycleCut)]);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let html = format!(
        "<style>{}url(x)</style>{}deep",
        "a{(".repeat(20_000),
        "<b><div></b>".repeat(10_000) + &"<div>".repeat(10_000)
    );
    for format in [Html, Text, Markdown] {
        assert_has(&convert(archive(&[page(&html)]), format), "deep");
    }
}

#[test]
fn a_long_part_is_inlined_byte_for_byte_inside_a_sheet_inside_a_frame() {
    let picture: Vec<u8> = PNG.iter().copied().chain((0..200_001).map(|at| at as u8)).collect();
    let bytes = archive(&[
        page("<iframe src=/f.html></iframe>"),
        at("text/html", "/f.html", "<link rel=stylesheet href=a.css>"),
        at("text/css", "/a.css", "p{background:url(a.png)}"),
        at("image/png", "/a.png", &picture),
    ]);
    let sheet = inlined(&inlined(&convert(bytes, Html), "text/html"), "text/css");
    let base64 = encodify::base64::STANDARD.encode(picture);
    assert!(sheet == format!("p{{background:url(\"data:image/png;base64,{base64}\")}}"));
}

#[test]
fn a_check_can_be_cancelled() {
    let (archive, progress) =
        (Archive::from_bytes("<p>Newts").unwrap(), mhtml::Progress::default());
    archive.check_with(&progress).unwrap();
    progress.cancel();
    assert!(matches!(archive.check_with(&progress), Err(mhtml::Error::Cancelled)));
}
