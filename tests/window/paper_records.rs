//! A PDF as something to hand over: its outline, links and properties, and several archives in one.

use std::process::Command;

use mhtml_tests::build::{archive, page};
use mhtml_tests::desktop::{App, on_desktop, run};
use mhtml_tests::{assert_has, binary};

use crate::pdf::{converted_with, outline_of, pages_of, xml_of};

const BREAK: &str = "<p style=break-before:page>";

fn chapter(number: usize) -> Vec<u8> {
    archive(&[page(format!(
        "<title>Week {number}</title><h2>Fish {number}</h2><p>Tench{BREAK}Coots"
    ))])
}

#[test]
fn a_pdf_has_an_outline_links_and_properties_in_both_layouts() {
    on_desktop(|desktop| {
        let text = "<p>Der Teich liegt östlich der Mühle, und sein Wasserstand wird jeden Morgen abgelesen.".repeat(50);
        let html = format!(
            "<meta charset=utf-8><title>Teich</title><meta name=author content='Ada Reed'><article><h1>Teich</h1>\
             <p>Siehe <a href=#end>unten</a>, <a href='https://ponds.example/a?b=1'>anderswo</a> und <a href=#gone>nirgends</a>.\
             <h2>Ufer</h2><h3>Schilf</h3>{text}<h2 id=end>Wehr</h2><p>Ende des Textes.</article>"
        );
        let (source, pdf) =
            (desktop.write("a.mht", archive(&[page(html)])), desktop.path("out/a.pdf"));
        let sum = run("sha256sum", &[source.to_str().unwrap()]);
        for flags in ["--paper a4", "--paper a4 --article"] {
            converted_with(desktop, &source, flags);
            assert_eq!(outline_of(&pdf), "(Teich@1 (Ufer@1 (Schilf@1)Wehr@2))");
            let (xml, info) = (xml_of(&pdf), run("pdfinfo", &[pdf.to_str().unwrap()]));
            assert_has(&xml, "#2\">unten");
            assert_has(&xml, "href=\"https://ponds.example/a?b=1\">anderswo");
            assert!(!xml.contains("nirgends</a>"), "{xml}");
            for property in [
                "Teich",
                "Ada Reed",
                "https://site.example/dir/page.html",
                &format!("SHA-256 {}", &sum[..64]),
            ] {
                assert_has(&info, property);
            }
            assert_has(&String::from_utf8_lossy(&std::fs::read(&pdf).unwrap()), "/Lang(de)");
        }
    });
}

#[test]
fn the_archives_of_a_folder_become_one_pdf_in_the_order_of_their_numbers() {
    on_desktop(|desktop| {
        [10, 2].iter().for_each(|n| _ = desktop.write(&format!("saved/week {n}.mht"), chapter(*n)));
        desktop.write("saved/week 3.mht", "");
        let pdf = desktop.path("out/all.pdf");
        let mut mhtml = Command::new(binary("mhtml"));
        mhtml
            .args(["convert", "--to", "pdf", "--title", "The log", "-o"])
            .arg(&pdf)
            .arg(desktop.path("saved"));
        let output = mhtml.output().unwrap();
        assert!(!output.status.success());
        assert_has(&String::from_utf8(output.stderr).unwrap(), "week 3.mht");
        assert_eq!(outline_of(&pdf), "(Week 2@1 (Fish 2@1)Week 10@3 (Fish 10@3))");
        let last = pages_of(&pdf).pop().unwrap();
        assert!(last.contains("Week 10") && last.contains("page 4 of 4"), "{last}");
        assert_has(&run("pdfinfo", &[pdf.to_str().unwrap()]), "The log");
    });
}

#[test]
fn a_selection_becomes_one_pdf_and_one_book_in_the_order_of_its_names() {
    on_desktop(|desktop| {
        [2, 10, 1]
            .iter()
            .for_each(|n| _ = desktop.write(&format!("saved/week {n}.mht"), chapter(*n)));
        let app = App::launch(&[desktop.path("saved").as_os_str()], &[]);
        app.wait("$('#collection-status').textContent", "3 archives");
        desktop.keys("Down shift+Down shift+Down");
        app.wait("$('#collection-status').textContent", "3 archives · 3 selected");
        for (key, name) in [("d", "log.pdf"), ("b", "log.epub")] {
            desktop.keys(&format!("alt+f {key}"));
            desktop.answer_dialog("Save As", &desktop.path(&format!("out/{name}")));
            app.wait_for_text("#notice", &format!("“{name}”"));
        }
        assert_eq!(
            outline_of(&desktop.path("out/log.pdf")),
            "(Week 1@1 (Fish 1@1)Week 2@3 (Fish 2@3)Week 10@5 (Fish 10@5))"
        );
        let book = run("pandoc", &[desktop.path("out/log.epub").to_str().unwrap(), "-t", "plain"]);
        assert!(
            book.find("Fish 1\n") < book.find("Fish 2")
                && book.find("Fish 2") < book.find("Fish 10"),
            "{book}"
        );
    });
}

#[test]
fn info_shows_the_time_that_the_archive_states() {
    on_desktop(|desktop| {
        let date = b"Date: Mon, 9 Dec 2024 23:50:00 -0330\r\n";
        let app = App::showing(desktop.write("a.mht", [&date[..], &chapter(1)].concat()));
        app.wait_for_text("#info", "9, 2024, 23:50 UTC−03:30");
    });
}
