use mhtml_tests::desktop::{App, Desktop, on_desktop, run, wait_for};
use mhtml_tests::{fixture, in_tests};
use serde_json::json;

#[track_caller]
fn assert_accessible(app: &App) {
    let faults = app.eval(
        "axe.run(document, { iframes: false }).then(({ violations, passes }) => passes.length && violations
           .filter(({ impact }) => ['serious', 'critical'].includes(impact))
           .map(({ id, nodes }) => `${id}: ${nodes[0].html}`))",
    );
    assert_eq!(faults, json!([]));
    assert_eq!(
        app.eval("document.body.scrollWidth <= innerWidth && $('main').offsetWidth > 300"),
        true
    );
}

/// An empty window of 800 by 600.
fn with_axe(desktop: &Desktop, environment: &[(&str, &str)]) -> App {
    desktop.write(
        "mhtml-viewer/settings.json",
        r#"{"window_size": [800, 600], "recent": ["/a.mht"]}"#,
    );
    let app = App::launch(&[], environment);
    let axe = std::fs::read_to_string(in_tests("node_modules/axe-core/axe.min.js"))
        .expect("run `make test`");
    app.ui.post("execute/sync", json!({ "script": axe, "args": [] }));
    app
}

/// Goes through every view of an archive's window.
fn tour(desktop: &Desktop, environment: &[(&str, &str)]) -> App {
    let app = with_axe(desktop, environment);
    assert_accessible(&app);
    App::launch_again(fixture("workbook.mht"));
    app.wait_until_loaded();
    for (keys, view, text) in [
        ("ctrl+f", "#find-bar", "Done"),
        ("ctrl+4", "#contents", "Income"),
        ("ctrl+3", "#health", "editdata.mso"),
        ("ctrl+2 Down", "#preview", "index.html"),
        ("alt+Down", "#notice", "This is the last archive in its folder."),
    ] {
        desktop.keys(keys);
        app.wait_for_text(view, text);
        assert_accessible(&app);
    }
    desktop.keys("alt+Up");
    app.wait("page.querySelector('#shore').naturalWidth", 1400);
    app.wait("$('#parts-grid').disabled", false);
    app.eval("$('#parts-grid').click()");
    assert_accessible(&app);
    app.eval("page.querySelector('#to-outside').click()");
    app.wait("$('#link-dialog').open", true);
    assert_accessible(&app);
    desktop.keys("Escape");
    app.eval("$('#reader').click()");
    app.wait("$('#reader-type').hidden", false);
    app.eval("$('#reader-type').click()");
    assert_accessible(&app);
    desktop.keys("Escape ctrl+shift+r");
    app.eval(
        "['blank', 'loading', 'find-bar', 'find-hidden'].map((id) => $(`#${id}`).hidden = false)",
    );
    assert_accessible(&app);
    app
}

#[test]
fn light_on_a_dense_screen() {
    on_desktop(|desktop| {
        let app = tour(desktop, &[("GDK_SCALE", "2")]);
        assert_eq!(app.eval("[devicePixelRatio, innerWidth]"), json!([2, 800]));
        assert!(run("xdotool", &["getactivewindow", "getwindowgeometry"]).contains("1600x"));
    });
}

#[test]
fn dark_keeps_the_page_on_paper() {
    on_desktop(|desktop| {
        desktop.write("gtk-3.0/settings.ini", "[Settings]\ngtk-theme-name=Adwaita-dark\n");
        let _app = tour(desktop, &[("GTK_THEME", "Adwaita:dark")]);
        wait_for(true, || {
            desktop.pixels_of("#2a2a2d") > 100_000 && desktop.pixels_of("#ffffff") > 100_000
        });
    });
}

fn tour_a_folder(desktop: &Desktop, environment: &[(&str, &str)]) {
    let app = with_axe(desktop, environment);
    for name in ["sample.mhtml", "workbook.mht"] {
        desktop.write(&format!("shelf/{name}"), std::fs::read(fixture(name)).unwrap());
    }
    desktop.write("shelf/empty.mht", "");
    App::launch_again(desktop.path("shelf"));
    app.wait("$('#collection-status').textContent", "3 archives");
    assert_accessible(&app);
    desktop.keys("Down ctrl+a");
    app.wait_for_text("#collection-status", "3 selected");
    assert_accessible(&app);
    app.type_after(desktop, "ctrl+k", "income");
    app.wait_for_text(".snippet mark", "Income");
    assert_accessible(&app);
    desktop.keys("Return");
    app.wait_until_loaded();
    assert_accessible(&app);
}

#[test]
fn a_folder_in_light() {
    on_desktop(|desktop| tour_a_folder(desktop, &[]));
}

#[test]
fn a_folder_in_dark() {
    on_desktop(|desktop| {
        desktop.write("gtk-3.0/settings.ini", "[Settings]\ngtk-theme-name=Adwaita-dark\n");
        tour_a_folder(desktop, &[("GTK_THEME", "Adwaita:dark")]);
    });
}

#[test]
fn versions_renaming_and_a_comparison_are_accessible() {
    on_desktop(|desktop| {
        for (name, cost) in [("a", 80), ("b", 95)] {
            let html = format!("<title>Boots</title><p>They cost {cost} pounds.");
            desktop.write(
                &format!("shelf/{name}.mht"),
                mhtml_tests::build::archive(&[mhtml_tests::build::page(html)]),
            );
        }
        let app = with_axe(desktop, &[]);
        App::launch_again(desktop.path("shelf"));
        app.click(".versions");
        desktop.keys("ctrl+d");
        app.wait_for_text("#comparison-count", "1 change");
        assert_accessible(&app);
        desktop.keys("F2");
        app.wait("document.activeElement.id", "rename-name");
        assert_accessible(&app);
    });
}

#[test]
fn notes_are_accessible_in_light_and_dark() {
    on_desktop(|desktop| {
        for name in ["single.html", "single.html.notes.json"] {
            desktop.write(name, std::fs::read(fixture(&format!("cases/saves/{name}"))).unwrap());
        }
        for theme in ["Adwaita", "Adwaita:dark"] {
            let app = with_axe(desktop, &[("GTK_THEME", theme)]);
            App::launch_again(desktop.path("single.html"));
            app.wait_until_loaded();
            app.select("page.body", "by the", "étang");
            app.wait("$('#note-bar').hidden", false);
            assert_accessible(&app);
            desktop.keys("ctrl+5");
            app.click("#notes-list .edit");
            app.wait("document.activeElement.id", "note-text");
            assert_accessible(&app);
            app.kill();
        }
    });
}

#[test]
fn the_privacy_tab_and_a_clean_copy_are_accessible_in_light_and_dark() {
    on_desktop(|desktop| {
        for theme in ["Adwaita", "Adwaita:dark"] {
            let app = with_axe(desktop, &[("GTK_THEME", theme)]);
            App::launch_again(crate::cleaning::chat(desktop));
            app.wait_until_loaded();
            desktop.keys("ctrl+6");
            app.wait_for_text("#privacy", "ann@ponds.example");
            assert_accessible(&app);
            crate::cleaning::start_cleaning(&app);
            app.click_in_page("h1");
            app.wait_for_text("#box-choice", "Remove");
            assert_accessible(&app);
            app.kill();
        }
    });
}
