//! Printing and PDF, read back with poppler.

use std::path::Path;
use std::process::Command;

use mhtml_tests::build::{archive, office_page, page};
use mhtml_tests::desktop::{Desktop, Traps, on_desktop, pause, run, start, wait_for};
use mhtml_tests::{assert_has, binary, fixture, names_in};

fn text_of(pdf: &Path) -> String {
    run("pdftotext", &["-layout", pdf.to_str().unwrap(), "-"])
}

/// The text of the PDF that the command makes.
fn converted(desktop: &Desktop, source: &Path) -> String {
    let mut mhtml = Command::new(binary("mhtml"));
    mhtml
        .args(["convert", "--force", "--to", "pdf", "-o"])
        .arg(desktop.path("out/a.pdf"))
        .arg(source);
    let output = mhtml.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    text_of(&desktop.path("out/a.pdf"))
}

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
        pause(1500);
        run(
            "xdotool",
            &["getactivewindow", "mousemove", "--window", "%1", "100", "92", "click", "1"],
        );
        pause(500);
        desktop.keys("alt+p");
        let text = || text_of(&desktop.path("sample.pdf"));
        wait_for(true, || text().contains("Never turn your back on the water"));
        assert_has(&text(), "A morning at the tide pools");
        assert!(!text().contains("Unpacked"));
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

#[test]
fn an_inner_scroller_prints_whole_with_real_addresses_and_no_window() {
    on_desktop(|desktop| {
        let text = converted(desktop, &fixture("cases/window/inner-scroller.mhtml"));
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
        assert_eq!(
            [
                text.matches("Small").count(),
                text.matches("c0x").count(),
                text.matches("c29x").count()
            ],
            [1, 100, 100]
        );
        let slides = converted(desktop, &fixture("cases/office/powerpoint.mht"));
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
        pause(1000);
        desktop.keys("ctrl+shift+r");
        wait_for(true, || desktop.read("mhtml-viewer/places.json").contains("article.html"));
        desktop.keys("alt+f d");
        desktop.answer_dialog("Save As", &desktop.path("out/reader.pdf"));
        wait_for(true, || text_of(&desktop.path("out/reader.pdf")).contains("Still contained"));
        assert_ne!(text_of(&desktop.path("out/reader.pdf")), text_of(&desktop.path("out/a.pdf")));
        assert_eq!((traps.sprung(), desktop.window_titles().len()), ((0, 0), 1));
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}
