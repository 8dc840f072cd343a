//! The marks on what a page has folded, and the showing of what waited for a script.

use std::collections::BTreeMap;

use mhtml::OutputFormat;
use mhtml::viewer::FoldMark;
use scraper::{Html, Selector};

use crate::build::*;
use crate::unpacked::{Folder, assert_has, case, convert, shown};

const LONG: &str =
    "The pond lies east of the mill, and its level is read from a painted post each morning.";

fn saved(html: &str) -> Vec<u8> {
    let page = page(format!("<!DOCTYPE html><head><title>t</title></head><body>{html}"));
    let large = at("image/png", "/large.png", [PNG, &[0; 4000]].concat());
    [b"From: <Saved by Blink>\r\n", &archive(&[page, png("/a.png"), large])[..]].concat()
}

fn select<T>(html: &str, selector: &str, read: impl Fn(scraper::ElementRef) -> T) -> Vec<T> {
    Html::parse_document(html).select(&Selector::parse(selector).unwrap()).map(read).collect()
}

/// Each fold as the ids of its controls and its panels, such as `tab a > b:closed`.
fn folds(html: &str) -> Vec<String> {
    let [_, viewer, _] = shown(&saved(html));
    let mut all = BTreeMap::<String, [String; 2]>::new();
    let page = Html::parse_document(&viewer);
    for one in page.select(&Selector::parse("*").unwrap()) {
        let id = one.attr("id").unwrap_or(one.value().name());
        if let Some(number) = one.attr(FoldMark::CONTROL) {
            let kind = if one.attr(FoldMark::STRIP).is_some() { "tab " } else { "" };
            all.entry(number.into()).or_default()[0] += &format!("{kind}{id} ");
        }
        if let Some(number) = one.attr(FoldMark::PANEL) {
            all.entry(number.into()).or_default()[1] +=
                &format!(" {id}:{}", one.attr(FoldMark::SAVED).unwrap());
        }
    }
    all.into_values().map(|sides| sides.join(">")).collect()
}

#[test]
fn a_control_is_joined_to_the_panel_that_it_names_or_stands_beside() {
    for (html, expected) in [
        (
            "<button id=a aria-controls=b aria-expanded=false>Q</button><p>x<p id=b hidden>A",
            "a > b:closed",
        ),
        (
            "<button id=a aria-controls='b c'>Q</button><p id=b hidden>A<p id=c hidden>B",
            "a > b:closed c:closed",
        ),
        (
            "<a id=a data-bs-toggle=collapse href='/dir/page.html#b'>Q</a><p id=b hidden>A",
            "a > b:closed",
        ),
        (
            "<i id=a data-toggle=collapse data-target=.x>Q</i><p id=b class='collapse x' hidden>A",
            "a > b:closed",
        ),
        ("<button id=a aria-controls=b aria-expanded=true>Q</button><p id=b>A", "a > b:open"),
        ("<button id=a aria-controls=b aria-expanded=false>Q</button><p id=b>A", "a > b:closed"),
        (
            "<b id=a aria-controls=c>Q</b><div id=b style='height:0;overflow:hidden'><p id=c>A</div>",
            "a > b:closed c:closed",
        ),
        ("<dl><dt id=a>Q<dd id=b hidden>A</dl>", "a > b:closed"),
        (
            "<h3><button id=a aria-expanded=false>Q</button></h3><p id=b style=visibility:hidden>A",
            "a > b:closed",
        ),
        ("<table><tr aria-controls=b><td id=a>Q<tr id=b hidden><td>A</table>", "a > b:closed"),
        (
            &format!(
                "<p id=b style='max-height:20px;overflow:hidden'>{LONG}</p><p><a id=a>Read more</a>"
            ),
            "a > b:cut",
        ),
        (
            &format!(
                "<p id=b style='height:20px;overflow:hidden'>{LONG}</p><button id=a>Show all</button>"
            ),
            "a > b:cut",
        ),
        (
            &format!("<p>Start <span id=b hidden>{LONG}</span><button id=a>… more</button>"),
            "a > b:closed",
        ),
        (
            &format!(
                "<p id=b style='max-height:20px;overflow:hidden'>{LONG}</p><a href=/all>Read more</a>"
            ),
            "> b:cut",
        ),
        ("<button id=a aria-controls=gone aria-expanded=false>Q</button>", "a >"),
    ] {
        assert_eq!(folds(html), [expected], "{html}");
    }
}

#[test]
fn tabs_find_their_panels_by_name_by_label_or_by_order() {
    let panels = "<div><p role=tabpanel id=c>C<p role=tabpanel id=d hidden>D</div>";
    for html in [
        format!("<i role=tab id=a aria-controls=c>A</i><i role=tab id=b aria-controls=d>B</i>{panels}"),
        format!("<ul><li><i role=tab id=a>A</i><li><i role=tab id=b>B</i></ul>{panels}"),
        format!("{panels}<ol><li id=a data-slide-to=0 data-target=#x><li id=b data-slide-to=1 data-target=#x></ol>"),
        "<ul class=tabs><li><a id=a href=#c>A</a><li><a id=b href=#d>B</a></ul><p id=c>C<p id=d hidden>D".into(),
        "<i role=tab id=a>A</i><i role=tab id=b>B</i><div><p role=tabpanel id=d aria-labelledby=b hidden>D</div>\
         <p role=tabpanel id=c aria-labelledby=a>C"
            .into(),
    ] {
        assert_eq!(folds(&html), ["tab a > c:open", "tab b > d:closed"], "{html}");
    }
    let one_panel = "<i role=tab aria-selected=true aria-controls=c>A</i>\
                     <i role=tab id=b aria-selected=false aria-controls=c>B</i><p id=c>C";
    assert_eq!(folds(one_panel), ["b >"]);
}

#[test]
fn tabs_that_only_their_classes_mark_get_the_panes_that_follow() {
    let style = "<style>#d{display:none}</style>";
    for html in [
        "<ul class=tabs><li id=a>A<li id=b>B</ul><div><p id=c class=j-tabPane>Carp<p id=d class='x j-tabPane'>Dace</div>",
        "<div><button id=a class=tablinks>A</button><button id=b class=tablinks>B</button></div>\
         <p id=c class=tabcontent>Carp<p id=d class=tabcontent>Dace<p class=foot>E",
        "<div class=product-tabs><ul><li><a id=a href=#0>A</a><li><a id=b href=#1>B</a></ul></div>\
         <div><div class=panels><p id=c>Carp<p id=d>Dace</div></div>",
        "<ul data-uk-switcher><li><a id=a href=#>Tench</a><li><a id=b href=#>Rudd</a></ul>\
         <div class=uk-switcher><p id=c>Carp<p id=d>Dace</div>",
    ] {
        let html = format!("{style}{html}");
        assert_eq!(folds(&html), ["tab a > c:open", "tab b > d:closed"], "{html}");
        assert_has(&convert(saved(&html), OutputFormat::Text), "Carp\n\nDace");
    }
    for html in [
        "<ul class=tabs><li><a href=/a>A</a><li><a href=/b>B</a></ul><p class=pane>Carp<p id=d class=pane>Dace",
        "<ul class=tabs><li>A<li>B<li>E</ul><p class=pane>Carp<p id=d class=pane>Dace",
        "<ul class=tabs><li>A<li>B</ul><div><p class=column>Carp<p id=d class=column>Dace</div>",
        "<ul class=table><li>A<li>B</ul><p class=pane>Carp<p id=d class=pane>Dace",
        "<ul class=tabs><li>Tench<li>Rudd</ul><p class=tab>Tench<p id=d class=tab>Dace",
        "<nav><ul class=tabs><li>A<li>B</ul><p class=pane>Carp<p id=d class=pane>Dace</nav>",
    ] {
        let html = format!("{style}{html}");
        assert_eq!(folds(&html), [""; 0], "{html}");
        assert!(!convert(saved(&html), OutputFormat::Text).contains("Dace"), "{html}");
    }
}

#[test]
fn one_control_opens_all_of_the_hidden_rows_after_it() {
    let rows = "<tr id=b style=display:none><td>Tench<tr id=c style=display:none><td>Carp";
    let toggle = "<span id=a class=mw-collapsible-toggle><a>show</a></span>";
    let folded = "class='mw-collapsible mw-collapsed'";
    for html in [
        format!("<table><tr><th><button id=a aria-expanded=false>Fish</button>{rows}</table>"),
        format!("<table {folded}><caption>Fish {toggle}</caption><tr><th>Name{rows}</table>"),
        format!(
            "<div {folded}>{toggle}<div>Fish</div><p id=b class=collapsible-content hidden>Tench\
             <p id=c class='last collapsible-content' hidden>Carp</div>"
        ),
        "<dl><dt id=a>Fish<dd id=b hidden>Tench<dd id=c hidden>Carp</dl>".into(),
    ] {
        assert_eq!(folds(&html), ["a > b:closed c:closed"], "{html}");
        assert_has(&convert(saved(&html), OutputFormat::Text), "Carp");
    }
    let many = format!("<dl><dt>Fish{}</dl>", "<dd hidden>Rudd".repeat(2000));
    assert_eq!(folds(&many), [format!("dt >{}", " dd:closed".repeat(2000))]);
    for table in ["class=mw-collapsible", &format!("{folded} role=navigation")] {
        let html = format!("<table {table}><tr><th>Fish {toggle}{rows}</table>");
        assert_eq!(folds(&html), [""; 0], "{html}");
    }
}

#[test]
fn menus_dialogs_and_what_works_by_itself_get_no_control() {
    for html in [
        "<button aria-haspopup=true aria-expanded=false aria-controls=b>Q</button><p id=b hidden>A",
        "<button data-toggle=modal data-target=#b>Q</button><p id=b hidden>A",
        "<button aria-expanded=false aria-controls=b>Q</button><p id=b role=tooltip hidden>A",
        "<nav><button aria-expanded=false aria-controls=b>Q</button><p id=b hidden>A</nav>",
        "<button aria-controls=b>Next</button><p id=b>A",
        "<div id=b><button aria-expanded=true aria-controls=b>Hide</button>A</div>",
        "<ul class=tabs><li><a href=#c>A</a><li><a href=#d>B</a></ul><p id=c>C<p id=d>D",
        &format!("<h3><a href=/story>Will it rain?</a></h3><p hidden>{LONG}"),
        &format!("<p>{LONG}</p><p hidden>{LONG} And more.</p><button>Show more</button>"),
    ] {
        assert_eq!(folds(html), [""; 0], "{html}");
    }
    let state = saved("<div class=faq><h2>Fish</h2><input type=radio style=display:none></div>");
    assert_eq!(convert(state, OutputFormat::Text).trim(), "Fish");
    let own = format!("<label for=c>Why?</label><p id=b hidden>{LONG}");
    assert_eq!(folds(&own), ["> b:closed"]);
}

#[test]
fn folds_are_found_all_through_a_page_whose_tree_is_not_kept_whole() {
    let filler = "<p><i></i><i></i><i></i><i></i>x</p>".repeat(60_000);
    let fold = |n| format!("<dl><dt id=q{n}>Q<dd id=a{n} hidden>A</dl>");
    let folder = Folder::of_bytes(saved(&[fold(1), fold(2), fold(3)].join(&filler)));
    for (n, number) in (1..=3).zip(0..) {
        assert_has(&folder.index(), &format!("<dt id=\"q{n}\" data-mhtml-opens=\"{number}\">"));
    }
}

fn is_revealed(html: &str) -> bool {
    let outputs = shown(&saved(html)).map(|page| {
        select(&page, "#it", |it| {
            it.attr("style").unwrap_or_default().contains("opacity:1!important")
        })
    });
    assert!(outputs.iter().all(|found| found.len() == 1 && *found == outputs[0]), "{html}");
    outputs[0][0]
}

#[test]
fn content_that_waits_is_shown_in_every_output() {
    for html in [
        &format!("<div id=it style='opacity:0'>{LONG}</div>"),
        "<style>.in{opacity:0}</style><div id=it class=in><h2>Tides</h2></div>",
        "<span id=it style='opacity:0;transform:translateY(4px)'>Tides</span>",
        "<div id=it class=wow style='visibility:hidden'>Tides</div>",
        "<img id=it src=/a.png style='visibility:hidden'>",
        "<img id=it class=lazy data-src=/a.png style='opacity:0;position:absolute'>",
        "<img id=it data-nimg=fill src=/a.png style='opacity:0;position:absolute'>",
        &format!("<div id=it hidden><main><h1>Tides</h1>{LONG}</main></div>"),
    ] {
        assert!(is_revealed(html), "{html}");
    }
    let markdown = convert(case("window/picture-waiting.mhtml"), OutputFormat::Markdown);
    assert_has(&markdown, "![Map](data:image/png");
}

#[test]
fn what_was_closed_or_shows_under_the_pointer_stays_unseen() {
    for (start, inner) in [
        ("<div role=dialog", LONG),
        ("<div class=tooltip", LONG),
        ("<div class='group-hover:opacity-100'", LONG),
        ("<div class='history collapsed'", LONG),
        ("<div aria-hidden=true", LONG),
        ("<nav><div", LONG),
        ("<div", "Today at 9"),
        (
            "<div",
            "<button>Copy this answer to the clipboard</button><button>Share this answer</button>",
        ),
        ("<img src=/gone.png", ""),
        ("<style>img{position:absolute}</style><img src=/a.png", ""),
        ("<style>div{position:absolute}</style><div", LONG),
    ] {
        let html = format!("<p>{LONG}{LONG}</p>{start} id=it style='opacity:0'>{inner}");
        assert!(!is_revealed(&html), "{html}");
    }
}

#[test]
fn a_lazy_picture_takes_the_place_of_its_stand_in_and_of_nothing_else() {
    for (attributes, expected) in [
        ("data-src=/large.png", "large.png"),
        ("src=/a.png data-original=/large.png", "large.png"),
        ("src=/gone.gif srcset=/gone.gif data-lazy-src=/a.png", "a.png"),
        ("src='data:image/gif;base64,R0lG' data-srcset='/gone.png 2x, /a.png 1x'", "a.png"),
        ("src=/large.png data-src=/a.png", "large.png"),
        ("src=/a.png data-src=/gone.png", "a.png"),
    ] {
        let folder = Folder::of_bytes(saved(&format!("<img {attributes}>")));
        let sources = select(&folder.index(), "img", |it| it.attr("src").unwrap().to_owned());
        assert_eq!(
            (sources, folder.missing()),
            (vec![expected.to_owned()], vec![]),
            "{attributes}"
        );
    }
}

#[test]
fn a_button_in_a_button_stays_there_only_if_chrome_saved_it_so() {
    for html in shown(&case("window/nested-button.mhtml")) {
        assert_eq!(select(&html, ".app > .main, .side > p, button mhtml-button", |_| ()).len(), 3);
    }
    let written = Folder::of(&[page("<button>One<button>Two</button>")]);
    assert_eq!(select(&written.index(), "body > button", |_| ()).len(), 2);
}

#[test]
fn only_the_icons_of_a_font_that_was_not_saved_are_made_blank() {
    for (family, file, range) in [
        ("'Material Symbols Outlined'", "gone", Some("U+E000-F8FF,U+21-7E}")),
        ("FontAwesome", "gone", Some("U+E000-F8FF}")),
        ("FontAwesome", "a", None),
        ("ui-kit", "gone", Some("U+E000-F8FF}")),
        ("Lato;font-weight:700", "gone", None),
    ] {
        let rule =
            format!("<style>@font-face{{src:url(/{file}.png);font-family:{family}}}</style>");
        let html = Folder::of_bytes(saved(&rule)).index();
        let found = html.split_once("unicode-range:").and_then(|(_, rest)| rest.split('<').next());
        assert_eq!(found, range, "{rule}");
    }
    assert_eq!(convert(case("window/unsaved.mhtml"), OutputFormat::Text).trim(), "Settings");
}

#[test]
fn the_folds_of_a_large_page_are_all_found_and_numbered_in_the_order_in_which_they_show() {
    let fold = |n: usize| {
        format!(
            "<div><button id=c{n} aria-controls=p{n} aria-expanded=false>Open</button><p id=p{n} hidden>Text</div>"
        )
    };
    let first: String = (0..150).map(fold).collect();
    let reversed: String = (150..300).rev().map(fold).collect();
    let html = format!(
        "<div>{first}</div><div style='display:flex;flex-direction:column-reverse'>{reversed}</div>"
    );
    let [_, viewer, _] = shown(&saved(&html));
    for selector in ["button", "p"] {
        let marks = select(&viewer, selector, |one| {
            (
                one.attr("id").unwrap()[1..].to_owned(),
                one.attr(FoldMark::CONTROL).or(one.attr(FoldMark::PANEL)).map(str::to_owned),
            )
        });
        assert_eq!(marks.len(), 300);
        assert!(marks.iter().all(|(id, number)| Some(id) == number.as_ref()), "{marks:?}");
    }
}

#[test]
fn the_panels_in_the_slots_of_a_large_page_are_found_once() {
    let filler = "<p>Words</p>".repeat(600);
    let html = format!(
        "<div><template shadowrootmode=open><div><slot></slot></div><div><slot></slot></div>{filler}</template>\
         <button id=a aria-controls=b aria-expanded=false>Open</button><p id=b hidden>Text</div>"
    );
    let [browser, ..] = shown(&saved(&html));
    assert_eq!(select(&browser, "[data-mhtml-switch]", |_| ()).len(), 1);
}
