//! Tabs, accordions and cut texts open by real clicks and keys, by Find, and in exports.

use std::process::Command;

use mhtml_tests::build::{archive, at, page};
use mhtml_tests::desktop::{App, Browser, Desktop, Traps, on_desktop, wait_for};
use mhtml_tests::{binary, fixture};
use serde_json::json;

const GREEN: &str = "#00ff00";
const LINE: &str = "The pond lies east of the mill, and its level is read from a painted post. ";
/// Finds an id in the page, in its first frame or in the shadow root of `x-card`.
const BY_ID: &str =
    "((id) => [page, page.defaultView[0]?.document, page.querySelector('x-card')?.shadowRoot]
    .map((root) => root?.getElementById(id)).find(Boolean))";

fn case(name: &str) -> std::path::PathBuf {
    fixture(&format!("cases/window/{name}"))
}

fn saved(desktop: &Desktop, html: &str) -> std::path::PathBuf {
    let frame = "<dl><dt id=framed-control>Coots?<dd id=framed hidden>Framed moorhen</dl>";
    let parts =
        [page(format!("<!DOCTYPE html><head></head>{html}")), at("text/html", "/frame", frame)];
    desktop.write("saved/folds.mhtml", archive(&parts))
}

fn guide(desktop: &Desktop) -> std::path::PathBuf {
    let html = format!(
        "<style>.item .answer{{max-height:0;overflow:hidden;transition:max-height 2s}}\
         .item.open .answer{{max-height:900px;color:red}} li.on a{{color:red}} .pane:not(.on){{display:none}}</style>\
         <a id=jump href=#deep>Jump</a>\
         <div class='item faq'><h3 id=question>Why?</h3><div id=answer class=answer>Sluice gate</div></div>\
         <ul class=tabs><li class=on><a id=first href=#one>One</a><li><a id=second href=#two>Two</a></ul>\
         <div id=one class='pane on'>Tench</div><div id=two class=pane>\
           <dl><dt>Inner<dd id=inner hidden><h2 id=deep>Deep carp</h2></dl></div>\
         <details id=details><summary>Native</summary><p id=native>Sluice keeper</details>\
         <x-card><template shadowrootmode=open><button id=shadow-control aria-controls=shadowed>Card</button>\
           <p id=shadowed hidden>Shadowed bittern</p></template></x-card>\
         <iframe src=/frame></iframe>\
         <button id=lost aria-expanded=false aria-controls=gone>Reviews</button>\
         <div id=slide role=tabpanel hidden>No control</div>\
         <div id=menu role=menu hidden>Secret menu</div><p>{LINE}"
    );
    saved(desktop, &html)
}

/// Those of `ids` that take up room and can be seen.
fn seen(ids: &str) -> String {
    format!(
        "{ids:?}.split(' ').filter((id) => ((node) => node.checkVisibility() && node.offsetHeight > 0)({BY_ID}(id))).join(' ')"
    )
}

const PANELS: &str = "answer one two inner native shadowed framed slide menu";

fn click(app: &App, id: &str) {
    app.click_on(&format!("{BY_ID}({id:?})"));
}

#[test]
fn the_cases_show_their_green_square_at_once_or_after_a_click() {
    on_desktop(|desktop| {
        let cases = [
            ("accordion.mhtml", Some("button")),
            ("faded-out.mhtml", None),
            ("lazy-picture.mhtml", None),
            ("nested-button.mhtml", None),
            ("picture-waiting.mhtml", None),
            ("show-more.mhtml", Some("a.more")),
            ("spoiler.mhtml", Some("button")),
            ("tabs.mhtml", Some("button + button")),
            ("word-top-margin.mht", None),
        ];
        for (name, _) in cases {
            desktop.write(&format!("saved/{name}"), std::fs::read(case(name)).unwrap());
        }
        let app = App::showing(desktop.path("saved/accordion.mhtml"));
        for (name, control) in cases {
            desktop.wait_for_focus(name);
            app.wait_until_loaded();
            app.wait("$('#loading').hidden", true);
            if let Some(control) = control {
                assert_eq!(desktop.pixels_of(GREEN), 0, "{name}");
                app.click_in_page(control);
            }
            let whole = if name.starts_with("word") { 300 * 40 } else { 60 * 60 };
            wait_for((name, true), || (name, desktop.pixels_of(GREEN) >= whole * 9 / 10));
            desktop.keys("alt+Down");
        }
    });
}

#[test]
fn an_unsaved_icon_font_and_an_unsaved_picture_in_a_drawing_leave_gaps() {
    on_desktop(|desktop| {
        let text = std::fs::read_to_string(case("unsaved.mhtml")).unwrap().replace("=\r\n", "");
        let text = text.replace("</style>", "span{color:#0f0}svg{background:#00f}</style>");
        let _app = App::showing(desktop.write("unsaved.mhtml", text));
        wait_for((500 * 400, 0), || (desktop.pixels_of("#0000ff"), desktop.pixels_of(GREEN)));
    });
}

#[test]
fn a_click_opens_and_closes_in_the_pages_own_look_in_frames_and_shadow_roots_too() {
    on_desktop(|desktop| {
        let app = App::showing(guide(desktop));
        let colour = |id: &str| app.eval(&format!("getComputedStyle({BY_ID}({id:?})).color"));
        app.wait(&seen(PANELS), "one");
        ["question", "second", "shadow-control", "framed-control"]
            .into_iter()
            .for_each(|id| click(&app, id));
        app.wait(&seen(PANELS), "answer two shadowed framed");
        assert_eq!(["answer", "second"].map(colour), [(); 2].map(|()| json!("rgb(255, 0, 0)")));
        assert_ne!(colour("first"), colour("second"));
        assert_eq!(app.eval("page.location.hash"), "");
        ["question", "first", "shadow-control", "framed-control"]
            .into_iter()
            .for_each(|id| click(&app, id));
        app.wait(&seen(PANELS), "one");
        assert_eq!(colour("first"), "rgb(255, 0, 0)");
        click(&app, "lost");
        app.wait_for_text("#notice", "was not saved");
    });
}

#[test]
fn tabs_that_only_classes_mark_switch_and_a_collapsed_table_opens_whole() {
    on_desktop(|desktop| {
        let html = "<style>.tab-body:not(.on){display:none} li.on{color:red}</style>\
             <ul class=tabs><li id=first class=on>A<li id=second>B</ul>\
             <div id=one class='tab-body on'>Tench</div><div id=two class=tab-body>Carp</div>\
             <table class='collapsible collapsed'><tr><th>Birds <span id=show class=toggle>show</span>\
             <tr id=coot style=display:none><td>Coot<tr id=rail style=display:none><td>Rail</table>";
        let app = App::showing(saved(desktop, html));
        let open = seen("one two coot rail");
        app.wait(&open, "one");
        for id in ["second", "show"] {
            click(&app, id);
        }
        app.wait(&open, "two coot rail");
        app.wait("getComputedStyle(page.querySelector('#second')).color", "rgb(255, 0, 0)");
        for id in ["first", "show"] {
            click(&app, id);
        }
        app.wait(&open, "one");
    });
}

#[test]
fn tab_reaches_each_control_once_and_return_and_space_press_it() {
    on_desktop(|desktop| {
        let app = App::showing(case("tabs.mhtml"));
        let chosen = "page.querySelector('[aria-selected=true]').textContent";
        desktop.keys("Tab Tab Return");
        app.wait(&seen("p1 p2 q1 q2"), "p2 q1");
        assert_eq!(app.eval(chosen), "Winter");
        desktop.keys("Tab Tab space");
        app.wait(&seen("p1 p2 q1 q2"), "p2 q2");
        desktop.keys("shift+Tab shift+Tab shift+Tab space");
        app.wait(chosen, "Summer");
    });
}

#[test]
fn a_cut_text_without_a_button_opens_by_a_click_on_it() {
    on_desktop(|_| {
        let app = App::showing(case("show-more.mhtml"));
        let is_cut = "[...page.querySelectorAll('.cut, .clamp')].map((it) => it.scrollHeight > it.clientHeight)";
        app.click_in_page("a.more");
        app.wait(is_cut, json!([false, true]));
        app.click_in_page(".clamp");
        app.wait(is_cut, json!([false, false]));
        app.click_in_page(".clamp mhtml-switch");
        app.wait(is_cut, json!([false, true]));
    });
}

#[test]
fn expand_all_opens_everything_but_menus_and_closes_it_again() {
    on_desktop(|desktop| {
        let app = App::showing(guide(desktop));
        let markup = "page.body.innerHTML.replaceAll(' style=\"\"', '').length";
        let before = app.eval(markup);
        desktop.keys("alt+v x");
        app.wait(&seen(PANELS), "answer one two inner native shadowed framed slide");
        desktop.keys("ctrl+shift+e");
        app.wait(&seen(PANELS), "one");
        assert_eq!(app.eval(markup), before);
    });
}

#[test]
fn find_opens_the_folds_of_the_current_match_and_no_others() {
    on_desktop(|desktop| {
        let app = App::showing(guide(desktop));
        for (phrase, count, open) in [
            ("deep carp", "1 of 1", "two inner"),
            ("bittern", "1 of 1", "one shadowed"),
            ("moorhen", "1 of 1", "one framed"),
            ("sluice", "1 of 2", "answer one"),
        ] {
            app.type_after(desktop, "ctrl+f", phrase);
            app.wait(&seen(PANELS), open);
            app.wait_for_text("#find-count", count);
        }
        desktop.keys("Return Escape");
        app.wait(&seen(PANELS), "one native");
        app.type_after(desktop, "ctrl+f", "no con");
        app.wait(&seen(PANELS), "one native slide");
        desktop.type_text("tent of this kind");
        app.wait_for_text("#find-count", "Not found");
        assert_eq!(
            app.eval(&format!("[$('#find-hidden').hidden, {}]", seen(PANELS))),
            json!([true, "one native"])
        );

        app.type_after(desktop, "ctrl+f", "secret menu");
        app.wait_for_text("#find-count", "Only in hidden text");
        app.click("#find-hidden");
        app.wait_for_text("#find-count", "1 of 1");
        assert_eq!(app.eval("page.URL.endsWith('everything.html')"), true);
    });
}

#[test]
fn an_anchor_contents_and_a_folders_hit_lead_into_folds() {
    on_desktop(|desktop| {
        guide(desktop);
        let app = App::launch(&[desktop.path("saved").as_os_str()], &[]);
        app.wait_for_text("#collection-status", "1 archive");
        app.type_after(desktop, "ctrl+k", "bittern");
        app.wait_for_text(".snippet mark", "bittern");
        desktop.keys("Return");
        app.wait(&seen(PANELS), "one shadowed");
        click(&app, "jump");
        app.wait(&seen("one two inner"), "two inner");
        click(&app, "first");
        app.wait(&seen("one two inner"), "one");
        desktop.keys("ctrl+4");
        app.wait_for_text("#contents", "Deep carp");
        app.click("#contents li:last-child button");
        app.wait(&seen("one two inner"), "two inner");
    });
}

#[test]
fn folds_work_in_the_pieces_of_a_long_page() {
    on_desktop(|desktop| {
        let entry = |n| format!("<dl><dt id=q{n}>{LINE}{LINE}<dd id=a{n} hidden>Answer {n}.</dl>");
        let app = App::showing(saved(desktop, &(0..8000).map(entry).collect::<String>()));
        app.wait("page.querySelectorAll('dl').length < 2000", true);
        app.type_after(desktop, "ctrl+f", "Answer 5000.");
        app.wait(&seen("a5000 a5001"), "a5000");
        desktop.keys("Escape");
        click(&app, "q5001");
        app.wait(&seen("a5000 a5001 a5002"), "a5000 a5001");
        desktop.keys("ctrl+shift+e");
        app.eval("page.location.hash = 'q3000'");
        app.wait(&seen("a3000 a3001"), "a3000 a3001");
    });
}

#[test]
fn reader_is_offered_only_where_the_first_screen_is_blank() {
    on_desktop(|desktop| {
        let text = LINE.repeat(9);
        let cover = "<div style='position:fixed;inset:0;background:#fff'>Loading…</div>";
        for (name, html) in
            [("a", format!("<h1>Pond</h1><p>{text}")), ("b", format!("{cover}<p>{text}"))]
        {
            desktop.write(&format!("saved/{name}.mht"), archive(&[page(html)]));
        }
        let app = App::showing(desktop.path("saved/a.mht"));
        // The window judges a page 400 milliseconds after a look has found it loaded.
        app.wait_for_look();
        app.wait_for_timers(500);
        assert_eq!(app.eval("$('#blank').hidden"), true);
        desktop.keys("alt+Down");
        app.click("#blank .primary");
        app.wait("page.URL.endsWith('article.html') && $('#blank').hidden", true);
    });
}

#[test]
fn progress_shows_from_the_start_until_the_page_has_loaded() {
    on_desktop(|desktop| {
        let app = App::empty();
        app.eval(
            "new MutationObserver(() => (window.shown ??= []).push([$('#loading').hidden, $('#page iframe').contentDocument.title]))
               .observe($('#loading'), { attributes: true })",
        );
        App::launch_again(saved(desktop, "<title>Pond</title>"));
        app.wait("window.shown", json!([[false, ""], [true, "Pond"]]));
    });
}

fn exports(archive: &std::path::Path, desktop: &Desktop) -> [std::path::PathBuf; 2] {
    [
        ("unpack", "export", "export/index.html"),
        ("convert --to html", "export/one.html", "export/one.html"),
    ]
    .map(|(command, output, page)| {
        let mut mhtml = Command::new(binary("mhtml"));
        mhtml.args(command.split(' ')).arg(archive).arg("-o").arg(desktop.path("tmp").join(output));
        assert!(mhtml.status().unwrap().success());
        desktop.path("tmp").join(page)
    })
}

/// Moves the mouse to the middle of an element, and clicks there.
fn click_in(browser: &Browser, element: &str) {
    let place = browser.eval(&format!(
        "((page) => (({{ x, y, width, height }}) => [x + width / 2, y + height / 2].map(Math.round))(({element}).getBoundingClientRect()))(document)"
    ));
    let actions = json!([
        { "type": "pointerMove", "x": place[0], "y": place[1] },
        { "type": "pause", "duration": 50 },
        { "type": "pointerDown", "button": 0 },
        { "type": "pointerUp", "button": 0 },
    ]);
    browser.post(
        "actions",
        json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
    );
}

#[test]
fn exports_open_their_folds_in_a_browser() {
    on_desktop(|desktop| {
        let browser = Browser::chromium();
        browser.post("window/rect", json!({ "width": 1000, "height": 1000 }));
        let by_id = BY_ID.replace("page.defaultView[0]?.document, ", "");
        let panels = seen("answer one two shadowed slide menu").replace(BY_ID, &by_id);
        let open = || browser.eval(&format!("((page) => {panels})(document)"));
        for export in exports(&guide(desktop), desktop) {
            browser.visit(&export);
            assert_eq!(open(), "one");
            for id in ["question", "second", "shadow-control", "mhtml-rest"] {
                click_in(&browser, &format!("{by_id}({id:?})"));
            }
            wait_for(json!("answer two shadowed slide"), open);
            click_in(&browser, &format!("{by_id}('first')"));
            wait_for(json!("answer one shadowed slide"), open);
        }
        std::fs::remove_dir_all(desktop.path("tmp/export")).unwrap();
        browser.visit(&exports(&case("show-more.mhtml"), desktop)[0]);
        let is_cut = "[$('.cut'), $('.clamp')].map((it) => it.scrollHeight > it.clientHeight)";
        assert_eq!(browser.eval(is_cut), json!([true, true]));
        [".clamp", "a.more"]
            .into_iter()
            .for_each(|selector| click_in(&browser, &format!("$({selector:?})")));
        assert_eq!(browser.eval(is_cut), json!([false, false]));
        std::fs::remove_dir_all(desktop.path("tmp/export")).unwrap();
        browser.visit(&exports(&case("unsaved.mhtml"), desktop)[0]);
        assert_eq!(browser.eval("document.fonts.ready.then(([font]) => font.status)"), "loaded");
    });
}

#[test]
fn opening_a_fold_loads_nothing_from_outside() {
    on_desktop(|desktop| {
        let mut traps = Traps::set(desktop);
        let html = traps.aim(
            "<style>.open #panel,#panel[data-state=open]{background:url(LISTENER/a);display:block!important}</style>\
             <div><a id=control aria-expanded=false aria-controls=panel href=LISTENER/b ping=LISTENER/c \
               onclick=\"SCRIPT\">Open</a>\
             <div id=panel data-state=closed style=\"display:none;border-image:url('SECRET')\" \
               data-mhtml-saved='background:url(LISTENER/d)'>Inside\
               <img loading=lazy src=LISTENER/e data-src=SECRET><img class=lazy data-srcset='../secret.png 1x'>\
               <iframe loading=lazy src=LISTENER/f></iframe><video poster=LISTENER/g src=SECRET></video>\
               <object data=SECRET></object><details ontoggle=\"SCRIPT\"><img src=../secret.png></details></div></div>",
        );
        let archive = saved(desktop, &html);
        let app = App::showing(&archive);
        click(&app, "control");
        app.wait(&seen("panel"), "panel");
        desktop.keys("ctrl+shift+e");
        app.wait("page.querySelector('details').open", true);
        let browser = Browser::chromium();
        for export in exports(&archive, desktop) {
            browser.visit(&export);
            click_in(&browser, "$('#control')");
            assert_eq!(browser.eval("$('#panel').checkVisibility()"), true);
        }
        let has_run =
            app.eval(&format!("page.documentElement.hasAttribute('{}')", Traps::SCRIPT_MARK));
        assert_eq!(
            (desktop.leaks(&mut traps), has_run, desktop.opened()),
            ((0, 0), false.into(), String::new())
        );
        assert_eq!(app.eval("$('#link-dialog').open"), false);
    });
}

#[test]
fn switches_change_nothing_that_the_pages_rules_can_tell() {
    on_desktop(|desktop| {
        let html = "<style>button :nth-child(2), button :not(:last-child):not(:first-child), body:has(:checked) #kept,\
            button :nth-last-child(3), body > p:not(:last-child, #kept), button:has(> :nth-child(3)) {display:none}\
            button :not(:last-child) ~ :last-child {color:red}</style><p id=kept>Kept</p>\
            <button id=control aria-expanded=false aria-controls=a><div id=show>Show</div><div id=hide>Hide</div></button>\
            <div id=a hidden>Tench</div><i role=tab aria-controls=b>B</i><i role=tab aria-controls=c>C</i>\
            <div id=b role=tabpanel>Carp</div><div id=c role=tabpanel hidden>Rudd</div>\
            <div class=collapse hidden>Roach</div><p id=last>Last";
        let (archive, shown) = (saved(desktop, html), seen("kept show hide last"));
        let app = App::showing(&archive);
        app.wait("page.querySelector('#control mhtml-switch') !== null", true);
        assert_eq!(app.eval(&shown), "kept show last");
        let browser = Browser::chromium();
        for export in exports(&archive, desktop) {
            browser.visit(&export);
            assert_eq!(browser.eval(&format!("((page) => {shown})(document)")), "kept show last");
        }
    });
}

#[test]
fn each_of_very_many_folds_opens_in_a_browser() {
    on_desktop(|desktop| {
        let fold = |n| {
            let button = format!("<button id=q{n} aria-controls=a{n}>Why</button>");
            let panel = format!("<div id=a{n} hidden>Tench</div>");
            match n % 4 {
                0 => format!("{button}{panel}"),
                1 => format!("<h3>{button}</h3><hr><div>{panel}</div>"),
                2 => format!("<section>{button}<div>{panel}</div></section>"),
                _ => format!("{panel}<p>{button}</p>"),
            }
        };
        let browser = Browser::chromium();
        browser.post("window/rect", json!({ "width": 1000, "height": 1000 }));
        browser
            .visit(&exports(&saved(desktop, &(0..400).map(fold).collect::<String>()), desktop)[1]);
        (0..4).for_each(|n| click_in(&browser, &format!("$('#q{n}')")));
        let open = "[...document.querySelectorAll('[hidden]')].filter((it) => it.offsetHeight).map((it) => it.id).join()";
        assert_eq!(browser.eval(open), "a0,a1,a2,a3");
    });
}
