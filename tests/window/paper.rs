//! Printing and PDF, read back with poppler.

use std::process::Command;

use mhtml_tests::build::{archive, beside, office_page, page};
use mhtml_tests::desktop::{App, Desktop, Traps, input, on_desktop, run, start, wait_for};
use mhtml_tests::{assert_has, binary, fixture, names_in};

use crate::pdf::{converted, converted_with, pages_of, text_of};

#[test]
fn printing_gives_the_whole_page_under_the_archives_name() {
    on_desktop(|desktop| {
        // WebKit shows no print dialog under WebDriver.
        let mut app = start(
            Command::new(binary("mhtml-viewer"))
                .arg(fixture("sample.mhtml"))
                .current_dir(&desktop.home),
        );
        wait_for(true, || desktop.pixels_of("#ffe6c7") > 1000);
        desktop.keys("ctrl+p");
        desktop.wait_for_focus("Print");
        input(&["getactivewindow", "mousemove", "--window", "%1", "100", "92", "click", "1"]);
        desktop.keys("alt+p");
        let text = || text_of(&desktop.path("sample.pdf"));
        wait_for(true, || text().contains("Never turn your back on the water"));
        assert_has(&text(), "A morning at the tide pools");
        assert_has(&text(), "page 1 of");
        assert!(!text().contains("Unpacked"));
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

#[test]
fn an_inner_scroller_prints_whole_with_real_addresses_and_no_window() {
    on_desktop(|desktop| {
        // This rule writes each link's address, and counts only if it is no print style.
        let page = std::fs::read_to_string(fixture("cases/window/inner-scroller.mhtml")).unwrap();
        let text =
            converted(desktop, &desktop.write("a.mht", page.replace("@media print", "@media all")));
        for turn in 1..=120 {
            assert_has(&text, &format!("Turn {turn}:"));
            assert_has(&text, &format!("(https://ponds.example/log/{turn})"));
        }
        assert_eq!(
            (names_in(desktop.path("tmp")).len(), desktop.read("mhtml-viewer/settings.json")),
            (0, String::new())
        );
    });
}

#[test]
fn every_sheet_slide_and_piece_prints_and_a_wide_table_fits() {
    on_desktop(|desktop| {
        let file = |name: &str, html: &str| office_page("Excel.Sheet", name, html);
        let row = |row| {
            format!(
                "<tr>{}",
                (0..30)
                    .map(|column| format!("<td width=90 nowrap>r{row}c{column}x"))
                    .collect::<String>()
            )
        };
        let book = archive(&[
            file("book.htm", "<frameset><frame name=frSheet src=s1.htm>"),
            file("tabstrip.htm", "<a href=s1.htm>First</a><a href=s2.htm>Second</a>"),
            file("s1.htm", "<table><tr><td>Sm<span style='display:none'>all</span>"),
            file("s2.htm", &format!("<table width=2700>{}", (0..100).map(row).collect::<String>())),
        ]);
        let text = converted(desktop, &desktop.write("book.mht", book));
        // The first row is taken for a header, and the first column stands in each band.
        let cells: std::collections::HashSet<_> =
            text.split_whitespace().filter(|word| word.ends_with('x')).collect();
        assert_eq!((text.matches("Small").count(), cells.len()), (1, 3000));
        let slides =
            converted_with(desktop, &fixture("cases/office/powerpoint.mht"), "--no-margin-text").0;
        assert_eq!(
            slides.split_whitespace().filter(|word| word.len() > 1).collect::<Vec<_>>(),
            ["Eggs", "Tadpoles", "Frogs"]
        );
        let long = format!("<p title={}>Line", "a".repeat(2000)).repeat(1000);
        assert_eq!(
            converted(desktop, &desktop.write("long.mht", archive(&[page(long)])))
                .matches("Line")
                .count(),
            1000
        );
    });
}

#[test]
fn export_makes_a_pdf_of_the_current_view_and_nothing_leaks() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        assert_has(&converted(desktop, &traps.archive), "Still contained");
        let mut app = start(Command::new(binary("mhtml-viewer")).arg(&traps.archive));
        desktop.wait_for_focus(traps.archive.file_name().unwrap().to_str().unwrap());
        wait_for(true, || desktop.pixels_of("#f4f4f6") > 100_000);
        wait_for(true, || desktop.remembered_place().is_object());
        desktop.keys("ctrl+shift+r");
        wait_for(true, || desktop.read("mhtml-viewer/places.json").contains("article.html"));
        desktop.keys("alt+f d");
        desktop.answer_dialog("Save As", &desktop.path("out/reader.pdf"));
        wait_for(true, || text_of(&desktop.path("out/reader.pdf")).contains("Still contained"));
        assert_ne!(text_of(&desktop.path("out/reader.pdf")), text_of(&desktop.path("out/a.pdf")));
        assert_eq!((desktop.leaks(&mut traps), desktop.window_titles().len()), ((0, 0), 1));
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

fn size_of(desktop: &Desktop) -> String {
    let info = run("pdfinfo", &[desktop.path("out/a.pdf").to_str().unwrap()]);
    let line = info.lines().find_map(|line| line.strip_prefix("Page size:")).unwrap();
    let sides = line.split_whitespace().filter_map(|word| word.parse::<f64>().ok());
    sides.map(|side| format!("{side:.0}")).collect::<Vec<_>>().join("x")
}

#[test]
fn each_layout_of_the_cases_prints_every_marker_in_its_own_look() {
    on_desktop(|desktop| {
        for (name, count) in [
            ("wrapper-hidden", 150),
            ("frameset", 150),
            ("content-visibility", 40),
            ("wide-div", 15),
            ("wide-table", 60),
            ("wide-in-frame", 40),
            ("xscroll", 30),
            ("long-pre", 80),
            ("textarea", 60),
            ("print-hidden", 20),
        ] {
            let (text, said) =
                converted_with(desktop, &fixture(&format!("cases/paper/{name}.mhtml")), "");
            assert_eq!((name, said.as_str(), text.contains("Further text")), (name, "", false));
            (0..count).for_each(|number| assert_has(&text, &format!("mark{number}x")));
        }
    });
}

#[test]
fn a_sheet_of_sixty_columns_goes_on_in_landscape_with_its_header_on_each_page() {
    on_desktop(|desktop| {
        let line = |cell: &dyn Fn(usize) -> String| {
            (0..60).map(|at| format!("<td width=90>{}", cell(at))).collect::<String>()
        };
        let rows: String =
            (0..70).map(|row| format!("<tr>{}", line(&|at| format!("r{row}c{at}x")))).collect();
        let html = format!("<table><tr>{}{rows}", line(&|at| format!("Head{at}x")));
        let source =
            desktop.write("wide.mht", archive(&[office_page("Excel.Sheet", "s.htm", &html)]));
        let (text, _) = converted_with(desktop, &source, "--paper a4");
        let words: std::collections::HashSet<_> = text.split_whitespace().collect();
        assert!(
            (0..70 * 60).all(|at| words.contains(&*format!("r{}c{}x", at / 60, at % 60))),
            "{text}"
        );
        assert_eq!(size_of(desktop), "842x595");
        for page in pages_of(&desktop.path("out/a.pdf")) {
            assert!(
                page.contains("Head0x") && page.contains("c0x") && page.matches("Head").count() > 3,
                "{page}"
            );
        }
        let boxes = run("pdftotext", &["-bbox", desktop.path("out/a.pdf").to_str().unwrap(), "-"]);
        let sides: Vec<f64> = boxes
            .lines()
            .find(|line| line.contains(">r5c40x<"))
            .unwrap()
            .split('"')
            .filter_map(|it| it.parse().ok())
            .collect();
        assert!(sides[3] - sides[1] > 6.5, "{sides:?}");
    });
}

#[test]
fn the_margins_say_what_where_and_when_unless_they_are_turned_off() {
    on_desktop(|desktop| {
        let html =
            format!("<meta charset=utf-8><title>Пруд (1) \\</title>{}", "<p>Line".repeat(80));
        let date = b"Date: Sat, 9 Mar 2024 23:50:00 -0800\r\n";
        let source = desktop.write("a.mht", [&date[..], &archive(&[page(html)])].concat());
        converted_with(desktop, &source, "--paper letter");
        let pages = pages_of(&desktop.path("out/a.pdf"));
        assert_eq!((pages.len(), size_of(desktop).as_str()), (3, "612x792"));
        for (page, number) in pages.iter().zip(1..) {
            for wanted in [
                "Пруд (1) \\",
                "Saved 9 March 2024, 23:50 UTC−08:00",
                "https://site.example/dir/page.html",
                &format!("page {number} of 3"),
            ] {
                assert_has(page, wanted);
            }
        }
        let (text, _) = converted_with(desktop, &source, "--no-margin-text --paper A5");
        assert!(text.split_whitespace().all(|word| word == "Line"), "{text}");
        assert_eq!(size_of(desktop), "420x595");
    });
}

#[test]
fn a_dark_app_with_folds_and_a_floating_bar_becomes_a_light_document() {
    on_desktop(|desktop| {
        let turns: String = (0..60)
            .map(|n| format!("<h2>Turn{n}x</h2><p style='height:{}px'>Said{n}x", 30 + n * 7 % 90))
            .collect();
        let html = format!(
            "<!DOCTYPE html><body style='margin:0;background:#000;color:#eee;overflow:hidden'>\
             <header style='position:fixed;top:0'>Floating</header><div style='display:flex;height:100vh'>\
             <nav style='width:260px;flex:none'>Sidebar</nav><main style='flex:1;overflow:auto;padding-top:40px'>{turns}\
             <dl><dt>Why<dd hidden>Answered</dl><details><summary>More</summary>Detailed</details>\
             <x-card><template shadowrootmode=open><div style='height:30px;overflow:auto'><p>One<p>Two<p>Shadowed</div></template></x-card>\
             <div style='height:5000px'></div><p>Last</main></div>"
        );
        let (text, said) = converted_with(
            desktop,
            &desktop.write("a.mht", archive(&[page(html)])),
            "--no-margin-text",
        );
        let once = ["Floating", "Sidebar", "Answered", "Detailed", "Shadowed", "Last", "Said59x"];
        assert_eq!((once.map(|word| text.matches(word).count()), said.as_str()), ([1; 7], ""));
        assert!(text.find("Sidebar") > text.find("Last") && !text.contains("Further text"));
        for page in pages_of(&desktop.path("out/a.pdf")) {
            assert!(!page.split_whitespace().last().unwrap().starts_with("Turn"), "{page}");
        }
        let picture = Command::new("pdftoppm")
            .args(["-r", "10", "-gray", "-l", "1"])
            .arg(desktop.path("out/a.pdf"))
            .output();
        let pixels = picture.unwrap().stdout;
        assert!(pixels.iter().filter(|level| **level > 200).count() > pixels.len() * 9 / 10);
    });
}

#[test]
fn text_that_the_layout_loses_is_added_and_a_broken_layout_is_replaced_and_said() {
    on_desktop(|desktop| {
        let lines = |style: &str| {
            (0..40)
                .map(|n| format!("<p style='{style}'>Line{n}x of the pond</p>"))
                .collect::<String>()
        };
        let convert = |html: String| {
            converted_with(desktop, &desktop.write("a.mht", archive(&[page(html)])), "")
        };
        let (text, said) = convert(lines("") + "<p style='transform:translateX(-300%)'>Astray");
        assert!(
            said.is_empty() && text.split_once("Further text").unwrap().1.contains("Astray"),
            "{text}"
        );
        for style in ["transform:translateX(-300%)", "position:absolute;top:0"] {
            let (text, said) = convert(lines(style));
            assert_has(&said, "Reader’s");
            (0..40).for_each(|n| assert_has(&text, &format!("Line{n}x of the pond")));
        }
    });
}

#[test]
fn article_prints_readers_layout_of_the_main_content() {
    on_desktop(|desktop| {
        let prose = "<p>The pond lies east of the mill, and its level is read from a painted post each morning.".repeat(6);
        let html = format!("<nav><a href=/>Home</a></nav><article><h1>Pond</h1>{prose}</article>");
        let (text, _) =
            converted_with(desktop, &desktop.write("a.mht", archive(&[page(html)])), "--article");
        assert_eq!(
            (text.matches("painted").count(), text.contains("Home"), text.contains("left out")),
            (6, false, false)
        );
    });
}

#[test]
fn the_menu_turns_the_margin_text_off_and_exports_a_book() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        desktop.keys("alt+f n");
        wait_for(true, || {
            desktop.read("mhtml-viewer/settings.json").contains("\"margin_text\": false")
        });
        desktop.keys("alt+f b");
        desktop.answer_dialog("Save As", &desktop.path("out/a.epub"));
        app.wait_for_text("#notice", "Exported “a.epub”");
        assert_has(
            &run("pandoc", &[desktop.path("out/a.epub").to_str().unwrap(), "-t", "plain"]),
            "A morning at the tide pools",
        );
    });
}

#[test]
fn a_sheet_with_charts_shrinks_until_they_fit() {
    on_desktop(|desktop| {
        let chart = "<span style='position:absolute;margin-left:1800px'><table><tr><td><img width=200 height=100 src=a.png></table></span>";
        let html = format!("<body style=margin:0><table><tr><td>Sales<td>{chart}");
        let green = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'><path d='M0 0h2v1H0z' fill='#0f0'/></svg>";
        let parts =
            [office_page("Excel.Sheet", "s.htm", &html), beside("image/svg+xml", "a.png", green)];
        assert_has(&converted(desktop, &desktop.write("a.mht", archive(&parts))), "Sales");
        let picture =
            Command::new("pdftoppm").args(["-r", "72"]).arg(desktop.path("out/a.pdf")).output();
        let pixels = picture.unwrap().stdout;
        assert!(pixels.windows(3).filter(|pixel| *pixel == [0, 255, 0]).count() > 2000);
    });
}

#[test]
fn nothing_that_was_closed_comes_onto_the_paper_and_folds_do() {
    on_desktop(|desktop| {
        let scroller =
            format!("<div style='height:60px;overflow:auto'>{}</div>", "<p>PRIVATE".repeat(9));
        let html = format!(
            "<!DOCTYPE html><div style='position:absolute;height:0;overflow:hidden'>{scroller}</div>\
             <div style='width:0;overflow:hidden'>{scroller}</div>\
             <div class=drawer style='position:absolute;left:0;transform:translateX(-100%)'>{scroller}</div>\
             <iframe height=40 style=visibility:hidden srcdoc='{}'></iframe>\
             <div style='position:fixed;top:99px;left:99px;transform:scale(0)'>PRIVATE</div>\
             <aside><details><summary>Chats</summary>PRIVATE</details></aside>\
             <style>@supports (color:#0000){{@container (width>1px){{.unsure{{display:none}}}}}}</style>\
             <main style=container-type:inline-size><p class=unsure>PRIVATE<dl><dt>Why<dd hidden>Answered</dl>{}</main>",
            "<p>PRIVATE".repeat(9),
            "<p>The pond lies east of the mill.".repeat(20)
        );
        let (text, said) =
            converted_with(desktop, &desktop.write("a.mht", archive(&[page(html)])), "");
        assert!(
            said.is_empty() && text.contains("Answered") && !text.contains("PRIVATE"),
            "{said}{text}"
        );
        for name in ["closed-private", "closed-account-panel", "closed-account-menu", "video-embed"]
        {
            let (text, said) =
                converted_with(desktop, &fixture(&format!("cases/lost/{name}.mhtml")), "");
            let leaked =
                ["PRIVATE", "went wrong", "401", "Sign out", "Further"].map(|it| text.contains(it));
            assert_eq!((leaked, said.as_str()), ([false; 5], ""), "{text}");
        }
    });
}

#[test]
fn hiding_floating_items_leaves_out_their_text_and_no_other() {
    on_desktop(|desktop| {
        let html = format!(
            "<div style='position:fixed;bottom:0;background:#0f0'>{}</div>{}<p style='transform:translateX(-300%)'>Astray",
            "Cookies are baked here. ".repeat(9),
            "<p>The pond lies east of the mill.".repeat(20)
        );
        let source = desktop.write("a.mht", archive(&[page(html)]));
        let mut app = start(Command::new(binary("mhtml-viewer")).arg(source));
        wait_for(true, || desktop.pixels_of("#00ff00") > 0);
        desktop.keys("ctrl+shift+f");
        wait_for(true, || {
            desktop
                .read("mhtml-viewer/places.json")
                .replace(' ', "")
                .contains("\"hides_floating\":true")
        });
        desktop.keys("alt+f d");
        desktop.answer_dialog("Save As", &desktop.path("out/a.pdf"));
        wait_for(true, || text_of(&desktop.path("out/a.pdf")).contains("Astray"));
        assert!(!text_of(&desktop.path("out/a.pdf")).contains("Cookies"));
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

#[test]
fn a_pdf_goes_by_the_limits_of_the_command_and_not_by_the_settings() {
    on_desktop(|desktop| {
        let source = desktop
            .write("a.mht", archive(&[page("<p>Tench"), beside("text/css", "a.css", "p{}")]));
        desktop.write("mhtml-viewer/settings.json", r#"{"limits": {"max_parts": 1}}"#);
        assert_has(&converted(desktop, &source), "Tench");
        let mut mhtml = Command::new(binary("mhtml"));
        mhtml
            .args(["convert", "--max-size", "1500", "--to", "pdf", "-o"])
            .arg(desktop.path("out/b.pdf"));
        assert_has(
            &String::from_utf8(mhtml.arg(source).output().unwrap().stderr).unwrap(),
            "--max-size",
        );
        assert!(!desktop.path("out/b.pdf").exists());
    });
}
