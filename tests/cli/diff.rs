//! `mhtml diff`.

use mhtml_tests::assert_has;

use crate::shell::Shell;

fn shell() -> Shell {
    let (shell, text) = (
        Shell::new(),
        "<p>The pond lies east of the mill, and its level is read from a painted post.".repeat(5),
    );
    let page = |menu: &str, cost: &str, more: &str| {
        format!(
            "<html><nav><a href=/>{menu}</a></nav><article>{text}<p>Boots cost {cost} pounds.{more}</article>"
        )
    };
    shell.write("a.html", page("Home", "80", ""));
    shell.write("b.html", page("Start", "95", "<p>Nets are sold out.&#27;[2J"));
    shell.write("c.html", page("Start", "80", ""));
    shell
}

#[test]
fn it_prints_each_change_in_its_line_and_exits_with_1() {
    let out = shell().run("diff a.html b.html").exits(1).out;
    assert_eq!(
        out,
        "- Home\n+ Start\n\n  Boots cost [-80-]{+95+} pounds.\n\n+ Nets are sold out.[2J\n\n3 changes\n"
    );
}

#[test]
fn no_change_is_0_and_a_bad_file_is_3() {
    let shell = shell();
    assert_eq!(shell.ok("diff a.html a.html").out, "");
    assert_eq!(
        shell.ok("diff --article a.html c.html").out,
        "0 changes in the main content, and 1 outside it\n"
    );
    assert_has(&shell.run("diff a.html gone.mht").exits(3).err, "gone.mht");
    shell.run("diff - -").exits(2);
}

#[test]
fn json_has_both_sources() {
    let json = shell().run("diff --json --article a.html b.html").exits(1).json();
    let first = serde_json::json!({ "kind": "replaced", "before": "Boots cost ", "old": "80", "new": "95", "after": " pounds." });
    assert_eq!(
        (&json["changes"][0], &json["outside"], &json["old"]["name"]),
        (&first, &1.into(), &"a.html".into())
    );
    assert_ne!(json["old"]["sha256"], json["new"]["sha256"]);
}
