use mhtml_tests::build::{archive, at, page, site_with_frames};
use mhtml_tests::desktop::{App, input, on_desktop, wait_for, wait_for_rest};
use mhtml_tests::fixture;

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
fn the_bar_has_the_headline_and_not_the_text_of_the_tab() {
    on_desktop(|desktop| {
        let html = "<title>Site | Pond course</title><article><h1>Cutting reeds</h1><p>In winter.</article>";
        let app = App::showing(desktop.write("a.mht", archive(&[page(html)])));
        app.wait("$('#title').textContent", "Cutting reeds");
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
        app.type_after(desktop, "ctrl+f", "ANEMONE");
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
        wait_for_rest();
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
fn find_ignores_accents_and_the_shape_of_quotes() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("cases/window/waits-for-script.mhtml"));
        app.type_after(desktop, "ctrl+f", "cafe \"heron\"");
        app.wait_for_text("#find-count", "1 of 1");
    });
}

/// Waits for the count of `phrase`, which need not be on the keyboard.
#[track_caller]
fn assert_found(app: &App, phrase: &str, count: &str) {
    // A count that is left from the phrase before proves nothing.
    for (phrase, count) in [("nowhere", "Not found"), (phrase, count)] {
        app.eval(&format!(
            "($('#find-text').value = {phrase:?}, $('#find-text').dispatchEvent(new Event('input')))"
        ));
        app.wait_for_text("#find-count", count);
    }
}

#[test]
fn find_reads_words_as_the_folder_s_search_does_in_the_page_and_in_its_pieces() {
    on_desktop(|desktop| {
        let words = "<p>Straße, Strasse, Cæsar’s œuvre, ﬁeld ＡＢＣ１ ｶﾞｽ<p>Willow<sup>14</sup> eases, m<sup>2</sup>\
                     <p><ruby>大<rp>(</rp><rt>おお</rt>阪<rt>さか</rt></ruby>府</p>";
        let filler =
            "<p>A line of a long page, with some more words to fill it up.</p>".repeat(15_000);
        let html =
            format!("<!doctype html><meta charset=utf-8><body>{words}{filler}{words}{filler}");
        let app = App::showing(desktop.write("out/words.mht", archive(&[page(html)])));
        app.wait("page.querySelectorAll('ruby').length", 1);
        desktop.keys("ctrl+f");
        for phrase in ["strasse", "STRAßE"] {
            assert_found(&app, phrase, "1 of 4");
        }
        for phrase in
            ["caesar's oeuvre", "abc1 ガス", "willow eases", "m2", "大阪府", "おおさか", "field"]
        {
            assert_found(&app, phrase, "1 of 2");
        }
        let marked = "[...page.defaultView.CSS.highlights.values()].flatMap((all) => [...all].map(String))[0]";
        app.wait(marked, "ﬁeld");
    });
}

#[test]
fn find_goes_through_all_sheets() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("workbook.mht"));
        app.type_after(desktop, "ctrl+f", "ou");
        let shown = "page.querySelector('td').textContent + ' ' + $('#find-count').textContent";
        app.wait(shown, "Source 1 of 2");
        desktop.keys("ctrl+a");
        desktop.type_text("00");
        app.wait(shown, "Source 1 of 1");
        desktop.keys("BackSpace");
        app.wait(shown, "Source 2 of 3");
        desktop.keys("shift+Return");
        app.wait(shown, "Item 1 of 3");
    });
}

#[test]
fn keys_scroll_an_inner_scroller_and_floating_items_can_be_hidden_and_shown() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("cases/window/inner-scroller.mhtml"));
        app.wait("page.activeElement.localName", "main");
        desktop.keys("Page_Down");
        app.wait("page.querySelector('main').scrollTop > 100", true);
        let floating = "[...page.querySelectorAll('*')].filter((one) => one.offsetHeight && getComputedStyle(one).position === 'fixed').length";
        for count in [1, 0, 1] {
            app.wait(floating, count);
            app.click("#floating");
        }
    });
}

#[test]
fn hiding_floating_items_unlocks_a_page() {
    on_desktop(|desktop| {
        let html = format!(
            "<body style='overflow:hidden'><nav style='position:sticky;top:0'>Menu</nav>{}<div style='position:fixed;inset:0'>Sign up",
            "<p>Words".repeat(300)
        );
        let app = App::showing(desktop.write("a.mht", archive(&[page(html)])));
        desktop.keys("ctrl+shift+f Page_Down");
        app.wait("page.querySelector('nav').getBoundingClientRect().top < -100 && page.querySelector('div').offsetHeight", 0);
    });
}

#[test]
fn the_place_holds_through_zoom_and_resizing_and_is_remembered() {
    on_desktop(|desktop| {
        let paragraph = |n| format!("<p id=p{n}>{}", "Words that wrap. ".repeat(40));
        let html: String = (0..200).map(paragraph).collect();
        desktop.write("out/b.mht", archive(&[page("<p>Other")]));
        let app = App::showing(desktop.write("out/a.mht", archive(&[page(html)])));
        let at_top = "page.elementFromPoint(100, 5).id";
        app.eval("page.querySelector('#p120').scrollIntoView()");
        app.wait_for_look();
        desktop.keys("ctrl+equal ctrl+equal ctrl+equal");
        app.wait_for_text("#zoom", "150%");
        app.wait(at_top, "p120");
        input(&["getactivewindow", "windowsize", "--sync", "1000", "700"]);
        app.wait_for_look();
        app.wait(at_top, "p120");
        desktop.keys("alt+Down");
        app.wait("page.body.textContent + $('#zoom').hidden", "Othertrue");
        desktop.keys("alt+Up");
        app.wait(&format!("{at_top} + $('#zoom').textContent"), "p120150%");
    });
}

#[test]
fn contents_lists_headings_and_marks_where_the_reader_is() {
    on_desktop(|desktop| {
        let part = |name| format!("<h2>{name}</h2>{}", "<p>Words".repeat(100));
        let html = ["Eggs", "&lt;b>Tadpoles", "Frogs"].map(part).concat();
        let app = App::showing(desktop.write("a.mht", archive(&[page(html)])));
        desktop.keys("ctrl+4");
        app.wait_for_text("#contents", "Eggs <b>Tadpoles Frogs");
        app.wait_for_text("#contents [aria-current]", "Eggs");
        app.click("#contents li:last-child button");
        app.wait_for_text("#contents [aria-current]", "Frogs");
        app.wait("Math.round(page.querySelectorAll('h2')[2].getBoundingClientRect().top)", 0);
    });
}

#[test]
fn contents_leads_to_other_sheets() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("workbook.mht"));
        desktop.keys("ctrl+4");
        app.wait_for_text("#contents [aria-current]", "Spending");
        app.click("#contents li:last-child button");
        app.wait("page.querySelector('td').textContent", "Source");
        app.wait_for_text("#contents [aria-current]", "Income");
    });
}
