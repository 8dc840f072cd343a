//! Input that could cost far more than its size, under a cap on memory.

#![cfg(target_os = "linux")]

use mhtml_tests::build::{PNG, archive, at, beside, office_page, page};
use mhtml_tests::{assert_has, fixture};

use crate::shell::{Run, Shell};

fn shell_with(parts: &[Vec<u8>]) -> Shell {
    let shell = Shell::new();
    shell.write("a.mht", archive(parts));
    shell
}

fn svg(content: &str) -> Vec<u8> {
    at(
        "image/svg+xml",
        "/s.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg'>{content}</svg>"),
    )
}

#[test]
fn a_long_film_is_streamed_into_a_folder_and_into_a_single_file() {
    let shell =
        shell_with(&[page("<video src=/film>"), at("video/mp4", "/film", vec![1; 90 << 20])]);
    shell.capped(48, "unpack a.mht").exits(0);
    assert_eq!(shell.path("a/film.mp4").metadata().unwrap().len(), 90 << 20);
    shell.capped(48, "convert a.mht --to html -o a.html").exits(0);
    assert_eq!(shell.path("a.html").metadata().unwrap().len() >> 20, 120);
}

#[test]
fn entities_that_multiply_end_their_part_with_a_warning() {
    let drawing = format!(
        "<!DOCTYPE svg [<!ENTITY e '{}'>]><svg xmlns='http://www.w3.org/2000/svg' id='{}'/>",
        "\"".repeat(512),
        "&e;".repeat(150_000)
    );
    let shell = shell_with(&[page("<p>"), at("image/svg+xml", "/s.svg", drawing)]);
    assert_has(&shell.capped(48, "unpack a.mht").exits(0).err, "8 times as long");
}

#[test]
fn a_long_base_is_not_copied_for_each_missing_picture() {
    let pictures: String = (0..20_000).map(|number| format!("<img src={number}.png>")).collect();
    let shell = shell_with(&[page(format!("<base href=/{}/>{pictures}", "b".repeat(8000)))]);
    let report = shell.capped(96, "check a.mht --json").exits(0).json();
    assert!(report[0]["missing"][19_999]["url"].as_str().unwrap().ends_with("bb/19999.png"));
    assert_eq!(report[0]["missing"][0]["host"], "site.example");
}

#[test]
fn a_table_needs_no_end_tags() {
    let shell = shell_with(&[page(format!("<table>{}", "<tr><td>1<td>2".repeat(200_000)))]);
    shell.capped(48, "unpack a.mht").exits(0);
    assert_eq!(shell.capped(48, "text a.mht").exits(0).out.matches("1\t2\n").count(), 200_000);
}

#[test]
fn a_long_text_part_is_streamed_into_text_and_markdown() {
    let shell =
        shell_with(&[at("text/plain", "/log", "One line of a long log.\n".repeat(1_500_000))]);
    for format in ["text", "markdown"] {
        let run = shell.capped(32, &format!("convert a.mht --to {format}")).exits(0);
        assert_eq!(run.out.lines().filter(|line| line.starts_with("One")).count(), 1_500_000);
    }
}

#[test]
fn each_page_gets_only_what_it_uses_of_a_sprite() {
    let rules: String = (0..500).map(|at| format!(".c{at}{{fill:red}}")).collect();
    let symbols: String = (0..500).map(|at| format!("<g id='i{at}' class='c{at}'/>")).collect();
    let user =
        |n| at("text/html", &format!("/{n}"), format!("<svg><use href='s.svg#i{n}'/></svg>"));
    let mut parts: Vec<_> = (0..500).map(user).collect();
    parts.push(svg(&format!("<style>{rules}</style>{symbols}")));
    shell_with(&parts).capped(48, "unpack a.mht --max-size 1MB").exits(0);
}

#[test]
fn nested_targets_of_use_are_copied_once() {
    let groups: String = (0..3000).map(|at| format!("<g id='i{at}'>")).collect();
    let uses: String = (0..3000).rev().map(|at| format!("<use href='/s.svg#i{at}'/>")).collect();
    let shell = shell_with(&[page(format!("<svg>{uses}")), svg(&(groups + &"</g>".repeat(3000)))]);
    shell.capped(48, "unpack a.mht --max-size 1MB").exits(0);
}

#[test]
fn endless_input_that_is_no_archive_is_refused() {
    let shell = Shell::new();
    for line in ["yes | $MHTML list -", "$MHTML list /dev/zero"] {
        let run = shell.script(&format!("ulimit -f 4096; {line}")).exits(3);
        assert_has(&run.err, "not a web archive");
    }
}

#[test]
fn a_long_format_is_held_once_and_stops_no_search() {
    let shell = Shell::new();
    shell.write(
        "saved/a.mht.gz",
        std::fs::read(fixture("cases/values/long-format.mht.gz")).unwrap(),
    );
    shell.capped(96, "convert saved/a.mht.gz --to xlsx -o a.xlsx").exits(0);
    assert_has(&shell.capped(256, "find 1 saved").exits(0).out, "a.mht.gz");
}

#[test]
fn a_long_address_is_not_written_for_each_line() {
    for line in ["w<br>", "<p>w", "<table><tr><th>w<th>x</table>"] {
        let link =
            format!("<a href=https://o.example/{}>{}", "u".repeat(50_000), line.repeat(20_000));
        let run = shell_with(&[page(link)]).capped(64, "convert a.mht --to markdown").exits(0);
        assert_eq!(run.out.matches("](https://o.example/uu").count(), 1);
        assert_eq!(run.out.matches('w').count(), 20_000);
    }
}

#[test]
fn wide_merged_cells_cost_no_more_than_their_text() {
    let shell = shell_with(&[page(
        "<table border=1><tr>".to_owned()
            + &"<td>c".repeat(61)
            + &"<tr><td colspan=60>a<td>b".repeat(40_000),
    )]);
    assert_has(
        &shell.capped(192, "convert a.mht --to xlsx -o a.xlsx").exits(0).err,
        "single cells",
    );
}

#[test]
fn the_style_sheet_of_a_workbook_is_not_copied_into_each_sheet() {
    let listed =
        |at| format!("<x:ExcelWorksheet><x:WorksheetSource HRef={at}.htm /></x:ExcelWorksheet>");
    let list: String = (0..40).map(listed).collect();
    let sheet = |at| {
        office_page(
            "Excel.Sheet",
            &format!("{at}.htm"),
            "<link rel=Stylesheet href=s.css><table><tr><td>1",
        )
    };
    let mut parts = vec![
        office_page("Excel.Sheet", "book.htm", &format!("<!--<x:ExcelWorkbook>{list}-->")),
        beside("text/css", "s.css", ".a{color:red}".repeat(10_000)),
    ];
    parts.extend((0..40).map(sheet));
    let shell = shell_with(&parts);
    shell.ok("unpack a.mht --max-size 1MB");
    assert_has(&shell.read("a/39.html"), "href=\"s.css\"");
}

#[test]
fn style_sheets_that_ask_for_endless_work_lose_no_text() {
    let rules: String =
        (0..20_000).map(|at| format!("div .c{at} *, p:not(.c{at}){{display:none}}")).collect();
    let nested = format!("p{{display:none}} div{{{}display:block", "& &,& &{".repeat(30));
    let has = format!("{}{{display:none}}", "div:has(div div ~ div .x) ~ ".repeat(20) + "div");
    for css in [rules, nested, has] {
        let parts = [
            page(format!("<link rel=stylesheet href=/a.css>{}", "<div><p>w</div>".repeat(20_000))),
            at("text/css", "/a.css", &css),
        ];
        let run = shell_with(&parts).capped(128, "text a.mht --all").exits(0);
        assert_eq!(run.out.matches('w').count(), 20_000, "{}", &css[..40]);
    }
}

#[test]
fn a_long_base_is_not_copied_for_each_link_of_a_note() {
    let shell = shell_with(&[page(format!(
        "<base href=/{}/>{}",
        "b".repeat(8000),
        "<a href=x>w</a><br>".repeat(20_000)
    ))]);
    let run = shell.capped(64, "convert a.mht --to markdown").exits(0);
    assert!(run.out.len() < 2 << 20 && run.out.matches('w').count() == 20_000);
    assert_has(&run.err, "links whose base");
}

/// Runs each output that needs no webview, and returns what Markdown had to say.
fn in_every_output(parts: &[Vec<u8>]) -> Run {
    let shell = shell_with(parts);
    for command in ["text", "unpack", "thumbnail -o a.png", "convert --to epub -o a.epub"] {
        shell.capped(512, &format!("{command} a.mht")).exits(0);
    }
    shell.capped(512, "convert a.mht --to markdown").exits(0)
}

#[test]
fn drawings_share_one_budget_for_what_they_take_from_their_page() {
    let rule: String = (0..30).map(|at| format!("font{at}:{};", "&".repeat(1800))).collect();
    let painted = format!(
        "<style>g{{{rule}}}</style><svg width=99 height=99>{}</svg>",
        "<g/>".repeat(15_000)
    );
    let drawings =
        |content: &str| format!("<p><svg width=99 height=99>{content}</svg>").repeat(3000);
    let symbol = format!("<svg width=0><path id=a d='M0 0{}'/></svg>", " 1 2".repeat(15_000));
    let picture = at("image/png", "/a.png", [PNG, &[0; 60_000]].concat());
    for html in [painted, symbol + &drawings("<use href=#a />"), drawings("<image href=/a.png />")]
    {
        let run = in_every_output(&[page(html), picture.clone()]);
        assert_has(&run.err, "what drawings repeat");
        assert!(run.out.len() < 48 << 20);
    }
}

#[test]
fn a_sheet_is_parsed_again_for_a_frame_only_if_the_width_matters_and_the_budget_allows() {
    let frame = |width| {
        format!(
            "<iframe width={width} srcdoc='<link rel=stylesheet href=/s.css>w<b>no</b>'></iframe>"
        )
    };
    let frames = page((100..600).map(frame).collect::<String>());
    let variables: String = (0..40_000).map(|at| format!("--{at}:0;")).collect();
    let sheet =
        |more: &str| at("text/css", "/s.css", format!("b{{display:none;{variables}}}{more}"));
    let run = in_every_output(&[frames.clone(), sheet("")]);
    assert_eq!((run.out.matches('w').count(), run.out.contains("no"), &*run.err), (500, false, ""));
    let run = in_every_output(&[frames, sheet("@media (width>9px){i{top:0}}")]);
    assert_has(&run.err, "too complex");
}

#[test]
fn long_imports_selector_lists_and_classes_are_not_gone_through_again_and_again() {
    let import = at("text/css", "/s.css", format!("@import '{}';", "é/".repeat(100_000)));
    let nested = format!("{}a{{{}}}", "a:hover,".repeat(100_000), "top:0;a{}".repeat(100_000));
    let classes: String = (0..200_000).map(|at| format!("c{at} ")).collect();
    for html in [
        "<link rel=stylesheet href=/s.css>".repeat(10_000),
        format!("<style>{nested}</style>"),
        format!("<div class='{classes}'>{}</div>", "<p style=opacity:0>y".repeat(10_000)),
        format!("<div {classes}>{}</div>", "<p hidden>y".repeat(20_000)),
    ] {
        let run = shell_with(&[page(html + "<p>Tench"), import.clone()])
            .capped(512, "text a.mht")
            .exits(0);
        assert_has(&run.out, "Tench");
    }
    let shell = shell_with(&[page("<link rel=stylesheet href=/s.css>".repeat(10_000)), import]);
    shell.capped(512, "convert a.mht --to html -o a.html").exits(0);
}

#[test]
fn a_format_with_many_places_is_read_once_for_each_cell() {
    let cell = format!("<tr><td class=a>1{}", "0".repeat(240));
    let html = format!(
        "<style>.a{{mso-number-format:'0.{}'}}</style><table>{}",
        "#".repeat(240),
        cell.repeat(5000)
    );
    let shell = shell_with(&[office_page("Excel.Sheet", "a.htm", &html.replace('\'', "\""))]);
    shell.capped(512, "convert a.mht --to xlsx -o a.xlsx").exits(0);
}

#[test]
fn a_thumbnail_is_cheap_whatever_its_picture_or_its_characters_ask_for() {
    let shell = Shell::new();
    for name in ["thumb-iccp.mhtml.gz", "thumb-webp-exif.mhtml", "thumb-no-glyph.mhtml.gz"] {
        std::fs::copy(fixture(&format!("cases/cost/{name}")), shell.path(name)).unwrap();
        shell.capped(192, &format!("thumbnail {name} -o a.png --force")).exits(0);
    }
}
