//! `ui/paper` in Chromium, which is the engine of the webview on Windows.

use mhtml_tests::desktop::{Browser, Desktop, on_desktop};
use serde_json::json;

use crate::pdf::{pages_of, words_of};

const SCRIPT: &str = include_str!("../../src-tauri/generated/paper.js");
/// In points: the left and the right end of what the margins of A4 leave.
const ROOM: [f64; 2] = [42.0, 553.5];

/// Takes the app's steps, and prints as the app has the webview do.
fn print(desktop: &Desktop, browser: &Browser, html: &str) -> std::path::PathBuf {
    browser.post("window/rect", json!({ "width": 850, "height": 1262 }));
    browser.visit(&desktop.write("a.html", format!("<!DOCTYPE html><meta charset=utf-8>{html}")));
    browser.post("execute/sync", json!({ "script": SCRIPT, "args": [] }));
    let order =
        json!({ "room": [180, 267], "hides_floating": false, "is_reader": false, "widths": {} });
    let layout = browser.eval(&format!("mhtmlPaper.open({order}), mhtmlPaper.layOut({order})"));
    assert_eq!(layout["is_readable"], true, "{layout}");
    let margin = 15.0 / 25.4;
    let settings = json!({
        "paperWidth": 210.0 / 25.4, "paperHeight": 297.0 / 25.4, "printBackground": true,
        "marginTop": margin, "marginRight": margin, "marginBottom": margin, "marginLeft": margin,
    });
    let made =
        browser.post("goog/cdp/execute", json!({ "cmd": "Page.printToPDF", "params": settings }));
    desktop
        .write("a.pdf", encodify::base64::STANDARD.decode(made["data"].as_str().unwrap()).unwrap())
}

#[test]
fn neither_a_pages_own_margins_nor_its_direction_cut_off_its_lines() {
    on_desktop(|desktop| {
        let browser = Browser::chromium();
        let text: String = (0..900).map(|n| format!("word{n}x ")).collect();
        let mut counts = Vec::new();
        for start in [
            "<body>",
            "<style>@page wide{margin:45mm} @page{margin:40mm} p{page:wide}</style>",
            "<html dir=rtl>",
        ] {
            let pdf = print(desktop, &browser, &format!("{start}<p>{text}"));
            let words = words_of(&pdf);
            let is_whole = |(word, _, [left, _, right, _]): &&(String, usize, [f64; 4])| {
                word.starts_with("word")
                    && word.ends_with('x')
                    && *left >= ROOM[0]
                    && *right <= ROOM[1]
            };
            let leftmost = words.iter().map(|(_, _, sides)| sides[0]).fold(f64::MAX, f64::min);
            assert!(leftmost < ROOM[0] + 20.0, "{start}: the text starts at {leftmost}");

            counts.push((words.iter().filter(is_whole).count(), pages_of(&pdf).len()));
        }
        assert_eq!(counts, [(900, counts[0].1); 3]);
    });
}
