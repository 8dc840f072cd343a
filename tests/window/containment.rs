use std::path::Path;
use std::process::Command;

use mhtml_tests::desktop::{App, Browser, Desktop, Traps, on_desktop, wait_for, wait_for_rest};
use mhtml_tests::grammar::hostile_archive;
use mhtml_tests::{binary, fixture};
use serde_json::json;

const INSIDE_LINKS: usize = 9;

fn scripts_run_in(app: &App) -> serde_json::Value {
    app.eval(&format!(
        "{{ const count = (view) => Number(view.document.documentElement.hasAttribute('{}'))
              + Array.from({{ length: view.length }}, (_, at) => count(view[at])).reduce((a, b) => a + b, 0);
            return count(window); }}",
        Traps::SCRIPT_MARK
    ))
}

fn scripts_logged_by(browser: &Browser) -> usize {
    let log = browser.post("se/log", json!({ "type": "browser" }));
    let is_from_script = |message: &&str| message.ends_with(&format!("\"{}\"", Traps::SCRIPT_MARK));
    log.as_array()
        .unwrap()
        .iter()
        .filter_map(|entry| entry["message"].as_str())
        .filter(is_from_script)
        .count()
}

/// The archive's root page as it was saved, with nothing rewritten.
fn unprotected_page(desktop: &Desktop, traps: &Traps) -> std::path::PathBuf {
    let raw =
        Command::new(binary("mhtml")).arg("cat").arg(&traps.archive).arg("root").output().unwrap();
    desktop.write("tmp/raw/index.html", raw.stdout)
}

#[test]
fn nothing_leaks_from_the_window() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        let app = App::showing(&traps.archive);
        app.wait("page.querySelectorAll('.inside').length", INSIDE_LINKS);
        Traps::outwait_refresh();
        for link in 0..INSIDE_LINKS + 3 {
            app.click_on(&format!("page.querySelectorAll('.inside, .outside')[{link}]"));
            app.wait_for_look();
            assert_eq!(scripts_run_in(&app), 0, "after link {link}");
            desktop.keys("Escape");
            if app.eval("page.querySelector('h1') === null") == true {
                desktop.keys("alt+Left");
            }
            app.wait(
                "page.readyState === 'complete' && page.querySelector('h1').textContent",
                "Still contained",
            );
        }
        assert_eq!(
            (desktop.leaks(&mut traps), desktop.opened(), desktop.window_titles().len()),
            ((0, 0), String::new(), 1)
        );
    });
}

#[test]
fn nothing_leaks_from_a_page_with_a_folder_or_from_its_export_as_mhtml() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        let raw = std::fs::read_to_string(unprotected_page(desktop, &traps)).unwrap();
        desktop.write("tmp/saved/page_files/frame.html", &raw);
        let page = desktop.write(
            "tmp/saved/page.html",
            raw.replacen("<h1", "<iframe id=own src=page_files/frame.html></iframe><h1", 1),
        );
        let app = App::showing(&page);
        app.wait(
            "page.querySelector('#own').contentDocument.querySelector('h1').textContent",
            "Still contained",
        );
        let export = desktop.path("tmp/saved/page.mhtml");
        let mut convert = Command::new(binary("mhtml"));
        convert.args(["-q", "convert", "--to", "mhtml"]).arg(&page).arg("-o").arg(&export);
        assert!(convert.status().unwrap().success());
        let browser = Browser::chromium();
        browser.visit(&export);
        Traps::outwait_refresh();
        assert_eq!((scripts_run_in(&app), scripts_logged_by(&browser)), (json!(0), 0));
        assert_eq!(desktop.leaks(&mut traps), (0, 0));
    });
}

#[test]
fn the_sandbox_holds_even_for_a_page_that_was_not_rewritten() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        let app = App::showing(fixture("sample.mhtml"));
        let raw = std::fs::read_to_string(unprotected_page(desktop, &traps)).unwrap();
        // Blocked frames lose our origin, and with it the means to look into them.
        let raw: Vec<_> = raw
            .lines()
            .filter(|line| !line.contains("<iframe") && !line.contains("<object"))
            .collect();
        std::fs::write(desktop.temporary_folders()[0].join("species.html"), raw.join("\n"))
            .unwrap();
        app.click_in_page("#to-species");
        app.wait("page.querySelector('h1').textContent", "Still contained");
        Traps::outwait_refresh();
        assert_eq!((desktop.leaks(&mut traps), scripts_run_in(&app)), ((0, 0), 0.into()));
    });
}

#[test]
fn a_window_is_served_its_own_archive_alone_and_has_none_of_tauris_commands() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        App::launch_again(fixture("letter.mht"));
        desktop.wait_for_focus("letter.mht");
        let other = desktop
            .temporary_folders()
            .into_iter()
            .find(|folder| folder.join("image001.png").exists())
            .unwrap();
        let loads = |url: &str| {
            app.eval(&format!(
                "new Promise((done) => Object.assign(new Image(),
                   {{ onload: () => done(true), onerror: () => done(false), src: new URL('{url}', page.URL) }}))"
            ))
        };
        assert_eq!(loads("shore.png"), true);
        for id in 0..10 {
            assert_eq!(loads(&format!("../{id}/image001.png")), false);
        }
        assert_eq!(
            loads(&format!("..%2F{}%2Fimage001.png", other.file_name().unwrap().display())),
            false
        );
        assert_eq!(
            app.eval(
                "__TAURI__.core.invoke('plugin:app|version').then(() => 'allowed', () => 'refused')"
            ),
            "refused"
        );
    });
}

fn click_through(browser: &Browser, page: &Path) {
    browser.visit(page);
    Traps::outwait_refresh();
    for link in 0..INSIDE_LINKS {
        browser.visit(page);
        assert_eq!(
            browser.eval(&format!("document.querySelectorAll('.inside')[{link}].id = 'next'")),
            "next"
        );
        browser.click("#next");
        wait_for_rest();
    }
}

/// Links to the outside are left alone here: in a browser, following one is the user's own act.
#[test]
fn nothing_leaks_from_an_export_in_chromium_though_it_does_from_the_control() {
    on_desktop(|desktop| {
        let (mut traps, browser) = (Traps::set(desktop), Browser::chromium());
        for (command, output, page) in [
            ("unpack", "export", "export/index.html"),
            ("convert --to html", "export/one.html", "export/one.html"),
        ] {
            let mut mhtml = Command::new(binary("mhtml"));
            mhtml
                .args(command.split(' '))
                .arg(&traps.archive)
                .arg("-o")
                .arg(desktop.path("tmp").join(output));
            assert!(mhtml.status().unwrap().success());
            click_through(&browser, &desktop.path("tmp").join(page));
            assert_eq!(
                (desktop.leaks(&mut traps), scripts_logged_by(&browser)),
                ((0, 0), 0),
                "{command}"
            );
        }
        browser.visit(&unprotected_page(desktop, &traps));
        let (connections, reads) = traps.sprung();
        assert!(
            connections > 0 && reads > 0 && scripts_logged_by(&browser) > 0,
            "{connections} {reads}"
        );
    });
}

#[test]
fn nothing_leaks_in_chromium_from_exports_of_the_grammars_archives() {
    on_desktop(|desktop| {
        let (mut traps, browser) = (Traps::set(desktop), Browser::chromium());
        let mut seed: u32 = 2557;
        let mut choice = || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            seed.to_be_bytes()[0]
        };
        let mut archives: Vec<_> = (0..60)
            .map(|_| hostile_archive(&[(); 160].map(|()| choice()), |text| traps.aim(text)))
            .collect();
        for name in ["style-splice", "animated-value"] {
            let text = std::fs::read_to_string(fixture(&format!("cases/contain/{name}.mhtml")));
            let text = text.unwrap().replace("file:///outside/canary.png", "SECRET");
            archives.push(traps.aim(&text.replace("http://127.0.0.1:9", "LISTENER")).into());
        }
        let export = desktop.path("tmp/export");
        for bytes in &archives {
            let archive = desktop.write("hostile.mht", bytes);
            for (command, output) in
                [("unpack --clear", export.clone()), ("convert --to html", export.join("one.html"))]
            {
                let mut mhtml = Command::new(binary("mhtml"));
                mhtml.args(command.split(' ')).arg(&archive).args(["-q", "-o"]).arg(output);
                assert!(mhtml.status().unwrap().success());
            }
            let pages = ["index.html", "one.html", "slide.html", "d.svg", "d.xml"];
            for page in pages.map(|name| export.join(name)).iter().filter(|page| page.exists()) {
                browser.visit(page);
            }
            let source = String::from_utf8_lossy(bytes);
            assert_eq!(
                (desktop.leaks(&mut traps), scripts_logged_by(&browser)),
                ((0, 0), 0),
                "{source}"
            );
        }
        // The control: as they were saved, the same pages do spring the traps.
        assert!(archives[..60].iter().any(|bytes| {
            desktop.write("leaks.mhtml", bytes);
            browser.visit(&unprotected_page(desktop, &traps));
            traps.sprung() != (0, 0)
        }));
    });
}

#[test]
fn the_traps_notice_an_unprotected_page_in_webkit() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        let browser = Browser::start(&mut Command::new("WebKitWebDriver"), 4444, json!({}));
        browser.visit(&unprotected_page(desktop, &traps));
        wait_for(true, || {
            browser
                .eval(&format!("document.documentElement.hasAttribute('{}')", Traps::SCRIPT_MARK))
        });
        let (connections, reads) = traps.sprung();
        assert!(connections > 0 && reads > 0, "{connections} {reads}");
    });
}
