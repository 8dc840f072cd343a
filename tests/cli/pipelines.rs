//! `text` and `info` on several archives, lines of JSON, and conversions without pictures.

use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, page};
use serde_json::{Value, json};

use crate::shell::{Run, Shell};

fn shell() -> Shell {
    let shell = Shell::new();
    for (name, text) in [("a.mht", "<title>A</title>One"), ("deep/c", "Two"), ("empty.mht", "<p>")]
    {
        shell.write(&format!("saved/{name}"), archive(&[page(text)]));
    }
    shell.write("saved/b.mht", "just some words");
    shell
}

/// The same on every system.
fn slashed(text: &str) -> String {
    text.replace("\\\\", "/").replace('\\', "/")
}

fn lines(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn several_texts_each_stand_under_their_name_and_a_bad_file_stops_nothing() {
    let run = shell().run("text saved").exits(1);
    assert_eq!(
        slashed(&run.out),
        "==> saved/a.mht <==\nOne\n\n==> saved/deep/c <==\nTwo\n\n==> saved/empty.mht <==\n"
    );
    assert_has(&run.err, "b.mht: this is not a web archive");
    assert!(run.err.ends_with("4 archives: 3 read, 1 failed\n"), "{}", run.err);
}

#[test]
fn info_takes_files_and_folders() {
    let shell = shell();
    let [first, second] =
        ["letter.mht", "sample.mhtml"].map(|name| shell.ok(&format!("info {name}")));
    assert_eq!(
        shell.ok("info letter.mht sample.mhtml").out,
        format!("==> letter.mht <==\n{}\n==> sample.mhtml <==\n{}", first.out, second.out)
    );
    let all = lines(&shell.run("info saved letter.mht --json").exits(1));
    let titles: Vec<_> = all.iter().map(|one| one["title"].as_str()).collect();
    assert_eq!(titles, [Some("A"), None, None, None, Some("Письмо")]);
    assert_has(all[1]["error"].as_str().unwrap(), "not a web archive");
}

#[test]
fn a_text_is_one_line_of_json_whatever_it_holds() {
    let shell = shell();
    shell.write(
        "long.mht",
        archive(&[page("<meta charset=utf-8><p>池 &#x2028;\"é\"".repeat(30_000))]),
    );
    let run = shell.run("text long.mht bad.mht letter.mht --json").exits(1);
    assert!(!run.out.contains('\u{2028}'));
    let all = lines(&run);
    assert_eq!(all[0]["text"], shell.ok("text long.mht").out);
    assert_eq!((&all[1]["file"], all[1].get("text")), (&json!("bad.mht"), None));
    assert_eq!(
        all[2],
        json!({"file": "letter.mht", "text": "Привет с берега моря\n", "warnings": []})
    );
    assert_eq!(lines(&shell.ok("text letter.mht --json")), all[2..]);
}

#[test]
fn lines_hold_what_the_array_holds() {
    let shell = shell();
    for command in ["check saved", "unpack saved --dry-run", "convert saved --to text -f -o out"] {
        let array = shell.run(&format!("{command} --json")).exits(1).json();
        assert_eq!(json!(lines(&shell.run(&format!("{command} --json --lines")).exits(1))), array);
        shell.run(&format!("{command} --lines")).exits(2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_line_is_printed_before_the_next_archive_is_read() {
    let shell = shell();
    for command in ["text --json", "info --json", "check --json --lines"] {
        // The second archive comes only after the first one's line has been read.
        let run = shell.script(&format!(
            "rm -f pipe; mkfifo pipe; timeout 20 $MHTML {command} letter.mht pipe \
             | {{ read -r first && timeout 20 cp sample.mhtml pipe; cat; }}"
        ));
        assert_has(&run.out, "\"file\":\"pipe\"");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_batch_that_only_prints_ends_when_nobody_reads() {
    let shell = shell();
    let many = "sample.mhtml ".repeat(600);
    for command in ["text", "text --json", "info", "info --json"] {
        let run =
            shell.script(&format!("($MHTML {command} {many} bad.mht; echo $? >&2) | head -c1"));
        assert_eq!(run.err, "0\n", "{command}");
    }
}

#[test]
fn no_images_leaves_the_pictures_out_of_markdown_json_and_books() {
    let shell = shell();
    for (format, sign) in
        [("markdown", "](data:image"), ("json", "\"picture\""), ("epub", "picture-1.png")]
    {
        for (flag, has_picture) in [("", true), ("--no-images", false)] {
            let out = shell.ok(&format!("convert letter.mht --to {format} {flag}")).out;
            assert_eq!(out.contains(sign), has_picture, "{format} {flag}");
        }
    }
    let refusal = shell.run("convert letter.mht --to html --no-images").exits(2);
    assert_has(&refusal.err, "--no-images is for --to markdown, json and epub");
    shell.run("convert letter.mht --to markdown --no-images --save-images -o a.md").exits(2);
}
