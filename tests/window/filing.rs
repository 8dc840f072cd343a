//! Keeping a folder in order, and going on where one was.

use mhtml_tests::build::{archive, at, page};
use mhtml_tests::desktop::{App, Desktop, input, on_desktop, wait_for};
use mhtml_tests::{fixture, names_in};
use serde_json::json;

const FILES: &str = "[...document.querySelectorAll('#collection-list .file')].map((line) => line.lastChild.textContent)";
const ALL: [&str; 4] = ["complete.html", "complete.html.notes.json", "complete_files", "old"];

fn diary(title: &str) -> Vec<u8> {
    let visits: String = (0..200)
        .map(|n| format!("<p>Visit {n} found {}.", if n == 180 { "otters" } else { "newts" }))
        .collect();
    let cover = b"GIF89a\x64\0\x64\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    archive(&[
        page(format!("<title>{title}</title><h1>{title}</h1><img src=/a.gif>{visits}")),
        at("image/gif", "/a.gif", cover),
    ])
}

fn shelf(desktop: &Desktop) -> App {
    for name in ["complete.html", "complete_files/pond.png"] {
        desktop.write(
            &format!("shelf/{name}"),
            std::fs::read(fixture(&format!("cases/saves/{name}"))).unwrap(),
        );
    }
    desktop.write("shelf/complete.html.notes.json", r#"{"items": [{"bodyValue": "Mine"}]}"#);
    desktop.write("shelf/old/visits 10.mht", diary("Diary: May"));
    desktop.write("shelf/old/visits 9.mht", diary("Diary: June"));
    let app = App::launch(&[desktop.path("shelf").as_os_str()], &[]);
    app.wait("$('#collection-status').textContent", "3 archives");
    app.choose("#collection-order", "name");
    app.wait(FILES, json!(["complete.html", "old/visits 9.mht", "old/visits 10.mht"]));
    app
}

fn from_menu(app: &App, desktop: &Desktop, row: usize, key: &str) {
    app.point_at(&format!("document.querySelectorAll('.archive')[{row}]"));
    input(&["click", "3"]);
    app.wait_for_timers(200);
    desktop.keys(key);
}

fn scroll_to_visit_50(app: &App, desktop: &Desktop) {
    app.wait("page.querySelectorAll('p')[51].scrollIntoView() ?? page.readyState", "complete");
    wait_for(true, || {
        desktop.remembered_place()["quote"]["exact"]
            .as_str()
            .is_some_and(|text| text.starts_with("Visit 5"))
    });
}

#[test]
fn a_rename_takes_notes_and_folder_along_and_a_failure_moves_nothing() {
    on_desktop(|desktop| {
        let app = shelf(desktop);
        desktop.write("shelf/taken_files/theirs.txt", "Theirs");
        from_menu(&app, desktop, 0, "r");
        app.wait(
            "document.activeElement.value + document.activeElement.selectionEnd",
            "complete.html8",
        );
        for (name, problem) in [
            ("taken", "“taken_files” exists already"),
            (&"x".repeat(245), "too long"),
            ("../up", "cannot"),
        ] {
            app.eval(&format!("$('#rename-name').value = '{name}'"));
            desktop.keys("Return");
            app.wait_for_text("#rename-problem", problem);
            assert_eq!(names_in(desktop.path("shelf")), [&ALL[..], &["taken_files"]].concat());
        }
        desktop.keys("ctrl+a");
        desktop.type_text("Mill");
        desktop.keys("Return");
        app.wait("$('.archive[aria-selected=true] .file').textContent", "1 note Mill.html");
        assert_eq!(
            names_in(desktop.path("shelf")),
            ["Mill.html", "Mill.html.notes.json", "Mill_files", "old", "taken_files"]
        );
        app.wait("page.images[0].naturalWidth > 0 && $('#notes-general').value", "Mine");
    });
}

#[test]
fn rename_to_title_keeps_the_place_and_numbers_a_taken_name() {
    on_desktop(|desktop| {
        let app = shelf(desktop);
        desktop.keys("Down Down");
        scroll_to_visit_50(&app, desktop);
        desktop.write("shelf/old/Diary - June.mht", "");
        app.wait_for_text("#collection-status", "4 archives");
        from_menu(&app, desktop, 2, "i");
        app.wait("$('.archive[aria-selected=true] .file').textContent", "old/Diary - June 2.mht");
        app.wait_for_timers(300);
        app.wait("Math.abs(page.querySelectorAll('p')[51].getBoundingClientRect().top) < 30", true);
    });
}

#[test]
fn the_trash_takes_all_that_belongs_to_an_archive_and_gives_it_back() {
    on_desktop(|desktop| {
        let app = shelf(desktop);
        from_menu(&app, desktop, 0, "t");
        app.wait_for_text("#notice", "Moved “complete.html” to the trash.");
        app.wait("page.querySelector('h1').textContent", "Diary: June");
        assert_eq!(names_in(desktop.path("Trash/files")), ALL[..3]);
        desktop.write("shelf/complete.html", "A new file");
        app.click("#notice-undo");
        app.wait_for_text("#notice", "Nothing was put back: “complete.html” exists already.");
        std::fs::remove_file(desktop.path("shelf/complete.html")).unwrap();
        app.click("#collection-list .archive");
        desktop.keys("ctrl+z");
        app.wait("$('.archive[aria-selected=true] .file').textContent", "1 note complete.html");
        assert_eq!(names_in(desktop.path("shelf")), ALL);

        from_menu(&app, desktop, 1, "w");
        desktop.wait_for_focus("visits 9.mht");
    });
}

#[test]
fn a_folder_opens_where_it_was_left_and_a_search_hit_does_not_move_the_place() {
    on_desktop(|desktop| {
        let app = shelf(desktop);
        app.choose("#collection-subfolder", "old");
        desktop.keys("Down Down");
        app.wait("page.querySelector('h1').textContent", "Diary: May");
        scroll_to_visit_50(&app, desktop);
        app.type_after(desktop, "ctrl+k", "otters \"visits 10\"");
        app.wait(FILES, json!(["old/visits 10.mht"]));
        desktop.keys("Return");
        app.wait("page.defaultView.scrollY > 4000", true);
        app.wait_for_timers(1200);
        app.kill();

        let app = App::empty();
        app.click("#recent button");
        app.wait(FILES, json!(["old/visits 9.mht", "old/visits 10.mht"]));
        app.wait("page.title + (Math.abs(page.querySelectorAll('p')[51].getBoundingClientRect().top) < 30)", "Diary: Maytrue");
        app.choose("#collection-order", "read");
        app.wait(FILES, json!(["old/visits 10.mht", "old/visits 9.mht"]));
        app.wait_for_text("#collection-list", "File date");
    });
}

#[test]
fn the_share_button_has_the_exports_whose_folder_is_remembered_and_whose_message_goes_with_the_archive()
 {
    on_desktop(|desktop| {
        desktop.write("in/b.mht", diary("June"));
        let app = App::showing(desktop.write("in/a.mht", diary("May")));
        let export = || {
            app.click_on("$('#export')");
            desktop.keys("t");
            desktop.wait_for_focus("Save As");
        };
        export();
        desktop.answer_dialog("Save As", &desktop.path("out/a.txt"));
        app.wait_for_text("#notice", "Exported “a.txt”.");
        desktop.keys("alt+Down");
        app.wait("page.title + $('#notice').hidden", "Junetrue");
        export();
        desktop.answer_dialog("Save As", "b.txt".as_ref());
        wait_for(true, || desktop.read("out/b.txt").contains("June"));
        app.kill();

        let app = App::empty();
        app.wait("[...document.querySelectorAll('#recent button')].map((one) => one.textContent + one.querySelector('img').naturalWidth)", json!(["June100", "May100"]));
    });
}
