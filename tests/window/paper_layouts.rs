//! The layouts of today's apps on paper: dashboards, chats and their shells.

use std::path::PathBuf;

use mhtml_tests::assert_has;
use mhtml_tests::build::{archive, at, office_page, page};
use mhtml_tests::desktop::{Desktop, on_desktop};

use crate::pdf::{converted_with, pages_of, pixels_of, words_of};

const LINE: &str = "The pond lies east of the mill, and its level is read from a painted post each morning before the sluice is opened. ";
const GREEN: [u8; 3] = [0, 255, 0];
const SQUARE: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='800'><path d='M0 0h800v800H0z' fill='#0f0'/></svg>";
/// In points: where the margins of A4 end.
const ROOM: [f64; 2] = [42.5, 799.4];

/// The PDF, its text, and what the command says about its layout.
fn print(desktop: &Desktop, html: &str) -> (PathBuf, String, String) {
    let html = format!("<!DOCTYPE html><meta charset=utf-8>{html}");
    let source =
        desktop.write("a.mht", archive(&[page(html), at("image/svg+xml", "/a.svg", SQUARE)]));
    let (text, said) = converted_with(desktop, &source, "--paper a4 --no-margin-text");
    (desktop.path("out/a.pdf"), text, said)
}

fn in_own_look(desktop: &Desktop, html: &str) -> (PathBuf, String) {
    let (pdf, text, said) = print(desktop, html);
    assert_eq!((said.as_str(), text.contains("Further")), ("", false), "{text}");
    (pdf, text)
}

fn dashboard(style: &str) -> String {
    let tile = |n: usize| {
        format!(
            "<div style='position:absolute;transform:translate({}px,{}px);width:380px;height:280px;overflow:hidden'>\
             <div style=height:100%><h2>Bank{n}</h2><div style='height:220px;overflow-y:auto;position:relative'>\
             <div style='position:absolute;inset:0;overflow:hidden'><svg width=300 height=200 style=position:absolute>\
             <rect width=100 height=100 fill='#0f0'/><text y=150 font-size=40 fill='#f0f'>Depth{n}</text></svg></div></div></div></div>",
            n % 2 * 400,
            n / 2 * 300
        )
    };
    format!(
        "<body style='margin:0;{style}'><main style='position:fixed;inset:40px 0 0;overflow:auto'><h1>Figures</h1>\
         <div style='position:relative;height:1500px'>{}</div></main>",
        (0..9).rev().map(tile).collect::<String>()
    )
}

#[test]
fn every_chart_of_a_dashboard_prints_whole_and_in_its_order() {
    on_desktop(|desktop| {
        let (pdf, text) = in_own_look(desktop, &dashboard(""));
        let words = words_of(&pdf);
        let banks = words.iter().filter_map(|(word, ..)| word.strip_prefix("Bank"));
        assert_eq!(banks.count(), 9);
        assert!(text.find("Bank0") < text.find("Bank8"));
        // A square of 100 pixels has sides of 60 points.
        assert!(pixels_of(&pdf, GREEN) > 9 * 58 * 58);
    });
}

#[test]
fn a_dark_pages_drawings_list_numbers_and_questions_can_be_read() {
    on_desktop(|desktop| {
        let html = format!(
            "<style>body{{background:#111;color:#fff}} ::marker{{color:#fff}}</style><p style=background:#333>Why?<p>{LINE}\
             <ol style=font-size:90px;list-style-position:inside><li><span style=opacity:0>.</span></ol>\
             <svg width=300 height=200><text y=150 font-size=40 fill='#fff'>Depth</text></svg>"
        );
        let (pdf, _) = in_own_look(desktop, &html);
        let [ground, bubble, number] =
            [[0x23, 0x27, 0x2c], [0xf1, 0xf1, 0xf3], [0x11; 3]].map(|it| pixels_of(&pdf, it));
        assert!(ground > 15_000 && bubble > 1000 && number > 150, "{ground} {bubble} {number}");
    });
}

#[test]
fn light_text_that_has_lost_its_ground_is_made_dark() {
    on_desktop(|desktop| {
        let html = format!(
            "<body style=background:#a44><p style='color:#fff;font:bold 90px sans-serif'>Pond<p>{LINE}"
        );
        assert!(pixels_of(&in_own_look(desktop, &html).0, [0x22; 3]) > 1000);
    });
}

#[test]
fn no_line_of_nested_flex_boxes_and_grids_is_sliced_or_covered() {
    on_desktop(|desktop| {
        let column = |gap: u8, inner: &str| {
            format!("<div style='display:flex;flex-direction:column;gap:{gap}px'>{inner}</div>")
        };
        let list = column(4, &format!("<li>{}</li>", LINE.repeat(2)).repeat(6));
        let answer = format!("<div style='display:grid;gap:12px'>{}</div>", list.repeat(3));
        let turn = format!(
            "<div style='align-self:flex-end'>And then?</div><div style='display:flex;gap:20px;padding-top:9px'><b>Bot</b>{}</div>",
            column(0, &answer)
        );
        let (pdf, text) = in_own_look(
            desktop,
            &format!("<body style='font:17px/28px sans-serif'>{}", column(30, &turn.repeat(5))),
        );
        assert_eq!(text.matches("painted").count(), 180);
        let words = words_of(&pdf);
        for (at, (word, page, [left, top, right, bottom])) in words.iter().enumerate() {
            assert!(
                *top > ROOM[0] - 2.0 && *bottom < ROOM[1] + 2.0,
                "{word} is sliced on page {page}"
            );
            let covers = |(_, own, [l, t, r, _]): &(String, usize, [f64; 4])| {
                own == page && (t - top).abs() < 8.0 && l < &(right - 2.0) && r > &(left + 2.0)
            };
            assert!(!words[..at].iter().any(covers), "{word} is covered on page {page}");
        }
    });
}

#[test]
fn a_line_that_only_the_finished_pages_slice_gives_readers_layout() {
    on_desktop(|desktop| {
        let html = format!(
            "<div style='transform:translateY(20px);font:20px/20px sans-serif'>{}</div>",
            LINE.repeat(200)
        );
        let (_, text, said) = print(desktop, &html);
        assert_has(&said, "Reader’s");
        assert_eq!(text.matches("painted").count(), 200);
    });
}

#[test]
fn a_picture_that_the_layout_cuts_away_follows_the_page() {
    on_desktop(|desktop| {
        let html = format!(
            "<p>{LINE}<div style='overflow:hidden;width:200px;height:100px'><img src=/a.svg width=100 style=margin-left:300px></div>"
        );
        let (pdf, text, said) = print(desktop, &html);
        assert!(
            said.is_empty() && text.contains("Further pictures") && pixels_of(&pdf, GREEN) > 10_000,
            "{text}"
        );
    });
}

#[test]
fn a_bar_that_was_placed_in_a_wider_window_keeps_its_picture() {
    on_desktop(|desktop| {
        let html = format!(
            "<p>{LINE}<div style='position:fixed;bottom:60px;left:1900px;width:100px'><img src=/a.svg width=100>Guide</div>"
        );
        let (pdf, text, _) = print(desktop, &html);
        assert!(pixels_of(&pdf, GREEN) > 2000, "{text}");
    });
}

#[test]
fn what_only_shows_under_the_pointer_or_measures_a_font_stays_off_the_paper() {
    on_desktop(|desktop| {
        let html = format!(
            "<style>.tools{{opacity:0}} div:hover>.tools{{opacity:1}}</style><div><p>{LINE}<div class=tools>10 March</div></div>\
             <div style=overflow:auto><div style='position:absolute;height:0;overflow:hidden;visibility:hidden'><pre>xxxx</pre></div><pre>level = 3</pre></div>"
        );
        let (_, text) = in_own_look(desktop, &html);
        assert_eq!(
            ["March", "xxxx", "level = 3"].map(|it| text.contains(it)),
            [false, false, true]
        );
    });
}

#[test]
fn contents_in_the_margin_follow_the_text() {
    on_desktop(|desktop| {
        let entries: String =
            (0..60).map(|n| format!("<div style=height:30px>Entry{n}</div>")).collect();
        let html = format!(
            "<article style='width:600px;margin:auto'><h1>Reeds</h1><div style=position:relative>\
             <div style='position:absolute;left:-220px;width:190px'><div style='max-height:400px;overflow:auto'>{entries}</div></div>{}</div></article>",
            format!("<p>{LINE}").repeat(50)
        );
        let (pdf, text) = in_own_look(desktop, &html);
        assert!(text.rfind("painted") < text.find("Entry0") && text.contains("Entry59"));
        assert_eq!(pages_of(&pdf).len(), 3);
    });
}

#[test]
fn readers_layout_has_the_content_first_and_pictures_at_their_size() {
    on_desktop(|desktop| {
        let menu: String = (0..40).map(|n| format!("<div style='display:grid;grid-template-columns:30px auto'><img src=/a.svg style=width:100%><a href=/{n}>Warden{n}</a></div>")).collect();
        let lines: String = (0..6)
            .map(|n| format!("<p style='position:absolute;top:0'>On day {n}: {LINE}"))
            .collect();
        let (pdf, text, said) =
            print(desktop, &format!("<nav>{menu}</nav><main><h1>Guide</h1>{lines}</main>"));
        assert_has(&said, "Reader’s");
        assert!(
            text.rfind("painted") < text.find("Warden0") && text.contains("Warden39"),
            "{text}"
        );
        assert_eq!(pages_of(&pdf).len(), 1);
        assert!((40 * 16 * 16..40 * 20 * 20).contains(&pixels_of(&pdf, GREEN)));
    });
}

#[test]
fn a_pages_own_margins_change_nothing() {
    on_desktop(|desktop| {
        let rows: String = (0..300).map(|n| format!("<tr><td>Day{n}<td>{n}")).collect();
        let [plain, with_margins] = ["", "@media print{@page{margin:1in .75in}}"].map(|rule| {
            let html = format!("<style>{rule}</style><table><tr><td>Day<td>Depth{rows}");
            let source =
                desktop.write("a.mht", archive(&[office_page("Excel.Sheet", "s.htm", &html)]));
            converted_with(desktop, &source, "").0
        });
        assert_eq!(plain, with_margins);
    });
}

#[test]
fn the_words_of_a_table_are_not_broken_into_letters() {
    on_desktop(|desktop| {
        let row = format!("<tr><td>Stickleback{}", format!("<td>{LINE}").repeat(5));
        let (_, text) = in_own_look(
            desktop,
            &format!("<table style='word-break:break-word;width:500px'>{}</table>", row.repeat(3)),
        );
        assert_eq!(text.matches("Stickleback").count(), 3);
    });
}
