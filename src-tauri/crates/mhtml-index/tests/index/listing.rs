use std::cell::RefCell;
use std::fs;

use mhtml::OpenOptions;
use mhtml_index::{Error, Index, Step};

use crate::build::{PNG, archive, at, page, word_page};
use crate::shelf::{Shelf, found, name_of, update};

fn picture(name: &str, width: u32, height: u32) -> Vec<u8> {
    at("image/png", name, [PNG, &width.to_be_bytes(), &height.to_be_bytes()].concat())
}

#[test]
fn archives_are_found_by_their_content_at_any_depth() {
    let shelf = Shelf::of(&[("a.MHT", "One"), ("deep/er/no extension", "Two"), ("z.txt", "Three")]);
    for (name, content) in [
        ("notes.txt", "Words"),
        ("page.html", "<html><p>Four"),
        ("empty", ""),
        ("._a.MHT", "Finder"),
    ] {
        shelf.write(name, content);
    }
    let names: Vec<_> = shelf.entries().iter().map(name_of).collect();
    assert_eq!(names, ["a.MHT", "deep/er/no extension", "z.txt"]);
    assert_eq!(update(&shelf.index(), &OpenOptions::default()), 0);
}

#[test]
fn the_chapters_of_a_course_are_listed_by_their_own_titles() {
    let chapter =
        |name: &str| format!("<title>Site | Pond course</title><article><h1>{name}</h1></article>");
    let shelf = Shelf::of(&[]);
    shelf.write("a.mht", archive(&[page(chapter("Reeds"))]));
    shelf.write("b.mht", archive(&[page(chapter("Sluices"))]));
    let titles: Vec<_> = shelf.entries().into_iter().filter_map(|entry| entry.title).collect();
    assert_eq!(titles, ["Reeds", "Sluices"]);
}

#[test]
fn an_entry_has_what_a_list_shows() {
    let shelf = Shelf::of(&[]);
    let pictures = [
        picture("/icon", 32, 32),
        picture("/banner", 1600, 100),
        picture("/small", 100, 100),
        picture("/photo", 700, 200),
    ];
    let parts = [&[page("<title>Pond</title>")], &pictures[..]].concat();
    let bytes = [&b"Date: Tue, 1 Sep 2026 12:00:00 -0000\r\n"[..], &archive(&parts)].concat();
    shelf.write("a.mhtml", &bytes);
    shelf.write(
        "b.mht",
        archive(&[
            word_page("<meta name=Generator content='Microsoft Word 15'>"),
            pictures[0].clone(),
        ]),
    );
    let [web, word] = &shelf.entries()[..] else { panic!("not two entries") };
    assert_eq!((web.title.as_deref(), web.kind.as_deref()), (Some("Pond"), Some("Web page")));
    assert!(web.url.as_ref().unwrap().starts_with("https://site.example/"));
    assert_eq!(
        (web.timestamp, web.size, web.cover),
        (Some(1_788_264_000), bytes.len() as u64, Some(4))
    );
    assert_eq!((word.kind.as_deref(), &word.url, word.cover), (Some("Word"), &None, None));
}

#[test]
fn files_are_listed_before_any_is_read() {
    let (shelf, steps) =
        (Shelf::of(&[("a.mht", "One"), ("b.mht", "Two")]), RefCell::new(Vec::new()));
    let note = |step: Step| match step {
        Step::Listed { unread, .. } => steps.borrow_mut().extend(unread.iter().map(name_of)),
        Step::Read(_) => steps.borrow_mut().push("read".into()),
        _ => {}
    };
    shelf.index().update(&OpenOptions::default(), &note).unwrap();
    assert_eq!(steps.take(), ["a.mht", "b.mht", "read", "read"]);
}

#[test]
fn only_what_was_added_changed_or_renamed_is_read_again() {
    let shelf =
        Shelf::of(&[("stays", "crab"), ("changes", "crab"), ("moves", "crab"), ("goes", "crab")]);
    let index = shelf.updated();
    shelf.write("new", archive(&[page("crab")]));
    shelf.write("changes", archive(&[page("a newt")]));
    fs::rename(shelf.path("moves"), shelf.path("moved")).unwrap();
    fs::remove_file(shelf.path("goes")).unwrap();
    assert_eq!(update(&index, &OpenOptions::default()), 3);
    assert_eq!([found(&index, "crab"), found(&index, "newt")], ["moved new stays", "changes"]);
    assert_eq!(shelf.entries().len(), 4);
}

#[test]
fn a_bad_or_refused_file_is_listed_with_its_reason_and_stops_nothing() {
    let (shelf, mut options) = (Shelf::of(&[("good.mht", "crab")]), OpenOptions::default());
    shelf.write("bad.mht", "just some words");
    shelf.write("empty.mhtml", "");
    shelf.write(
        "many",
        archive(&[page("crab"), picture("/a", 1, 1), picture("/b", 1, 1), picture("/c", 1, 1)]),
    );
    options.limits.max_parts = 3;
    let index = shelf.index();
    update(&index, &options);
    let problems: Vec<_> =
        index.snapshot().entries().unwrap().into_iter().map(|entry| entry.problem).collect();
    let [Some(bad), Some(empty), None, Some(many)] = &problems[..] else { panic!("{problems:?}") };
    assert!(
        bad.contains("not") && empty.contains("empty") && many.contains("parts"),
        "{problems:?}"
    );
    assert_eq!(found(&index, "crab"), "good.mht");
    update(&index, &OpenOptions::default());
    assert_eq!(found(&index, "crab"), "good.mht many");
}

#[test]
fn a_huge_text_is_searched_in_its_start_and_says_so() {
    let line = format!("<p>{}", "-".repeat(1 << 16));
    let shelf = Shelf::of(&[("long.mht", &format!("first {} last", line.repeat(260)))]);
    let index = shelf.updated();
    assert_eq!([found(&index, "first"), found(&index, "last")], ["long.mht", ""]);
    assert_eq!(
        shelf.entries()[0].problem.as_deref(),
        Some("only the first 16 MiB of its text are searched")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn links_and_pipes_are_left_alone_and_any_name_will_do() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    let (shelf, outside) = (Shelf::of(&[("a", "crab")]), Shelf::of(&[("secret.mht", "crab")]));
    symlink(outside.path("secret.mht"), shelf.path("file.mht")).unwrap();
    symlink(outside.path(""), shelf.path("folder")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(shelf.path("pipe.mht"))
            .status()
            .unwrap()
            .success()
    );
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9.mht");
    fs::rename(shelf.path("a"), shelf.path("").join(name)).unwrap();
    let [entry] = &shelf.entries()[..] else { panic!("not one entry") };
    assert_eq!((entry.path().as_os_str(), &entry.problem), (name, &None));
}

#[test]
fn a_file_or_a_missing_folder_is_no_collection() {
    let shelf = Shelf::of(&[("a.mht", "")]);
    for name in ["a.mht", "nowhere"] {
        assert!(matches!(
            Index::in_caches(shelf.path(name), shelf.caches()),
            Err(Error::Folder(_))
        ));
    }
}
