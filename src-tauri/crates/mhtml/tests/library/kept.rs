//! What a page shows is not taken for a line number, a speck or an ornament.

use mhtml::OutputFormat::{Json, Markdown, Text};
use mhtml::{Archive, Progress, WarningKind};

use crate::build::*;
use crate::cascade::{warnings_of, with_all};
use crate::rendered::{grid, rendered, rendered_page, text_of};
use crate::unpacked::{assert_has, assert_in_order, case, convert, shown};

fn lost(name: &str) -> Vec<u8> {
    case(&format!("lost/{name}"))
}

fn markdown_of(html: &str) -> String {
    convert(archive(&[page(html), png("/a.png")]), Markdown)
}

#[test]
fn a_number_is_a_line_number_only_beside_its_lines() {
    let text = convert(lost("number-block.mhtml"), Text);
    assert_in_order(&text, &["Output:\n\n42\n", "0\n1\n2\n", "\n5\n", "404\tNOT_FOUND"]);
    for (html, expected) in [
        ("<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>", "a\nb"),
        ("<div style=display:flex><pre>1\n2</pre><pre>a\nb\n</pre></div>", "a\nb"),
        ("<div class=gutter>41 42</div><pre>a\nb</pre>", "a\nb"),
        ("<pre class=line-numbers><code>42</code></pre><pre>go()</pre>", "42\n\ngo()"),
        ("<pre><code class=line-numbers>42</code></pre>", "42"),
        ("<pre>1\n2</pre><pre>a\nb</pre>", "1\n2\n\na\nb"),
        ("<div style=display:flex><pre>1</pre><pre>a\nb\nc</pre></div>", "1\n\na\nb\nc"),
    ] {
        assert_eq!(text_of(html), expected, "{html}");
    }
}

#[test]
fn line_numbers_and_buttons_are_hidden_and_stay_out_of_the_code() {
    let html = "<pre><span class=ln>7</span>dig()\n<span class=ln>8</span>fill()<button>Copy</button></pre>";
    assert_eq!(text_of(html), "dig()\nfill()");
    assert_eq!(with_all(archive(&[page(html)])), "dig()\nfill()\n\n7 8 Copy\n");
}

#[test]
fn a_picture_or_a_frame_is_a_speck_only_if_its_size_is_known() {
    let markdown = convert(lost("min-size.mhtml"), Markdown);
    assert_in_order(&markdown, &["![NEXT12](data:", "![NEXT13](data:", "FRAMED text"]);
    assert!(!convert(lost("min-size.mhtml"), Json).contains("\"width\":0"));
    for (attributes, is_kept) in [
        ("width=1 height=1", false),
        ("width=300 style=width:0", false),
        ("width=1 style=min-width:50%", true),
        ("style='width:0;min-width:200px'", true),
    ] {
        let markdown = markdown_of(&format!("<p>a<img src=/a.png {attributes}>"));
        assert_eq!(markdown.contains("!["), is_kept, "{attributes}");
    }
}

#[test]
fn a_long_text_that_a_style_adds_is_whole() {
    assert!(convert(lost("before-cut.mhtml"), Text).ends_with("word END\n"));
    let html = format!("<style>p::after{{content:'{} END'}}</style><p>", "word ".repeat(400));
    assert!(text_of(&html).ends_with("word END"));
}

#[test]
fn a_long_page_has_a_panel_whose_control_comes_much_later() {
    let filler = "<p><i></i><i></i><i></i><i></i>x</p>".repeat(60_000);
    let html = format!(
        "<p id=a hidden>Answer<p id=b hidden>Unused{filler}<button aria-controls=a>Why</button>"
    );
    assert!(text_of(&html).starts_with("Answer\n\nx"));
}

#[test]
fn a_drawn_formula_leaves_its_tex_or_else_its_picture() {
    let markdown = convert(lost("formula-in-attribute.mhtml"), Markdown);
    assert_in_order(&markdown, &["with $v_0^2$ at", "$$", "q=\\frac{a+b}{\\sqrt{h}}", "$$"]);
    let svg =
        |inner: &str| format!("<svg style=vertical-align:-1ex width=2ex height=2ex>{inner}</svg>");
    let (path, letter) = (
        "<path d='M0 0h9'/>",
        "<g data-mml-node=math><g data-mml-node=mi><path data-c=78 /></g></g>",
    );
    assert_eq!(markdown_of(&format!("A <span data-latex=y^2>{}</span>", svg(path))), "A $y^2$\n");
    assert_eq!(markdown_of(&format!("A {}", svg(letter))), "A $x$\n");
    assert_has(&markdown_of(&format!("A {}", svg(path))), "A ![](data:image/svg+xml");
}

#[test]
fn a_note_in_a_sentence_becomes_a_footnote() {
    assert_in_order(
        &convert(lost("note-in-sentence.mhtml"), Markdown),
        &[
            "elm[^1] and were cut last winter.\n",
            "[^1]: Elm does not rot while it stays wet.\n",
            "oak[^2] and stand a yard deep.\n",
            "[^2]: Oak came from the north wood.\n",
        ],
    );
    assert_eq!(text_of("<p>5 m<sup>2</sup> <span class=note>(about)</span>"), "5 m² (about)");
    let at_start = "<p><span class=note><sup>1</sup><span>In May.</span></span>";
    assert_eq!(text_of(at_start), "¹In May.");
}

#[test]
fn a_film_leaves_its_title_and_its_address() {
    assert_in_order(
        &convert(lost("video-embed.mhtml"), Markdown),
        &[
            "[Draining the pond](https://video.example/embed/abc123)",
            "[Video: wheel.mp4](https://site.example/wheel.mp4)",
        ],
    );
    let with_poster =
        markdown_of("<video poster=/a.png title=Eels><source src=/e.webm>Too old</video>");
    assert!(
        with_poster.starts_with("[![](data:image/png")
            && with_poster.ends_with(" Eels](https://site.example/e.webm)\n")
    );
    let html =
        "<p>a<iframe src=https://ads.example/1></iframe><video src=javascript:x title=*b*></video>";
    assert_eq!(rendered_page(html), "<p>a *b*</p>");
}

#[test]
fn the_hidden_columns_of_a_sheet_are_hidden_in_the_page_and_in_its_text() {
    let bytes = lost("excel-hidden-columns.mht");
    assert_eq!(grid(&rendered(&*bytes)), "Bank|Total|Remark;North|333|Reeds were cut");
    for page in shown(&bytes) {
        assert_eq!(page.matches(";display:none\">").count(), 4, "{page}");
    }
    let html = "<table><col><col style=display:none><col><col>\
                <tr><td colspan=3>Wide<td>D<tr><td rowspan=2>A<td>B<td>C<td>D<tr><td>B<td>C<td>D";
    let bytes = archive(&[office_page("Excel.Sheet", "a.htm", html)]);
    assert_eq!(convert(&*bytes, Text), "Wide\t\tD\nA\tC\tD\n\tC\tD\n");
    assert_eq!(with_all(bytes), "Wide\t\t\tD\nA\tB\tC\tD\n\tB\tC\tD\n");
}

#[test]
fn a_picture_parts_the_numbers_around_it() {
    let bytes = archive(&[page("<p>12<img src=/a.png>34<img src=/gone.png>56"), png("/a.png")]);
    assert_eq!(convert(bytes, Text), "12 34 56\n");
}

#[test]
fn a_number_format_cannot_drive_a_terminal() {
    let json = convert(lost("json-c1.mht"), Json);
    assert!(json.contains("\"format\":\"\"") && !json.contains(['\u{9B}', '\u{202E}']), "{json}");
}

#[test]
fn damage_is_told_without_a_whole_check_and_a_type_for_an_encoding_is_none() {
    let damage = |bytes: Vec<u8>| {
        Archive::from_bytes(bytes).unwrap().damage(&Progress::default()).unwrap().map(|it| it.kind)
    };
    let sap = Archive::from_bytes(lost("sap-called-damaged.mhtml")).unwrap();
    assert_eq!(sap.check().unwrap().warnings, []);
    let whole = archive(&[page("<p>Tench"), png("/a.png")]);
    assert_eq!(damage(whole[..whole.len() - 30].to_vec()), Some(WarningKind::Truncated));
    assert_eq!(damage(whole), None);
    let broken = part("Content-Type: image/png\nContent-Transfer-Encoding: base64", "iVBO*Rw");
    assert_eq!(
        damage(archive(&[page("<p>Tench"), broken])),
        Some(WarningKind::BadTransferEncoding)
    );
}

#[test]
fn what_is_repeated_past_the_budget_is_cut_and_said() {
    let html = format!(
        "<style>p::after{{content:'{}'}}</style>{}",
        "w".repeat(20_000),
        "<p>x".repeat(2000)
    );
    let (text, warnings) = warnings_of(&html);
    assert_eq!((text.matches('x').count(), warnings), (2000, vec![WarningKind::PastLimit]));
    assert!(text.len() < 20 << 20);
}
