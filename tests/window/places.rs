//! The place in a page holds through a change of view, and from one opening to the next.

use mhtml_tests::build::{archive, at, page, png};
use mhtml_tests::desktop::{App, Desktop, on_desktop, wait_for};
use serde_json::{Value, json};

/// The number of the first paragraph that shows more than its last pixels.
const AT_TOP: &str = "[...page.querySelectorAll('p')]
    .find((one) => /^Visit/.test(one.textContent) && one.getBoundingClientRect().bottom > 8)
    .textContent.split(' ')[1]";

/// A page whose Reader lacks the menu and the side bar, and whose type is not Reader's.
fn diary(visits: std::ops::Range<usize>) -> Vec<u8> {
    let visit = |n| {
        format!(
            "<p>Visit {n} found newts 🐸 in the shallows, where the water is warm and they lay their eggs.</p>"
        )
    };
    let link = |n| {
        format!("<a href=/{n} style='display:block'>Another pond of the county, number {n}</a>")
    };
    let (visits, links): (String, String) =
        (visits.map(visit).collect(), (0..40).map(link).collect());
    archive(&[page(format!(
        "<!doctype html><meta charset=utf-8><title>Newts</title><body style='font:11px/3 serif'><nav>{links}</nav>\
         <p hidden>Draft<article><h1>Newts</h1>{visits}</article><aside id=aside style='min-height:2000px'>{links}</aside>"
    ))])
}

fn scroll_to_visit(app: &App, number: usize) {
    let paragraph = format!(
        "[...page.querySelectorAll('p')].find((one) => one.textContent.startsWith('Visit {number} '))"
    );
    app.eval(&format!("{paragraph}.scrollIntoView()"));
    app.wait_for_look();
}

#[track_caller]
fn change_view(app: &App, button: &str, file: &str, visit: usize) {
    app.click(button);
    app.wait(&format!("page.URL.split('/').pop() + ' ' + {AT_TOP}"), format!("{file} {visit}"));
}

#[test]
fn the_place_holds_through_reader_and_all_content_and_back() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("a.mht", diary(0..300)));
        scroll_to_visit(&app, 120);
        let scrolled = app.eval("page.defaultView.scrollY");
        change_view(&app, "#reader", "~article.html", 120);
        change_view(&app, "#reader-all", "~everything.html", 120);
        change_view(&app, "#reader", "index.html", 120);
        app.wait(&format!("Math.abs(page.defaultView.scrollY - {scrolled}) <= 1"), true);

        change_view(&app, "#reader", "~article.html", 120);
        scroll_to_visit(&app, 200);
        change_view(&app, "#reader", "index.html", 200);
    });
}

#[test]
fn from_what_reader_leaves_out_it_opens_on_the_nearest_text_that_it_has() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("a.mht", diary(0..300)));
        app.eval("page.querySelector('#aside').scrollIntoView()");
        app.wait_for_look();
        app.click("#reader");
        app.wait(&format!("page.URL.endsWith('article.html') && {AT_TOP} > 280"), true);
        assert_eq!(app.eval("page.querySelector('.left-out').open"), false);
        app.click("#reader");
        app.wait("Math.abs(page.querySelector('#aside').getBoundingClientRect().top) < 2", true);
    });
}

#[test]
fn the_place_holds_in_a_page_that_comes_in_pieces() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("a.mht", diary(0..18_000)));
        app.type_after(desktop, "ctrl+f", "Visit 9000 ");
        app.wait_for_text("#find-count", "1 of 1");
        // The count comes before the piece that has the match.
        app.wait("page.body.textContent.includes('Visit 9000 ')", true);
        desktop.keys("Escape");
        scroll_to_visit(&app, 9000);
        change_view(&app, "#reader", "~article.html", 9000);
        app.wait("page.querySelectorAll('p').length < 9000", true);
        scroll_to_visit(&app, 9020);
        change_view(&app, "#reader", "index.html", 9020);
    });
}

#[test]
fn a_page_of_pictures_keeps_its_place_and_text_in_a_frame_leads_to_that_frame() {
    on_desktop(|desktop| {
        let pictures = "<img src=/a.png height=500 style='display:block'>".repeat(20);
        desktop
            .write("a.mht", archive(&[page(format!("<!doctype html>{pictures}")), png("/a.png")]));
        let visits: String = (0..60)
            .map(|n| format!("<p>Visit {n} found newts in the shallows of the pond.</p>"))
            .collect();
        let html = "<!doctype html><div style='height:3000px'>Diary</div><iframe src=/f height=2500></iframe>";
        desktop.write("b.mht", archive(&[page(html), at("text/html", "/f", visits)]));

        let app = App::showing(desktop.path("a.mht"));
        app.eval("page.defaultView.scrollTo(0, 4100)");
        app.wait_for_look();
        app.click("#reader");
        app.wait("page.URL.endsWith('article.html')", true);
        app.click("#reader");
        app.wait("page.URL.endsWith('index.html') && page.defaultView.scrollY", 4100);

        desktop.keys("alt+Down");
        app.wait("page.querySelectorAll('iframe').length", 1);
        app.click("#reader");
        app.wait("page.querySelectorAll('p').length >= 60", true);
        scroll_to_visit(&app, 20);
        app.click("#reader");
        let top = "page.querySelector('iframe').getBoundingClientRect().top
            + page.defaultView[0].document.querySelectorAll('p')[20].getBoundingClientRect().top";
        app.wait(&format!("Math.abs({top}) < 20"), true);
    });
}

fn remembered_text(desktop: &Desktop) -> String {
    desktop.remembered_place()["quote"]["exact"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn the_place_is_found_again_in_a_later_save() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("a.mht", diary(100..300)));
        scroll_to_visit(&app, 150);
        wait_for(true, || remembered_text(desktop).starts_with("Visit 150 "));
        desktop.write("a.mht", diary(0..300));
        app.click("#outdated [data-action=reload]");
        app.wait(&format!("page.querySelectorAll('p').length + ' ' + {AT_TOP}"), "301 150");
    });
}

#[test]
fn the_remembered_place_follows_a_scroll_that_makes_up_for_a_late_picture() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("a.mht", diary(0..300)));
        let is_far_down =
            || desktop.remembered_place()["distance"].as_f64().is_some_and(|pixels| pixels > 100.0);
        // The event has the window look at the page after the scroll, and before the text is pushed down.
        app.eval(
            "{ page.documentElement.style.overflowAnchor = 'none';
               page.querySelectorAll('article p')[150].scrollIntoView();
               $('#page iframe').dispatchEvent(new Event('load'));
               page.querySelector('nav').style.paddingTop = '200px'; }",
        );
        wait_for(true, is_far_down);
        app.eval("page.defaultView.scrollBy(0, 200)");
        wait_for(false, is_far_down);
        assert!(remembered_text(desktop).starts_with("Visit 150 "));
    });
}

#[test]
fn a_place_that_was_stored_without_a_quote_opens() {
    on_desktop(|desktop| {
        let path = desktop.write("a.mht", diary(0..300));
        let app = App::showing(desktop.write("other.mht", diary(0..300)));
        let element = app.eval("[...page.querySelectorAll('*')].findIndex((one) => one.textContent.startsWith('Visit 77 '))");
        wait_for(true, || desktop.remembered_place().is_object());
        let place = json!({ "file": "index.html", "piece": null, "element": element, "share": 0.0, "hides_floating": false });
        let stored = json!({ "version": 1, "archives": [{ "path": path, "title": "Newts", "zoom": null, "place": place }] });
        desktop.write("mhtml-viewer/places.json", stored.to_string());
        desktop.keys("alt+Up");
        app.wait(AT_TOP, "77");
    });
}

#[test]
fn the_window_reads_findable_text_as_the_library_does() {
    on_desktop(|desktop| {
        let cases: Vec<Value> =
            serde_json::from_str(include_str!("../findable-text.json")).unwrap();
        let boxes = cases
            .iter()
            .map(|case| format!("<section>{}</section>", case["html"].as_str().unwrap()));
        let html =
            format!("<!doctype html><meta charset=utf-8><body>{}", boxes.collect::<String>());
        let app = App::showing(desktop.write("a.mht", archive(&[page(html)])));
        let texts = app.eval(
            "import(new URL('page/page-text.js', location.href).href).then(({ PageText }) =>
               [...page.querySelectorAll('section')].map((one) => new PageText(one).text))",
        );
        assert_eq!(texts, Value::from_iter(cases.iter().map(|case| case["text"].clone())));
    });
}
