//! The saves of browsers that are not MHTML, by name and in folders.

use mhtml_tests::{assert_has, fixture};

use crate::shell::Shell;

/// A folder `saved` with one save of each kind, a site's source and an export of ours.
fn shell() -> Shell {
    let shell = Shell::new();
    for name in
        ["single.html", "extracting.html", "ponds.maff", "complete.html", "complete_files/pond.png"]
    {
        shell.write(
            &format!("saved/{name}"),
            std::fs::read(fixture(&format!("cases/saves/{name}"))).unwrap(),
        );
    }
    shell.write("saved/framed.html", "<html><iframe src=framed_files/frame.html></iframe>");
    shell.write(
        "saved/framed_files/frame.html",
        "<!-- saved from url=(0021)https://site.example/ --><html><p>Newts",
    );
    shell.write("saved/book/index.html", "<html><p>Newts <a href=two.html>Next</a>");
    shell.write(
        "saved/book/two.html",
        "<!-- saved from url=(0021)https://site.example/ --><html><p>Frogs",
    );
    shell.write("saved/book/index.dat", "id\t20240422120539\nsource\thttps://site.example/\n");
    shell.write("saved/site/index.html", "<html><p>Newts");
    shell.ok("unpack saved/single.html -o saved/export");
    shell
}

fn found(shell: &Shell, word: &str) -> Vec<String> {
    let hits = shell.run(&format!("find {word} saved --json")).json();
    let name = |hit: &serde_json::Value| {
        hit["file"].as_str().unwrap().replace('\\', "/").replace("saved/", "")
    };
    let mut names: Vec<_> = hits.as_array().unwrap().iter().map(name).collect();
    names.sort();
    names
}

#[test]
fn a_folder_gives_its_saves_and_says_how_many_pages_it_passed_over() {
    let shell = shell();
    let saves = [
        "book/index.html",
        "complete.html",
        "extracting.html",
        "framed.html",
        "ponds.maff",
        "single.html",
    ];
    assert_eq!(found(&shell, "newts"), saves);
    for command in ["find newts saved", "search -il newts saved", "convert saved --to text -o out"]
    {
        let run = shell.ok(command);
        assert_has(&run.err, "saved: passed over 2 .html files");
        assert!(saves.iter().all(|name| run.out.replace('\\', "/").contains(name)), "{}", run.out);
        assert!(
            !["site", "export", "frame.html", "two.html"].iter().any(|name| run.out.contains(name)),
            "{}",
            run.out
        );
    }
}

#[test]
fn the_index_notices_a_change_in_a_pages_folder() {
    let shell = shell();
    assert!(found(&shell, "herons").is_empty());
    shell.write("saved/framed_files/frame.html", "<html><p>Herons");
    assert_eq!(found(&shell, "herons"), ["framed.html"]);
    std::fs::remove_dir_all(shell.path("saved/framed_files")).unwrap();
    assert!(found(&shell, "herons").is_empty());
}

#[test]
fn a_folder_converted_to_mhtml_twice_is_the_same() {
    let shell = shell();
    shell.ok("convert saved --to mhtml -o saved");
    let names = shell.names("saved");
    shell.ok("convert saved --to mhtml -o saved --force");
    assert_eq!(shell.names("saved"), names);
    assert_has(&shell.ok("text saved/complete.mhtml").out, "The newts are back");
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_leads_out_of_a_pages_folder() {
    use std::os::unix::fs::symlink;

    let shell = Shell::new();
    let secrets = [
        "secret.png",
        "home/secret.png",
        "home/Documents/secret.png",
        "home/Bank_files/secret.png",
        "home/Lost_files/secret.png",
    ];
    secrets.iter().for_each(|name| shell.write(name, mhtml_tests::build::PNG));
    shell.write("home/Bank.html", "<html>");
    shell.write("home/Pond_files/own.png", mhtml_tests::build::PNG);
    shell.write(
        "home/Pond_files/s.css",
        "p{background:url(../secret.png)}@import '../Documents/secret.png';",
    );
    for (link, target) in [
        ("Pond_files/link.png", "secret.png"),
        ("Pond_files/deep", "home/Documents"),
        ("Linked_files", "home/Documents"),
        ("index.dat", "secret.png"),
    ] {
        symlink(shell.path(target), shell.path(&format!("home/{link}"))).unwrap();
    }
    shell.script("mkfifo home/Pond_files/pipe.png").exits(0);
    let mut watches = secrets.map(|name| mhtml_tests::watch(&shell.path(name)));
    let whole = shell.path("secret.png").display().to_string();
    let own = "<img src=Pond_files/own.png><link rel=stylesheet href=Pond_files/s.css>";
    let with_own = [
        "secret.png",
        "../secret.png",
        "Pond_files/../secret.png",
        "Pond_files/%2e%2e/secret.png",
        "Pond_files\\..\\secret.png",
        &whole,
        &format!("file://{whole}"),
        "Documents/secret.png",
        "Lost_files/secret.png",
        "Pond_files/link.png",
        "Pond_files/deep/secret.png",
        "Pond_files/pipe.png",
    ];
    let alone = [
        "Documents/secret.png",
        "Bank_files/secret.png",
        "Linked_files/secret.png",
        "..%2Fhome%2FLost_files/secret.png",
        "secret.png",
    ];
    let pages = with_own.iter().map(|way| ("Pond.html", own, *way, 3));
    let marked = "<html data-scrapbook-source=https://site.example/>";
    let pages = pages.chain(alone.map(|way| ("index.html", marked, way, 1)));
    // A file that claims to be a whole archive has no folder at all.
    for (name, start, way, parts) in pages.chain([("Lost.mhtml", "", "Lost_files/secret.png", 1)]) {
        shell.write(
            &format!("home/{name}"),
            format!("{start}<img src='{way}'><iframe src='{way}'></iframe>"),
        );
        assert_eq!(
            shell.ok(&format!("list home/{name} --json")).json().as_array().unwrap().len(),
            parts,
            "{way}"
        );
        shell.ok(&format!("convert home/{name} --to mhtml"));
        assert_eq!(watches.each_mut().map(|opened| opened()), [0; 5], "{way}");
    }
    std::fs::read(shell.path("secret.png")).unwrap();
    assert_eq!(watches[0](), 1, "the watch works");
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_picture_in_a_page_is_never_held_whole() {
    let shell = Shell::new();
    let picture = format!("iVBORw0KGgoA{}", "A".repeat(80 << 20));
    shell.write("large.html", format!("<html><!--Page saved with SingleFile--><p>Newts <img src=data:image/png;base64,{picture}>"));
    assert_eq!(shell.capped(60, "text large.html").exits(0).out, "Newts\n");
}
