//! Versions and copies in a folder's list, and what has changed between two saves.

use mhtml_tests::build::{archive, at};
use mhtml_tests::desktop::{App, Desktop, Traps, input, on_desktop, run};
use mhtml_tests::{assert_has, fixture};
use serde_json::json;

const FILES: &str =
    "[...document.querySelectorAll('#collection-list .file')].map((line) => line.textContent)";

fn save(desktop: &Desktop, name: &str, day: u8, address: &str, html: &str) {
    let date = format!("Date: {day} Apr 2024 10:00:00 +0000\r\n").into_bytes();
    desktop.write(
        &format!("shelf/{name}"),
        [date, archive(&[at("text/html", address, html)])].concat(),
    );
}

fn boots(title: &str, cost: u32) -> String {
    let text: String = (0..60)
        .map(|n| {
            format!(
                "<p>Review {n} says that they keep the water out, also in the deep end of the pond."
            )
        })
        .collect();
    format!(
        "<title>{title}</title><nav><a href=/>Basket {cost}</a></nav><article><h1>{title}</h1><p>They cost {cost} pounds.{text}<p>Only {cost} pairs are left in the shop by the mill.</article>"
    )
}

fn shelf(desktop: &Desktop) -> App {
    save(desktop, "one.mht", 1, "/boots?utm_source=mail", &boots("Boots", 80));
    save(desktop, "two.mht", 2, "/boots", &boots("Boots", 95));
    save(desktop, "sale/three.mht", 3, "/boots", &boots("Boots on sale", 60));
    for (day, name, question) in
        [(4, "newts.mht", "newts"), (5, "frogs.mht", "frogs"), (5, "sale/copy.mht", "frogs")]
    {
        let html = format!(
            "<title>On {question}</title><p>Where do {question} go in the winter, when the pond is frozen from bank to bank?"
        );
        save(desktop, name, day, "/app", &html);
    }
    let app = App::launch(&[desktop.path("shelf").as_os_str()], &[]);
    app.wait(FILES, json!(["Identical copy frogs.mht", "newts.mht", "sale/three.mht"]));
    app
}

#[test]
fn saves_of_one_page_are_one_row_and_copies_are_marked() {
    on_desktop(|desktop| {
        let app = shelf(desktop);
        app.wait_for_text("#collection-list", "3 versions");
        desktop.keys("Down End Right Down");
        app.wait(&format!("{FILES}.slice(2)"), json!(["sale/three.mht", "two.mht", "one.mht"]));
        app.wait("page.body.innerText.includes('cost 95')", true);
        desktop.keys("Left");
        app.wait(
            &format!("{FILES}.length + page.querySelector('h1').textContent"),
            "3Boots on sale",
        );
        app.click("#collection-copies");
        app.wait(FILES, json!(["Identical copy frogs.mht", "Identical copy sale/copy.mht"]));
        app.click("#collection-copies");
        app.click("#collection-list .archive");
        desktop.keys("ctrl+a");
        app.wait_for_text("#collection-status", "6 archives · 6 selected");
    });
}

#[test]
fn a_row_is_compared_with_its_version_before_and_the_result_is_exported() {
    on_desktop(|desktop| {
        let app = shelf(desktop);
        app.click_on("document.querySelectorAll('.versions')[1]");
        app.point_at("document.querySelectorAll('.archive')[3]");
        input(&["click", "3"]);
        app.wait_for_timers(200);
        desktop.keys("c");
        app.wait_for_text("#comparison-count", "2 changes in the main content");
        let marked = "[...page.querySelectorAll('[id^=change-]')].map((one) => one.textContent + '>' + one.nextElementSibling.textContent)";
        app.wait(marked, json!(["80>95", "80>95"]));
        app.wait("page.querySelector('details').open", false);
        desktop.keys("ctrl+j ctrl+j");
        app.wait(
            "page.querySelector('.is-current').id + $('#comparison-count').textContent",
            "change-22 of 2 changes in the main content",
        );
        app.click("#comparison-scope");
        app.wait(
            "$('#comparison-count').textContent + page.body.innerText.includes('Basket')",
            "3 changestrue",
        );

        desktop.keys("alt+f h");
        desktop.answer_dialog("Save As", &desktop.path("out/a.html"));
        app.wait_for_text("#notice", "Exported “a.html”.");
        desktop.keys("alt+f d");
        desktop.answer_dialog("Save As", &desktop.path("out/a.pdf"));
        app.wait("$('#notice-text').textContent", "Exported “a.pdf”.");
        let hash = run("sha256sum", &[desktop.path("shelf/one.mht").to_str().unwrap()]);
        for text in [
            desktop.read("out/a.html"),
            run("pdftotext", &[desktop.path("out/a.pdf").to_str().unwrap(), "-"]),
        ] {
            ["one.mht", "two.mht", "2 Apr 2024", &hash[..64], "Basket"]
                .iter()
                .for_each(|wanted| assert_has(&text, wanted));
        }
        assert!(!desktop.read("mhtml-viewer/places.json").contains("Changes"));
    });
}

#[test]
fn any_two_files_are_compared_and_nothing_leaks() {
    on_desktop(|desktop| {
        let (mut traps, app) = (Traps::set(desktop), App::empty());
        desktop.keys("ctrl+d");
        desktop.answer_dialog("Choose Archives to Compare", &traps.archive);
        desktop.answer_dialog("Compare With", &fixture("sample.mhtml"));
        app.wait("['Still contained', 'tide pools'].every((words) => page.body.textContent.includes(words))", true);
        app.wait("page.readyState", "complete");
        Traps::outwait_refresh();
        assert_eq!(desktop.leaks(&mut traps), (0, 0));
    });
}
