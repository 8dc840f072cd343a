//! The wheel, clicks on pictures, the context menu and the clipboard.

use mhtml_tests::build::{archive, at, page};
use mhtml_tests::desktop::{App, Desktop, input, on_desktop, run, wait_for};
use mhtml_tests::{assert_has, fixture};

fn choose_from_context_menu(app: &App, desktop: &Desktop, selector: &str, key: &str) {
    app.point_at(&format!("page.querySelector({selector:?})"));
    input(&["click", "3"]);
    desktop.keys(key);
}

fn clipboard_as(target: &str) -> String {
    run("xclip", &["-o", "-selection", "clipboard", "-t", target])
}

#[test]
fn the_wheel_zooms_with_ctrl() {
    on_desktop(|_| {
        let app = App::showing(fixture("sample.mhtml"));
        app.point_at("page.querySelector('h1')");
        run(
            "xdotool",
            &["keydown", "ctrl", "click", "--repeat", "3", "--delay", "200", "4", "keyup", "ctrl"],
        );
        app.wait("parseInt($('#zoom').textContent) > 100", true);
    });
}

#[test]
fn a_picture_enlarges_on_a_click_to_its_full_size() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        app.click_in_page("#shore");
        app.wait_for_text("#preview-name", "shore.png");
        app.click("#preview-body img");
        app.wait("$('#preview-body img').width", 1400);
        desktop.keys("Escape");
        app.wait("$('#preview').hidden", true);
    });
}

#[test]
fn the_context_menu_has_links_and_pictures() {
    on_desktop(|desktop| {
        let url = "https://tides.example/today?port=1&units=m";
        let app = App::showing(fixture("sample.mhtml"));
        choose_from_context_menu(&app, desktop, "#to-outside", "l");
        wait_for(url, || desktop.clipboard());
        choose_from_context_menu(&app, desktop, "#to-outside", "o");
        app.wait_for_text("#link-dialog", url);
        desktop.keys("Escape");
        choose_from_context_menu(&app, desktop, "#to-species", "l");
        wait_for(true, || desktop.clipboard().starts_with("https://tidepool.example/"));
        choose_from_context_menu(&app, desktop, "#shore", "i");
        wait_for(true, || clipboard_as("image/png").contains("PNG"));
        choose_from_context_menu(&app, desktop, "#shore", "s");
        desktop.answer_dialog("Save As", &desktop.path("out/mine.png"));
        app.wait_for_text("#notice", "Exported “mine.png”.");
        assert_eq!(app.eval("$('#preview').hidden"), true);
    });
}

#[test]
fn copied_rich_text_has_real_addresses_and_its_pictures() {
    on_desktop(|desktop| {
        let html = "<p>See <a href='https://x.example/?a&amp;b'>this</a>, <a href=/b>that</a> <img src=/a.svg width=9> and so on.";
        let drawing = at("image/svg+xml", "/a.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
        let app = App::showing(
            desktop.write("a.mht", archive(&[page(html), at("text/html", "/b", "b"), drawing])),
        );
        desktop.keys("ctrl+a");
        choose_from_context_menu(&app, desktop, "a", "c");
        wait_for(true, || desktop.clipboard().starts_with("See this, that"));
        let copied = clipboard_as("text/html");
        for wanted in [
            "href=\"https://x.example/?a&amp;b\"",
            "href=\"https://site.example/b\"",
            "src=\"data:image/svg+xml;base64,",
        ] {
            assert_has(&copied, wanted);
        }
        assert!(!copied.contains("arc:") && !copied.contains("__link"), "{copied}");
    });
}
