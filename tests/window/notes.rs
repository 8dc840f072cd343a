//! Highlights and notes, made with the real mouse and keys.

use std::path::PathBuf;

use mhtml_tests::build::{archive, at, page};
use mhtml_tests::desktop::{App, Desktop, input, on_desktop, run, wait_for};
use mhtml_tests::{assert_has, binary, fixture};
use serde_json::{Value, json};

const GREEN: &str = "#a8e693";
const BODY: &str = "page.body";

fn pond(desktop: &Desktop, name: &str, more: &str) -> PathBuf {
    let rest =
        "<p>The warden walks around it each morning, and writes down what she has seen there."
            .repeat(6);
    let html = format!(
        "<title>Pond</title><nav><a href=/>Home</a></nav><article><h1>Pond</h1><p>The pond lies east of <a href=/m>the mill</a>.\
         <p>Its level is read from a painted post.{rest}{more}</article>"
    );
    desktop
        .write(name, archive(&[page(html), at("text/html", "/f", "<p>Newts live in the frame.")]))
}

/// The text of all highlights in a document, with a `|` between their elements.
fn marked(document: &str) -> String {
    format!(
        "[...{document}.querySelectorAll('mhtml-highlight')].map((mark) => mark.textContent).join('|')"
    )
}

fn saved(desktop: &Desktop, name: &str) -> Value {
    serde_json::from_str::<Value>(&desktop.read(&format!("{name}.notes.json"))).unwrap_or_default()
        ["items"]
        .clone()
}

fn highlight(app: &App, desktop: &Desktop, element: &str, words: &str) {
    app.select(element, words, words);
    desktop.keys("ctrl+shift+h");
    app.wait(&format!("{}.includes({})", marked(element), json!(words)), true);
}

#[test]
fn a_highlight_with_a_note_outlives_a_restart_and_shows_in_every_view() {
    on_desktop(|desktop| {
        let path = pond(desktop, "a.mht", "");
        let app = App::showing(&path);
        // Safari before 17.2 has none.
        app.eval("delete page.defaultView.CSS.highlights");
        app.select(BODY, "east", "level");
        app.click("#note-bar [data-colour=green]");
        app.wait(&marked("page.body"), "east of |the mill|.|Its level");
        wait_for(true, || desktop.pixels_of(GREEN) > 1000);
        app.click_in_page("mhtml-highlight");
        app.wait("document.activeElement.id", "note-text");
        desktop.type_text("Ask <b>Ann");
        wait_for(json!("Ask <b>Ann"), || saved(desktop, "a.mht")[0]["body"][0]["value"].clone());
        app.kill();

        let app = App::showing(&path);
        app.wait(&marked("page.body"), "east of |the mill|.|Its level");
        desktop.keys("ctrl+5");
        app.wait_for_text("#notes-list", "east of the mill. Its level Ask <b>Ann");
        desktop.keys("ctrl+shift+r");
        app.wait(
            &format!("page.URL.endsWith('article.html') && {}", marked("page.body")),
            "east of |the mill|.|Its level",
        );
        highlight(&app, desktop, BODY, "painted post");
        app.click("#reader-all");
        app.wait(
            &format!(
                "page.URL.endsWith('everything.html') && {}.endsWith('|painted post')",
                marked("page.body")
            ),
            true,
        );
        desktop.keys("ctrl+shift+r");
        app.wait(
            &format!(
                "page.URL.endsWith('index.html') && {}.endsWith('|painted post')",
                marked("page.body")
            ),
            true,
        );
    });
}

#[test]
fn all_of_it_works_from_the_keyboard_and_can_be_undone() {
    on_desktop(|desktop| {
        let app = App::showing(pond(desktop, "a.mht", ""));
        app.type_after(desktop, "ctrl+f", "painted post");
        app.wait_for_text("#find-count", "1 of 1");
        desktop.keys("ctrl+shift+n");
        app.wait("document.activeElement.id", "note-text");
        desktop.type_text("Red");
        desktop.keys("shift+Tab shift+Tab shift+Tab space");
        wait_for(json!("purple"), || saved(desktop, "a.mht")[0]["colour"].clone());
        desktop.keys("Escape Escape ctrl+5");
        app.wait("document.activeElement.id", "tab-notes");
        desktop.keys("Tab");
        desktop.type_text("All good");
        wait_for(json!("All good"), || saved(desktop, "a.mht")[1]["body"][0]["value"].clone());
        desktop.keys("Tab Tab space");
        app.wait("document.activeElement.value", "Red");
        desktop.keys("Escape Delete");
        app.wait(&marked("page.body"), "");
        desktop.keys("ctrl+z");
        app.wait(&marked("page.body"), "painted post");
        app.wait_for_text("#notes-list", "painted post Red");
        desktop.keys("ctrl+shift+z");
        wait_for(1, || saved(desktop, "a.mht").as_array().unwrap().len());
    });
}

#[test]
fn the_context_menu_highlights_in_a_frame_and_the_list_opens_a_fold() {
    on_desktop(|desktop| {
        let more = "<iframe src=/f></iframe><details><summary>More</summary><p>Frogs sit in the fold.</details>";
        let app = App::showing(pond(desktop, "a.mht", more));
        let frame = "page.querySelector('iframe').contentDocument.body";
        app.eval("page.querySelector('details').open = true");
        highlight(&app, desktop, BODY, "Frogs sit");
        app.eval("page.querySelector('details').open = false");
        app.select(frame, "Newts", "live");
        input(&["mousemove_relative", "--", "-20", "0", "click", "3"]);
        desktop.keys("h");
        app.wait(&marked(frame), "Newts live");
        desktop.keys("ctrl+5");
        app.wait_for_text("#notes-list", "Newts live Edit Frogs sit");
        app.click("#notes-list li:last-child .passage");
        app.wait("page.querySelector('details').open", true);
        app.point_at(&format!("{frame}.querySelector('mhtml-highlight')"));
        input(&["click", "3"]);
        desktop.keys("r");
        app.wait(&marked(frame), "");
    });
}

#[test]
fn the_list_leads_to_another_sheet() {
    on_desktop(|desktop| {
        let app =
            App::showing(desktop.write("a.mht", std::fs::read(fixture("workbook.mht")).unwrap()));
        let has = |word: &str| app.wait(&format!("page.body.innerText.includes('{word}')"), true);
        app.click_in_page(".mhtml-tabs a:first-child");
        has("Boots");
        highlight(&app, desktop, BODY, "Boots");
        app.click_in_page(".mhtml-tabs a:last-child");
        has("Grant");
        desktop.keys("ctrl+5");
        app.click("#notes-list .passage");
        app.wait(&marked("page.body"), "Boots");
    });
}

#[test]
fn in_a_long_page_a_repeated_phrase_is_marked_only_in_its_own_piece() {
    on_desktop(|desktop| {
        let html: String = (0..30_000)
            .map(|day| format!("<p id=d{day}>The level of the pond was read again on day {day}."))
            .collect();
        let app = App::showing(desktop.write("a.mht", archive(&[page(html)])));
        desktop.keys("End");
        app.wait("page.querySelector('#d29999').getBoundingClientRect().top < page.defaultView.innerHeight", true);
        highlight(&app, desktop, "page.querySelector('#d29998')", "pond was read");
        app.type_after(desktop, "ctrl+f", "again on day 12000.");
        app.wait_for_text("#find-count", "1 of 1");
        desktop.keys("Escape");
        highlight(&app, desktop, "page.querySelector('#d12000')", "pond was read");
        wait_for(true, || desktop.remembered_place()["piece"].is_number());
        desktop.keys("Home");
        wait_for(Value::Null, || desktop.remembered_place()["piece"].clone());
        app.kill();

        let app = App::showing(desktop.path("a.mht"));
        let owners = "[...page.querySelectorAll('mhtml-highlight')].map((mark) => mark.parentElement.id).join()";
        app.wait(owners, "d29998");
        desktop.keys("ctrl+5");
        app.click("#notes-list li:first-child .passage");
        app.wait(owners, "d12000,d29998");
        app.wait(
            "Math.abs(page.querySelector('#d12000').getBoundingClientRect().top - 400) < 400",
            true,
        );
    });
}

#[test]
fn a_folder_that_is_read_only_or_full_loses_no_note_and_the_window_says_so() {
    on_desktop(|desktop| {
        let disk = desktop.path("out");
        let mount = |options: &str| {
            run("mount", &["-t", "tmpfs", "-o", options, "small", disk.to_str().unwrap()])
        };
        mount("size=16k");
        let path = pond(desktop, "out/a.mht", "");
        let app = App::showing(&path);
        highlight(&app, desktop, BODY, "pond lies");
        assert!(std::fs::write(desktop.path("out/ballast"), [0; 20_000]).is_err());
        highlight(&app, desktop, BODY, "painted post");
        app.wait_for_text("#notice", "kept in the app’s own data");
        assert_eq!(saved(desktop, "out/a.mht").as_array().unwrap().len(), 1);
        app.kill();

        std::fs::remove_file(desktop.path("out/ballast")).unwrap();
        mount("remount,ro");
        let app = App::showing(&path);
        highlight(&app, desktop, BODY, "Its level");
        desktop.keys("ctrl+5");
        app.wait_for_text("#notes-notice", "kept in the app’s own data");
        app.kill();

        mount("remount,rw");
        let app = App::showing(&path);
        app.wait(&marked("page.body"), "pond lies|Its level|painted post");
        assert_eq!(saved(desktop, "out/a.mht").as_array().unwrap().len(), 3);
    });
}

#[test]
fn notes_follow_a_renamed_archive_and_one_that_a_new_save_lacks_stays_in_the_list() {
    on_desktop(|desktop| {
        let app = App::showing(pond(desktop, "a.mht", "<p>A heron came at noon."));
        highlight(&app, desktop, BODY, "painted post");
        highlight(&app, desktop, BODY, "heron came");
        app.kill();
        std::fs::rename(desktop.path("a.mht"), desktop.path("out/b.mht")).unwrap();
        let app = App::showing(desktop.path("out/b.mht"));
        app.wait(&marked("page.body"), "painted post|heron came");
        pond(desktop, "out/b.mht", "<p>A stork left at noon.");
        app.click("#outdated [data-action=reload]");
        desktop.keys("ctrl+5");
        app.wait_for_text("#notes-list", "heron came Not found in this save");
        app.wait(&marked("page.body"), "painted post");

        // A sync brings a note from another computer.
        desktop.write("out/b.mht.notes 2.json", r#"{"items": [{"bodyValue": "From the laptop"}]}"#);
        app.wait("$('#notes-general').value", "From the laptop");
    });
}

#[test]
fn a_folder_shows_filters_and_finds_notes() {
    on_desktop(|desktop| {
        for name in ["single.html", "single.html.notes.json", "ponds.maff"] {
            desktop.write(
                &format!("out/{name}"),
                std::fs::read(fixture(&format!("cases/saves/{name}"))).unwrap(),
            );
        }
        let app = App::launch(&[desktop.path("out").as_os_str()], &[]);
        app.wait_for_text("#collection-list", "1 note");
        app.click("#collection-notes");
        app.wait_for_text("#collection-status", "1 of 2 archives");
        app.click("#collection-notes");
        app.type_after(desktop, "ctrl+k", "warden");
        app.wait_for_text("#collection-status", "1 of 2 archives");
        desktop.keys("Down");
        app.wait_for_text("#notes-list", "Tell the warden.");
    });
}

#[test]
fn exports_have_notes_only_with_the_switch() {
    on_desktop(|desktop| {
        for name in ["single.html", "single.html.notes.json"] {
            desktop.write(name, std::fs::read(fixture(&format!("cases/saves/{name}"))).unwrap());
        }
        let app = App::showing(desktop.path("single.html"));
        let export = |keys: &str, name: &str| {
            desktop.keys(keys);
            desktop.answer_dialog("Save As", &desktop.path(name));
            app.wait_for_text("#notice", &format!("Exported “{name}”."));
            desktop.wait_for_focus("single.html");
            if name.ends_with("pdf") {
                run("pdftotext", &[desktop.path(name).to_str().unwrap(), "-"])
            } else {
                desktop.read(name)
            }
        };
        assert!(
            !export("alt+f m", "a.md").contains("warden")
                && !export("alt+f d", "a.pdf").contains("warden")
        );
        assert_has(&export("alt+f y", "notes.md"), "> The newts are back");
        desktop.keys("alt+f u");
        assert_has(&export("alt+f m", "b.md"), "==The newts are back==");
        assert_has(&export("alt+f d", "b.pdf"), "Tell the warden.");

        let [source, pdf] =
            ["single.html", "c.pdf"].map(|name| desktop.path(name).to_str().unwrap().to_owned());
        run(
            binary("mhtml").to_str().unwrap(),
            &["convert", &source, "--to", "pdf", "--notes", "-o", &pdf],
        );
        let pixels = std::process::Command::new("pdftoppm")
            .args(["-r", "60", &pdf])
            .output()
            .unwrap()
            .stdout;
        assert!(pixels.windows(3).filter(|pixel| *pixel == [0xff, 0xe0, 0x66]).count() > 500);
    });
}
