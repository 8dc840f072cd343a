//! `convert --clean` and `check --privacy`.

use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, page};

use crate::shell::Shell;

fn shell() -> Shell {
    let html = "<nav>Other chats</nav><p>Annabel and Beatrix count newts.<p hidden>ann@ponds.example &#27;[2J";
    let shell = Shell::new();
    ["a.mht", "in/Annabel/Annabel.mht", "in/Annabel/Beatrix.mht"]
        .iter()
        .for_each(|name| shell.write(name, archive(&[page(html)])));
    shell
}

#[test]
fn each_text_and_selector_is_taken_out_and_one_that_matches_nothing_is_a_warning() {
    let shell = shell();
    let run = shell.ok("convert a.mht --to mhtml --clean --redact annabel --redact beatrix --redact Cy --remove nav --remove aside -o b.mht");
    assert_eq!(run.err.matches("Nothing matches what was to be removed").count(), 2, "{}", run.err);
    assert_eq!(shell.ok("text --all b.mht").out, "█████ and █████ count newts.\n");
    let html = shell.ok("convert a.mht --to html --clean --no-origin").out;
    assert!(html.contains("Other chats") && !html.contains(".example"), "{html}");
}

#[test]
fn the_names_of_a_folders_results_lose_the_words_too() {
    let shell = shell();
    shell.ok("convert in --to html --clean --redact annabel --redact beatrix -o out");
    assert_eq!(
        [shell.names("out"), shell.names("out/redacted")],
        ["redacted", "redacted-2.html redacted.html"]
    );
}

#[test]
fn a_flag_that_would_clean_nothing_is_refused() {
    let shell = shell();
    for (flags, reason) in [
        ("--to html --redact Ann", "--clean"),
        ("--to markdown --clean", "--clean is for --to html, pdf and mhtml"),
        ("--to html --clean --notes", "--notes"),
        ("--to html --clean --remove p..a", "is not a CSS selector"),
    ] {
        let run = shell.run(&format!("convert a.mht {flags}")).exits(2);
        assert_has(&run.err, reason);
        assert_eq!(run.out, "");
    }
    let before = shell.read("a.mht");
    shell.run("convert a.mht --to mhtml --clean --force -o a.mht").exits(1);
    assert_eq!(shell.read("a.mht"), before);
}

#[test]
fn check_lists_what_it_looked_for_and_what_it_found() {
    let shell = shell();
    let out = shell.ok("check --privacy a.mht").out;
    assert_has(
        &out,
        "    E-mail addresses: 1\n      part 0 (index.html): ann@ponds.example\n    Tokens and keys: 0\n",
    );
    assert!(!out.contains('\x1B') && out.contains("may give away more"), "{out}");
    assert_eq!(
        shell.ok("check --privacy --json a.mht").json()[0]["privacy"]["findings"][0]["kind"],
        "email_address"
    );
    assert!(shell.ok("check --json a.mht").json()[0].as_object().unwrap().get("privacy").is_none());
}
