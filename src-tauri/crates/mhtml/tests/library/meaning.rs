//! What only a style or a role says: stress, highlights, chosen answers, ratings and prices.

use mhtml::OutputFormat::Json;

use crate::build::*;
use crate::rendered::*;
use crate::unpacked::{assert_has, convert};

const STYLE: &str = "<style>.sr{position:absolute;width:1px;height:1px;overflow:hidden}.up{vertical-align:super}</style>";

#[test]
fn bold_is_a_weight_above_the_text_around_it() {
    assert_markdown(&[
        (
            "<p style='font-weight:350'>A <strong style='font-weight:520'>deep</strong> pond",
            "A **deep** pond",
        ),
        ("<p>A <span style='font-weight:500'>deep</span> pond", "A **deep** pond"),
        ("<p style='font-weight:500'>A <b style='font-weight:500'>deep</b> pond", "A deep pond"),
        (
            "<p style='font:14px/1.5 serif'>A <b style='font-weight:400'>deep</b> pond",
            "A deep pond",
        ),
        ("<p>A <a style='font-weight:500'>deep</a> pond", "A deep pond"),
    ]);
}

#[test]
fn a_highlight_is_known_by_its_tag_or_its_colour() {
    for highlight in [
        "<mark>Eels</mark>",
        "<span style='background:yellow'>Eels</span>",
        "<span style='background-color:rgba(0, 255, 0, 0.4)'>Eels</span>",
        "<span style='background:linear-gradient(transparent 50%, #ffe066 50%)'>Eels</span>",
    ] {
        assert_markdown(&[(&format!("<p>{highlight} swim"), "==Eels== swim")]);
    }
    for plain in [
        "<mark style='background:transparent'>Eels</mark>",
        "<span style='background:#eee'>Eels</span>",
        "<span style='background:gold;padding:0 8px'>Eels</span>",
    ] {
        assert_markdown(&[(&format!("<p>{plain} swim"), "Eels swim")]);
    }
    assert_markdown(&[("<p>x<mark>=1</mark>", "x<mark>=1</mark>"), ("<p>a<br>==", "a  \n=\\=")]);
    assert_has(&convert(archive(&[page("<mark>Eel</mark>")]), Json), "\"highlighted\"");
}

#[test]
fn the_chosen_answer_is_ticked() {
    let drawn = |checked, text| {
        format!(
            "<label><div style='display:flex'><div role=radio aria-checked={checked}></div><div><p>{text}</div></div></label>"
        )
    };
    let redrawn = |checked, text| {
        format!(
            "<label><input type=radio {checked} style='opacity:0'><span></span><div>{text}</div></label>"
        )
    };
    for html in [
        drawn(false, "Eel") + &drawn(true, "Pike"),
        redrawn("", "Eel") + &redrawn("checked", "Pike"),
        "<ul><li><input type=radio>Eel<li class='a is-active'><input type=radio>Pike</ul>".into(),
        "<ul class=task-list><li>Eel<li class=checked>Pike</ul>".into(),
        "<ul><li class=option_1x>Eel<li class='option_1x selected_2y'>Pike</ul>".into(),
    ] {
        assert_eq!(markdown_of(&html), "- ☐ Eel\n- ☒ Pike", "{html}");
    }
    assert_markdown(&[
        (
            "<ul><li class=active><input type=radio>Eel<li class=active><input type=radio>Pike</ul>",
            "- ☐ Eel\n- ☐ Pike",
        ),
        (
            "<div><input type=radio checked><div style='display:flex'><span>b.</span><p>Eel</div></div>",
            "- ☒ b. Eel",
        ),
        (
            "<div class='pane active'><input type=checkbox>Eel</div><div class=pane><input type=checkbox>Pike</div>",
            "- ☐ Eel\n- ☐ Pike",
        ),
        (
            "<ul><li class=selected><input type=radio>Eel<li><input type=radio checked>Pike</ul>",
            "- ☐ Eel\n- ☒ Pike",
        ),
        ("<ul class=checklist><li>Eel<li>Pike</ul>", "- Eel\n- Pike"),
        ("<ul class=todo-list><li class=done>Eel<li>Pike</ul>", "- ☒ Eel\n- ☐ Pike"),
        ("<ul data-checked=true><li>Eel</ul>", "- ☒ Eel"),
        ("<div class='option un-selected'>Eel</div><div class=option>Pike</div>", "Eel\nPike"),
        ("<input type=checkbox id=m style='opacity:0'><label for=m>Menu</label>", "Menu"),
    ]);
}

#[test]
fn unseen_words_count_where_they_are_all_that_a_drawing_says() {
    let table = "<table><tr><th>Plan<th>Nets<tr><td>Free<td><svg></svg><span class=sr>Included</span></table>";
    assert_markdown(&[
        (
            &format!("{STYLE}<i><span class=sr>3.5 out of 5 stars</span></i> (8)"),
            "3.5 out of 5 stars (8)",
        ),
        ("<p>Eel<div><span style='opacity:0'>Pay generated: 9</span></div>", "Eel"),
        ("<table><tr><td>Eel<td><span style='opacity:0'>secret</span><i></i></table>", "Eel"),
        ("<div title='5 stars'><img src=/a.png alt=Hotel></div>", "![Hotel]"),
        ("<span role=img aria-label='Rated 4 of 5'>★★★★★</span> (8)", "Rated 4 of 5 (8)"),
        (&format!("{STYLE}{table}"), "| Plan | Nets |\n| --- | --- |\n| Free | Included |"),
        (&format!("{STYLE}<p><i><span class=sr>3.5 stars</span></i> 3.5"), "3.5"),
        (&format!("{STYLE}<p><button><svg></svg><span class=sr>Close</span></button> Eel"), "Eel"),
    ]);
}

#[test]
fn raised_cents_get_their_decimal_sign() {
    assert_markdown(&[
        (
            &format!(
                "{STYLE}<div><span class=up>£</span><span>7</span><span class=up>05</span></div>"
            ),
            "£7.05",
        ),
        ("<div>1.299<sup>95</sup> €</div>", "1.299,95 €"),
        (
            &format!(
                "{STYLE}<div><span class=sr>£7.05</span><span style='display:flex'><span>£7</span><span>05</span></span></div>"
            ),
            "£7.05",
        ),
        ("<div>£7.05<sup>12</sup></div>", "£7.05<sup>12</sup>"),
        ("<p>It is £3 × 10<sup>60</sup>", "It is £3 × 10<sup>60</sup>"),
        ("<p>£1,200<sup>10</sup>", "£1,200<sup>10</sup>"),
        (
            "<div style='display:flex'><span>£</span><span>7</span><span style='position:relative;top:-4px'>05</span></div>",
            "£7.05",
        ),
        ("<div>10<sup>12</sup> eels</div>", "10<sup>12</sup> eels"),
    ]);
}

#[test]
fn a_prompt_with_the_role_of_a_heading_is_a_paragraph() {
    assert_markdown(&[
        ("<div class=user-prompt><div role=heading><p>Why?</div></div>", "Why?"),
        ("<div role=heading><p>Weirs</div>", "## Weirs"),
    ]);
}

#[test]
fn the_glyph_of_an_icon_font_is_no_text() {
    assert_eq!(text_of("<meta charset=utf-8><p><i>\u{E61A}</i></p><p>Eel"), "Eel");
}
