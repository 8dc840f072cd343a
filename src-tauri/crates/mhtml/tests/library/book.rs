//! EPUB books. `make corpus` has epubcheck read those of real archives.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use mhtml::{Archive, Book, ConvertOptions, Error, Existing, OutputFormat};

use crate::build::*;
use crate::main_content::paragraphs;
use crate::oracle::assert_book_contained;
use crate::unpacked::{assert_has, assert_in_order};

/// The files of the book's own folder, by their names.
fn files(epub: Vec<u8>) -> BTreeMap<String, String> {
    assert_book_contained(&epub);
    let mut zip = zip::ZipArchive::new(Cursor::new(epub)).unwrap();
    let file = |at| {
        let (mut file, mut bytes) = (zip.by_index(at).ok()?, Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        Some((file.name().unwrap().replace("book/", ""), String::from_utf8_lossy(&bytes).into()))
    };
    (0..).map_while(file).collect()
}

fn open(html: &str) -> Archive {
    let drawing =
        at("image/svg+xml", "/d.svg", "<svg xmlns='http://www.w3.org/2000/svg' onload='x()'/>");
    Archive::from_bytes(archive(&[
        page(format!("<meta charset=utf-8>{html}")),
        png("/a.png"),
        drawing,
    ]))
    .unwrap()
}

fn book_with(html: &str, options: &ConvertOptions) -> BTreeMap<String, String> {
    let mut epub = Vec::new();
    open(html).convert(OutputFormat::Epub, &mut epub, options).unwrap();
    files(epub)
}

fn book(html: &str) -> BTreeMap<String, String> {
    book_with(html, &ConvertOptions::default())
}

#[test]
fn a_book_has_the_pages_metadata_language_and_headings() {
    let book = book(
        "<html lang=he dir=rtl><title>Low &amp; high</title><meta name=author content='Ann <b>'>\
         <meta name=date content=2024-03-09><h1>Low &amp; high</h1><h3>A</h3><h2>B</h2><h3>C</h3><h2>D</h2><p>x",
    );
    assert_in_order(
        &book["package.opf"],
        &[
            "<dc:title>Low &amp; high<",
            "<dc:language>he<",
            "<dc:creator>Ann &lt;b&gt;<",
            "<dc:date>2024-03-09<",
            "<dc:source>https://site.example/dir/page.html<",
            "direction=\"rtl\"",
        ],
    );
    let outline: String = book["contents.xhtml"]
        .split(['<', '>'])
        .skip_while(|it| *it != "ol")
        .map(|piece| match piece {
            "ol" => "(",
            "/ol" => ")",
            _ if piece.len() == 1 => piece.trim(),
            _ => "",
        })
        .collect();
    assert_eq!(outline, "((AB(C)D))");
    assert_eq!(book["chapter-1-1.xhtml"].matches("Low &amp; high</h1>").count(), 1);
}

#[test]
fn a_picture_is_in_the_book_once_and_a_drawing_is_rewritten() {
    let book =
        book("<p><img src=/a.png><img src=/a.png><img src=/d.svg><img src=/gone.png alt=Map>");
    assert_eq!(
        book.keys().filter(|name| name.starts_with("picture")).collect::<Vec<_>>(),
        ["picture-1.png", "picture-2.svg"]
    );
    assert_in_order(
        &book["chapter-1-1.xhtml"],
        &["picture-1.png", "picture-1.png", "picture-2.svg", "Map"],
    );
    assert!(!book["picture-2.svg"].contains("onload"));
    assert_has(&book["package.opf"], "href=\"picture-1.png\" media-type=\"image/png\"");
}

#[test]
fn formulas_are_valid_mathml_or_else_text() {
    let with = |math: &str| book(&format!("<p><math>{math}</math>"));
    let valid =
        with("<mfrac linethickness=thick><mi mathvariant=bold>a</mi><mn>&lt;2</mn></mfrac>");
    assert_has(
        &valid["chapter-1-1.xhtml"],
        "MathML\"><mrow><mfrac><mi mathvariant=\"bold\">a</mi><mn>&lt;2</mn>",
    );
    assert_has(&valid["package.opf"], "properties=\"mathml\"");
    for broken in ["<mfrac><mi>a</mi></mfrac>", "<mtd><mi>a</mi></mtd>"] {
        let book = with(broken);
        assert!(
            book["chapter-1-1.xhtml"].contains("<code>") && !book["package.opf"].contains("mathml"),
            "{broken}"
        );
    }
}

#[test]
fn notes_link_both_ways_across_the_files_of_a_long_chapter() {
    let book = book(&format!(
        "<p>Tench<sup><a id=r href=#n>1</a></sup>{}<ol><li id=n>A fish. <a href=#r>↩</a></ol>",
        paragraphs(0..2000)
    ));
    assert_has(&book["chapter-1-1.xhtml"], "href=\"chapter-1-2.xhtml#note-1\" id=\"mark-1\"");
    assert_in_order(
        &book["chapter-1-2.xhtml"],
        &["id=\"note-1\"", "chapter-1-1.xhtml#mark-1", "A fish."],
    );
}

#[test]
fn addresses_and_languages_are_written_as_the_standards_want() {
    let book = book("<p lang='en_US'><a href='https://a.example/x|y?q=100%#a#[b]'>link</a>");
    assert_has(&book["chapter-1-1.xhtml"], "https://a.example/x%7Cy?q=100%25#a%23%5Bb%5D\"");
    assert_has(&book["package.opf"], "<dc:language>en<");
}

#[test]
fn article_applies_to_a_book_and_gives_html_readers_layout() {
    let html = format!(
        "<nav><a href=/>Home</a></nav><article><h1>Pond</h1>{}<img src=/a.png></article>",
        paragraphs(0..6)
    );
    let (mut options, mut page) = (ConvertOptions::default(), Vec::new());
    options.article = true;
    open(&html).convert(OutputFormat::Html, &mut page, &options).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert_in_order(&page, &["<main>", "Pond</h1>", "On day 5", "data:image/png;base64"]);
    assert_has(&book(&html)["chapter-1-1.xhtml"], "Home");
    assert!(
        !page.contains("Home") && !book_with(&html, &options)["chapter-1-1.xhtml"].contains("Home")
    );
}

#[test]
fn several_archives_are_chapters_in_their_order_and_none_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("b.mht");
    std::fs::write(&source, archive(&[page("<p>Coots")])).unwrap();
    let made = || {
        let mut book = Book::new(None).unwrap();
        for archive in [open("<title>Tench</title><p>A fish"), Archive::open(&source).unwrap()] {
            book.add(&archive, &ConvertOptions::default()).unwrap();
        }
        book
    };
    let mut epub = Vec::new();
    made().write(&mut epub).unwrap();
    let book = files(epub);
    assert_in_order(&book["package.opf"], &["Tench and 1 more", "chapter-1-1", "chapter-2-1"]);
    assert_in_order(&book["chapter-2-1.xhtml"], &[">b</h1>", "Coots"]);
    assert!(made().save(&source, Existing::Replace).is_err());
    assert!(matches!(Book::new(None).unwrap().write(Vec::new()), Err(Error::NothingSelected)));
}

#[test]
fn the_language_is_told_from_the_text_where_the_page_states_none() {
    let german = "<p>Der Teich liegt östlich der Mühle, und sein Wasserstand wird jeden Morgen an einem bemalten Pfahl abgelesen.";
    for (html, language) in [
        (german.repeat(3), "de"),
        (format!("<html lang=fr>{german}"), "fr"),
        ("<html lang=en><p>연못은 방앗간 동쪽에 있습니다".to_owned(), "ko"),
    ] {
        let book = book(&html);
        assert_has(&book["package.opf"], &format!("<dc:language>{language}<"));
        assert_has(&book["chapter-1-1.xhtml"], &format!("xml:lang=\"{language}\""));
    }
}

#[test]
fn webp_avif_and_bmp_become_files_that_readers_show_and_a_damaged_one_is_said() {
    let mut epub = Vec::new();
    let source = Archive::from_bytes(crate::unpacked::case("paper/picture-kinds.mhtml")).unwrap();
    let converted =
        source.convert(OutputFormat::Epub, &mut epub, &ConvertOptions::default()).unwrap();
    assert_eq!(
        Vec::from_iter(converted.warnings.iter().map(|it| it.kind)),
        [mhtml::WarningKind::PictureLeftOut]
    );
    let mut zip = zip::ZipArchive::new(Cursor::new(epub.clone())).unwrap();
    for name in ["picture-1.png", "picture-2.png", "picture-3.png", "picture-4.jpg"] {
        let mut file = Vec::new();
        zip.by_name(&format!("book/{name}")).unwrap().read_to_end(&mut file).unwrap();
        let pixels = mhtml_raster::decode(&file, 1 << 20).unwrap().into_rgb8();
        let [red, green, blue] = pixels.get_pixel(2, 2).0;
        assert!(
            pixels.width() == 64 && red < 40 && green > 110 && blue < 40,
            "{name}: {red} {green} {blue}"
        );
    }
    let chapter = &files(epub)["chapter-1-1.xhtml"];
    assert!(chapter.contains("Torn map") && !chapter.contains("data:"));
}

#[test]
fn a_drawing_has_only_what_the_standard_allows_and_keeps_its_look() {
    let book = book(
        "<svg width=200 height=100 zindex=3><linearGradient id=':a' spreadMethod=''><stop stop-color=red /></linearGradient>\
         <g x=1 writing-mode=horizontal-tb><path/><rect width=9 height=9 fill='url(#:a)'/><use href=#gone />\
         <a href=/x><text font-size=9>Tench &amp; eels</text></a>\
         <foreignObject width=9 height=9><div><p>Coots</p></div></foreignObject></g></svg>",
    );
    let drawing = &book["picture-1.svg"];
    assert_in_order(
        drawing,
        &[
            "id=\"id-3a61\"",
            "offset=\"0\"",
            "fill:url(#id-3a61)",
            "font-size:9px",
            "Tench &amp; eels",
            "Coots",
        ],
    );
    for refused in ["zindex", "spreadMethod", "<path", "<g x", "writing-mode=", "<a", "<p>"] {
        assert!(!drawing.contains(refused), "{refused} in {drawing}");
    }
}

#[test]
fn a_book_has_a_cover_with_its_title() {
    let [first, second] =
        ["Tench", "Coots"].map(|title| book(&format!("<title>{title}</title><p>x")));
    assert_in_order(
        &first["package.opf"],
        &["<meta name=\"cover\"", "href=\"cover.png\"", "cover-image"],
    );
    assert_ne!(first["cover.png"], second["cover.png"]);
}

#[test]
fn links_within_the_page_work_in_a_book_and_in_reader() {
    let html = format!(
        "<article><h1>Pond</h1><p><a href='#Über uns'>Below</a> <a href=page.html#gone>Nowhere</a>{}<h2 id='Über uns'>Us</h2>{}</article>",
        paragraphs(0..2000),
        paragraphs(0..2)
    );
    let (book, id) = (book(&html), "at-_c3_9cber_20uns");
    assert_in_order(
        &book["chapter-1-1.xhtml"],
        &[&format!("href=\"chapter-1-3.xhtml#{id}\">Below"), "<a>Nowhere"],
    );
    assert_has(&book["chapter-1-3.xhtml"], &format!("id=\"{id}\""));
    assert_in_order(
        &crate::metadata::reader(&html),
        &[&format!("href=#{id}>"), &format!("id={id}>")],
    );
}

#[test]
fn a_picture_that_fills_a_small_frame_has_the_size_of_that() {
    let book = book(
        "<div style='width:24px;height:24px'><a><img src=/a.png width=800 style=width:100%></a></div><p><img src=/a.png style=height:30px>",
    );
    assert_in_order(&book["chapter-1-1.xhtml"], &["width=\"24\"", "height=\"30\""]);
}
