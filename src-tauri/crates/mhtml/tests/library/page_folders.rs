//! Pages with a folder beside them, and ScrapBook's folders.

use std::fs;
use std::path::PathBuf;

use mhtml::{
    Archive, ArchiveKind, Error, Existing, Limit, OpenOptions, OutputFormat, UnpackOptions,
    WarningKind,
};
use tempfile::TempDir;

use crate::build::PNG;
use crate::oracle::assert_every_output_contained;
use crate::unpacked::assert_has;

struct Disk(TempDir);

impl Disk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let disk = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            fs::create_dir_all(disk.path(name).parent().unwrap()).unwrap();
            fs::write(disk.path(name), bytes).unwrap();
        }
        disk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn open(&self, name: &str) -> Archive {
        Archive::open(self.path(name)).unwrap()
    }
}

fn text_of(archive: &Archive, format: OutputFormat) -> String {
    let mut out = Vec::new();
    archive.convert(format, &mut out, &Default::default()).unwrap();
    String::from_utf8(out).unwrap()
}

fn warnings(archive: &Archive) -> Vec<WarningKind> {
    archive.warnings().iter().map(|warning| warning.kind).collect()
}

#[test]
fn chromes_page_has_its_styles_pictures_frames_and_address() {
    let page = "<!DOCTYPE html>\n<!-- saved from url=(0026)https://site.example/ponds -->\n<html>\
        <link rel=stylesheet href='./Étang &amp; co_files/css'><script src='./Étang &amp; co_files/a.js.下载'></script>\
        <h1 id=top>Newts</h1><p class=menu>Hidden</p><noscript>No scripts</noscript><a href='https://site.example/ponds#top'>Up</a>\
        <iframe src='./Étang &amp; co_files/saved_resource.html'></iframe>";
    let disk = Disk::with(&[
        ("renamed.html", page.as_bytes()),
        // A Mac writes the accent apart from its letter.
        ("E\u{301}tang & co_files/css", b".menu{display:none}"),
        ("E\u{301}tang & co_files/a.js.下载", b"go()"),
        ("E\u{301}tang & co_files/saved_resource.html", b"<p>Frogs <img src='./a(1).png'>"),
        ("E\u{301}tang & co_files/a(1).png", PNG),
    ]);
    let archive = disk.open("renamed.html");
    let (summary, health) = (archive.summary().unwrap(), archive.check().unwrap());
    assert_eq!(
        (summary.kind, summary.url.as_deref()),
        (ArchiveKind::CompletePage, Some("https://site.example/ponds"))
    );
    assert_eq!(summary.producer.as_deref(), Some("Chrome or Edge"));
    assert!(health.missing.is_empty() && health.warnings.is_empty(), "{health:?}");
    assert_eq!(text_of(&archive, OutputFormat::Text), "Newts\n\nUp\n\nFrogs\n");
    assert_has(&text_of(&archive, OutputFormat::Html), "href=\"#top\"");
    assert_eq!(archive.parts().filter(|part| part.media_type() == "text/javascript").count(), 1);
    assert_every_output_contained(&archive);
}

#[test]
fn the_folder_is_found_in_any_language_encoding_and_letter_case() {
    let gbk = encoding_rs::GBK.encode("<html><meta charset=gbk><img src='池塘_files/蛙.png'>").0;
    for (name, page, picture) in [
        (
            "My Pond.html",
            &b"<html><img src='My%20Pond-Dateien/a%20b.png'>"[..],
            "My Pond-Dateien/a b.png",
        ),
        ("POND.HTM", b"<HTML><IMG SRC='Pond_fichiers/A.PNG'>", "pond_fichiers/a.png"),
        ("池塘.html", &gbk, "池塘_files/蛙.png"),
        ("New.html", b"<html><img src='Old_files/a.png'>", "New_files/a.png"),
        ("Pond.html", b"<html><img src='Pond_files/100%25%20%231.png'>", "Pond_files/100% #1.png"),
    ] {
        let disk = Disk::with(&[(name, page), (picture, PNG)]);
        let archive = disk.open(name);
        assert_has(&text_of(&archive, OutputFormat::Markdown), "data:image/png");
        assert!(archive.is_evident() && archive.summary().unwrap().url.is_none());
        let folder = OpenOptions::default().page_folder(disk.path(name)).unwrap().unwrap();
        assert!(folder.is_dir() && folder.starts_with(disk.path("")));
    }
}

#[test]
fn words_page_is_words() {
    let page = "<html><head><meta name=ProgId content=Word.Document><meta name=Generator content='Microsoft Word 15'>\
        <link rel=File-List href='Letter.fld/filelist.xml'><!--[if gte mso 9]><xml><o:LastSaved>2024-04-22T12:05:00Z</o:LastSaved></xml><![endif]-->\
        <style>@page WordSection1{mso-header:url('Letter.fld/header.htm') h1} div.WordSection1{page:WordSection1}</style></head>\
        <body><div class=WordSection1><p>Dear warden</div>";
    let header = b"<html><div style='mso-element:header' id=h1><p>Pond Trust</div>";
    let disk = Disk::with(&[
        ("Letter.htm", page.as_bytes()),
        ("Letter.fld/filelist.xml", b"<xml/>"),
        ("Letter.fld/header.htm", header),
    ]);
    let archive = disk.open("Letter.htm");
    let summary = archive.summary().unwrap();
    assert_eq!(
        (summary.application, summary.timestamp),
        (Some(mhtml::Application::Word), Some(1_713_787_500))
    );
    assert_has(&text_of(&archive, OutputFormat::Html), "Pond Trust");
}

#[test]
fn a_lost_folder_is_named() {
    let page = b"<!-- saved from url=(0021)https://site.example/ --><HTML><META content='MSHTML 6.00' name=GENERATOR><IMG src='Pond_files/a.png'>";
    let archive = Disk::with(&[("Pond.htm", page)]).open("Pond.htm");
    assert_eq!(archive.summary().unwrap().producer.as_deref(), Some("Internet Explorer"));
    assert_eq!(warnings(&archive), [WarningKind::FolderMissing]);
    assert_has(&archive.warnings()[0].message, "(Pond_files)");
}

#[test]
fn an_error_page_in_a_pictures_place_is_reported() {
    let disk = Disk::with(&[
        ("Pond.html", b"<html><img src=Pond_files/a.png>"),
        ("Pond_files/a.png", b"<html>Not found"),
    ]);
    assert_eq!(warnings(&disk.open("Pond.html")), [WarningKind::TypeCorrected]);
}

#[test]
fn only_files_that_the_page_leads_to_are_read() {
    let disk = Disk::with(&[
        ("Pond.html", b"<html><link rel=stylesheet href=Pond_files/s.css>"),
        ("Pond_files/s.css", b"p{background:url(deep/a\\ b.png)}"),
        ("Pond_files/deep/a b.png", PNG),
        ("Pond_files/my tax return.txt", b"private"),
        ("Pond_files/.DS_Store", b"x"),
    ]);
    let archive = disk.open("Pond.html");
    assert_eq!(
        archive.parts().map(|part| part.file_name()).collect::<Vec<_>>(),
        ["index.html", "a-b.png", "s.css"]
    );
    assert_eq!(warnings(&archive), [WarningKind::UnusedFiles]);
    assert_has(&archive.warnings()[0].message, "(1 of 3)");
}

#[test]
fn scrapbooks_folder_needs_its_sign() {
    let dat = "id\t20240422120539\r\ntitle\tPond\r\nchars\tShift_JIS\r\nsource\thttps://site.example/\r\n";
    let page = encoding_rs::SHIFT_JIS.encode("<html><p>池<img src=a.png>").0;
    let marked = b"<html data-scrapbook-source='https://site.example/'><img src=a.png>";
    for (folder, page, dat, parts) in [
        ("any", &page[..], dat, 2),
        ("any", &page, "Client UrlCache MMF Ver 5.2", 1),
        ("20240422120539123", marked, "", 2),
        ("Downloads", marked, "", 1),
    ] {
        let [index, picture, record] =
            ["index.html", "a.png", "index.dat"].map(|name| format!("{folder}/{name}"));
        let disk = Disk::with(&[(&index, page), (&picture, PNG), (&record, dat.as_bytes())]);
        assert_eq!(disk.open(&index).parts().len(), parts, "{folder} {dat}");
    }
    let archive =
        Disk::with(&[("index.html", &page), ("index.dat", dat.as_bytes())]).open("index.html");
    let summary = archive.summary().unwrap();
    assert_eq!((summary.kind, summary.title.as_deref()), (ArchiveKind::ScrapBook, Some("Pond")));
    assert_eq!(text_of(&archive, OutputFormat::Text), "池\n");
}

#[test]
fn the_limits_count_the_folder() {
    let disk = Disk::with(&[
        ("Pond.html", b"<html><img src=Pond_files/a.png><img src=Pond_files/b.png>"),
        ("Pond_files/a.png", &[0; 5000]),
        ("Pond_files/b.png", PNG),
    ]);
    let [mut small, mut few]: [OpenOptions; 2] = Default::default();
    (small.limits.max_size, few.limits.max_parts) = (4000, 1);
    assert!(matches!(
        small.open(disk.path("Pond.html")),
        Err(Error::Limit { limit: Limit::Size, .. })
    ));
    assert!(matches!(
        few.open(disk.path("Pond.html")),
        Err(Error::Limit { limit: Limit::Parts, .. })
    ));
}

#[test]
fn no_export_replaces_a_file_of_the_folder() {
    let disk = Disk::with(&[
        ("Pond.html", b"<html><img src=Pond_files/a.png>"),
        ("Pond_files/a.png", PNG),
    ]);
    let (archive, mut options) = (disk.open("Pond.html"), UnpackOptions::default());
    options.clear = true;
    assert!(matches!(
        archive.unpack(disk.path("Pond_files"), &options),
        Err(Error::SourceInsideTarget(_))
    ));
    assert!(archive.save(&disk.path("Pond_files/a.png"), Existing::Replace, |_| Ok(())).is_err());
    assert_eq!(fs::read(disk.path("Pond_files/a.png")).unwrap(), PNG);
}
