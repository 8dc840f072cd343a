//! Each limit at its default, under a cap on memory and on processor time.

#![cfg(target_os = "linux")]

use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, at, multipart, page};

use crate::shell::Shell;

#[track_caller]
fn assert_refused(shell: &Shell, limit: &str, flag: &str) {
    let run = shell.capped(256, "unpack a.mht -o out").exits(3);
    assert_has(&run.err, &format!("past the limit of {limit}"));
    assert_has(&run.err, &format!("raise it with {flag}"));
    assert!(!shell.path("out").exists());
}

#[test]
fn size() {
    let shell = Shell::new();
    shell.write("a.mht", archive(&[page("<p>")]));
    std::fs::File::options()
        .write(true)
        .open(shell.path("a.mht"))
        .unwrap()
        .set_len(200 << 30)
        .unwrap();
    assert_refused(&shell, "34359738368 bytes unpacked", "--max-size");
    shell.run("list sample.mhtml --max-size 11KB").exits(3);
    shell.ok("unpack sample.mhtml --max-size 14KB");
}

#[test]
fn parts() {
    let shell = Shell::new();
    shell.write("a.mht", multipart("related", "b", &vec![b"\r\nx".to_vec(); 1_000_001]));
    assert_refused(&shell, "1000000 parts", "--max-parts");
    shell.run("list sample.mhtml --max-parts 6").exits(3);
    shell.ok("list sample.mhtml --max-parts 7");
}

#[test]
fn depth() {
    let shell = Shell::new();
    shell.write(
        "a.mht",
        (0..33)
            .fold(page("<p>"), |inner, level| multipart("mixed", &format!("b{level}"), &[inner])),
    );
    assert_refused(&shell, "32 nested multiparts", "--max-depth");
    shell.capped(256, "unpack a.mht --max-depth 33").exits(0);
}

#[test]
fn header_size() {
    let shell = Shell::new();
    shell.write(
        "a.mht",
        archive(&[
            [format!("X-Long: {}\r\n", "x".repeat(17 << 20)).into_bytes(), page("<p>")].concat()
        ]),
    );
    assert_refused(&shell, "16777216 bytes of headers", "--max-header-size");
    shell.capped(256, "unpack a.mht --max-header-size 18MiB").exits(0);
}

/// Pages that each show the next one `width` times.
fn frames(depth: usize, width: usize) -> Vec<u8> {
    let frame = |level: usize| {
        at(
            "text/html",
            &format!("/{level}"),
            format!("<iframe src=/{}></iframe>", level + 1).repeat(width),
        )
    };
    archive(&(0..=depth).map(frame).collect::<Vec<_>>())
}

#[test]
fn frame_depth() {
    let shell = Shell::new();
    let imports = (0..20)
        .map(|level| at("text/css", &format!("/{level}"), format!("@import '/{}';", level + 1)));
    let imports: Vec<_> =
        [page("<link rel=stylesheet href=/0>")].into_iter().chain(imports).collect();
    for nested in [archive(&[page("<noscript>".repeat(10_000))]), archive(&imports), frames(17, 1)]
    {
        shell.write("a.mht", nested);
        assert_refused(&shell, "16 nested frames and imports", "--max-frame-depth");
        shell.capped(256, "convert a.mht --to html").exits(3);
    }
    shell.write("a.mht", archive(&[page("<noscript>".repeat(48))]));
    shell.capped(256, "unpack a.mht --max-frame-depth 48").exits(0);
}

#[test]
fn frames_that_multiply_each_other() {
    let shell = Shell::new();
    shell.write("a.mht", frames(12, 10));
    let run =
        shell.capped(256, "convert a.mht --to html -o one.html --max-inline-size 32MiB").exits(3);
    assert_has(&run.err, "raise it with --max-inline-size");
    assert!(!shell.path("one.html").exists());
    shell.capped(256, "text a.mht").exits(0);
}
