//! A page that comes in pieces behaves like a whole one.

use mhtml_tests::build::{archive, page};
use mhtml_tests::desktop::{App, Desktop, on_desktop, wait_for};

/// 30,000 lines in 2 MB, with a heading after each 10,000.
fn show(desktop: &Desktop, start: &str, line: fn(usize) -> String) -> App {
    let lines: String = (0..30_000).map(line).collect();
    let html = format!("<!doctype html><body><a href=#n15000>Jump</a>{start}{lines}");
    App::showing(desktop.write("out/long.mht", archive(&[page(html)])))
}

fn paragraph(n: usize) -> String {
    let kind = if n.is_multiple_of(10_000) { "h2" } else { "p" };
    format!("<{kind} id=n{n}>Line {n} of a long page, with some more words to fill it up.</{kind}>")
}

fn row(n: usize) -> String {
    format!("<tr id=n{n}><td>Line {n} of a long chat,<td>with some more words to fill it up.")
}

fn is_in_sight(n: usize) -> String {
    format!(
        "((box) => box.bottom > 0 && box.top < page.defaultView.innerHeight)(page.querySelector('#n{n}').getBoundingClientRect())"
    )
}

const HAS_MARK_NEAR_WINDOW: &str = "[...page.querySelectorAll('[data-mhtml-piece]')]
    .map((mark) => mark.getBoundingClientRect())
    .some(({ top, bottom }) => bottom > -page.defaultView.innerHeight && top < 2 * page.defaultView.innerHeight)";
const LOADED: &str = "page.querySelectorAll('[id^=n]').length";

#[test]
fn the_start_comes_first_and_end_and_anchors_reach_the_rest() {
    on_desktop(|desktop| {
        let app = show(desktop, "<table>", row);
        app.wait(&format!("{LOADED} < 3000"), true);
        app.click_in_page("a");
        app.wait(&is_in_sight(15_000), true);
        desktop.keys("End");
        app.wait(&is_in_sight(29_999), true);
        app.wait_for_look();
        app.wait(&is_in_sight(29_999), true);
    });
}

#[test]
fn scrolling_back_moves_evenly_and_lets_far_pieces_go() {
    on_desktop(|desktop| {
        let app = show(desktop, "<main>", paragraph);
        app.click_in_page("a");
        app.wait(&is_in_sight(15_000), true);
        for n in (6000..15_000).step_by(500).rev() {
            app.eval(&format!("page.querySelector('#n{}').scrollIntoView()", n + 500));
            app.eval("page.defaultView.scrollBy(0, -1)");
            wait_for(true, || {
                app.eval("page.defaultView.scrollBy(0, -6000)");
                app.wait(HAS_MARK_NEAR_WINDOW, false);
                app.eval(&format!("page.querySelector('#n{n}') !== null")) == true
            });
        }
        app.eval("page.querySelector('#n6000').scrollIntoView()");
        app.wait_for_look();
        app.wait(&format!("{} && {LOADED} < 8000", is_in_sight(6000)), true);
    });
}

#[test]
fn find_and_contents_cover_the_whole() {
    on_desktop(|desktop| {
        let app = show(desktop, "<main>", paragraph);
        app.type_after(desktop, "ctrl+f", "2345 of");
        for (count, n) in
            [("1 of 3", 2345), ("2 of 3", 12_345), ("3 of 3", 22_345), ("1 of 3", 2345)]
        {
            app.wait_for_text("#find-count", count);
            app.wait(&is_in_sight(n), true);
            desktop.keys("Return");
        }
        desktop.keys("Escape ctrl+4");
        app.click("#contents li:nth-child(3) button");
        app.wait(&is_in_sight(20_000), true);
        app.wait_for_text("#contents [aria-current]", "Line 20000");
    });
}

#[test]
fn select_all_copies_the_whole_and_the_place_is_remembered() {
    on_desktop(|desktop| {
        desktop.write("out/other.mht", archive(&[page("<p>Other")]));
        let app = show(desktop, "<main>", paragraph);
        desktop.keys("ctrl+a ctrl+c");
        wait_for(30_000, || desktop.clipboard().matches("of a long page").count());
        app.click_in_page("a");
        app.wait(&is_in_sight(15_000), true);
        wait_for(true, || {
            desktop.remembered_place()["quote"]["exact"].to_string().contains("Line 15000 ")
        });
        desktop.keys("alt+Down");
        app.wait("page.body.textContent", "Other");
        desktop.keys("alt+Up");
        app.wait(&is_in_sight(15_000), true);
    });
}
