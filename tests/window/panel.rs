use mhtml_tests::build::{archive, at, page, png};
use mhtml_tests::desktop::{App, on_desktop, run, wait_for};
use mhtml_tests::{fixture, names_in};

const NAMES: &str =
    "[...document.querySelectorAll('#parts-list .name')].map((name) => name.textContent).join(' ')";

fn choose(app: &App, select: &str, value: &str) {
    app.eval(&format!(
        "{{ $('{select}').value = '{value}'; $('{select}').dispatchEvent(new Event('change')); }}"
    ));
}

#[test]
fn the_figures_are_those_of_the_archive() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        for fact in [
            "Title A morning at the tide pools Address https://tidepool.example/guide/ Saved Mar 14, 2026",
            "Saved by Chrome or Edge (Blink) Kind Web archive File size 16.4 KB Unpacked 11.5 KB Parts 7",
            "Images 2 8.1 KB Pages 3 2.2 KB Fonts 1 652 bytes Style sheets 1 586 bytes",
        ] {
            app.wait_for_text("#info", fact);
        }
        desktop.keys("ctrl+2");
        app.wait_for_text(
            "#parts",
            "shore.png 7.8 KB image/png · tidepool.example/assets/shore.png",
        );
        desktop.keys("ctrl+3");
        app.wait(
            "$('#health').innerText.trim()",
            "Everything was saved, and nothing needed repair.",
        );
    });
}

#[test]
fn it_resizes_and_collapses_and_remembers_that() {
    on_desktop(|desktop| {
        desktop.write("mhtml-viewer/settings.json", r#"{"version": 1, "panel_width": 260}"#);
        let app = App::showing(fixture("sample.mhtml"));
        app.wait("$('#panel').offsetWidth", 260);
        app.point_at("$('#splitter')");
        run(
            "xdotool",
            &[
                "mousedown",
                "1",
                "sleep",
                "0.2",
                "mousemove_relative",
                "--",
                "-103",
                "0",
                "sleep",
                "0.2",
                "mouseup",
                "1",
            ],
        );
        app.wait("Math.round($('#panel').offsetWidth / 10)", 36);
        desktop.keys("ctrl+i");
        app.wait("page.defaultView.innerWidth === innerWidth", true);
        let stored = || desktop.read("mhtml-viewer/settings.json");
        wait_for(true, || stored().contains("\"panel_open\": false") && !stored().contains("260"));
    });
}

#[test]
fn parts_are_filtered_sorted_and_shown_as_thumbnails() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        app.click("#tab-parts");
        for (order, names) in [
            ("size", "shore.png index.html waves.ttf guide.css tides.html species.html star.svg"),
            ("name", "guide.css index.html shore.png species.html star.svg tides.html waves.ttf"),
            ("type", "waves.ttf shore.png star.svg guide.css index.html species.html tides.html"),
        ] {
            choose(&app, "#parts-sort", order);
            app.wait(NAMES, names);
        }
        app.click("#parts-grid");
        app.wait("[...document.querySelectorAll('.thumbnail img')].filter((image) => image.naturalWidth).length", 2);
        choose(&app, "#parts-type", "page");
        app.click("#parts-text");
        desktop.type_text("GUIDE/");
        app.wait(NAMES, "index.html species.html");
        app.wait_for_text("#parts-count", "2 of 7 parts");
    });
}

#[test]
fn each_kind_of_part_is_previewed_by_keyboard_and_can_be_saved() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        desktop.keys("ctrl+2 Down Down");
        app.wait_for_text("#preview-body", ".kicker {");
        app.wait_for_text("#preview-facts", "UTF-8, declared in the part Content-Type text/css");
        desktop.keys("Down");
        app.wait("$('#preview-body img').naturalWidth", 1400);
        desktop.keys("Down Down");
        app.wait("$('.font-sample') && [...document.fonts][0].status", "loaded");
        desktop.keys("End");
        app.wait("$('#preview-body iframe').contentDocument.title", "What lives here");
        app.click("#preview-source");
        app.wait_for_text("#preview-body", "<li>Limpets</li>");
        app.click("#preview-save");
        desktop.answer_dialog("Save As", &desktop.path("out/saved.html"));
        wait_for(true, || desktop.read("out/saved.html").contains("href=\"../assets/guide.css\""));
        desktop.wait_for_focus("sample.mhtml");
        desktop.keys("Escape");
        app.wait("$('#preview').hidden", true);
    });
}

#[test]
fn health_says_what_is_lacking_and_archive_text_stays_text() {
    on_desktop(|desktop| {
        let html = b"<title>&lt;img src=x&gt;</title><script></script><img src=//cdn.example/1><img src=//cdn.example/2>d\xE9j\xE0 l'\xE9t\xE9";
        let parts = [
            page(html),
            at("text/plain", "/<b>.txt", "\u{FFFD}"),
            at("application/x-mso", "/editdata.mso", [0; 90]),
        ];
        let whole = archive(&parts);
        let app = App::showing(desktop.write("a.mht", &whole[..whole.len() - 40]));
        app.wait_for_text("#title", "<img src=x>");
        app.click("#info .verdict");
        for text in [
            "editdata.mso: The archive ends too early",
            "index.html: No text encoding is stated, so one was guessed (windows-1252).",
            "b.txt: 1 character had been lost",
            "Can hold macros.",
            "cdn.example 2",
            "1 script turned off",
        ] {
            app.wait_for_text("#health", text);
        }
        app.click("#health .part-link");
        app.wait_for_text("#preview", "never opened here");
        app.wait("document.querySelectorAll('#panel img, #panel b, header img').length", 0);
    });
}

#[test]
fn with_50000_parts_the_page_shows_and_the_rest_works() {
    on_desktop(|desktop| {
        let parts: Vec<_> = [page("<p>Many")]
            .into_iter()
            .chain((1..50_000).map(|n| png(&format!("/{n}.png"))))
            .collect();
        let app = App::launch(&[desktop.write("many.mht", archive(&parts)).as_ref()], &[]);

        app.wait_for_text("#info", "Parts 50,000");
        desktop.keys("ctrl+2 End");
        app.wait_for_text("#parts-list [aria-selected=true]", "49999.png");
        app.wait("document.querySelectorAll('[role=option]').length < 50", true);
        desktop.keys("Escape alt+f t");
        desktop.answer_dialog("Save As", &desktop.path("out/many.txt"));
        wait_for(["many.txt"], || names_in(desktop.path("out")));

        app.wait("page.body.textContent", "Many");
    });
}

#[test]
fn the_page_has_a_desktops_width_and_the_panel_gives_way_in_a_narrow_window() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        app.wait("page.defaultView.innerWidth >= 1280 && !$('#panel').hidden", true);
        mhtml_tests::desktop::run(
            "xdotool",
            &["getactivewindow", "windowsize", "--sync", "700", "600"],
        );
        app.wait("$('#panel').hidden", true);
        desktop.keys("ctrl+i");
        app.wait("$('#panel').hidden", false);
    });
}
