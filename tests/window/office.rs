//! The layout of Office's pages, in the window and in both exports.

use std::path::Path;
use std::process::Command;

use mhtml_tests::build::{archive, office_page};
use mhtml_tests::desktop::{App, Browser, Desktop, on_desktop, wait_for};
use mhtml_tests::{binary, fixture};

/// Calls `check` with the folder open in Chromium, and again with the single file.
fn in_exports(desktop: &Desktop, browser: &Browser, source: &Path, check: impl Fn()) {
    for (command, output, page) in [
        ("unpack --clear", "out", "out/index.html"),
        ("convert --force --to html", "one.html", "one.html"),
    ] {
        let mut mhtml = Command::new(binary("mhtml"));
        mhtml.args(command.split(' ')).arg(source).arg("-o").arg(desktop.path(output));
        assert!(mhtml.status().unwrap().success());
        browser.visit(&desktop.path(page));
        check();
    }
}

/// In `condition`, `boxes` gives the places of the elements that a selector matches.
fn assert_laid_out(desktop: &Desktop, case: &str, condition: &str) {
    let source = fixture(&format!("cases/office/{case}.mht"));
    let boxes =
        "(all) => [...page.querySelectorAll(all)].map((one) => one.getBoundingClientRect())";
    let holds = format!("((boxes) => {condition})({boxes})");
    App::showing(&source).wait(&holds, true);
    let browser = Browser::chromium();
    in_exports(desktop, &browser, &source, || {
        wait_for(true, || browser.eval(&format!("((page) => {holds})(document)")));
    });
}

#[test]
fn a_lowered_formula_does_not_cover_the_next_line() {
    on_desktop(|desktop| {
        let condition = "boxes('img')[0].bottom <= boxes('p')[1].top + 0.5";
        assert_laid_out(desktop, "word-equation-overlap", condition);
    });
}

#[test]
fn text_keeps_its_width_and_what_hangs_into_the_margin_is_in_sight() {
    on_desktop(|desktop| {
        let condition = "boxes('p')[0].left > 0 && boxes('p')[1].left - boxes('p')[0].left > 71 \
                         && boxes('p')[1].width <= 600";
        assert_laid_out(desktop, "word-negative-margin", condition);
    });
}

#[test]
fn slides_are_seen_in_order_and_fill_the_width() {
    on_desktop(|desktop| {
        let condition = "/Eggs\\s+Tadpoles\\s+Frogs/.test(page.body.innerText) \
                         && boxes('.sld').every(({ width, height }) => \
                         width > page.defaultView.innerWidth - 80 && Math.abs(height / width - 0.75) < 0.01)";
        assert_laid_out(desktop, "powerpoint", condition);
    });
}

#[test]
fn a_workbooks_tabs_switch_sheets() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("workbook.mht"));
        let first_cell = "page.querySelector('td').textContent";
        app.wait(first_cell, "Item");
        app.click_in_page("nav a + a");
        app.wait(first_cell, "Source");
        app.wait("page.querySelector('nav a + a').ariaCurrent", "page");
        desktop.keys("alt+Left");
        app.wait(first_cell, "Item");

        let browser = Browser::chromium();
        in_exports(desktop, &browser, &fixture("workbook.mht"), || {
            let first_word = || browser.eval("document.body.innerText.match(/\\w+/)[0]");
            wait_for("Item", first_word);
            browser.click("nav a + a");
            wait_for("Source", first_word);
        });
    });
}

#[test]
fn keys_scroll_a_sheet_at_once_and_the_last_of_many_tabs_can_be_clicked() {
    on_desktop(|desktop| {
        let file = |name: &str, html: &str| office_page("Excel.Sheet", name, html);
        let tabs: String =
            (1..=120).map(|n| format!("<a href=s{n}.htm>Week number {n}</a>")).collect();
        let sheet = |n| {
            file(&format!("s{n}.htm"), &format!("<table>{}", format!("<tr><td>{n}").repeat(200)))
        };
        let mut parts = vec![
            file("book.htm", "<frameset><frame name=frSheet src=s1.htm>"),
            file("tabstrip.htm", &tabs),
        ];
        parts.extend((1..=120).map(sheet));
        let app = App::showing(desktop.write("book.mht", archive(&parts)));
        desktop.keys("Page_Down");
        app.wait("page.defaultView.scrollY > 100", true);
        app.click_in_page("nav a:last-child");
        app.wait("page.querySelector('td').textContent", "120");
    });
}
