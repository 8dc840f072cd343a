//! One book of several archives, and Word files by way of pandoc.

use mhtml_tests::assert_has;
#[cfg(target_os = "linux")]
use mhtml_tests::build::{PNG, archive, at, page};

use crate::shell::Shell;

/// The names of a ZIP file's entries stand in it as they are.
fn chapters(shell: &Shell, name: &str) -> usize {
    let bytes = std::fs::read(shell.path(name)).unwrap();
    String::from_utf8_lossy(&bytes).matches("-1.xhtml").count() / 2
}

#[test]
fn a_named_book_has_all_archives_that_open_and_is_not_replaced_unasked() {
    let shell = Shell::new();
    let command = "convert sample.mhtml bad.mht letter.mht --to epub --title Pond -o all.EPUB";
    assert_has(&shell.run(command).exits(1).err, "bad.mht");
    assert_eq!(chapters(&shell, "all.EPUB"), 2);
    assert_has(&shell.run(command).exits(1).err, "--force");
    shell.run("convert sample.mhtml letter.mht --to epub -o each").exits(0);
    assert_eq!(["each/sample.epub", "each/letter.epub"].map(|name| chapters(&shell, name)), [1, 1]);
    shell.run("convert bad.mht bad.mht --to epub -o none.epub").exits(3);
    assert!(!shell.path("none.epub").exists());
    assert_has(
        &shell.run("convert sample.mhtml --to epub --title Pond -o each").exits(2).err,
        "NAME.epub",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_book_of_many_archives_needs_no_more_memory_than_one_of_few() {
    let shell = Shell::new();
    let picture = at("image/png", "/a.png", [PNG, &vec![7; 300_000]].concat());
    let bytes = archive(&[page(format!("<img src=/a.png><pre>{}", "tide ".repeat(1000))), picture]);
    (0..200).for_each(|number| shell.write(&format!("shelf/{number}.mht"), &bytes));
    shell.capped(32, "-q convert shelf --to epub -o all.epub").exits(0);
    assert_eq!(chapters(&shell, "all.epub"), 200);
    assert!(shell.path("all.epub").metadata().unwrap().len() > 60_000_000);
}

#[test]
#[cfg(target_os = "linux")]
fn the_recipe_in_the_docs_makes_a_word_file_with_all_that_the_page_has() {
    let docs = std::fs::read_to_string(mhtml_tests::in_tests("../docs/paper.md")).unwrap();
    let recipe = docs.lines().find(|line| line.contains("| pandoc")).unwrap();
    let shell = Shell::new();
    let html = "<h1>Tides</h1><p>Low<sup><a href=#n id=r>1</a></sup> <math><msup><mi>x</mi><mn>2</mn></msup></math>\
                <img src=/a.png><table><tr><th>Day<th>Level<tr><td>One<td>2</table><ol><li id=n>At six <a href=#r>↩</a></ol>";
    let picture = std::fs::read(mhtml_tests::in_tests("../icons/32x32.png")).unwrap();
    shell.write(
        "page.mhtml",
        archive(&[page(format!("<meta charset=utf-8>{html}")), at("image/png", "/a.png", picture)]),
    );
    let script = format!("mhtml() {{ \"$0\" \"$@\"; }}; {recipe} && pandoc page.docx -t native");
    let mut sh = std::process::Command::new("sh");
    let output = sh
        .args(["-c", &script])
        .arg(mhtml_tests::binary("mhtml"))
        .current_dir(shell.path(""))
        .output();
    let native = crate::shell::Run::from(output.unwrap()).exits(0).out;
    for wanted in ["Header", "Note", "Math", "Image", "Table", "\"Level\"", "\"six\""] {
        assert_has(&native, wanted);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_book_never_replaces_the_file_that_came_by_standard_input() {
    let shell = Shell::new();
    let source = archive(&[page("<p>Tench")]);
    shell.write("a.epub", &source);
    for others in ["", "letter.mht", "--title Pond"] {
        let run = shell
            .script(&format!("$MHTML convert - {others} --to epub --force -o a.epub < a.epub"));
        assert_has(&run.err, "the archive itself");
        assert_eq!(std::fs::read(shell.path("a.epub")).unwrap(), source);
    }
}
