//! What belongs to the site or the account stays out of every export while it is closed.

use mhtml::OutputFormat::{Json, Markdown, Text};
use mhtml::WarningKind;
use mhtml::viewer::FoldMark;

use crate::build::*;
use crate::cascade::{warnings_of, with_all};
use crate::rendered::text_of;
use crate::unpacked::{Folder, assert_has, case, convert};

const CONTENT: &str = "<main><h1>Pond</h1><p>The pond lies east of the mill, and its level is read \
    from a painted post each morning, whatever the weather is.</main>";
const CHATS: &str = "<p>SECRET plans for the birthday of a friend<p>How to ask for more money";

#[test]
fn closed_pop_ups_and_lists_of_chats_are_in_no_output_unless_all_is_asked_for() {
    for (name, words) in [
        ("closed-private", &["PRIVATE name", "PRIVATE first", "Sign out"][..]),
        ("closed-account-panel", &["went wrong", "401"]),
        ("closed-account-menu", &["managed by", "Sign out"]),
    ] {
        let bytes = case(&format!("lost/{name}.mhtml"));
        let (all, page) = (with_all(bytes.clone()), Folder::of_bytes(&*bytes).index());
        assert!(!page.contains("data-mhtml") && !page.contains("!important"), "{page}");
        for word in words {
            assert_has(&all, word);
            for format in [Text, Markdown, Json] {
                assert!(!convert(&*bytes, format).contains(word), "{name}: {word}");
            }
        }
    }
}

#[test]
fn menus_pop_ups_drawers_side_bars_and_what_shows_under_the_pointer_are_hidden() {
    let button = "<button aria-expanded=false aria-controls=p>Ann</button>";
    for html in [
        format!("{button}<div id=p style='display:none;position:absolute'>{CHATS}</div>"),
        format!("{button}<div id=p style='visibility:hidden;position:fixed'>{CHATS}</div>"),
        format!("<header>{button}<div id=p hidden>{CHATS}</div></header>"),
        format!("<aside>{button}<div id=p style='height:0;overflow:hidden'>{CHATS}</div></aside>"),
        format!("<div class=appSidebar><div style=opacity:0>{CHATS}{CHATS}{CHATS}</div></div>"),
        format!("<div style='width:72px;overflow:hidden'><div style=opacity:0>{CHATS}</div></div>"),
        format!("<div style='width:0;overflow-x:hidden'>{CHATS}</div>"),
        format!(
            "<div style='position:fixed;left:0;transform:translate(-100%, 0) rotate(0)'>{CHATS}</div>"
        ),
        format!("<div style='position:fixed;right:0;translate:100% 0'>{CHATS}</div>"),
        format!("<div style='position:fixed;bottom:0;transform:translateY(100%)'>{CHATS}</div>"),
        format!("<div style='position:fixed;left:-300px;width:300px'>{CHATS}</div>"),
        format!("<div style='position:fixed;margin-left:-300px;width:300px'>{CHATS}</div>"),
        format!("<aside style='position:fixed;margin-left:-310px;width:300px'>{CHATS}</aside>"),
        format!("<div class=drawer style='position:absolute;left:-100%'>{CHATS}</div>"),
        format!("<div style='position:absolute;transform:scale(0)'>{CHATS}</div>"),
        format!("<nav><details><summary>Chats</summary>{CHATS}</details></nav>"),
        format!("<details><summary aria-haspopup=menu>Ann</summary>{CHATS}</details>"),
        format!(
            "<details><summary>Ann</summary><div style=position:absolute>{CHATS}</div></details>"
        ),
        format!(
            "<div style='position:fixed;--w:16rem;width:var(--w);left:calc(var(--w)*-1)'>{CHATS}</div>"
        ),
        format!("<div style='position:fixed;right:16px;transform:translateX(120%)'>{CHATS}</div>"),
        format!("<nav style='width:250px;margin-left:-250px'>{CHATS}</nav>"),
        format!("<nav><div style='display:grid;grid-template-rows:0fr'>{CHATS}</div></nav>"),
        format!("<div style='position:absolute;scale:0% 0%'>{CHATS}</div>"),
        format!("<main>{button}<aside id=p hidden>{CHATS}</aside></main>"),
        format!("<aside><div role=tabpanel hidden>{CHATS}</div></aside>"),
        format!("<div class=navbar>{button}<div id=p class=collapse hidden>{CHATS}</div></div>"),
        format!(
            "<div role=dialog aria-hidden=true style='opacity:0;animation:a 1s forwards'>{CHATS}</div>"
        ),
        format!("<div style='visibility:hidden;animation:out 1s'>{CHATS}</div>"),
        format!(
            "<style>.m{{opacity:0}} body:hover>.m{{opacity:1}}</style><div class=m>{CHATS}</div>"
        ),
        format!(
            "<style>.m{{opacity:0; &:is(body:hover *){{opacity:100%}}}}</style><div class=m>{CHATS}</div>"
        ),
        "<p>5 m<sup>2</sup><span class=note hidden>SECRET</span>".to_owned(),
        format!("<main><div class=sidebar>{button}<div id=p hidden>{CHATS}</div></div></main>"),
        "<p>Said <span style=opacity:0>SECRET 9:41</span>".to_owned(),
    ] {
        let html = html + CONTENT;
        assert!(!text_of(&html).contains("SECRET"), "{html}");
        assert_has(&with_all(archive(&[page(&html)])), "SECRET");
    }
}

#[test]
fn what_is_open_or_has_a_control_in_the_content_stays() {
    let button = "<button aria-expanded=false aria-controls=p>More</button>";
    for html in [
        format!("<div style='position:fixed;left:0;transform:translateX(0)'>{CHATS}</div>"),
        format!(
            "<div style='position:fixed;left:-300px;width:300px;transform:translateX(300px)'>{CHATS}</div>"
        ),
        format!("<div style='position:fixed;left:50%;transform:translateX(-100%)'>{CHATS}</div>"),
        format!("<div style='position:absolute;left:-100%'>{CHATS}</div>"),
        format!(
            "<div class=has-sidebar>{button}<div id=p hidden>{CHATS}</div><article></article></div>"
        ),
        format!("<article><aside>{button}<div id=p hidden>{CHATS}</div></aside></article>"),
        format!("{button}<div id=p style='position:absolute;left:-9999px'>{CHATS}</div>"),
        format!(
            "<div class=accordion>{button}<div id=p style='position:absolute;visibility:hidden'>{CHATS}</div></div>"
        ),
        format!(
            "<i role=tab aria-controls=p>Two</i><div id=p style='position:absolute;opacity:0'>{CHATS}</div>"
        ),
        format!(
            "<button>Steps</button><div style='height:0;opacity:0;overflow:hidden'>{CHATS}</div>"
        ),
        format!(
            "<table><tr><td aria-controls=p>12<div id=p hidden style=position:absolute>{CHATS}</div></table>"
        ),
        format!("<header><div style=opacity:0>{CHATS}</div></header>"),
        "<div style=opacity:0><p>SECRET ends.</div>".to_owned(),
        "<div class=fade-up style=opacity:0>SECRET</div>".to_owned(),
        "<div class=swiper-slide aria-hidden=true style=opacity:0>SECRET</div>".to_owned(),
        format!("<main>{button}<div id=p class=drawer-content hidden>{CHATS}</div></main>"),
        format!("<details class=sd-dropdown><summary>Answer</summary>{CHATS}</details>"),
        format!("<mat-sidenav-content><details><summary>Why</summary>{CHATS}</details></mat-sidenav-content>"),
        format!("<aside class='admonition tip'><details><summary>Why</summary>{CHATS}</details></aside>"),
        format!("<div class='hover:shadow' style=opacity:0>{CHATS}</div>"),
        "<style>.a{opacity:0} .a:hover{opacity:1}</style><div data-aos=up class='a alert'>SECRET</div>".to_owned(),
        "<span class=spoiler><span style=opacity:0>SECRET</span></span>".to_owned(),
        "<nav><b style='position:absolute;right:0;translate:100%'>SECRET</b></nav>".to_owned(),
        format!("<div style='position:fixed;margin-left:400px;translate:-100%'>{CHATS}</div>"),
        format!("<div style='position:fixed;margin-left:-150px;width:140px'>{CHATS}</div>"),
        "<div style='max-height:18px;overflow:hidden'>SECRET</div>".to_owned(),
    ] {
        assert!(text_of(&(html.clone() + CONTENT)).contains("SECRET"), "{html}");
    }
}

#[test]
fn a_menu_of_details_is_marked_so_that_nothing_opens_it() {
    let html = "<aside><details id=a><summary>Chats</summary>One</details></aside>\
                <main><details id=b><summary>Why</summary>Two</details></main>";
    let page = Folder::of(&[page(html)]).index();
    assert_has(&page, &format!("<details id=\"a\" {}", FoldMark::MENU));
    assert_eq!(page.matches(FoldMark::MENU).count(), 1);
}

#[test]
fn a_page_that_shows_nothing_gives_what_reader_shows_and_says_so() {
    let html = "<div hidden><p>Tench</div>";
    assert_eq!(warnings_of(html), ("Tench\n".into(), vec![WarningKind::NothingShown]));
    assert_eq!(warnings_of(&format!("{html}Carp")), ("Carp\n".into(), vec![]));
}
