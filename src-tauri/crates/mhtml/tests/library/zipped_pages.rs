//! MAFF, HTZ, SingleFile's ZIP files, and crawls.

use mhtml::{Archive, ArchiveKind, Error, Limit, OpenOptions, OutputFormat};

use crate::build::PNG;
use crate::oracle::assert_every_output_contained;
use crate::unpacked::{Folder, assert_has, case, convert};
use crate::wrapped::{gzipped, zipped};

fn refusal(bytes: Vec<u8>) -> String {
    Archive::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn each_form_of_singlefiles_zip_gives_the_page() {
    let manifest = br#"{"originalUrl":"https://site.example/pond","title":"Pond","archiveTime":"2024-04-22T12:05:39.000Z"}"#;
    let files: [(&str, &[u8]); 5] = [
        ("index.html", b"<html><img src=images/0.png><iframe src=frames/0/index.html></iframe>"),
        ("manifest.json", manifest),
        ("images/0.png", PNG),
        ("frames/0/index.html", b"<p>Newts"),
        ("frames/0/manifest.json", b"{}"),
    ];
    let names = files.map(|(name, _)| format!("1713787539_4/{name}"));
    let in_folder: Vec<_> =
        names.iter().zip(files).map(|(name, (_, bytes))| (name.as_str(), bytes)).collect();
    let extracting =
        [b"<!DOCTYPE html> <html data-sfz>Please wait<xmp>", &zipped(&files)[..], &[b' '; 50_000]]
            .concat();
    let mailed = zipped(&[("pond.html", &extracting)]);
    for bytes in [zipped(&files), zipped(&in_folder), extracting, mailed] {
        let folder = Folder::of_bytes(bytes.clone());
        let summary = folder.archive.summary().unwrap();
        assert_eq!(
            (summary.kind, summary.timestamp),
            (ArchiveKind::SinglePage, Some(1_713_787_539))
        );
        assert_eq!(summary.url.as_deref(), Some("https://site.example/pond"));
        assert_eq!((folder.names().len(), folder.missing().len()), (3, 0));
        assert_eq!(convert(bytes, OutputFormat::Text), "Newts\n");
    }
}

#[test]
fn a_maff_file_has_a_section_for_each_page_with_its_own_files() {
    let maff = case("saves/ponds.maff");
    let archive = Archive::from_bytes(maff.clone()).unwrap();
    let summary = archive.summary().unwrap();
    assert_eq!((summary.kind, summary.timestamp), (ArchiveKind::Maff, Some(1_713_787_539)));
    assert_eq!(summary.url.as_deref(), Some("https://site.example/?a&b"));
    let titles: Vec<_> =
        archive.sections().unwrap().into_iter().map(|section| section.title).collect();
    assert_eq!(titles, ["Mill pond", "Étang", "Page 3"]);
    // Both pages have a style sheet of one name, and each hides another word.
    let text = convert(maff.clone(), OutputFormat::Text);
    assert_eq!(
        ["Newts", "Toads", "Tritons", "Crapauds"].map(|word| text.contains(word)),
        [true, false, false, true]
    );
    assert_has(&convert(maff.clone(), OutputFormat::Markdown), "data:image/png");
    assert_eq!(convert(maff, OutputFormat::Html).matches("<iframe").count(), 2);
    assert!(assert_every_output_contained(&archive).values().all(|is_read| *is_read));
}

#[test]
fn an_index_that_only_redirects_is_followed() {
    let htz = zipped(&[
        ("index.html", b"<html data-scrapbook-source='https://site.example/'><meta http-equiv=refresh content='0; url=index.xhtml'>"),
        ("index.xhtml", b"<html xmlns='http://www.w3.org/1999/xhtml'><head><script/></head><body>Newts</body></html>"),
    ]);
    assert_eq!(
        Archive::from_bytes(htz.clone()).unwrap().summary().unwrap().kind,
        ArchiveKind::ScrapBook
    );
    assert_eq!(convert(htz, OutputFormat::Text), "Newts\n");
}

#[test]
fn a_page_that_was_zipped_with_its_folder_opens_and_a_zipped_site_is_no_evident_save() {
    let complete =
        zipped(&[("Pond.html", b"<html><img src=Pond_files/a.png>"), ("Pond_files/a.png", PNG)]);
    let folder = Folder::of_bytes(complete);
    assert!(folder.archive.is_evident() && folder.missing().is_empty());
    let site = zipped(&[("site/index.html", b"<html><p>Newts"), ("site/about.html", b"<html>")]);
    assert!(!Archive::from_bytes(site).unwrap().is_evident());
}

#[test]
fn a_name_in_a_zip_file_is_no_address_and_no_path() {
    let htz = zipped(&[
        ("index.html", b"<html><img src=https://x.example/a.png>"),
        ("https://x.example/a.png", PNG),
        ("../../b.png", PNG),
    ]);
    let folder = Folder::of_bytes(htz);
    assert_eq!(
        (folder.missing(), folder.names()),
        (vec!["https://x.example/a.png"], vec!["index.html", "a.png", "b.png"])
    );
}

#[test]
fn a_cut_a_nested_and_an_oversized_file_are_refused() {
    for name in ["saves/ponds.maff", "saves/extracting.html"] {
        let whole = case(name);
        assert_has(&refusal(whole[..whole.len() / 2].to_vec()), "cut off or damaged");
    }
    let nested = (0..3).fold(case("saves/ponds.maff"), |inner, _| zipped(&[("a.maff", &inner)]));
    assert_has(&refusal(nested), "packed over and over");
    let page_in_page = zipped(&[
        ("index.html", &case("saves/extracting.html")),
        ("manifest.json", br#"{"originalUrl":""}"#),
    ]);
    assert_has(&refusal(page_in_page), "packed again");

    let zeros = vec![0; 600_000];
    let large = zipped(&[("index.html", b"<html>"), ("a.bmp", &zeros), ("b.bmp", &zeros)]);
    let mut options = OpenOptions::default();
    options.limits.max_size = 1_000_000;
    assert!(matches!(options.open_bytes(large), Err(Error::Limit { limit: Limit::Size, .. })));
}

#[test]
fn a_crawl_is_refused_by_its_name() {
    let warc = b"WARC/1.1\r\nWARC-Type: response\r\nContent-Type: application/http\r\n\r\nHTTP/1.1 200 OK\r\n\r\n<html>";
    let wacz = zipped(&[("datapackage.json", b"{}"), ("archive/data.warc.gz", &gzipped(warc))]);
    for (bytes, format) in [
        (warc.to_vec(), "WARC"),
        (gzipped(warc), "WARC"),
        (zipped(&[("a.warc", warc)]), "WARC"),
        (wacz, "WACZ"),
    ] {
        assert_eq!(
            refusal(bytes),
            format!(
                "this is a {format} file, the record of a web crawl: open it with ReplayWeb.page"
            )
        );
    }
}
