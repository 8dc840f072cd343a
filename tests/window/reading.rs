use std::process::Command;

use mhtml_tests::build::{archive, at, page, site_with_frames};
use mhtml_tests::desktop::{App, on_desktop, pause, run, start, wait_for};
use mhtml_tests::{assert_has, binary, fixture};

#[test]
fn the_bar_shows_the_origin_and_copies_and_opens_it() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        app.wait_for_text(
            "#title-bar",
            "A morning at the tide pools https://tidepool.example/guide/ Saved Mar 14, 2026",
        );
        desktop.keys("ctrl+shift+c");
        wait_for("https://tidepool.example/guide/", || desktop.clipboard());
        app.click("#open-original");
        wait_for("https://tidepool.example/guide/", || desktop.opened());
    });
}

#[test]
fn select_all_and_copy_take_the_pages_text() {
    on_desktop(|desktop| {
        let _app = App::showing(fixture("letter.mht"));
        desktop.keys("alt+e a alt+e c");
        wait_for("Привет с берега моря", || desktop.clipboard());
    });
}

#[test]
fn find_counts_steps_and_paints_across_frames_and_shadow_roots() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        app.click_in_page("h1");
        desktop.keys("ctrl+f");
        desktop.type_text("ANEMONE");
        // In the page, in a flex box of a shadow root, in a frame.
        for (count, key) in [
            ("1 of 3", "Return"),
            ("2 of 3", "ctrl+g"),
            ("3 of 3", "ctrl+shift+g"),
            ("2 of 3", "ctrl+a"),
        ] {
            app.wait_for_text("#find-count", count);
            wait_for(true, || {
                desktop.pixels_of("#ff9f2e") > 200 && desktop.pixels_of("#ffe98a") > 200
            });
            desktop.keys(key);
        }
        desktop.type_text("out the sun");
        app.wait_for_text("#find-count", "1 of 1");
        desktop.type_text("(");
        app.wait_for_text("#find-count", "Not found");
        desktop.keys("BackSpace Escape");
        wait_for(0, || desktop.pixels_of("#ff9f2e"));
    });
}

#[test]
fn zoom_scales_the_page_and_not_the_panel() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        let panel_share = "Math.round(100 * $('#panel').offsetWidth / innerWidth)";
        let (share, width) =
            (app.eval(panel_share), app.eval("page.defaultView.innerWidth").as_f64().unwrap());
        desktop.keys("ctrl+equal ctrl+equal");
        app.wait_for_text("#zoom", "125%");
        app.wait(&format!("Math.abs(page.defaultView.innerWidth - {}) < 2", width / 1.25), true);
        app.wait(panel_share, share);
        desktop.keys("ctrl+0 ctrl+minus");
        app.wait_for_text("#zoom", "90%");
    });
}

#[test]
fn keys_that_the_menu_does_not_get_work_too() {
    on_desktop(|_| {
        let app = App::showing(fixture("sample.mhtml"));
        app.eval(
            "document.dispatchEvent(new KeyboardEvent('keydown', { key: 'f', ctrlKey: true }))",
        );
        app.wait("$('#find-bar').hidden", false);
    });
}

#[test]
fn printing_gives_the_whole_page_without_the_panel() {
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
        let text = || run("pdftotext", &[desktop.path("output.pdf").to_str().unwrap(), "-"]);
        wait_for(true, || text().contains("Never turn your back on the water"));
        assert_has(&text(), "A morning at the tide pools");
        assert!(!text().contains("Unpacked"));
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

#[test]
fn back_and_forward_follow_pages_and_anchors() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        app.click_in_page("#to-species");
        app.wait("page.title", "What lives here");
        app.wait("$('#back').disabled", false);
        app.click("#back");
        app.wait_until_loaded();
        app.wait("page.title", "A morning at the tide pools");
        desktop.keys("alt+Right");
        app.wait("page.title", "What lives here");
        desktop.keys("alt+Left");
        app.wait("page.querySelector('#shore').naturalWidth", 1400);
        app.click_in_page("#to-safety");
        app.wait("page.defaultView.scrollY > 300 && $('#forward').disabled", true);
        desktop.keys("alt+Left");
        app.wait("page.defaultView.scrollY === 0 && $('#back').disabled", true);
    });
}

#[test]
fn a_link_can_aim_at_another_frame() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("a.mht", site_with_frames()));
        let shown = "page.defaultView[0].document.body.textContent";
        app.wait(shown, "One");
        app.click_on("page.defaultView[1].document.links[0]");
        app.wait(shown, "Two");
        desktop.keys("alt+Left");
        app.wait(shown, "One");
    });
}

#[test]
fn an_outside_link_shows_its_address_and_asks_first() {
    on_desktop(|desktop| {
        let url = "https://tides.example/today?port=1&units=m";
        let app = App::showing(fixture("sample.mhtml"));
        app.point_at("page.querySelector('#to-outside')");
        app.wait_for_text("#link-status", url);
        app.click_in_page("#to-outside");
        app.wait_for_text("#link-dialog", url);
        desktop.keys("Return");
        app.wait("$('#link-dialog').open", false);
        assert_eq!(desktop.opened(), "");
        app.click_in_page("#to-outside");
        app.click("#link-open");
        wait_for(url, || desktop.opened());
        app.wait("page.title", "A morning at the tide pools");
    });
}

#[test]
fn only_web_and_mail_links_can_be_opened() {
    on_desktop(|desktop| {
        let app = App::showing(
            desktop.write("a.mht", archive(&[page("<a href=ftp://x.example/>ftp</a>")])),
        );
        app.click_in_page("a");
        app.wait_for_text("#link-dialog", "cannot be opened");
        app.eval("__TAURI__.core.invoke('perform', { action: 'confirm_link' })");
        pause(500);
        assert_eq!(
            (app.eval("$('#link-open').hidden"), desktop.opened()),
            (true.into(), String::new())
        );
    });
}

#[test]
fn text_encoding_overrides_a_wrong_charset() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write(
            "a.mht",
            archive(&[at("text/html; charset=latin1", "/", b"<p>\xCC\xEE\xF0\xE5")]),
        ));
        app.wait("page.body.textContent", "Ìîðå");
        desktop.keys("alt+v e Down Down Down Down Down Return");
        app.wait("page.body.textContent", "Море");
        desktop.keys("alt+v e a");
        app.wait("page.body.textContent", "Ìîðå");
    });
}

#[test]
fn a_long_page_ends_up_whole() {
    on_desktop(|desktop| {
        let html = format!("<body>{}<p id=end>The end", "<p>One of many lines.".repeat(15_000));
        let app = App::showing(desktop.write("a.mht", archive(&[page(html)])));
        app.wait("page.querySelector('#end').textContent + $('#page').children.length", "The end1");
    });
}
