//! The Privacy tab, and a clean copy that is made with the real mouse and keys.

use std::path::PathBuf;
use std::process::Command;

use mhtml_tests::build::{archive, at, page};
use mhtml_tests::desktop::{App, Desktop, Traps, input, on_desktop, run};
use mhtml_tests::{assert_has, binary};

use crate::pdf::{converted_with, text_of};

const TEXT: &str =
    "page.body?.innerText.replace(/\\s+/g, ' ').replace(/ Edited copy.*/, '').trim()";

pub fn chat(desktop: &Desktop) -> PathBuf {
    let html = "<!DOCTYPE html><title>Annabel's pond</title><body style=display:flex>\
                <aside style='width:200px;height:300px'><a href=/c/1>Other chats</a></aside>\
                <main style=flex:1><h1>Annabel asks</h1><p>Newts, says <b>ANNA</b>BEL. Newts!</p><p hidden>ann@ponds.example</p>\
                <iframe src=/f></iframe></main>";
    desktop.write(
        "Annabel.mht",
        archive(&[page(html), at("text/html", "/f", "<p>Frogs</p><p>Toads</p>")]),
    )
}

/// Waits until the copy has this text and has come to rest.
#[track_caller]
fn wait_for_copy(app: &App, text: &str) {
    app.wait(
        &format!("page.querySelector('mhtml-edited') && page.readyState === 'complete' && {TEXT}"),
        text,
    );
    app.wait_for_look();
}

fn save(app: &App, desktop: &Desktop, key: &str, name: &str) -> PathBuf {
    let path = desktop.path(&format!("out/{name}"));
    app.click("#clean-save");
    app.wait_for_timers(300);
    desktop.keys(key);
    desktop.answer_dialog("Save As", &path);
    app.wait_for_text("#notice", &format!("Exported “{name}”."));
    path
}

#[test]
fn a_side_bar_is_removed_a_name_is_blacked_out_and_the_copy_is_saved() {
    on_desktop(|desktop| {
        let app = App::showing(chat(desktop));
        let before = desktop.read("Annabel.mht");
        desktop.keys("ctrl+6");
        app.wait_for_text("#privacy", "E-mail addresses 1 ann@ponds.example index.html");
        app.click("#privacy .part-link");
        app.wait_for_text("#preview-name", "index.html");
        app.click("#privacy > button");
        wait_for_copy(&app, "Other chats Annabel asks Newts, says ANNABEL. Newts!");
        app.wait_for_text("#clean-bar", "Words inside pictures cannot be found");

        app.click_in_page("aside a");
        app.click("#box-remove");
        wait_for_copy(&app, "Annabel asks Newts, says ANNABEL. Newts!");
        app.click("#clean-words");
        app.select("page.body", "Annabel", "Annabel");
        app.click("#words-everywhere");
        wait_for_copy(&app, "█████ asks Newts, says █████. Newts!");
        app.select("page.body", "Newts!", "Newts!");
        app.click("#words-here");
        wait_for_copy(&app, "█████ asks Newts, says █████. █████");
        desktop.keys("ctrl+z");
        wait_for_copy(&app, "█████ asks Newts, says █████. Newts!");

        let pdf = save(&app, desktop, "p", "a.pdf");
        let printed = text_of(&pdf) + &run("pdfinfo", &[pdf.to_str().unwrap()]);
        assert_has(&printed, "Edited copy of https://site.example/dir/page.html");
        let saved = save(&app, desktop, "m", "a.mhtml");
        let markup = run(binary("mhtml").to_str().unwrap(), &["cat", saved.to_str().unwrap(), "0"]);
        for text in [printed, markup] {
            assert_has(&text, "Newts");
            assert!(
                ["anna", "chats", "ann@", "data-mhtml-box"]
                    .iter()
                    .all(|gone| !text.to_lowercase().contains(gone)),
                "{text}"
            );
        }
        assert_eq!(desktop.read("Annabel.mht"), before);

        app.click("#clean-done");
        app.wait(
            &format!("$('#clean-bar').hidden && {TEXT}"),
            "Other chats Annabel asks Newts, says ANNABEL. Newts!",
        );
        app.click("#privacy > button");
        wait_for_copy(&app, "█████ asks Newts, says █████. Newts!");
    });
}

pub fn start_cleaning(app: &App) {
    app.eval("window.__TAURI__.core.invoke('perform', { action: 'clean_copy' })");
    app.wait("page.querySelector('mhtml-edited') && page.readyState", "complete");
    app.wait_for_look();
}

#[test]
fn keys_remove_a_box_in_a_frame_and_a_typed_name_is_blacked_out() {
    on_desktop(|desktop| {
        let app = App::showing(chat(desktop));
        start_cleaning(&app);
        let framed = "page.querySelector('iframe').contentDocument";
        app.click_on(&format!("{framed}.querySelector('p')"));
        desktop.keys("Right Delete");
        app.wait(&format!("{framed}.body.innerText.trim()"), "Frogs");
        app.click("#clean-text");
        desktop.type_text("Beatrix");
        desktop.keys("Return");
        app.wait_for_text(
            "#notice",
            "Nothing was changed: those words are nowhere in the archive.",
        );
        input(&["key", "ctrl+a"]);
        app.wait("$('#clean-text').selectionStart", 0);
        desktop.type_text("newts");
        desktop.keys("Return");
        wait_for_copy(&app, "Other chats Annabel asks █████, says ANNABEL. █████!");
        app.click("#clean-origin");
        app.wait(
            "$('#address').textContent + page.querySelector('mhtml-edited').textContent",
            "Edited copy",
        );
    });
}

#[test]
fn the_command_makes_a_clean_pdf_and_the_app_reads_it_back() {
    on_desktop(|desktop| {
        let source = chat(desktop);
        let (text, _) = converted_with(desktop, &source, "--clean --redact annabel --remove aside");
        assert!(
            text.contains("Newts")
                && !text.to_lowercase().contains("anna")
                && !text.contains("chats"),
            "{text}"
        );

        let order =
            r#"{"article":false,"notes":false,"margin_text":true,"blacked_out":["annabel"]}"#;
        let mut app = Command::new(binary("mhtml-viewer"));
        let said = app
            .arg("--pdf")
            .arg(desktop.path("out/b.pdf"))
            .arg(order)
            .arg(source)
            .output()
            .unwrap()
            .stdout;
        assert_has(&String::from_utf8_lossy(&said), "a blacked-out word is still on the pages");
        assert!(!desktop.path("out/b.pdf").exists());
    });
}

#[test]
fn a_clean_copy_leaks_nothing() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        let app = App::showing(&traps.archive);
        start_cleaning(&app);
        Traps::outwait_refresh();
        assert_eq!(desktop.leaks(&mut traps), (0, 0));
    });
}
