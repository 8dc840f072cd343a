//! What today's web apps leave to their scripts, and what WebKit lays out in another way than Chrome.

use mhtml_tests::build::{archive, page, word_page};
use mhtml_tests::desktop::{App, Desktop, on_desktop};
use serde_json::json;

const LINE: &str = "The pond lies east of the mill, and its level is read from a painted post. ";
const NOT_SAVED: &str = "What this opens was not saved";

fn showing(desktop: &Desktop, html: &str) -> App {
    let html = format!("<!DOCTYPE html><head><meta charset=utf-8></head>{html}");
    App::showing(desktop.write("app.mhtml", archive(&[page(html)])))
}

fn height_of(id: &str) -> String {
    format!("page.getElementById({id:?}).offsetHeight")
}

#[test]
fn folds_with_no_aria_and_a_text_under_its_link_open() {
    on_desktop(|desktop| {
        let app = showing(
            desktop,
            &format!(
                "<div><button id=a>2 results</button><div id=sliding style='height:0;opacity:0;overflow:hidden'>Eel</div></div>\
             <div><p><a id=b>Show the code</a></p><div id=snippet style='display:none'><pre>eel()</pre></div></div>\
             <div><div id=c>Care</div><div id=rows style='display:grid;grid-template-rows:0fr'><p style='overflow:hidden;margin:0'>Rinse it</div></div>\
             <div id=cut style='height:60px;overflow:hidden;position:relative'><div style='position:absolute;bottom:0'><a id=d>Show more</a></div>\
               <table><tr><td>{}</table></div>",
                LINE.repeat(20)
            ),
        );
        for (control, panel, closed) in
            [("#a", "sliding", 0), ("#b", "snippet", 0), ("#c", "rows", 0), ("#d", "cut", 60)]
        {
            assert_eq!(app.eval(&height_of(panel)), closed, "{panel}");
            app.click_in_page(control);
            app.wait(&format!("{} > {closed}", height_of(panel)), true);
        }
    });
}

#[test]
fn a_control_whose_content_was_not_saved_says_so_and_the_page_stays_where_it_is() {
    on_desktop(|desktop| {
        let app = showing(
            desktop,
            &format!(
                "<div style='height:3000px'>{LINE}</div><p><a id=link href=#>Reply</a> <a id=up href=#>Back to top</a></p>"
            ),
        );
        app.click_in_page("#link");
        app.wait_for_text(".toasts", NOT_SAVED);
        app.wait("[page.defaultView.scrollY > 2000, page.location.hash]", json!([true, ""]));
        app.click_in_page("#up");
        app.wait("page.defaultView.scrollY", 0);
    });
}

#[test]
fn a_button_that_offers_more_than_was_saved_says_so() {
    on_desktop(|desktop| {
        let app = showing(
            desktop,
            "<p>Eel</p><button aria-expanded=false>Thought for 9 seconds</button>",
        );
        app.click_in_page("button");
        app.wait_for_text(".toasts", NOT_SAVED);
    });
}

#[test]
fn a_cookie_box_closes_by_its_own_button_with_its_shade_and_its_lock() {
    on_desktop(|desktop| {
        let app = showing(
            desktop,
            &format!(
                "<body style='overflow:hidden'><div style='height:3000px'>{LINE}</div><details><summary>More</summary></details>\
             <div id=shade style='position:fixed;inset:0;background:#0008'></div>\
             <div id=box style='position:fixed;left:0;top:0;background:#fff'><p>We store cookies.</p><button>Agree</button></div>"
            ),
        );
        let state = format!(
            "[{}, {}, getComputedStyle(page.body).overflowY]",
            height_of("box"),
            height_of("shade")
        );
        app.click_in_page("button");
        app.wait(&state, json!([0, 0, "auto"]));
        desktop.keys("ctrl+shift+e");
        app.wait("page.querySelector('details').open", true);
        assert_eq!(app.eval(&state), json!([0, 0, "auto"]));
    });
}

#[test]
fn text_that_was_sized_for_a_wider_screen_is_brought_into_sight() {
    on_desktop(|desktop| {
        let app = showing(
            desktop,
            &format!(
                "<div id=box style='width:600px;height:90vh;overflow:hidden auto'><p id=text style='margin-left:400px;width:500px'>{}</div>",
                LINE.repeat(9)
            ),
        );
        let edge = |id: &str| format!("page.getElementById({id:?}).getBoundingClientRect().right");
        app.wait(&format!("{} <= {} + 1", edge("text"), edge("box")), true);
        assert_eq!(app.eval("getComputedStyle(page.getElementById('box')).overflowX"), "auto");
    });
}

#[test]
fn names_bubbles_code_and_icons_look_as_they_did() {
    on_desktop(|desktop| {
        let app = showing(
            desktop,
            "<style>.row:dir(rtl){color:rgb(0, 255, 0)}\
            @font-face{font-family:a;src:url(/gone.woff2)}@font-face{font-family:b;src:local(Arial),local('DejaVu Sans');size-adjust:132%}\
            pre{font-family:a,b,monospace}#icon{font:50px a}</style>\
            <div style='display:flex'><div id=name style='flex-basis:content;width:9px;overflow:hidden;white-space:nowrap'>Mend the weir</div></div>\
            <div dir=auto><div class=row><div>كم عمق البركة؟</div></div></div>\
            <pre><span id=thin>iiii</span> <span id=wide>MMMM</span></pre>\
            <div style='font-family:gone_mono'><span id=lone>iiii</span> <span id=fellow>MMMM</span></div><span id=icon>\u{E9F1}</span>",
        );
        let width = |id: &str| format!("page.getElementById({id:?}).offsetWidth");
        app.wait(&format!("{} > 60", width("name")), true);
        app.wait("getComputedStyle(page.querySelector('.row')).color", "rgb(0, 255, 0)");
        app.wait(&format!("Math.abs({} - {}) < 2", width("thin"), width("wide")), true);
        app.wait(&format!("Math.abs({} - {}) < 2", width("lone"), width("fellow")), true);
        // The blank glyph is exactly as wide as the type is large.
        app.wait(&width("icon"), 50);
    });
}

#[test]
fn the_contents_of_a_chat_are_its_questions() {
    on_desktop(|desktop| {
        let round = |question: &str, heading: &str| {
            format!(
                "<div data-message-author-role=user><p>{question}</p></div>\
             <div data-message-author-role=assistant><h3>{heading}</h3><p style='height:1500px'>{}</p></div>",
                LINE.repeat(5)
            )
        };
        let app = showing(
            desktop,
            &format!(
                "<nav><h2>Chats</h2><p>How deep is the pond?</p></nav><main>{}{}</main>",
                round("How deep is the pond?", "Depth"),
                round("And in winter?", "Ice")
            ),
        );
        app.click("#tab-contents");
        let entries = "[...document.querySelectorAll('#contents button')]";
        app.wait(
            &format!("{entries}.map((it) => it.textContent).join('|')"),
            "How deep is the pond?|Depth|And in winter?|Ice",
        );
        app.click_on(&format!("{entries}[2]"));
        app.wait("page.defaultView.scrollY > 1500", true);
    });
}

#[test]
fn a_wide_group_of_words_shapes_stands_level_with_the_picture_beside_it() {
    on_desktop(|desktop| {
        let html = "<p><img id=picture width=130 height=140 align=left alt=Weir>\
            <span style='mso-ignore:vglayout;position:relative'><table id=shapes align=left width=2000 height=60><tr><td>Bar</table></span>";
        let app = App::showing(desktop.write("shapes.mht", archive(&[word_page(html)])));
        let top = |id: &str| format!("page.getElementById({id:?}).getBoundingClientRect().top");
        app.wait(&format!("{} - {}", top("shapes"), top("picture")), 0);
    });
}
