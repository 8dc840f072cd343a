use mhtml_tests::build::{archive, page, png};
use mhtml_tests::desktop::{App, Traps, on_desktop, run, wait_for};
use mhtml_tests::fixture;
use serde_json::Value;

#[test]
fn reader_shows_the_article_and_can_switch_to_all_content() {
    on_desktop(|desktop| {
        let prose = "<p>Newts gather in the shallows, where the water is warm, and lay their eggs."
            .repeat(9);
        let html = format!(
            "<title>Newts</title><nav>Menu</nav><article>{prose}<img src=/a.png></article><p hidden>Secret"
        );
        desktop.write("out/b.mht", archive(&[page("<p>Other")]));
        let app = App::showing(desktop.write("out/a.mht", archive(&[page(html), png("/a.png")])));
        let found = "page.body.innerText.match(/Menu|Secret|eggs.$/g).join() + page.images.length";
        desktop.keys("ctrl+shift+r");
        app.wait(
            "page.querySelector('main > h1').textContent + /Menu|Secret/.test(page.body.innerText)",
            "Newtsfalse",
        );
        app.click_in_page("summary");
        app.wait("page.body.innerText.match(/Menu|Secret/g).join()", "Menu");
        app.click("#reader-all");
        app.wait(found, "Menu,Secret1");
        wait_for("~everything.html", || desktop.remembered_place()["file"].take());
        desktop.keys("alt+Down");
        app.wait("page.body.textContent + $('#reader').ariaPressed", "Otherfalse");
        desktop.keys("alt+Up");
        app.wait(found, "Menu,Secret1");
        app.click("#reader");
        app.wait("page.querySelector('nav').textContent", "Menu");
    });
}

#[test]
fn reader_shows_what_waits_for_a_script_and_follows_dark_mode() {
    on_desktop(|desktop| {
        let source = fixture("cases/window/waits-for-script.mhtml");
        desktop.write("gtk-3.0/settings.ini", "[Settings]\ngtk-theme-name=Adwaita-dark\n");
        let app = App::launch(&[source.as_ref()], &[("GTK_THEME", "Adwaita:dark")]);
        app.wait_until_loaded();
        app.click("#reader");
        let ending = "page.querySelector('main').textContent.split('.').at(-2)";
        app.wait(ending, "Café “Heron”A script would have faded this in");
        app.click("#reader-all");
        app.wait(ending, "A button would have opened this");
        wait_for(true, || desktop.pixels_of("#1e1e20") > 500_000);
    });
}

fn chat() -> Vec<u8> {
    let turns: String = (1..=3)
        .map(|n| {
            format!(
                "<div data-role=user>How deep is pond {n}?</div><div data-role=assistant><p>Its depth is \
                 <math><mfrac><mi>volume</mi><mi>area</mi></mfrac></math>, or {n} metres.<button>Copy</button></div>"
            )
        })
        .collect();
    archive(&[page(format!(
        "<title>Ponds</title><nav><h2>Chats</h2><a href=/c>Older chat</a></nav><div>{turns}</div><p hidden>Secret"
    ))])
}

#[test]
fn reader_shows_each_turn_of_a_chat_and_sets_its_formulas() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("out/chat.mht", chat()));
        app.click("#reader");
        app.wait(
            "[...page.querySelectorAll('.turn')].map((one) => one.innerText).join()",
            ["You,Assistant"; 3].join(","),
        );
        desktop.keys("ctrl+4");
        app.wait(
            "[...$('#contents').querySelectorAll('button')].map((one) => one.innerText).join()",
            "How deep is pond 1?,How deep is pond 2?,How deep is pond 3?",
        );
        let boxes =
            "[...page.querySelector('mfrac').children].map((one) => one.getBoundingClientRect())";
        app.wait(&format!("(([above, below]) => above.bottom <= below.top && below.left < above.right)({boxes})"), true);
    });
}

#[test]
fn text_and_markdown_give_what_the_window_shows() {
    on_desktop(|desktop| {
        let app = App::showing(desktop.write("out/chat.mht", chat()));
        let export = |key: &str, name: &str| {
            desktop.keys(&format!("alt+f {key}"));
            desktop.answer_dialog("Save As", &desktop.path("out").join(name));
            app.wait_for_text("#notice", &format!("Exported “{name}”."));
            desktop.wait_for_focus("chat.mht");
            let text = desktop.read(&format!("out/{name}"));
            ["Older chat", "Assistant", "Secret", "3 metres"].map(|words| text.contains(words))
        };
        assert_eq!(export("t", "page.txt"), [true, false, false, true]);
        app.click("#reader");
        app.wait("page.querySelectorAll('.turn').length", 6);
        assert_eq!(export("t", "reader.txt"), [false, true, false, true]);
        assert_eq!(export("m", "reader.md"), [false, true, false, true]);
        app.click("#reader-all");
        app.wait("page.body.innerText.includes('Secret')", true);
        assert_eq!(export("t", "all.txt"), [true, false, true, true]);
    });
}

#[test]
fn the_size_of_the_type_and_the_width_are_set_and_remembered() {
    on_desktop(|desktop| {
        desktop.write("mhtml-viewer/settings.json", r#"{"version": 1, "reader_size": 22}"#);
        let app = App::showing(desktop.write("out/chat.mht", chat()));
        let look = "((style) => `${style.fontSize} ${style.maxWidth}`)(getComputedStyle(page.querySelector('main')))";
        app.click("#reader");
        app.wait(look, "22px 792px");
        app.click("#reader-type");
        desktop.keys("Right Right Tab Left");
        app.wait(look, "24px 768px");
        desktop.keys("Escape");
        app.wait("$('#reader-pane').hidden", true);
        let stored = || {
            serde_json::from_str(&desktop.read("mhtml-viewer/settings.json")).unwrap_or(Value::Null)
        };
        wait_for([Some(24.0), Some(32.0)], || {
            ["reader_size", "reader_width"].map(|name| stored()[name].as_f64())
        });
    });
}

#[test]
fn the_panel_says_who_wrote_the_page_and_has_its_checksum() {
    on_desktop(|desktop| {
        let html = "<title>t</title><meta property=og:site_name content='Mill Gazette'><h1>Low water</h1><p>By Pond Desk | 9 March 2024";
        let file = desktop.write(
            "out/a.mht",
            [b"Date: Sun, 10 Mar 2024 08:00:00 +0000\r\n".to_vec(), archive(&[page(html)])]
                .concat(),
        );
        let app = App::launch(&[file.as_ref()], &[("TZ", "America/Los_Angeles")]);
        app.wait_for_text(
            "#info",
            "Title Low water Author Pond Desk Published Mar 9, 2024 Site Mill Gazette",
        );
        app.wait_for_text("#info", "Saved Mar 10, 2024");
        app.wait_for_text("#info", "AM PST");
        app.wait_for_text("#info", &run("sha256sum", &[file.to_str().unwrap()])[..64]);
    });
}

#[test]
fn nothing_leaks_from_reader() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        let app = App::showing(&traps.archive);
        app.click("#reader");
        app.click("#reader-all");
        app.wait("page.URL.endsWith('everything.html') && page.links.length > 0", true);
        for link in 0..app.eval("page.links.length").as_u64().unwrap() {
            app.point_at(&format!("page.links[{link}]"));
        }
        app.click_in_page("a[href^='__link?outside']");
        app.wait("$('#link-dialog').open", true);
        assert_eq!((desktop.leaks(&mut traps), desktop.opened()), ((0, 0), String::new()));
    });
}
