use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use mhtml_tests::build::{archive, page, part};
use mhtml_tests::desktop::{App, Desktop, input, on_desktop, run, start, wait_for, wait_for_rest};
use mhtml_tests::{binary, fixture, in_tests, names_in};

fn wait_for_sample(app: &App) {
    app.wait("page.querySelector('h1').textContent", "A morning at the tide pools");
    app.wait("page.querySelector('#shore').naturalWidth", 1400);
}

#[test]
fn by_argument_and_the_folder_goes_with_the_window() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        wait_for_sample(&app);
        let [folder] = &desktop.temporary_folders()[..] else { panic!("not one folder") };
        assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
        desktop.keys("ctrl+w");
        wait_for(0, || names_in(desktop.path("tmp")).len());
    });
}

#[test]
fn by_file_url() {
    on_desktop(|desktop| {
        let copy = desktop.write("é b/page.doc", std::fs::read(fixture("sample.mhtml")).unwrap());
        wait_for_sample(&App::showing(url::Url::from_file_path(copy).unwrap().as_str()));
    });
}

#[test]
fn by_the_button_and_by_the_menu() {
    on_desktop(|desktop| {
        let app = App::empty();
        app.click("#message-open");
        desktop.answer_dialog("Open Web Archive", &fixture("sample.mhtml"));
        wait_for_sample(&app);
        desktop.wait_for_focus("sample.mhtml");
        desktop.keys("alt+f o");
        desktop.answer_dialog("Open Web Archive", &fixture("letter.mht"));
        wait_for(["letter.mht", "sample.mhtml"], || desktop.window_titles());
    });
}

#[test]
#[expect(clippy::zombie_processes, reason = "the namespace ends it")]
fn by_a_drop_on_the_page() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        start(
            Command::new("/usr/bin/python3")
                .arg(in_tests("window/drag_source.py"))
                .arg(fixture("letter.mht")),
        );
        desktop.wait_for_focus("Drag source");
        run("xdotool", &["mousemove", "80", "80", "sleep", "0.5", "mousedown", "1"]);
        for place in ["100", "130", "400", "600", "620"] {
            run("xdotool", &["sleep", "0.25", "mousemove", place, place]);
        }
        app.wait("$('#drop-target').hidden", false);
        run("xdotool", &["mouseup", "1"]);
        wait_for(["Drag source", "letter.mht", "sample.mhtml"], || desktop.window_titles());
        app.wait("$('#drop-target').hidden", true);
    });
}

#[test]
fn a_second_launch_hands_over_and_each_archive_has_one_window() {
    on_desktop(|desktop| {
        let app = App::empty();
        App::launch_again(fixture("sample.mhtml"));
        wait_for_sample(&app);
        // Again and again, since a new window may take the place in memory of one that has closed.
        for close in ["alt+f c", "ctrl+w", "alt+f c", "ctrl+w"] {
            App::launch_again(fixture("letter.mht"));
            App::launch_again(fixture("letter.mht"));
            desktop.wait_for_focus("letter.mht");
            assert_eq!(desktop.window_titles(), ["letter.mht", "sample.mhtml"]);
            wait_for(2, || desktop.temporary_folders().len());
            wait_for_rest();
            desktop.keys(close);
            wait_for(1, || desktop.temporary_folders().len());
        }
    });
}

#[test]
fn a_bad_file_gets_a_sentence_and_the_app_goes_on() {
    on_desktop(|desktop| {
        desktop.write("mhtml-viewer/settings.json", r#"{"limits": {"max_parts": 3}}"#);
        let app = App::empty();
        for (path, sentence) in [
            (desktop.write("empty.mht", ""), "The file is empty."),
            (desktop.path("gone.mht"), "The file is no longer there."),
            ("/dev/null".into(), "The file cannot be read: it is not a regular file."),
            (
                desktop.write("<b>.mht", "%PDF-1.4"),
                "This is not a web archive: it looks like a .pdf file.",
            ),
            (fixture("sample.mhtml"), "past the limit of 3 parts. To raise it, set “max_parts”"),
        ] {
            App::launch_again(&path);
            app.wait_for_text(
                "#message-title",
                &format!("“{}”", path.file_name().unwrap().display()),
            );
            app.wait_for_text("#message-text", sentence);
        }
        App::launch_again(fixture("letter.mht"));
        app.wait("page.querySelector('p').textContent", "Привет с берега моря");
        assert_eq!((desktop.window_titles().len(), desktop.temporary_folders().len()), (1, 1));
    });
}

#[test]
fn what_a_killed_run_left_is_swept_and_a_living_run_is_spared() {
    on_desktop(|desktop| {
        let launch = |name, runtime| {
            start(
                Command::new(binary("mhtml-viewer"))
                    .arg(fixture(name))
                    .env("XDG_RUNTIME_DIR", desktop.path(runtime)),
            )
        };
        let mut alive = launch("letter.mht", "out");
        desktop.wait_for_focus("letter.mht");
        let of_the_living = desktop.temporary_folders();
        let mut killed = launch("workbook.mht", "");
        desktop.wait_for_focus("workbook.mht");
        killed.kill().and_then(|()| killed.wait()).unwrap();
        assert_eq!(desktop.temporary_folders().len(), 2);
        App::empty();
        wait_for(of_the_living, || desktop.temporary_folders());
        alive.kill().and_then(|()| alive.wait()).unwrap();
    });
}

/// A sparse file whose last part is 8 GB of zeros, which take a while to unpack.
fn long_work(desktop: &Desktop) -> std::path::PathBuf {
    let bytes = archive(&[page("<p>"), part("Content-Type: video/mp4", [0; 1000])]);
    let path = desktop.write("huge.mht", &bytes[..bytes.len() - 100]);
    std::fs::File::options().write(true).open(&path).unwrap().set_len(8_000_000_000).unwrap();
    path
}

fn wait_until_unpacking(desktop: &Desktop) {
    wait_for(true, || desktop.temporary_folders().iter().any(|one| one.join("media.mp4").exists()));
}

#[test]
fn long_work_shows_progress_and_can_be_cancelled() {
    on_desktop(|desktop| {
        let app = App::empty();
        App::launch_again(long_work(desktop));
        wait_until_unpacking(desktop);
        app.wait("$('#opening progress').value > 0", true);
        app.ui.click("#opening button");
        app.wait_for_text("#message-title", "Open a web archive");
        wait_for(0, || names_in(desktop.path("tmp")).len());
    });
}

#[test]
fn a_signal_removes_the_temporary_folders() {
    on_desktop(|desktop| {
        let (long, short) = (long_work(desktop), fixture("sample.mhtml"));
        for (signal, archive) in [("INT", &short), ("TERM", &long), ("HUP", &short)] {
            let mut app = start(mhtml_tests::heeding_signals("mhtml-viewer").arg(archive));
            if *archive == long {
                wait_until_unpacking(desktop);
            } else {
                desktop.wait_for_focus("sample.mhtml");
                wait_for(1, || desktop.temporary_folders().len());
            }
            run("kill", &["-s", signal, &app.id().to_string()]);
            wait_for(true, || app.try_wait().unwrap().is_some());
            assert_eq!(names_in(desktop.path("tmp")), [""; 0], "{signal}");
        }
    });
}

#[test]
fn next_and_previous_follow_natural_order() {
    on_desktop(|desktop| {
        let paths = ["2.mht", "10.mhtml", "11.MHT"].map(|name| {
            desktop.write(&format!("out/{name}"), archive(&[page(format!("<p>{name}"))]))
        });
        let app = App::showing(&paths[0]);
        for (key, name) in [
            ("alt+Down", "10.mhtml"),
            ("alt+Down", "11.MHT"),
            ("alt+Up", "10.mhtml"),
            ("alt+Up", "2.mht"),
        ] {
            desktop.keys(key);
            app.wait("page.body.textContent", name);
            desktop.wait_for_focus(name);
        }
        desktop.keys("alt+Up");
        app.wait_for_text("#notice", "This is the first archive in its folder.");
        wait_for(1, || desktop.temporary_folders().len());
    });
}

#[test]
fn recent_files_and_sizes_are_remembered_whatever_state_the_settings_were_in() {
    on_desktop(|desktop| {
        desktop.write("mhtml-viewer/settings.json", b"{\"version\": 1, \0\xFF");
        let mut first = start(Command::new(binary("mhtml-viewer")).arg(fixture("letter.mht")));
        desktop.wait_for_focus("letter.mht");
        input(&["getactivewindow", "windowsize", "--sync", "900", "640"]);
        desktop.keys("ctrl+q");
        assert!(first.wait().unwrap().success());
        assert!(desktop.temporary_folders().is_empty());

        let app = App::empty();
        assert!(run("xdotool", &["getactivewindow", "getwindowgeometry"]).ends_with("900x640"));
        app.wait_for_text("#recent", "Письмо");
        desktop.keys("alt+f r Return");
        app.wait("page.title", "Письмо");
        desktop.keys("alt+f r c");
        wait_for(true, || desktop.read("mhtml-viewer/settings.json").contains("\"recent\": []"));
        assert!(!desktop.read("mhtml-viewer/places.json").contains("letter.mht"));
    });
}

#[test]
fn settings_of_the_first_release_open_whole_and_recent_files_that_are_gone_are_not_listed() {
    on_desktop(|desktop| {
        let kept = desktop.write("kept.mht", archive(&[page("<p>One"), page("<p>Two")]));
        let settings = serde_json::json!({
            "version": 1, "window_size": [1000.0, 700.0], "panel_width": 333.0, "panel_open": true,
            "recent": ["/gone.mht", kept], "limits": { "max_parts": 1 },
        });
        desktop.write("mhtml-viewer/settings.json", settings.to_string());
        let app = App::empty();
        assert!(run("xdotool", &["getactivewindow", "getwindowgeometry"]).ends_with("1000x700"));
        app.wait("$('#recent').textContent + $('#splitter').ariaValueNow", "kept.mht333");
        app.click("#recent button");
        app.wait_for_text("#message", "max_parts");
    });
}
