//! The picture for a file manager.

use mhtml_tests::assert_has;

use crate::shell::Shell;

/// A PNG file states its width and its height after 16 bytes.
fn longer_side(shell: &Shell, name: &str) -> Option<u32> {
    let bytes = std::fs::read(shell.path(name)).unwrap();
    assert!(bytes.starts_with(b"\x89PNG"));
    bytes[16..24].chunks(4).map(|side| u32::from_be_bytes(side.try_into().unwrap())).max()
}

#[test]
fn the_thumbnailers_own_line_makes_a_picture_of_the_size_that_is_asked_for() {
    let entry = include_str!("../../src-tauri/packaging/mhtml.thumbnailer");
    let line = entry.lines().find_map(|line| line.strip_prefix("Exec=mhtml ")).unwrap();
    let shell = Shell::new();
    for name in ["sample.mhtml", "letter.mht", "workbook.mht"] {
        // Some file managers create the file first.
        shell.write("out.png", "");
        shell.ok(&line.replace("%s", "128").replace("%o", "out.png").replace("%i", name));
        assert_eq!(longer_side(&shell, "out.png"), Some(128));
    }
}

#[test]
fn a_thumbnail_replaces_nothing_unasked_and_never_its_archive() {
    let shell = Shell::new();
    let before = std::fs::read(shell.path("letter.mht")).unwrap();
    assert_has(&shell.run("thumbnail sample.mhtml -o letter.mht").exits(1).err, "--force");
    assert_ne!(shell.run("thumbnail letter.mht -o letter.mht --force").code, 0);
    assert_eq!(std::fs::read(shell.path("letter.mht")).unwrap(), before);
    shell.run("thumbnail bad.mht -o bad.png").exits(3);
    shell.run("thumbnail letter.mht -o bad.png --size 5000").exits(2);
    assert!(!shell.path("bad.png").exists());
}

#[test]
fn a_dash_sends_the_picture_to_standard_output() {
    let shell = Shell::new();
    assert!(shell.ok("thumbnail letter.mht -o -").bytes.starts_with(b"\x89PNG"));
    assert!(!shell.path("-").exists());
}
