//! What Word leaves to Internet Explorer or to itself. `tests/window/office.rs` checks the layout.

use mhtml::{Archive, OutputFormat, WarningKind};

use crate::build::*;
use crate::unpacked::*;

fn text_of(html: &str) -> String {
    convert(archive(&[word_page(html)]), OutputFormat::Text).trim().to_owned()
}

#[test]
fn symbol_fonts_become_unicode() {
    assert_everywhere(&case("office/word-symbol-fonts.mht"), &["▪", "➢", "✓", "→", "β"]);
    let by_class = "<style>.g{font-family:Symbol}</style><p class=g>a<span style='font-family:Arial'>a</span>&#xF070;";
    assert_eq!(text_of(by_class), "αaπ");
    assert_eq!(text_of("<p><font face=Wingdings>J</font>J"), "☺J");
}

#[test]
fn a_header_stands_above_the_body_and_a_footer_below() {
    let expected = ["Pond Society, draft 3", "Body of the survey.", "Members only"];
    assert_everywhere(&case("office/word-header.mht"), &expected);
}

#[test]
fn a_header_that_sections_repeat_is_shown_once() {
    let html = "<style>@page S1{mso-header:url(h.htm) h1;mso-first-header:url(h.htm) fh1} @page S2{mso-header:url(h.htm) h2}</style>\
                <div class=S1><p>One</div><div class=S2><p>Two</div>";
    let headers: String = [("h1", "Usual"), ("fh1", "Cover"), ("h2", "Usual"), ("h9", "Unused")]
        .map(|(id, text)| format!("<div style='mso-element:header' id={id}><p>{text}</div>"))
        .concat();
    let bytes = archive(&[word_page(html), office_page("Word.Document", "h.htm", &headers)]);
    let text = convert(bytes, OutputFormat::Text);
    assert_eq!(text.split_whitespace().collect::<Vec<_>>(), ["Cover", "Usual", "One", "Two"]);
}

#[test]
fn a_footer_comes_after_the_last_section_that_has_it() {
    let html = "<style>@page S1{mso-footer:url(h.htm) f} @page S2{mso-footer:url(h.htm) f}</style>\
                <div class=S1><p>One</div><div class=S2><p>Two</div>";
    let footer = office_page("Word.Document", "h.htm", "<div style=mso-element:footer id=f>Foot");
    assert_everywhere(&archive(&[word_page(html), footer]), &["One", "Two", "Foot"]);
}

#[test]
fn a_header_that_was_not_saved_is_reported() {
    let folder = Folder::of(&[word_page("<style>@page S1{mso-header:url(h.htm) h1}</style><p>a")]);
    assert_eq!(folder.missing(), ["file:///C:/0A0B/h.htm"]);
}

#[test]
fn the_words_of_a_text_box_are_in_every_output() {
    assert_everywhere(
        &case("office/word-textbox.mht"),
        &["Before the box.", "Newts breed in April"],
    );
}

#[test]
fn a_check_box_shows_whether_it_is_ticked() {
    assert_everywhere(&case("office/word-checkbox.mht"), &["Net washed: ☐"]);
    let field = |instruction: &str, data: &str| {
        text_of(&format!(
            "<p><!--[if supportFields]><span style='mso-element:field-begin'></span> {instruction} <![endif]-->\
             <!--[if gte mso 9]><xml><w:data>{data}</w:data></xml><![endif]-->\
             <!--[if supportFields]><span style='mso-element:field-end'></span><![endif]-->"
        ))
    };
    let with_state = |state, default| format!("FFFFFFFF{state}000000140000000000{default}00");
    assert_eq!(field("FORMCHECKBOX", &with_state("05", "00")), "☒");
    assert_eq!(field("FORMCHECKBOX", &with_state("01", "01")), "☐");
    assert_eq!(field("FORMCHECKBOX", &with_state("65", "01")), "☒");
    assert_eq!(field("MACROBUTTON NoMacro Your name", ""), "Your name");
}

#[test]
fn code_in_a_script_element_is_shown_as_text() {
    let bytes = case("office/code-in-script.mhtml");
    assert_everywhere(&bytes, &["pump --litres 40 \\\n  --to ", "north pond"]);
    assert_eq!(Folder::of_bytes(bytes).health.scripts, 0);
    let markup = "<script type=syntaxhighlighter><![CDATA[<img src=x onerror=go()>]]></script>";
    for html in shown(&archive(&[page(markup)])) {
        assert_has(&html, "&lt;img src=x onerror=go()&gt;");
    }
}

#[test]
fn changes_and_comments_name_their_authors() {
    let html = "<p><del cite='mailto:Ann%20B' datetime=2026-04-01T10:00>old</del>\
                <p><span style='mso-comment-author:\"Bo C\"'>Why?</span>";
    let index = Folder::of(&[word_page(html)]).index();
    assert_in_order(&index, &["title=\"Deleted by Ann B, 2026-04-01 10:00\"", ">Bo C:<", "Why?"]);
}

#[test]
fn an_equation_with_no_picture_becomes_mathml() {
    let equation = "<!--[if gte msEquation 12]><m:oMath><m:f><m:num><m:r>1</m:r></m:num><m:den><m:r>x</m:r></m:den></m:f></m:oMath><![endif]-->";
    let index = |rest: &str| {
        Folder::of(&[word_page(&format!("<p>{equation}{rest}")), beside("image/png", "e.png", PNG)])
            .index()
    };
    assert_has(
        &index(""),
        "<math><mfrac><mrow><mn>1</mn></mrow><mrow><mi>x</mi></mrow></mfrac></math>",
    );
    let with_picture = index("<![if !msEquation]><img src=e.png><![endif]>");
    assert!(with_picture.contains("e.png") && !with_picture.contains("<math"));
    // Find and screen readers get the words that the text has.
    assert_has(&with_picture, ">1/x</span>");
}

#[test]
fn an_address_that_office_made_up_is_not_the_origin() {
    let url = |root| Archive::from_bytes(archive(&[root])).unwrap().summary().unwrap().url;
    assert_eq!(url(word_page("<p>a")), None);
    assert_eq!(url(beside("text/html", "a.htm", "<p>a")).unwrap(), "file:///C:/0A0B/a.htm");
}

#[test]
fn a_guessed_charset_is_only_reported_for_what_is_read() {
    let text = b"/* Caf\xE9 cr\xE8me */";
    let folder = Folder::of(&[
        page("<p>"),
        at("text/css", "/a.css", text),
        at("text/plain", "/a.txt", text),
    ]);
    assert_eq!(folder.warnings(), [(Some(2), WarningKind::CharsetGuessed)]);
}

#[test]
fn an_ordinary_page_gets_none_of_words_layout() {
    let html = "<html xmlns:v='urn:schemas-microsoft-com:vml'><meta name=generator content='WordPress 6'><p>a";
    let saved = [b"From: <Saved by Blink>\r\n".to_vec(), archive(&[page(html)])].concat();
    assert!(!Folder::of_bytes(saved).index().contains("<style"));
    assert!(!Folder::of(&[page(&html[html.find("<meta").unwrap()..])]).index().contains("<style"));
}

#[test]
fn a_hanging_line_gets_room_beside_what_floats() {
    let html = "<img align=left><p style='margin-left:30pt;text-indent:-30pt'>a";
    assert_has(&Folder::of(&[word_page(html)]).index(), "img[align=left]{margin-right:40px}");
}
