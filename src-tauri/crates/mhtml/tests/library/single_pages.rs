//! Pages that hold all that they use: SingleFile, monolith, Save Page WE and WebScrapBook.

use encodify::base64;
use mhtml::{Archive, ArchiveKind, Category, OutputFormat, WarningKind};

use crate::build::PNG;
use crate::other_saves::SINGLE_FILE_MARK;
use crate::unpacked::{Folder, assert_has, convert};

fn png_url() -> String {
    format!("data:image/png;base64,{}", base64::STANDARD.encode(PNG))
}

fn saved(html: &str) -> String {
    format!("<!DOCTYPE html><html>{SINGLE_FILE_MARK}{}", html.replace("PNG", &png_url()))
}

fn pictures(page: &str) -> Vec<Vec<u8>> {
    let archive = Archive::from_bytes(page).unwrap();
    let pictures = archive.parts().filter(|part| part.category() == Category::Image);
    pictures.map(|part| part.bytes().unwrap()).collect()
}

#[test]
fn each_saver_gives_its_address_date_and_name() {
    let long_style = format!("<style>{}</style>", "p{top:0}".repeat(20_000));
    for (page, producer) in [
        ("<html><!--\r\n Page saved with SingleFile \r\n url: URL \r\n saved date: Mon Apr 22 2024 20:05:39 GMT+0800 (台北標準時間)\r\n info: url: other\r\n-->".to_owned(), "SingleFile"),
        ("<!-- Saved from URL at 2024-04-22T12:05:39Z using monolith v2.8.1 -->\n<html>".to_owned(), "monolith"),
        (format!("<html><head>{long_style}<meta name=savepage-url content=URL><meta name=savepage-date content='Mon Apr 22 2024 14:05:39 GMT+0200'>"), "Save Page WE"),
        ("<html data-scrapbook-source=URL data-scrapbook-create=20240422120539123>".to_owned(), "WebScrapBook"),
    ] {
        let page = page.replace("URL", "https://site.example/a?b#c") + "<p>Newts";
        let utf16: Vec<u8> = "\u{FEFF}".encode_utf16().chain(page.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for bytes in [page.clone().into_bytes(), format!("\u{FEFF}{page}").into(), utf16] {
            let archive = Archive::from_bytes(bytes.clone()).unwrap();
            let summary = archive.summary().unwrap();
            assert_eq!(summary.producer.as_deref(), Some(producer));
            assert_eq!(summary.url.as_deref(), Some("https://site.example/a?b#c"));
            assert_eq!((summary.timestamp, summary.file_size), (Some(1_713_787_539), bytes.len() as u64));
            assert!(archive.is_evident());
            assert_eq!(convert(bytes, OutputFormat::Text), "Newts\n");
        }
    }
}

#[test]
fn a_page_with_no_mark_stays_plain_and_so_does_our_own_export() {
    let export = Folder::of_bytes(saved("<p>Newts")).read("index.html");
    assert_has(&export, "saved with SingleFile");
    for page in [
        &export,
        "<!-- saved from url=(0014)about:internet --><html><p>Newts",
        "<html><p><!-- Page saved with SingleFile -->",
    ] {
        let archive = Archive::from_bytes(page).unwrap();
        assert_eq!(
            (archive.summary().unwrap().kind, archive.is_evident()),
            (ArchiveKind::Html, false)
        );
    }
}

#[test]
fn an_embedded_picture_is_one_part_wherever_it_is_used() {
    for html in [
        "<img src=PNG><img src='PNG'><p style='background:url(PNG)'>",
        "<style>p{background:url(\"PNG\")}</style>",
        "<img srcset='PNG 2x'>",
        "<iframe srcdoc='<img src=&quot;PNG&quot;>'></iframe>",
    ] {
        assert_eq!(pictures(&saved(html)), [PNG], "{html}");
        let folder = Folder::of_bytes(saved(html));
        assert_has(&folder.index(), "image.png");
        assert!(folder.missing().is_empty() && folder.warnings().is_empty());
    }
    assert_eq!(pictures(&saved("<img src=PNG>").replace("==>", ">")), [PNG], "with no padding");
}

#[test]
fn a_url_that_the_page_only_shows_stays_text() {
    let page = saved("<pre>&lt;img src=\"PNG\"></pre><input value='PNG'>");
    assert_eq!(convert(page.clone(), OutputFormat::Text).matches(&png_url()).count(), 2);
    assert!(pictures(&page).is_empty());
}

#[test]
fn a_url_that_goes_on_after_a_line_end_is_left_whole() {
    for gap in ["\n", "&#10;", "%0A"] {
        let url = png_url().replace("KGgo", &format!("KGgo{gap}"));
        assert!(pictures(&saved(&format!("<img src='{url}'>"))).is_empty(), "{gap}");
    }
}

#[test]
fn a_picture_in_a_variable_is_a_picture() {
    let page = saved(
        r#"<style>:root{--sf-img-1: url("data:,");--sf-img-12: /* original URL: x */ url("PNG")}</style>
        <img alt=Newt src='data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"><rect fill-opacity="0"/></svg>'
        style="background-image:var(--sf-img-12)!important">"#,
    );
    assert_eq!(convert(page.clone(), OutputFormat::Markdown), format!("![Newt]({})\n", png_url()));
    let index = Folder::of_bytes(page).index();
    assert_has(&index, "background-image:none");
    assert_has(&index, "width=\"90\" height=\"60\"");
}

#[test]
fn the_savers_bar_goes_and_its_notes_and_highlights_stay() {
    let page = saved(
        "<style>.single-file-highlight-yellow{background-color:#ffff7c!important}</style>\
         <p>Count the <span class='single-file-highlight single-file-highlight-yellow'>newts</span> today.</p>\
         <single-file-note><template shadowroot=open><img class=note-remove src=PNG><textarea>Ask Ann</textarea></template></single-file-note>\
         <single-file-infobar><template shadowrootmode=open><style>p{background:url(PNG)}</style><img src=PNG>Saved on Monday</template></single-file-infobar>\
         <noscript>Turn on scripts</noscript>",
    );
    let markdown = convert(page.clone(), OutputFormat::Markdown);
    assert_has(&markdown, "==newts==");
    assert_has(&markdown, "Ask Ann");
    assert!(pictures(&page).is_empty());
    assert!(!["Monday", "scripts", "!["].iter().any(|word| markdown.contains(word)), "{markdown}");
    assert_has(&Folder::of_bytes(page).index(), "shadowrootmode=\"open\"");
}

#[test]
fn other_savers_shadow_roots_show() {
    for page in [
        "<html data-scrapbook-source=x><div data-scrapbook-shadowdom='&lt;p&gt;Newts &amp;amp; frogs'></div>",
        "<html><meta name=savepage-url content=x><div><template data-savepage-shadowroot><p>Newts &amp; frogs</template></div>\
         <div id=savepage-pageinfo-bar-container>Saved</div>",
    ] {
        assert_eq!(convert(page, OutputFormat::Text), "Newts & frogs\n");
    }
}

#[test]
fn a_frame_and_a_legacy_encoding_keep_their_text() {
    let html = "<html data-scrapbook-source=x><meta charset=shift_jis><p title=池>池<iframe srcdoc='沼&amp;nbsp;&amp;lt;a'></iframe>";
    let text = convert(encoding_rs::SHIFT_JIS.encode(html).0, OutputFormat::Text);
    assert_eq!(text.split_whitespace().collect::<Vec<_>>(), ["池", "沼", "<a"]);
}

#[test]
fn pictures_that_only_a_script_would_load_are_said_to_lack() {
    let page = "<html><script id=savepage-pageloader></script><meta name=savepage-url content=x>";
    assert_eq!(Archive::from_bytes(page).unwrap().warnings()[0].kind, WarningKind::NotDrawn);
}
