use mhtml::viewer::ViewerLink;
use mhtml::{Purpose, UnpackOptions, WarningKind};

use crate::build::*;
use crate::unpacked::{Folder, assert_has};

#[test]
fn blinks_shadow_roots_come_back_open() {
    let index =
        Folder::of(&[page("<template shadowmode=closed shadowdelegatesfocus>x</template>")])
            .index();
    assert_eq!(
        index,
        "<template shadowrootmode=\"open\" shadowrootdelegatesfocus=\"\">x</template>"
    );
}

#[test]
fn custom_elements_count_as_defined() {
    let index =
        Folder::of(&[page("<style>:not(:defined),.defined{content:':defined'}</style>")]).index();
    assert_eq!(index, "<style>:not(:nth-child(n)),.defined{content:':defined'}</style>");
}

#[test]
fn a_picture_shows_its_saved_candidate_at_any_width() {
    let html = "<picture><source srcset='/gone.png'><source media='(min-width:9em)' srcset='/gone.png 1x, /a.png 2x'><img src=/gone.png></picture>";
    let folder = Folder::of(&[page(html), png("/a.png")]);
    assert_eq!(
        folder.index(),
        "<picture><source media=\"(min-width:9em)\" srcset=\"a.png 2x\"><img srcset=\"a.png 2x\"></picture>"
    );
    assert!(folder.missing().is_empty());
}

#[test]
fn a_font_is_missing_only_if_none_of_its_files_was_saved() {
    let css =
        "<style>@font-face{src:url(/a.eot),url(/a.woff2)}@font-face{src:url(/b.woff2)}</style>";
    let folder = Folder::of(&[page(css), at("font/woff2", "/a.woff2", b"wOF2\0\x01\0\0")]);
    assert_eq!(folder.missing(), ["https://site.example/b.woff2"]);
    assert_eq!(folder.health.missing[0].category, mhtml::Category::Font);
}

#[test]
fn what_a_browser_refuses_from_disk_is_inlined_or_dropped() {
    let sprite = "<svg xmlns='http://www.w3.org/2000/svg'><style>.c{fill:url(#g)}path{fill:red}</style><linearGradient id='g'/>\
                  <symbol id='i'><path class='c'/></symbol><symbol id='unused'/></svg>";
    let html = "<img src=/a.png crossorigin integrity=x><p style='-webkit-mask-image:url(/a.png)'>\
                <svg><use href='/s.svg#i'/><use href='/s.svg#i'/></svg>";
    let index =
        Folder::of(&[page(html), png("/a.png"), at("image/svg+xml", "/s.svg", sprite)]).index();
    for shown in [
        "<img src=\"a.png\">",
        "url(&quot;data:image/png;base64,",
        "<use href=\"#part2-i\"/>",
        "id=\"part2-g\"",
        ".part2-c{fill:url(#part2-g)}",
    ] {
        assert_has(&index, shown);
    }
    assert!(index.matches("<symbol").count() == 1 && !index.contains("red"), "{index}");
}

#[test]
fn the_document_mode_is_kept_and_the_policy_goes_first_in_the_head() {
    for (html, before) in [
        ("<!DOCTYPE html><html lang=en><head><title>", "<!DOCTYPE html><html lang=en><head>"),
        ("<!-- saved --><!doctype html><p>", "<!-- saved --><!doctype html>"),
        ("<html><body>", "<html>"),
        ("<!doctype html></br><head>", "<!doctype html>"),
        ("words<head>", ""),
    ] {
        let index = Folder::of(&[page(html)]).read("index.html");
        assert!(
            index.starts_with(&format!(
                "\u{FEFF}{before}<meta http-equiv=\"Content-Security-Policy\""
            )),
            "{index}"
        );
    }
}

#[test]
fn scripts_go_noscript_shows_and_the_pages_own_policy_goes() {
    let html = "<meta http-equiv=Content-Security-Policy content=\"img-src 'none'\"><script>go()</script>\
                <noscript><img src=/a.png onload=go()></noscript>";
    let folder = Folder::of(&[page(html), png("/a.png")]);
    assert_eq!((folder.index(), folder.health.scripts), ("<img src=\"a.png\">".into(), 2));
}

#[test]
fn internet_explorer_files_imports_under_the_page() {
    let folder = Folder::of(&[
        page(""),
        at("text/css", "/css/a.css", "@import url(b.css);"),
        at("text/css", "/dir/b.css", ""),
    ]);
    assert!(folder.missing().is_empty());
    assert_has(&folder.read("a.css"), "url(b.css)");
}

#[test]
fn xhtml_becomes_html_with_the_same_tree() {
    let xhtml = "<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'><head><title/><script src='a.js'/></head>\
                 <body><div/><br/><![CDATA[1 < 2]]>&nbsp;</body></html>";
    let index = Folder::of(&[at("application/xhtml+xml", "/", xhtml)]).index();
    assert_eq!(index, "<title></title></head><body><div></div><br>1 &lt; 2\u{A0}</body></html>");
}

#[test]
fn svg_keeps_its_entities_and_survives_a_cut() {
    let svg = "<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'>]><svg xmlns='&ns;' viewBox='0 0 1 1'><g><text>a &amp; b";
    let folder = Folder::of(&[page("<p>"), at("image/svg+xml", "/a.svg", svg)]);
    assert_has(
        &folder.read("a.svg"),
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1 1\"><g><text>a &amp; b</text></g></svg>",
    );
    assert_eq!(folder.warnings(), [(Some(1), WarningKind::MalformedXml)]);
}

#[test]
fn for_a_viewer_links_that_leave_the_frame_are_handed_over() {
    let mut options = UnpackOptions::default();
    options.purpose = Purpose::Viewer("arc://localhost/a/1/".into());
    let html =
        "<a href=/b.html#c target=main></a><a href='https://x.example/?a&amp;b' target=_blank></a>";
    let parts = [page(html), at("text/html", "/b.html", "<p>Two")];
    let menu = Folder::with(archive(&parts), &options).read("index.html");
    assert_has(&menu, "img-src file: data: blob: arc://localhost/a/1/;");
    assert!(!menu.contains("target=") && !menu.contains("https://"));
    let hrefs = menu
        .split("href=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&"));
    let links: Vec<_> = hrefs
        .map(|href| ViewerLink::parse(&format!("arc://localhost/a/1/{href}")).unwrap())
        .collect();
    assert!(
        matches!(&links[0], ViewerLink::Part { index: 1, frame: Some(frame), fragment: Some(at), .. } if frame == "main" && at == "c")
    );
    assert_eq!(links[1], ViewerLink::Outside("https://x.example/?a&b".into()));
}

#[test]
fn a_sprites_elements_and_rules_are_copied_once_and_only_if_used() {
    let inner = format!("<g id='inner' class='used'>{}</g>", "<path/>".repeat(20));
    let sprite = format!(
        "<svg xmlns='http://www.w3.org/2000/svg'><style>.used{{fill:teal}}.other{{fill:red}}</style><g id='outer'>{inner}</g></svg>"
    );
    let html = "<svg><use href='/s.svg#inner'/><use href='/s.svg#outer'/></svg>";
    let index = Folder::of(&[page(html), at("image/svg+xml", "/s.svg", sprite)]).index();
    assert_has(&index, "<g id=\"part1-outer\"><use href=\"#part1-inner\"/></g>");
    assert_eq!(["<path", "teal", "red"].map(|text| index.matches(text).count()), [20, 1, 0]);
}

#[test]
fn an_application_is_named_only_for_its_own_documents() {
    use mhtml::Application;

    let word = "<meta name=Generator content='Microsoft Word 15'>";
    for (headers, html, application) in [
        ("", word, Some(Application::Word)),
        ("From: <Saved by Blink>\r\n", word, None),
        ("Subject: Exported From Confluence\r\n", "<p>", Some(Application::Confluence)),
        ("", "<meta name=Generator content=WordPress>", None),
    ] {
        let bytes = [headers.as_bytes(), &archive(&[page(html)])].concat();
        let summary = mhtml::Archive::from_bytes(bytes).unwrap().summary().unwrap();
        assert_eq!(summary.application, application, "{headers}{html}");
    }
}
