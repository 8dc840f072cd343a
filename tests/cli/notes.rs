//! `mhtml notes`, `convert --notes`, and notes in a folder's index.

use mhtml_tests::{assert_has, fixture};

use crate::shell::Shell;

fn shell() -> Shell {
    let shell = Shell::new();
    for name in ["single.html", "single.html.notes.json", "ponds.maff"] {
        shell.write(
            &format!("saved/{name}"),
            std::fs::read(fixture(&format!("cases/saves/{name}"))).unwrap(),
        );
    }
    shell
}

#[test]
fn a_file_gives_markdown_and_a_folder_only_the_archives_that_have_notes() {
    let shell = shell();
    let quote = "> The newts are back\n>\n> — [Mill pond](https://site.example/pond#:~:text=The%20newts%20are%20back)\n\nTell the warden.\n";
    let (one, all) = (shell.ok("notes saved/single.html").out, shell.ok("notes saved").out);
    assert!(one.starts_with("---\ntitle: ") && one.ends_with(quote), "{one}");
    assert_eq!(all, format!("# Mill pond\n\n{quote}"));
    let json = shell.ok("notes saved --json").json();
    assert_eq!(
        (&json["notes"][0]["quote"]["exact"], &json["notes"][0]["found"]),
        (&"The newts are back".into(), &true.into())
    );
    assert_has(&shell.ok("notes sample.mhtml").err, "it has no notes");
}

#[test]
fn convert_marks_them_only_when_asked_and_refuses_a_damaged_file() {
    let shell = shell();
    assert_has(
        &shell.ok("convert saved/single.html --to markdown --notes").out,
        "==The newts are back== by",
    );
    assert!(!shell.ok("convert saved/single.html --to markdown").out.contains("warden"));
    assert_has(
        &shell.run("convert saved/single.html --to text --notes").exits(2).err,
        "--notes is",
    );
    shell.write("saved/single.html.notes.json", "{");
    for command in ["notes saved/single.html", "convert saved/single.html --to html --notes"] {
        assert_has(
            &shell.run(command).exits(3).err,
            "the notes in “single.html.notes.json” cannot be read",
        );
    }
    shell.ok("convert saved/single.html --to html");
}

#[test]
fn find_has_the_words_of_a_note_and_follows_them() {
    let shell = shell();
    assert_has(&shell.ok("find warden saved").out, "single.html");
    shell.write(
        "saved/single.html.notes.json",
        shell.read("saved/single.html.notes.json").replace("warden", "heron"),
    );
    shell.run("find warden saved").exits(1);
    assert_has(&shell.ok("find heron saved").out, "Tell the heron.");
}
