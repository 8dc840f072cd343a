use std::fs;

use mhtml::{Archive, Category, Error, Filter, UnpackOptions};

use crate::build::*;
use crate::unpacked::{Folder, assert_has};

fn small() -> Vec<u8> {
    archive(&[
        page("<link rel=stylesheet href=/s.css><img src=/a.png>"),
        at("text/css", "/s.css", ""),
        png("/a.png"),
    ])
}

#[test]
fn names_are_ours_whatever_the_locations_say() {
    let long = format!("/{}.png", "x".repeat(600));
    let locations = [
        "../../up.png",
        "file:///etc/abs.png",
        "/CON.png",
        "/lpt1",
        "/Same.png",
        "/same.png",
        "/a%2F..%5Cb%00.png",
        "/Straße",
        "/STRASSE",
        &long,
    ];
    let mut parts = vec![
        page("<p>"),
        at("text/html", "/INDEX.html", "<p>"),
        at("text/javascript", "/run.js", "go()"),
        at("application/x-msdownload", "/setup.exe", b"MZ\x90\0"),
    ];
    parts.extend(locations.map(png));
    let folder = Folder::of(&parts);
    let expected = format!(
        "index.html INDEX-2.html run.js.txt setup.bin up.png abs.png CON_.png lpt1_.png Same.png same-2.png a-b.png Straße.png STRASSE-2.png {}.png",
        "x".repeat(40)
    );
    assert_eq!((folder.names().join(" "), folder.files().len()), (expected, parts.len()));
}

#[test]
fn existing_files_are_kept_and_links_follow_the_new_names() {
    let folder = Folder::of_bytes(small());
    let before = folder.files();
    let again = folder.archive.unpack(&folder.path, &UnpackOptions::default()).unwrap();
    assert_eq!(again.index, Some(folder.path.path().join("index-2.html")));
    assert_eq!(
        (again.files[2].file_name.as_str(), again.files[2].location.as_deref()),
        ("a-2.png", Some("https://site.example/a.png"))
    );
    assert_has(&folder.read("index-2.html"), "href=\"s-2.css\"><img src=\"a-2.png\">");
    assert!(before.iter().all(|file| folder.files().contains(file)));
}

#[cfg(unix)]
#[test]
fn symbolic_links_in_the_target_are_never_followed() {
    let (outside, target) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(outside.path().join("kept"), "mine").unwrap();
    for (name, to) in [("index.html", "kept"), ("a.png", "dangling"), ("folder", "")] {
        std::os::unix::fs::symlink(outside.path().join(to), target.path().join(name)).unwrap();
    }
    let mut options = UnpackOptions::default();
    for clear in [false, true] {
        options.clear = clear;
        Archive::from_bytes(small()).unwrap().unpack(&target, &options).unwrap();
        assert_eq!(fs::read_to_string(outside.path().join("kept")).unwrap(), "mine");
        assert_eq!(fs::read_dir(&outside).unwrap().count(), 1);
    }
}

#[test]
fn a_filtered_part_is_inert_and_not_missing() {
    let mut options = UnpackOptions::default();
    options.filter = Filter::only(Category::Page);
    let folder = Folder::with(small(), &options);
    assert_eq!(
        (folder.index(), folder.files().len(), folder.missing().len()),
        ("<img src=\"data:,\">".into(), 1, 0)
    );
}

#[test]
fn cancelling_leaves_nothing_behind() {
    let parent = tempfile::tempdir().unwrap();
    let mut options = UnpackOptions::default();
    let progress = options.progress.clone();
    options.on_file = Some(std::sync::Arc::new(move |_| progress.cancel()));
    let parts: Vec<_> = [page("<p>")].into_iter().chain((0..2000).map(|_| png("/a.png"))).collect();
    let outcome = Archive::from_bytes(archive(&parts))
        .unwrap()
        .unpack(parent.path().join("new/deeper"), &options);
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(fs::read_dir(&parent).unwrap().count(), 0);
}

#[test]
fn clearing_replaces_the_old_files_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let names = || {
        let entries = fs::read_dir(&folder).unwrap().flatten();
        entries.map(|entry| entry.file_name().into_string().unwrap()).collect::<Vec<_>>()
    };
    fs::write(folder.path().join("mine"), "").unwrap();
    let mut options = UnpackOptions::default();
    options.clear = true;
    let too_deep = Archive::from_bytes(archive(&[page("<noscript>".repeat(20))])).unwrap();
    assert!(matches!(too_deep.unpack(&folder, &options), Err(Error::Limit { .. })));
    assert_eq!(names(), ["mine"]);

    let path = folder.path().to_owned();
    options.on_file = Some(std::sync::Arc::new(move |name| assert!(path.join(name).is_file())));
    Archive::from_bytes(archive(&[page("<p>")])).unwrap().unpack(&folder, &options).unwrap();
    assert_eq!(names(), ["index.html"]);
}

#[test]
fn a_folder_that_has_to_be_new_is_not_shared() {
    let (parent, archive) = (tempfile::tempdir().unwrap(), Archive::from_bytes(small()).unwrap());
    let mut options = UnpackOptions::default();
    options.create_new = true;
    let folder = parent.path().join("a/b");
    archive.unpack(&folder, &options).unwrap();
    assert!(matches!(archive.unpack(&folder, &options), Err(Error::Write { .. })));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}
