//! The switches that open folds in an export change nothing that the page's own rules can tell.

use mhtml::OutputFormat;
use scraper::{Html, Selector};

use crate::build::*;
use crate::unpacked::{Folder, assert_has, convert};

const FOLDS: &str = "<button n=1 aria-expanded=false aria-controls=a><span n=2>Show</span><span n=3>Hide</span></button>\
    <div n=4 id=a hidden>Tench</div>\
    <ul n=5 role=tablist><li n=6 role=tab aria-controls=b>One <b n=7>1</b><li n=8 role=tab aria-controls=c></ul>\
    <div n=9 id=b role=tabpanel>Carp</div><div n=10 id=c role=tabpanel hidden>Rudd</div>\
    <div n=11 class=collapse hidden>Roach</div><p n=12>Last";

fn matched(html: &str, selector: &str) -> Vec<String> {
    let (page, selector) = (Html::parse_document(html), Selector::parse(selector).unwrap());
    page.select(&selector).filter_map(|one| one.attr("n").map(Into::into)).collect()
}

#[test]
fn each_selector_matches_in_an_export_what_it_matched_in_the_page() {
    for selector in [
        ":first-child",
        ":nth-child(2)",
        ":last-child",
        ":not(:LAST-CHILD)",
        ":only-child",
        ":empty",
        "* + *",
        ":has(input)",
        ":has(> * , b )",
        ":has(+ *)",
        "body:has([type=radio]) p",
    ] {
        let html = format!(
            "<!DOCTYPE html><head><style id=own>{selector}{{color:red}}</style></head><body>{FOLDS}"
        );
        let bytes = archive(&[page(&html)]);
        for export in
            [Folder::of_bytes(&*bytes).read("index.html"), convert(&*bytes, OutputFormat::Html)]
        {
            let (_, sheet) = export.split_once("<style id=\"own\">").unwrap();
            let (rewritten, export) =
                (sheet.split('{').next().unwrap(), export.trim_start_matches('\u{FEFF}'));
            assert_eq!(export.matches("<input").count(), 4);
            assert_eq!(matched(export, rewritten), matched(&html, selector), "{rewritten}");
        }
    }
}

#[test]
fn only_the_selectors_of_a_page_with_folds_are_changed() {
    let css = ".a\\:empty{grid-area:empty;content:':last-child'}b:nth-last-child(2){top:0}";
    let sheet_of = |html: &str| {
        let parts = [
            page(format!("<link rel=stylesheet href=/a.css>{html}")),
            at("text/css", "/a.css", css),
        ];
        Folder::of(&parts).read("a.css")
    };
    assert_has(&sheet_of("<p>Tench"), css);
    assert_has(&sheet_of(FOLDS), &css.replace("(2)", "(2 of :where(:not([data-mhtml-added])))"));
}

#[test]
fn many_folds_cost_a_browser_only_a_few_searches_of_the_page() {
    let numbered =
        |html: &str| (0..1000).map(|n| html.replace('#', &n.to_string())).collect::<String>();
    let (button, panel) =
        ("<button aria-controls=p#>Why</button>", "<div id=p# hidden>Tench</div>");
    let searches = |html: String| Folder::of(&[page(html)]).index().matches(":root:has(").count();
    assert_eq!(searches(numbered(&format!("{button}{panel}"))), 0);
    assert_eq!(
        searches(numbered(&format!("<section><h3>{button}</h3><div>{panel}</div></section>"))),
        0
    );
    assert_eq!(searches(numbered(button) + &numbered(panel)), 256 + 1);
}
