use mhtml_tests::build::{archive, page};
use mhtml_tests::desktop::{App, Browser, on_desktop, wait_for};
use mhtml_tests::{assert_has, binary, fixture, names_in};

const FOLDER_DIALOG: &str = "Choose Where to Put the New Folder";

#[test]
fn export_folder_never_overwrites_and_offers_to_reveal() {
    on_desktop(|desktop| {
        desktop.write("out/sample/mine.txt", "mine");
        let app = App::showing(fixture("sample.mhtml"));
        desktop.keys("alt+f e");
        desktop.answer_dialog(FOLDER_DIALOG, &desktop.path("out"));
        app.wait_for_text("#notice", "Exported “sample-2”.");
        assert_eq!(names_in(desktop.path("out/sample")), ["mine.txt"]);
        app.click("#notice-reveal");
        wait_for(desktop.path("out/sample-2").to_str().unwrap(), || desktop.opened());

        let browser = Browser::chromium();
        browser.visit(&desktop.path("out/sample-2/index.html"));
        assert_eq!(browser.eval("$('#shore').naturalWidth"), 1400);
        browser.click("#to-safety");
        assert_eq!(browser.eval("scrollY > 0"), true);
        browser.click("#to-species");
        wait_for("What lives here", || browser.eval("document.title"));
    });
}

#[test]
fn the_other_exports_write_their_files() {
    on_desktop(|desktop| {
        let app = App::showing(fixture("sample.mhtml"));
        for (key, name, content) in [
            ("h", "a.html", "data:image/png;base64,"),
            ("a", "a.mhtml", "X-Saved-By: MHTML Viewer"),
            ("t", "a.txt", "Sunday\t08:31\tHermit crab"),
            ("m", "a.md", "](a-images/shore.png)"),
            ("k", "a.xlsx", ""),
        ] {
            desktop.keys(&format!("alt+f {key}"));
            desktop.answer_dialog("Save As", &desktop.path("out").join(name));
            app.wait_for_text("#notice", &format!("Exported “{name}”."));
            assert_has(&desktop.read(&format!("out/{name}")), content);
            desktop.wait_for_focus("sample.mhtml");
        }
        assert!(desktop.read("out/a.md").starts_with("---\ntitle: "));
        assert!(desktop.path("out/a-images/shore.png").is_file());
        assert!(std::fs::read(desktop.path("out/a.xlsx")).unwrap().starts_with(b"PK"));
        desktop.keys("alt+f i");
        desktop.answer_dialog(FOLDER_DIALOG, &desktop.path("out"));
        wait_for(["shore.png", "star.svg"], || names_in(desktop.path("out/sample")));
    });
}

#[test]
fn a_full_disk_gives_a_sentence_and_leaves_no_half_folder() {
    on_desktop(|desktop| {
        let out = desktop.path("out");
        mhtml_tests::desktop::run(
            "mount",
            &["-t", "tmpfs", "-o", "size=12k", "small", out.to_str().unwrap()],
        );
        let app = App::showing(fixture("sample.mhtml"));
        desktop.keys("ctrl+e");
        desktop.answer_dialog(FOLDER_DIALOG, &out);
        app.wait_for_text("#notice", "“sample” was not exported. There is not enough space");
        assert!(names_in(out).is_empty());
    });
}

#[test]
fn a_link_aims_at_a_frame_in_a_folder_and_in_a_single_file() {
    on_desktop(|desktop| {
        let browser = Browser::chromium();
        for (command, output, page) in
            [("unpack", "out", "out/index.html"), ("convert --to html", "one.html", "one.html")]
        {
            let mut mhtml = std::process::Command::new(binary("mhtml"));
            mhtml
                .args(command.split(' '))
                .arg(desktop.write("a.mht", mhtml_tests::build::site_with_frames()))
                .arg("-o")
                .arg(desktop.path(output));
            assert!(mhtml.status().unwrap().success());
            browser.visit(&desktop.path(page));
            browser.enter_frame(Some(1));
            browser.click("a");
            wait_for("Two", || {
                browser.enter_frame(None);
                browser.enter_frame(Some(0));
                browser.eval("document.body.textContent")
            });
        }
    });
}

#[test]
fn an_export_and_reader_say_what_the_command_says() {
    on_desktop(|desktop| {
        let table = format!("<table><tr><th>A<th>B<tr><td>1<td>{}</table>", "word ".repeat(7000));
        let app = App::showing(
            desktop.write("a.mht", archive(&[page(format!("<div hidden>{table}</div>"))])),
        );
        desktop.keys("alt+f k");
        desktop.answer_dialog("Save As", &desktop.path("out/a.xlsx"));
        app.wait_for_text("#notice", "Exported “a.xlsx”. A cell is too long");
        desktop.wait_for_focus("a.mht");
        app.click("#notice-close");
        desktop.keys("ctrl+shift+r");
        app.wait_for_text("#notice", "The page shows nothing");
    });
}
