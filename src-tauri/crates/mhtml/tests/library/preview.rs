//! The page that Quick Look shows.

use std::time::Duration;

use mhtml::{Preview, PreviewOptions};

use crate::build::{PNG, archive, at, page, png};
use crate::oracle::{assert_preview_contained, contained_preview};

const ROOM: u64 = 400_000;

fn picture(location: &str, size: usize) -> Vec<u8> {
    at("image/png", location, [PNG, &vec![7; size]].concat())
}

fn size_of(preview: &Preview) -> u64 {
    (preview.html.len() + preview.attachments.iter().map(|one| one.bytes.len()).sum::<usize>())
        as u64
}

#[test]
fn pictures_are_attached_once_and_links_lead_nowhere() {
    let html = "<link rel=stylesheet href=/a.css><img src=/a.png><img src=/a.png><a href=https://far.example/>Far</a>";
    let sheet = at("text/css", "/a.css", "body{background:url(b.png)}");
    let preview =
        contained_preview(&archive(&[page(html), png("/a.png"), sheet, png("/b.png")]), ROOM);
    // The sheet's picture is inside the sheet's own `data:` URL.
    let [one] = &preview.attachments[..] else { panic!("{preview:?}") };
    assert_eq!((one.media_type, &one.bytes[..], &preview.notice), ("image/png", PNG, &None));
    assert_eq!(preview.html.matches(&format!("src=\"cid:{}\"", one.id)).count(), 2);
    assert!(!preview.html.contains("far.example") && preview.html.contains("Far"));
}

#[test]
fn what_has_no_room_is_left_out_and_counted() {
    let html =
        "<img src=/a.png><img src=/huge.png><img src=/b.png><iframe src=/long></iframe><p>The end";
    let long = at("text/html", "/long", "<p>Newts".repeat(50_000));
    let parts = [
        page(html),
        picture("/a.png", 100_000),
        picture("/huge.png", 900_000),
        png("/b.png"),
        long,
    ];
    let preview = contained_preview(&archive(&parts), ROOM);
    assert_eq!(preview.attachments.len(), 2);
    assert!(
        preview.html.contains("The end")
            && preview.html.contains("no room for 2 pictures or other parts")
    );
}

#[test]
fn a_long_page_is_cut_between_tags_and_says_so() {
    for (line, room) in [("<p title='a > b'>Newts <img src=/a.png>", ROOM), ("<b>.</b>", 1 << 30)] {
        let html = format!("<h1>Start</h1>{}<p>The end", line.repeat(50_000));
        let preview = contained_preview(&archive(&[page(html), png("/a.png")]), room);
        assert!(preview.html.contains("<h1>Start") && !preview.html.contains("The end"));
        assert!(preview.html.contains("shows only the start") && size_of(&preview) < room + 1000);
    }
}

#[test]
fn frames_that_multiply_each_other_stay_within_the_budget() {
    let level = |n: usize| {
        at("text/html", &format!("/{n}"), format!("<iframe src=/{}></iframe>", n + 1).repeat(20))
    };
    let preview = contained_preview(&archive(&(0..10).map(level).collect::<Vec<_>>()), ROOM);
    assert!(preview.notice.is_some() && size_of(&preview) < ROOM + 1000);
}

#[test]
fn damage_is_said() {
    let whole = archive(&[page("<p>Newts".repeat(100))]);
    let preview = contained_preview(&whole[..whole.len() - 200], ROOM);
    assert!(preview.html.contains("Newts") && preview.html.contains("This archive is damaged"));
}

#[test]
fn a_bad_file_gives_a_sentence_in_which_its_names_stay_text() {
    let preview = contained_preview(b"just some words", ROOM);
    assert_eq!(
        preview.notice.unwrap(),
        "There is no preview, because this is not a web archive: it has neither MIME headers nor HTML."
    );
    let two = crate::wrapped::zipped(&[("<img src=x>.mht", b""), ("b.mht", b"")]);
    assert!(contained_preview(&two, ROOM).html.contains("&lt;img src=x&gt;.mht"));
}

#[test]
fn with_no_time_left_it_says_that_the_archive_is_too_large() {
    let mut options = PreviewOptions::default();
    options.max_time = Duration::ZERO;
    let preview = mhtml::preview(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/sample.mhtml"),
        &options,
    );
    assert!(preview.html.contains("too large for a preview"));
}

#[test]
fn of_a_huge_file_only_the_start_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let whole = archive(&[page("<p>Newts"), at("video/mp4", "/film", "")]);
    std::fs::write(&file, &whole[..whole.len() - 30]).unwrap();
    // This is a hole, which takes no room on the disk.
    file.as_file().set_len(1 << 30).unwrap();
    let mut options = PreviewOptions::default();
    options.max_time = Duration::MAX;
    let preview = mhtml::preview(&file, &options);
    assert!(preview.html.contains("Newts") && preview.html.contains("shows only the start"));
}

#[test]
#[ignore = "`make corpus` runs it, with a path on each line of ARCHIVES"]
fn the_previews_of_real_archives_are_contained() {
    for path in std::env::var("ARCHIVES").unwrap().lines() {
        let preview = mhtml::preview(path, &PreviewOptions::default());
        assert_preview_contained(&preview);
        assert!(!preview.html.contains("There is no preview"), "{path}");
    }
}

#[test]
fn deep_nesting_fits_into_the_small_stack_of_quick_looks_thread() {
    let frame = |depth: usize| {
        let inner = format!("<noscript><noscript><iframe src=/{}></iframe>", depth + 1);
        at("text/html", &format!("/{depth}"), format!("<link rel=stylesheet href=/0.css>{inner}"))
    };
    let sheet = |depth: usize| {
        at("text/css", &format!("/{depth}.css"), format!("@import '{}.css';", depth + 1))
    };
    let frames = [page("<p>Tench<iframe src=/0></iframe>")].into_iter().chain((0..4).map(frame));
    let shapes =
        format!("<p>Tench{}", "<v:group><v:shape><v:textbox><m:oMath><m:f><m:num>".repeat(400));
    for parts in [
        Vec::from_iter(frames.chain((0..2).map(sheet))),
        [page("<link rel=stylesheet href=/0.css><p>Tench")]
            .into_iter()
            .chain((0..15).map(sheet))
            .collect(),
        vec![page(format!("<p>Tench{}", "<div><table><td><svg><g>".repeat(5000)))],
        vec![crate::build::word_page(&shapes)],
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, archive(&parts)).unwrap();
        let mut options = PreviewOptions::default();
        options.max_time = Duration::from_secs(600);
        let thread = std::thread::Builder::new().stack_size(512 << 10);
        let preview =
            thread.spawn(move || mhtml::preview(&file, &options)).unwrap().join().unwrap();
        assert!(preview.html.contains("Tench"), "{:?}", preview.notice);
    }
}
