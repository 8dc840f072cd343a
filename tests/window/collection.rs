use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use mhtml_tests::build::{archive, at, page};
use mhtml_tests::desktop::{App, Desktop, Traps, on_desktop, wait_for};
use mhtml_tests::{assert_has, fixture, names_in};
use serde_json::json;

const TITLES: &str =
    "[...document.querySelectorAll('#collection-list .name')].map((name) => name.textContent)";

/// A page with one picture, which is `side` pixels wide and high.
fn saved(title: &str, text: &str, side: u8) -> Vec<u8> {
    let pixel = b"\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    archive(&[
        page(format!(
            "<meta charset=utf-8><title>{title}</title><h1>{title}</h1><img src=/a.gif>{text}"
        )),
        at("image/gif", "/a.gif", [&b"GIF89a"[..], &[side, 0, side, 0], pixel].concat()),
    ])
}

fn shelf(desktop: &Desktop) -> PathBuf {
    let far_down =
        format!("<p>No otters.{}<p id=far>A café for otters.", "<p>Grey bark.".repeat(300));
    desktop.write("shelf/a.mhtml", saved("Alder", &far_down, 100));
    desktop.write("shelf/deep/b.dat", saved("Birch", "<p>White bark.", 120));
    desktop.write("shelf/c.MHT", saved("Cedar &lt;i>", "<p>Red bark &lt;img src=x> here.", 8));
    desktop.write("shelf/notes.txt", "Otters have no archive.");
    desktop.path("shelf")
}

fn wait_for_status(app: &App, status: &str) {
    app.wait("$('#collection-status').textContent", status);
}

fn browsing(desktop: &Desktop, status: &str) -> App {
    let app = App::launch(&[desktop.path("shelf").as_os_str()], &[]);
    wait_for_status(&app, status);
    app.choose("#collection-order", "title");
    app
}

fn wait_for_heading(app: &App, heading: &str) {
    app.wait("page.querySelector('h1').textContent", heading);
}

#[test]
fn a_folder_lists_its_archives_and_the_arrows_go_through_them() {
    on_desktop(|desktop| {
        let (shelf, app) = (shelf(desktop), App::empty());
        desktop.keys("ctrl+shift+o");
        desktop.answer_dialog("Open Folder", &shelf);
        wait_for_status(&app, "3 archives");
        app.choose("#collection-order", "title");
        app.wait(TITLES, json!(["Alder", "Birch", "Cedar <i>"]));
        app.wait_for_text("#collection-list", "site.example");
        app.wait(
            "[...document.querySelectorAll('.cover img')].map((cover) => cover.naturalWidth)",
            json!([100, 120]),
        );
        for (key, heading) in [
            ("Down", "Alder"),
            ("Down", "Birch"),
            ("End", "Cedar <i>"),
            ("Up", "Birch"),
            ("alt+Up", "Alder"),
        ] {
            desktop.keys(key);
            wait_for_heading(&app, heading);
        }
        wait_for(1, || desktop.temporary_folders().len());
        assert_eq!(desktop.window_titles().len(), 1);
        assert_eq!(names_in(shelf), ["a.mhtml", "c.MHT", "deep", "notes.txt"]);
    });
}

#[test]
fn a_search_marks_its_snippets_and_opens_at_the_match() {
    on_desktop(|desktop| {
        shelf(desktop);
        let app = browsing(desktop, "3 archives");
        // The match wins over the place that is remembered from an earlier visit.
        desktop.keys("Down");
        wait_for_heading(&app, "Alder");
        desktop.keys("Right Next");
        wait_for(true, || desktop.remembered_place()["quote"].is_object());
        desktop.keys("alt+Down");
        wait_for_heading(&app, "Birch");
        app.type_after(desktop, "ctrl+k", "CAFE ott");
        app.wait(TITLES, json!(["Alder"]));
        app.wait(
            "[...document.querySelectorAll('.snippet mark')].map((mark) => mark.textContent)",
            json!(["café", "otters"]),
        );
        desktop.keys("Return");
        wait_for_heading(&app, "Alder");
        let is_in_sight = "{ const { top } = page.querySelector('#far').getBoundingClientRect();
                             return top > 0 && top < page.defaultView.innerHeight; }";
        app.wait(is_in_sight, true);
        app.wait_for_text("#find-count", "2 of 2");
        app.wait_for_look();
        assert_eq!(app.eval(is_in_sight), true);

        app.type_after(desktop, "ctrl+k", "\"red bark\"");
        app.wait_for_text(".snippet", "Red bark <img src=x> here.");
        assert_eq!(app.eval("$('.snippet img, .name i') === null"), true);
        desktop.type_text(" white");
        app.wait_for_text("#collection-empty", "No archive matches.");
    });
}

#[test]
fn the_list_and_its_search_follow_the_folder() {
    on_desktop(|desktop| {
        let shelf = shelf(desktop);
        let app = browsing(desktop, "3 archives");
        desktop.write("shelf/a.mhtml", saved("Aspen", "<p>Beavers.", 8));
        app.wait(TITLES, json!(["Aspen", "Birch", "Cedar <i>"]));
        desktop.write("shelf/new/d.mht", saved("Damson", "<p>Plums.", 8));
        fs::remove_file(shelf.join("c.MHT")).unwrap();
        app.wait(TITLES, json!(["Aspen", "Birch", "Damson"]));
        desktop.type_text("beavers");
        app.wait(TITLES, json!(["Aspen"]));
        fs::rename(shelf.join("a.mhtml"), shelf.join("deep/moved.mhtml")).unwrap();
        app.wait("$('#collection-list .archive').title", "Aspen\ndeep/moved.mhtml");
        desktop.write("shelf/new/d.mht", saved("Damson", "<p>Beavers too.", 8));
        wait_for_status(&app, "2 of 3 archives");
    });
}

#[test]
fn a_bad_file_is_listed_with_its_reason() {
    on_desktop(|desktop| {
        shelf(desktop);
        desktop.write("shelf/empty.mht", "");
        let app = browsing(desktop, "4 archives");
        app.wait_for_text("#collection-list .problem", "empty");
        app.choose("#collection-kind", "Web page");
        wait_for_status(&app, "3 of 4 archives");
        app.choose("#collection-kind", "Cannot be opened");
        app.wait(TITLES, json!(["empty.mht"]));
        desktop.keys("Down");
        app.wait_for_text("#message", "empty");
        app.choose("#collection-kind", "");
        desktop.keys("Up");
        wait_for_heading(&app, "Cedar <i>");
    });
}

#[test]
fn the_window_loads_nothing_from_outside_its_folder() {
    on_desktop(|desktop| {
        let (shelf, mut traps) = (shelf(desktop), Traps::set(desktop));
        let outside = desktop.write("other/secret.mhtml", saved("Secret", "<p>Hidden.", 200));
        symlink(&outside, shelf.join("link.mhtml")).unwrap();
        symlink(desktop.path("other"), shelf.join("linked")).unwrap();
        fs::copy(&traps.archive, shelf.join("leaks.mhtml")).unwrap();
        let app = browsing(desktop, "4 archives");
        desktop.type_text("\"still contained\"");
        wait_for_status(&app, "1 of 4 archives");
        desktop.keys("Return");
        wait_for_heading(&app, "Still contained");
        Traps::outwait_refresh();
        assert_eq!(desktop.leaks(&mut traps), (0, 0));

        // The other folder is open in a window of its own, so its row's id is one that the app knows.
        App::launch_again(desktop.path("other"));
        wait_for(2, || desktop.window_titles().len());
        let reach = |folder: &str, title: &str| {
            let index =
                mhtml_index::Index::in_caches(desktop.path(folder), desktop.path("out")).unwrap();
            index.update(&Default::default(), &|_| {}).unwrap();
            let row = index.snapshot().search(&mhtml_index::Query::parse(title)).unwrap()[0];
            app.eval(&format!(
                "(async () => {{
                   const [backend, {{ COVERS }}] = [await import('/ui/backend.js'), await import('/ui/constants.js')];
                   const works = (promise) => promise.then(() => true, () => false);
                   const cover = Object.assign(new Image(), {{ src: COVERS + {row} }});
                   const {{ id }} = (await backend.windowState()).collection;
                   return Promise.all([cover.decode(), backend.showRow(id, {row}), backend.rowChanges(id + 1, 0)].map(works));
                 }})()"
            ))
        };
        assert_eq!(reach("other", "secret"), json!([false, false, false]));
        assert_eq!(reach("shelf", "birch"), json!([true, true, false]));
    });
}

#[test]
fn a_selection_is_exported_in_its_tree() {
    on_desktop(|desktop| {
        shelf(desktop);
        desktop.write("shelf/empty.mht", "");
        let app = browsing(desktop, "4 archives");
        desktop.keys("Down shift+Down");
        wait_for_status(&app, "4 archives · 2 selected");
        desktop.keys("ctrl+e");
        desktop.answer_dialog("Choose Where to Put the New Folder", &desktop.path("out"));
        app.wait_for_text(".toasts", "shelf export");
        wait_for(true, || {
            desktop.read("out/shelf export/deep/b/index.html").contains("White bark.")
        });
        assert_eq!(names_in(desktop.path("out/shelf export")), ["a", "deep"]);

        desktop.keys("ctrl+a");
        wait_for_status(&app, "4 archives · 4 selected");
        desktop.keys("ctrl+e");
        desktop.answer_dialog("Choose Where to Put the New Folder", &desktop.path("out"));
        app.wait_for_text(".toasts", "1 of 4 archives failed. “empty.mht”");
        assert_eq!(names_in(desktop.path("out")).len(), 2);

        desktop.keys("alt+f b");
        desktop.answer_dialog("Save As", &desktop.path("out/Trees.epub"));
        app.wait_for_text(".toasts", "Exported “Trees.epub”. 1 of 4 archives failed.");
        let book = desktop.path("out/Trees.epub");
        let text =
            mhtml_tests::desktop::run("pandoc", &[book.to_str().unwrap(), "-s", "-t", "plain"]);
        assert!(
            text.starts_with("Trees") && text.contains("Alder") && text.contains("White bark."),
            "{text}"
        );
    });
}

#[test]
fn forgetting_a_folder_deletes_its_index_and_nothing_else() {
    on_desktop(|desktop| {
        let shelf = shelf(desktop);
        let app = browsing(desktop, "3 archives");
        let indexes = || {
            fs::read_dir(desktop.path("mhtml-viewer/index"))
                .unwrap()
                .flatten()
                .filter(|one| one.path().is_dir())
                .count()
        };
        assert_eq!(indexes(), 1);
        assert_has(&desktop.read("mhtml-viewer/settings.json"), "shelf");
        desktop.keys("alt+f g");
        app.wait_for_text(".toasts", "search index was deleted");
        assert_eq!((indexes(), names_in(shelf).len()), (0, 4));
        assert!(!desktop.read("mhtml-viewer/settings.json").contains("shelf"));
        App::launch_again(fixture("sample.mhtml"));
        app.wait_until_loaded();
        assert_eq!(app.eval("$('#collection').hidden"), true);
    });
}

#[test]
fn an_override_turns_no_row_around() {
    on_desktop(|desktop| {
        desktop.write("shelf/a\u{202E}thm.mht", saved("Al\u{202E}der", "<p>Bark.", 8));
        desktop.write("shelf/b\u{202E}thm.mht", "just some words");
        let app = App::launch(&[desktop.path("shelf").as_os_str()], &[]);
        app.wait(&format!("{TITLES}.sort()"), json!(["Alder", "bthm.mht"]));
        app.wait("/\\u202E/.test(document.body.outerHTML)", false);
    });
}

#[test]
fn a_cut_off_archive_has_a_sign_in_its_row_and_in_the_bar_and_its_export_says_so() {
    on_desktop(|desktop| {
        let whole = saved("Birch", "<p>White bark.", 120);
        desktop.write("shelf/a.mht", saved("Alder", "<p>Grey bark.", 100));
        desktop.write("shelf/b.mht", &whole[..whole.len() - 30]);
        let app = browsing(desktop, "2 archives");
        app.wait("[...document.querySelectorAll('.archive')].map((row) => row.innerText.includes('Damaged'))", json!([false, true]));
        desktop.keys("Down");
        wait_for_heading(&app, "Alder");
        app.wait_until_loaded();
        app.click("#toggle-panel");
        app.wait("[$('#panel').hidden, $('#damage').hidden]", json!([true, true]));
        app.click_on("document.querySelectorAll('.archive')[1]");
        app.click("#damage");
        app.wait_for_text("#health", "ends too early");
        app.click_on("$('.archive')");
        desktop.keys("shift+Down");
        wait_for_status(&app, "2 archives · 2 selected");
        desktop.keys("ctrl+e");
        desktop.answer_dialog("Choose Where to Put the New Folder", &desktop.path("out"));
        app.wait_for_text(
            "#notice",
            "1 of 2 archives has warnings. “b.mht”: The archive ends too early",
        );
    });
}
