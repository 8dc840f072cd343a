use crate::build::*;
use crate::oracle::assert_contained;
use crate::unpacked::{Folder, assert_has};

const LEAK: &str = "file:///outside/secret";

#[test]
fn markup_cannot_hide_a_reference_from_the_rewriter() {
    for html in [
        "<img src=data:, src=LEAK><img SRC='LEAK' srcset='LEAK 1x'><image src=LEAK>",
        "<<script></script>img src=LEAK>",
        "<noscript><img src=\"</noscript>LEAK\">",
        "<noscript><p title='</noscript><img src=LEAK>'></noscript>",
        "<select><xmp></select><img src=LEAK>",
        "<select><style></select><img src=LEAK></style>",
        "<svg><style><img src=LEAK></style></svg>",
        "<svg><style>p{background:u&#114;l(LEAK)}</style></svg>",
        "<svg><style>p{background:u<!---->rl(LEAK)}</style></svg>",
        "<div><svg></div><style><a title='{}p{background:url(LEAK)}'></style>",
        "<div><svg></div><title><!--</title><img src=LEAK>-->",
        "<div><svg></div><![CDATA[><img src=LEAK>]]>",
        "<math><mtext><table><mglyph><style><img src=LEAK>",
        "<frameset><style><frame src=LEAK></style>",
        "<style>p{--u:'LEAK';background:image-set(var(--u) 1x)}</style>",
        "<style>p{background:var(--a,@namespace) url(LEAK)}x\\<url(LEAK)</style>",
        "<style>p{top:url('a' @namespace 'LEAK' @charset 'b')}</style>",
        "<iframe srcdoc='<img src=LEAK><script></script>'></iframe>",
        "<iframe src='data:text/html,<img src=LEAK>'></iframe><object data='data:text/html,<img src=LEAK>'>",
        "<link rel='stylesheet preconnect' href=LEAK><link rel=dns-prefetch href=//x.example>",
        "<base href=LEAK><meta http-equiv=refresh content='0;url=LEAK'><form action=LEAK><a ping=LEAK href=LEAK>",
        "<img src='\u{FEFF}data:/../../secret'><img src=../secret>",
    ] {
        let folder = Folder::of(&[page(html.replace("LEAK", LEAK))]);
        assert_contained(folder.path.path());
    }
}

#[test]
#[should_panic(expected = "file:///outside/secret")]
fn the_oracle_notices_a_leak() {
    let folder = Folder::of(&[page("<p>")]);
    std::fs::write(folder.path.path().join("a.css"), format!("p{{background:url({LEAK})}}"))
        .unwrap();
    assert_contained(folder.path.path());
}

#[test]
fn ambiguous_markup_still_shows() {
    assert_has(
        &Folder::of(&[page("<select><xmp></select><p>seen<img src=/a.png>"), png("/a.png")])
            .index(),
        "<p>seen<img src=\"a.png\">",
    );
}

#[test]
fn xml_parts_lose_their_scripts_and_references() {
    let body = "<?xml-stylesheet type='text/xsl' href='LEAK'?><!DOCTYPE r [<!ENTITY e SYSTEM 'LEAK'><!ENTITY m '<s:script>go()</s:script>'>]>\
                <r xmlns:s='http://www.w3.org/2000/svg' xmlns:l='http://www.w3.org/1999/xlink' xmlns:h='http://www.w3.org/1999/xhtml'>\
                <s:script>go()</s:script><s:image l:href='LEAK' onload='go()'/><s:a href='javascript:go()'/>\
                <s:set attributeName='l:href' to='LEAK'/><s:animate attributeName='fill' values='/*;url(LEAK);*/'/>\
                <s:style>@import 'LEAK';</s:style><h:iframe src='LEAK'/><h:meta http-equiv='refresh' content='0;LEAK'/>&e;</r>";
    for (media_type, name) in [("image/svg+xml", "a.svg"), ("text/xml", "a.xml")] {
        let xml =
            Folder::of(&[page("<p>"), at(media_type, "/a", body.replace("LEAK", LEAK))]).read(name);
        assert!(!xml.contains("secret") && !xml.contains("go()") && xml.ends_with("</r>"), "{xml}");
    }
}

#[test]
fn only_what_was_rewritten_as_css_is_loaded_as_css() {
    let disguised =
        at("image/png", "/a.png", [PNG, b"{}p{background:url(file:///outside/secret)}"].concat());
    let html = "<link rel=stylesheet href=/a.png><link rel=stylesheet href='data:text/css,p{background:url(file:///s)}'>";
    let inert = encodify::base64::STANDARD.encode("p{background:url(\"data:,\")}");
    assert_eq!(
        Folder::of(&[page(html), disguised]).index(),
        format!("<link rel=\"stylesheet\" href=\"data:text/css;charset=utf-8;base64,{inert}\">")
    );
}

#[test]
fn a_frame_never_loads_what_a_plug_in_would_run() {
    let index = Folder::of(&[
        page("<iframe src=/a.pdf></iframe>"),
        at("application/pdf", "/a.pdf", "%PDF-1.4"),
    ])
    .index();
    assert!(
        index.starts_with("<iframe srcdoc=") && index.contains("href=&quot;a.pdf&quot;"),
        "{index}"
    );
}
