use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, page};
use serde_json::json;

use crate::shell::Shell;

const SAMPLE: &str = "guide.css index.html shore.png species.html star.svg tides.html waves.ttf";

#[test]
fn unpack_creates_the_folder_and_reports() {
    let shell = Shell::new();
    let run = shell.ok("unpack sample.mhtml -o a/b");
    assert_eq!((shell.names("a/b").as_str(), run.err.as_str()), (SAMPLE, ""));
    assert_has(&run.out, "parts: 3 page, 1 style, 2 image, 1 font\n  files: 7 written");
    assert_has(
        &shell.ok("unpack -v sample.mhtml --output_dir c").out,
        "shore.png <- https://tidepool.example/assets/shore.png",
    );
    assert_eq!(shell.ok("unpack -q sample.mhtml").out, "");
}

#[test]
fn unpack_names_a_new_folder_after_each_archive() {
    let shell = Shell::new();
    shell.write("other/letter.mhtml", archive(&[page("<p>")]));
    shell.ok("unpack letter.mht other/letter.mhtml workbook.mht -o all");
    assert_eq!(shell.names("all"), "letter letter-2 workbook");
    shell.ok("unpack sample.mhtml");
    shell.ok("unpack sample.mhtml");
    assert_eq!([shell.names("sample"), shell.names("sample-2")], [SAMPLE, SAMPLE]);
}

#[test]
fn unpack_filters() {
    let shell = Shell::new();
    for (flags, names, filtered) in [
        ("--no-css", "index.html shore.png species.html star.svg tides.html waves.ttf", 1),
        ("--no-images --no-css", "index.html species.html tides.html waves.ttf", 3),
        ("--html-only", "index.html species.html tides.html", 4),
        ("--images-only", "shore.png star.svg", 5),
    ] {
        let report = shell.ok(&format!("unpack sample.mhtml -o out --clear --json {flags}")).json();
        assert_eq!(
            (shell.names("out").as_str(), &report[0]["filtered"]),
            (names, &json!(filtered))
        );
    }
    assert_has(
        &shell.run("unpack workbook.mht --images-only").exits(1).err,
        "no part of the kind asked for",
    );
    assert!(!shell.path("workbook").exists());
    shell.run("unpack sample.mhtml --html-only --images-only").exits(2);
}

#[test]
fn a_dry_run_creates_and_clears_nothing_and_reports_the_same() {
    let shell = Shell::new();
    shell.write("out/mine", "");
    let dry = shell.ok("unpack sample.mhtml -o out --clear --dry-run --json").json();
    shell.ok("unpack sample.mhtml --dry-run");
    assert_eq!((shell.names("out").as_str(), shell.path("sample").exists()), ("mine", false));
    let real = shell.ok("unpack sample.mhtml -o out --clear_output_dir --json").json();
    assert_eq!(
        (&dry[0]["files"], &dry[0]["bytes"], shell.names("out").as_str()),
        (&real[0]["files"], &real[0]["bytes"], SAMPLE)
    );
}

#[test]
fn clear_is_refused_when_an_input_lies_inside_and_spares_the_folder_for_a_bad_one() {
    let shell = Shell::new();
    shell.write("out/deep/in.mht", archive(&[page("<p>")]));
    for files in ["out/deep/in.mht", "sample.mhtml out/../out/deep/in.mht"] {
        assert_has(
            &shell.run(&format!("unpack {files} -o out --clear")).exits(2).err,
            "lies inside",
        );
    }
    shell.run("unpack bad.mht -o out --clear").exits(3);
    assert_eq!((shell.names("out"), shell.names("out/deep")), ("deep".into(), "in.mht".into()));
}

#[test]
fn existing_files_are_kept() {
    let shell = Shell::new();
    shell.write("out/SHORE.png", "mine");
    shell.ok("unpack sample.mhtml -o out");
    assert_eq!(shell.read("out/SHORE.png"), "mine");
    assert_has(&shell.read("out/index.html"), "src=\"shore-2.png\"");
}

#[test]
fn one_bad_file_does_not_stop_a_batch() {
    let shell = Shell::new();
    let report = shell.run("unpack bad.mht letter.mht -o out --json").exits(1).json();
    assert_has(report[0]["error"].as_str().unwrap(), "not a web archive");
    assert_eq!((shell.names("out").as_str(), &report[1]["written"]), ("letter", &json!(3)));
    shell.run("convert bad.mht letter.mht --to text -o texts").exits(1);
    assert_eq!(shell.names("texts"), "letter.txt");
    shell.run("unpack bad.mht gone.mht").exits(3);
}

#[test]
fn convert_writes_each_format() {
    let shell = Shell::new();
    assert_has(&shell.ok("convert sample.mhtml --to html").out, "data:image/png;base64,");
    assert_has(&shell.ok("convert sample.mhtml --to text -o -").out, "Day\tLow water\tLook for\n");
    let markdown = shell.ok("convert sample.mhtml --to markdown").out;
    for piece in [
        "# A morning at the tide pools",
        "| Day | Low water | Look for |",
        "[What lives here](https://tidepool.example/guide/species)",
    ] {
        assert_has(&markdown, piece);
    }
    let report = shell.ok("convert letter.mht letter.mht --to markdown --json").json();
    assert_eq!([&report[0]["output"], &report[1]["output"]], ["letter.md", "letter-2.md"]);
    shell.run("convert letter.mht --to text --json").exits(2);
}

#[test]
fn convert_overwrites_only_when_asked_and_never_its_source() {
    let shell = Shell::new();
    shell.write("mine.txt", "mine");
    assert_has(&shell.run("convert letter.mht --to text -o mine.txt").exits(1).err, "--force");
    assert_eq!(shell.read("mine.txt"), "mine");
    shell.ok("convert letter.mht --to text -o mine.txt --force");
    assert_eq!(shell.read("mine.txt"), "Привет с берега моря\n");
    assert_has(
        &shell.run("convert letter.mht --to text -o ./letter.mht --force").exits(1).err,
        "the archive itself",
    );
}

#[test]
fn a_folder_that_cannot_be_made_is_a_clear_error() {
    assert_has(
        &Shell::new().run("unpack sample.mhtml -o bad.mht/out").exits(1).err,
        "cannot write bad.mht/out",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_no_half_result() {
    let shell = Shell::new();
    let run =
        shell.script("ulimit -f 8; $MHTML unpack letter.mht sample.mhtml -o out --json").exits(1);
    let counts = ["written", "failed", "skipped"].map(|name| run.json()[1][name].clone());
    assert_eq!((shell.names("out").as_str(), counts), ("letter", [0, 1, 6].map(Into::into)));
    shell.script("ulimit -f 8; $MHTML convert sample.mhtml --to html -o out/one.html").exits(1);
    assert_eq!(shell.names("out"), "letter");
}

#[test]
fn markdown_can_have_its_pictures_beside_it_and_front_matter() {
    let shell = Shell::new();
    shell.ok("convert sample.mhtml letter.mht --to markdown --save-images --front-matter -o notes");
    assert_eq!(shell.names("notes"), "letter-images letter.md sample-images sample.md");
    let note = shell.read("notes/sample.md");
    assert!(note.starts_with("---\ntitle: \"A morning at the tide pools\"\n"), "{note}");
    assert_has(&note, "](sample-images/shore.png)");
    assert!(shell.path("notes/sample-images/shore.png").is_file());
}

#[test]
fn verbose_says_what_the_article_lacks_and_info_who_wrote_it() {
    let shell = Shell::new();
    let prose =
        "<p>Newts gather in the shallows, where the water is warm, and lay their eggs.".repeat(9);
    let menu = "<nav><a href=/>Front\u{1B}[2J page</a></nav>";
    shell.write(
        "a.mht",
        format!(
            "<html><title>t</title>{menu}<article><h1>Newts</h1><p>By Pond Desk{prose}</article>"
        ),
    );
    for command in ["text", "convert --to markdown"] {
        let said = shell.ok(&format!("-v {command} a.mht --article")).err;
        assert_has(&said, "a.mht: the page is read as an article\n");
        assert_has(&said, "left out as navigation: 2 words, from “Front[2J page”\n");
        assert_eq!(shell.ok(&format!("{command} a.mht --article")).err, "");
    }
    assert_has(&shell.ok("info a.mht").out, "Title      Newts\nAuthor     Pond Desk\nURL");
    let report: serde_json::Value =
        serde_json::from_str(&shell.ok("info --json a.mht").out).unwrap();
    assert_eq!((report["author"].as_str(), report.get("site")), (Some("Pond Desk"), None));
}

#[test]
fn the_article_alone_can_be_asked_for() {
    let shell = Shell::new();
    let prose =
        "<p>Newts gather in the shallows, where the water is warm, and lay their eggs.".repeat(9);
    shell.write("a.mht", format!("<html><nav>Menu</nav><article>{prose}</article>"));
    for command in ["text", "convert --to text", "convert --to markdown"] {
        assert!(shell.ok(&format!("{command} a.mht")).out.starts_with("Menu"));
        assert!(shell.ok(&format!("{command} a.mht --article")).out.starts_with("Newts"));
    }
}

#[test]
fn a_workbook_needs_a_table() {
    let shell = Shell::new();
    let run = shell.run("convert workbook.mht letter.mht --to xlsx -o books").exits(1);
    assert_has(&run.err, "letter.mht: the archive has no table of data");
    assert_eq!(shell.names("books"), "workbook.xlsx");
    assert!(shell.ok("convert workbook.mht --to xlsx").bytes.starts_with(b"PK"));
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let shell = Shell::new();
    for (flags, reason) in [
        ("markdown --save-images", "needs -o"),
        ("html --save-images -o a", "is for --to markdown"),
        ("text --front-matter", "is for --to markdown"),
        ("xlsx --article -o a", "not for --to xlsx"),
        ("pdf --all -o a", "--all is not for --to html, pdf or mhtml"),
    ] {
        assert_has(&shell.run(&format!("convert sample.mhtml --to {flags}")).exits(2).err, reason);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_pdf_says_what_it_needs() {
    let shell = Shell::new();
    let run = shell
        .script("env -u DISPLAY -u WAYLAND_DISPLAY $MHTML convert letter.mht --to pdf -o a.pdf");
    assert_has(&run.exits(1).err, "needs a display");
    let run = shell.script("cp $MHTML alone && PATH= ./alone convert letter.mht --to pdf -o a.pdf");
    assert_has(&run.exits(1).err, "needs the app");
    assert!(!shell.path("a.pdf").exists());
}
