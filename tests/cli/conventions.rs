use std::fs::File;
use std::process::Stdio;

use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, at, page, part};

use crate::shell::{Run, Shell};

const READERS: [&str; 8] = [
    "unpack X",
    "convert X --to text",
    "text X",
    "list X",
    "info X",
    "cat X root",
    "search . X",
    "check X",
];

#[test]
fn unusable_input_exits_with_3_and_names_the_cause_on_stderr() {
    let shell = Shell::new();
    shell.write("empty.mht", "");
    for command in READERS {
        for (file, cause) in [
            ("bad.mht", "not a web archive"),
            ("empty.mht", "is empty"),
            ("gone.mht", "cannot be read"),
        ] {
            let run = shell.run(&command.replace('X', file)).exits(3);
            assert!(
                run.out.is_empty()
                    && run.err.starts_with(&format!("error: {file}: "))
                    && run.err.contains(cause),
                "{}",
                run.err
            );
        }
    }
    assert_has(&shell.run("list .").exits(3).err, "is a folder");
}

#[test]
fn wrong_usage_exits_with_2() {
    let shell = Shell::new();
    for arguments in [
        "",
        "unpack",
        "convert letter.mht",
        "text letter.mht -q -v",
        "text letter.mht --encoding klingon",
        "list letter.mht --max-size lots",
    ] {
        shell.run(arguments).exits(2);
    }
}

#[test]
fn a_dash_is_standard_input() {
    let shell = Shell::new();
    for command in READERS {
        let input = File::open(shell.path("letter.mht")).unwrap();
        let run =
            Run::from(shell.command(&command.replace('X', "-")).stdin(input).output().unwrap())
                .exits(0);
        assert!(!run.out.is_empty(), "{command}");
    }
    assert_eq!(shell.names("archive"), "filelist.xml image001.png index.html");
}

#[test]
fn a_guess_warns_unless_quiet_fails_if_strict_and_can_be_overridden() {
    let shell = Shell::new();
    shell.write("a.mht", archive(&[at("text/html", "/", b"<p>\xCC\xEE\xF0\xE5")]));
    assert_has(&shell.ok("text a.mht").err, "warning: a.mht: part 0: No text encoding is stated");
    assert_eq!(shell.ok("text a.mht -q").err, "");
    shell.ok("check a.mht");
    for command in READERS {
        shell.run(&format!("--strict {}", command.replace('X', "a.mht"))).exits(1);
    }
    assert!(!shell.path("a").exists());
    assert_eq!(shell.ok("text a.mht --strict --encoding windows-1251").out, "Море\n");
}

#[test]
fn an_archive_cannot_drive_the_terminal() {
    let shell = Shell::new();
    let headers =
        "Content-Type: text/html; charset=\x1B[1m\nContent-Location: /\x1B]0;x\x07\u{9B}\u{202E}";
    let parts = archive(&[
        part(headers, "<title>&#27;[2J</title><p>a\x1B[2Jb<img src='//\x1B[2J'>"),
        at("text/plain", "/t", "\x1B[2J"),
    ]);
    shell.write("a.mht", [b"Subject: =?utf-8?Q?=1B[2J?=\r\n".to_vec(), parts].concat());
    for command in [
        "list",
        "list --json",
        "info",
        "info --json",
        "check",
        "unpack -v",
        "text",
        "convert --to markdown",
        "search 2J",
    ] {
        let run = shell.ok(&format!("{command} a.mht"));
        assert!(
            !(run.out + &run.err).contains(['\x1B', '\x07', '\u{9B}', '\u{202E}']),
            "{command}"
        );
    }
    assert_has(&shell.ok("info a.mht").out, "Subject: \\u{1b}[2J");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let shell = Shell::new();
    shell.write("long.mht", archive(&[page("<p>A line of text".repeat(20_000))]));
    for command in
        ["text long.mht", "cat long.mht 0", "search line long.mht", "list long.mht --json", "man"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(
            shell.command(command).stdout(writer).stderr(Stdio::piped()).output().unwrap(),
        )
        .exits(0);
        assert_eq!(run.err, "", "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn colour_is_for_a_terminal() {
    let shell = Shell::new();
    let on_terminal = shell.script(
        "env -u NO_COLOR TERM=xterm script -qec '$MHTML search crab sample.mhtml' /dev/null",
    );
    assert_has(&on_terminal.exits(0).out, "\x1B[31mcrab");
    assert!(!shell.ok("search crab sample.mhtml").out.contains('\x1B'));
}

#[test]
fn a_fixture_saved_again_gives_the_same_folder() {
    let shell = Shell::new();
    let clean = shell.read("sample.mhtml");
    let contents = |folder: &str| {
        let read = |name| std::fs::read(shell.path(folder).join(name)).unwrap();
        shell
            .names(folder)
            .split(' ')
            .map(|name| (name.to_owned(), read(name.to_owned())))
            .collect::<Vec<_>>()
    };
    shell.ok("unpack sample.mhtml -o clean");
    for (name, text) in [
        ("lf.MHT", clean.replace("\r\n", "\n")),
        ("bom.doc", format!("\u{FEFF}{clean}")),
        ("Données/資料", clean.clone()),
    ] {
        shell.write(name, text);
        shell.ok(&format!("unpack {name} -o Résumé --clear --strict"));
        assert!(contents("Résumé") == contents("clean"), "{name}");
    }
}

#[test]
fn completions_and_man_pages_cover_the_subcommands() {
    let shell = Shell::new();
    for name in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&shell.ok(&format!("completions {name}")).out, "images-only");
    }
    assert_has(&shell.ok("man").out, ".TH mhtml 1");
    shell.ok("man -o pages");
    assert_has(&shell.read("pages/mhtml-unpack.1"), "dry\\-run");
}
