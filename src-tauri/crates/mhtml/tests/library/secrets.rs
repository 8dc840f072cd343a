//! A single file is for passing on, so it is without what its page can never show.

use encodify::base64;
use mhtml::OutputFormat;

use crate::build::*;
use crate::unpacked::{Folder, assert_has, convert};

fn planted() -> Vec<u8> {
    let html = "<!-- SECRET --><!DOCTYPE html><meta name=viewport content=width=900>\
        <meta name=csrf-token content=SECRET><meta property=user data-value=SECRET>\
        <link rel=stylesheet href=/a.css><style>/* SECRET */p{top:0/**/1px}</style>\
        <input TYPE=Hidden name=token value=SECRET><input type=password value=SECRET><input value=Tench>\
        <input hidden value=SECRET data-was=SECRET><textarea style='display: none'>SECRET</textarea>\
        <p style='/* SECRET */'>Ca<!-- SECRET -->rp<img src=/a.svg><iframe src=/f></iframe>\
        <iframe srcdoc='<!-- SECRET --><input type=hidden value=SECRET>'></iframe>";
    archive(&[
        page(html),
        at("text/css", "/a.css", "/* SECRET */p::after{content:'/* Rudd */'}"),
        at("image/svg+xml", "/a.svg", "<!-- SECRET --><svg xmlns='http://www.w3.org/2000/svg'/>"),
        at("text/html", "/f", "<!-- SECRET --><meta name=key content=SECRET>Roach"),
    ])
}

/// The page, and after it what each of its `data:` URLs holds.
fn decoded(html: &str) -> String {
    let inner = html.split(";base64,").skip(1).map(|rest| {
        let code = rest.split(['"', '&', ')']).next().unwrap();
        decoded(&String::from_utf8(base64::STANDARD.decode(code).unwrap()).unwrap())
    });
    html.to_owned() + &inner.collect::<String>()
}

#[test]
fn a_single_file_has_no_comment_no_token_and_no_value_of_a_hidden_field() {
    let html = decoded(&convert(planted(), OutputFormat::Html));
    assert!(!html.contains("SECRET"), "{html}");
    for kept in [
        "width=900",
        "Tench",
        "Carp",
        "Roach",
        "/* Rudd */",
        "top:0/**/1px",
        "value=\"******\"",
        "<svg",
    ] {
        assert_has(&html, kept);
    }
}

#[test]
fn a_folder_is_faithful() {
    let files = Folder::of_bytes(planted()).files();
    let count =
        |(_, bytes): &(String, Vec<u8>)| String::from_utf8_lossy(bytes).matches("SECRET").count();
    assert_eq!(files.iter().map(count).sum::<usize>(), 17);
}
