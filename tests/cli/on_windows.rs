//! What only Windows does with names, paths and open files.

#![cfg(windows)]

use std::fs::OpenOptions;
use std::os::windows::fs::OpenOptionsExt;

use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, page, png};

use crate::shell::Shell;

#[test]
fn wildcards_are_expanded() {
    let shell = Shell::new();
    shell.ok("convert l*.MHT work????.mht --to text -o notes");
    assert_eq!(shell.names("notes"), "letter.txt workbook.txt");
}

#[test]
fn paths_may_have_backslashes_a_drive_or_the_verbatim_prefix() {
    let shell = Shell::new();
    let (plain, verbatim) = (shell.path("letter.mht"), shell.path("letter.mht").canonicalize());
    let expected = shell.ok(r"text .\letter.mht").out;
    for path in [plain, verbatim.unwrap()] {
        assert_eq!(shell.command("text").arg(path).output().unwrap().stdout, expected.as_bytes());
    }
    shell.ok(r"unpack sample.mhtml -o deep\er");
    assert_has(&shell.names("deep/er"), "index.html");
}

#[test]
fn parts_named_as_devices_or_streams_become_ordinary_files() {
    let shell = Shell::new();
    let names = ["/CON.png", "/nul", "/com1.x.png", "/a.png:stream", "/b.png.", "/B.PNG"];
    let html: String = names.map(|name| format!("<img src='{name}'>")).concat();
    shell.write("odd.mht", archive(&[vec![page(html)], names.map(png).into()].concat()));
    shell.ok("unpack odd.mht");
    let files = mhtml_tests::names_in(shell.path("odd"));
    assert_eq!(files.len(), names.len() + 1, "{files:?}");
    for name in files.iter().filter(|name| *name != "index.html") {
        assert_has(&shell.read("odd/index.html"), name);
        assert_ne!(shell.path("odd").join(name).metadata().unwrap().len(), 0);
    }
}

#[test]
fn the_archive_is_not_replaced_under_a_name_in_other_letter_case() {
    let shell = Shell::new();
    let before = std::fs::read(shell.path("letter.mht")).unwrap();
    assert_ne!(shell.run("convert letter.mht --to text -o LETTER.MHT --force").code, 0);
    assert_eq!(std::fs::read(shell.path("letter.mht")).unwrap(), before);
}

#[test]
fn a_file_that_another_program_holds_is_named_and_kept() {
    let shell = Shell::new();
    shell.write("held.txt", "mine");
    let hold = |name| OpenOptions::new().read(true).share_mode(0).open(shell.path(name)).unwrap();
    let (held, names) = ([hold("held.txt"), hold("letter.mht")], shell.names(""));
    let refused = shell.run("convert sample.mhtml --to text -o held.txt --force").exits(1);
    assert_has(&refused.err, "held.txt");
    assert_has(&shell.run("text letter.mht").exits(3).err, "letter.mht");
    drop(held);
    assert_eq!((shell.read("held.txt").as_str(), shell.names("")), ("mine", names));
}
