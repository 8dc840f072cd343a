use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, page};
use serde_json::json;

use crate::shell::Shell;

fn shell() -> Shell {
    let shell = Shell::new();
    let date = &b"Date: Tue, 1 Sep 2026 12:00:00 -0000\r\n"[..];
    shell.write(
        "saved/pond.mhtml",
        [date, &archive(&[page("<title>Newts</title>Three newts at the café")])].concat(),
    );
    shell.write(
        "saved/old/shore",
        archive(&[page("A crab, and no newts at all on this long shore")]),
    );
    shell
}

#[test]
fn hits_are_ranked_and_have_a_title_and_a_snippet() {
    let shell = shell();
    assert_eq!(
        shell.ok("find newt saved").out.replace('\\', "/"),
        "saved/pond.mhtml: Newts\n  Three newts at the café\nsaved/old/shore\n  A crab, and no newts at all on this long shore\n"
    );
    let hit = json!({
        "file": std::path::Path::new("saved").join("pond.mhtml"),
        "title": "Newts",
        "url": "https://site.example/dir/page.html",
        "date": "Tue, 1 Sep 2026 12:00:00 -0000",
        "timestamp": 1_788_264_000,
        "snippet": "Three newts at the café",
    });
    assert_eq!(shell.ok("find newt saved --json -n 1").json(), json!([hit]));
    assert_eq!(shell.names("saved"), "old pond.mhtml");
}

#[test]
fn no_hit_exits_1_and_a_mistake_says_what_it_is() {
    let shell = shell();
    assert_eq!(shell.run("find whale saved").exits(1).out, "");
    assert_eq!(shell.run("find whale saved --json").exits(1).json(), json!([]));
    assert_eq!(shell.ok("find -q CAFE saved").out, "");
    assert_has(&shell.run("find ... saved").exits(2).err, "the query has no word");
    for path in ["nowhere", "sample.mhtml"] {
        assert_has(&shell.run(&format!("find crab {path}")).exits(3).err, path);
    }
}

#[test]
fn each_run_sees_the_folder_as_it_is_and_names_its_bad_files() {
    let shell = shell();
    shell.ok("find crab saved");
    shell.write("saved/old/shore", archive(&[page("A limpet")]));
    shell.write("saved/bad.mht", "just some words");
    shell.run("find crab saved").exits(1);
    assert_has(&shell.ok("find limpet saved").err, "bad.mht: ");
}

#[test]
fn a_title_or_snippet_cannot_steer_the_terminal() {
    let shell = shell();
    shell.write(
        "saved/a.mht",
        archive(&[page("<title>A\x1b[2Jb</title>whale \x1b]0;c\x07 \u{9b}d")]),
    );
    let out = shell.ok("find whale saved").out;
    assert!(
        out.contains("[2Jb") && !out.contains(|c: char| c.is_control() && c != '\n'),
        "{out:?}"
    );
}

#[test]
fn runs_at_the_same_time_and_after_a_killed_one_find_everything() {
    let shell = shell();
    (0..300).for_each(|n| shell.write(&format!("saved/{n}.mht"), archive(&[page("whale")])));
    let start = || {
        shell
            .command("find whale saved --json")
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap()
    };
    for delay in [20, 60, 150] {
        let mut killed = start();
        mhtml_tests::pause(delay);
        killed.kill().and_then(|()| killed.wait()).unwrap();
    }
    for run in [start(), start(), start()] {
        let run = crate::shell::Run::from(run.wait_with_output().unwrap()).exits(0);
        assert_eq!(run.json().as_array().unwrap().len(), 300);
    }
}
