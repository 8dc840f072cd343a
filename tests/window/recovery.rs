//! A webview that hangs or dies, and a file that changes.

use mhtml_tests::build::{archive, page};
use mhtml_tests::desktop::{App, Desktop, on_desktop, run, start, wait_for};
use mhtml_tests::{binary, fixture};

/// WebDriver loses its session with the web process, so these tests go by the screen.
const BUTTON: &str = "#0a64d6";
const PINK: &str = "#ff00aa";

fn pink_page() -> Vec<u8> {
    archive(&[page(format!("<body bgcolor={PINK}><p>Words"))])
}

fn launch(desktop: &Desktop, archive: impl AsRef<[u8]>) -> std::process::Child {
    let app = start(
        std::process::Command::new(binary("mhtml-viewer")).arg(desktop.write("out/a.mht", archive)),
    );
    desktop.wait_for_focus("a.mht");
    app
}

fn web_process_of(app: &std::process::Child) -> String {
    run("pgrep", &["-P", &app.id().to_string(), "-f", "WebKitWebProcess"])
}

/// Whether it has worked for longer than any page of a few lines takes.
fn is_web_process_stuck() -> bool {
    run("ps", &["-C", "WebKitWebProcess", "-o", "cputimes="])
        .parse()
        .is_ok_and(|seconds: u32| seconds >= 2)
}

fn endless() -> Vec<u8> {
    std::fs::read(fixture("cases/window/layout-never-ends.mhtml")).unwrap()
}

#[test]
fn a_layout_that_never_ends_gives_way_to_a_message_and_to_reader() {
    on_desktop(|desktop| {
        let mut app = launch(desktop, endless());
        // The bar of a page that is loading has the button's colour, and can be as large.
        wait_for(true, is_web_process_stuck);
        let stuck = web_process_of(&app);
        wait_for(true, || web_process_of(&app) != stuck);
        wait_for(true, || desktop.pixels_of(BUTTON) > 2000);
        desktop.keys("ctrl+shift+r");
        wait_for(true, || desktop.pixels_of("#fdfdfb") > 500_000);
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

#[test]
fn the_next_archive_frees_a_frozen_window_and_its_title_comes_with_it() {
    on_desktop(|desktop| {
        desktop.write("out/b.mht", pink_page());
        let mut app = launch(desktop, endless());
        wait_for(true, is_web_process_stuck);
        let stuck = web_process_of(&app);
        desktop.keys("alt+g");
        run("xdotool", &["key", "n"]);
        wait_for(["b.mht"], || desktop.window_titles());
        assert_ne!(web_process_of(&app), stuck, "the title has changed over the frozen page");
        wait_for(true, || desktop.pixels_of(PINK) > 500_000);
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

#[test]
fn a_web_process_that_dies_is_replaced() {
    on_desktop(|desktop| {
        let mut app = launch(desktop, pink_page());
        wait_for(true, || desktop.pixels_of(PINK) > 500_000);
        run("kill", &["-KILL", &web_process_of(&app)]);
        wait_for(true, || desktop.pixels_of(BUTTON) > 2000 && desktop.pixels_of(PINK) == 0);
        desktop.keys("alt+f l");
        wait_for(true, || desktop.pixels_of(PINK) > 500_000);
        app.kill().and_then(|()| app.wait()).unwrap();
    });
}

#[test]
fn a_file_that_changes_offers_reload() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("a.mht", archive(&[page("<p>Old")])));
        desktop.write("a.mht", archive(&[page("<p>New")]));
        app.wait_for_text("#outdated", "The file has changed.");
        app.click("#outdated [data-action=reload]");
        app.wait("page.body.textContent + $('#outdated').hidden", "Newtrue");
    });
}
