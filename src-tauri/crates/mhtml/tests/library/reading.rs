//! What a reader sees of a page, in text and in rendered Markdown.

use mhtml::OutputFormat::{Markdown, Text};
use mhtml::{Archive, ConvertOptions, Error};

use crate::build::*;
use crate::rendered::*;
use crate::unpacked::{assert_has, assert_in_order, case, convert};

#[test]
fn text_has_frames_sheets_and_shadow_roots_and_nothing_hidden() {
    let html = "<title>no</title><style>no</style><script>no</script><h1>A  &amp;\n<b>B</b>\x1B</h1>\
                <iframe src=/f.html></iframe><iframe srcdoc='<p>inline'></iframe><div><template shadowmode=open>shadow</template></div>\
                <template>no</template><p hidden>no<p>shown<div style='display: none'><div>no</div>no</div>\
                <table><tr><td><p>1</p><td><td>3<tr><td>4</table><pre> a\n  b</pre><a href=/s.html target=x>tab</a>";
    let bytes = archive(&[
        page(html),
        at("text/html", "/f.html", "<p>frame<iframe src=f.html></iframe>"),
        at("text/html", "/s.html", "<p>sheet"),
    ]);
    assert_eq!(
        convert(bytes, Text),
        "A & B\n\nframe\n\ninline\n\nshadow\n\nshown\n\n1\t\t3\n4\n\n a\n  b\n\ntab\n\nsheet\n"
    );
}

#[test]
fn markdown_has_headings_tables_and_absolute_links() {
    let html = "<h2>Tides</h2><p><a href=../more>more</a> <a href=#end>end</a> <img alt=sea src=/a.png><img src=/gone.png> &lt;script&gt;</p>\
                <table><tr><td>Day<td>Low<tr><td colspan=2>a|b</table><table><tr><td><h3>Layout</h3><td>side</table>";
    let expected = "## Tides\n\n[more](https://site.example/more) [end](https://site.example/dir/page.html#end) \
                    ![sea](data:image/png;base64,iVBORw0KGgoAAAANSUhEUg==) \\<script>\n\n| Day | Low |\n| --- | --- |\n| a\\|b |  |\n\n### Layout\n\nside\n";
    assert_eq!(convert(archive(&[page(html), png("/a.png")]), Markdown), expected);
}

#[test]
fn a_link_around_blocks_links_each_of_them() {
    assert_eq!(
        rendered(case("reading/link-newline.mhtml")).replace("https://ponds.example", ""),
        "<ul><li><a href=\"/newts\">Newts</a></li></ul><h3><a href=\"/frogs\">Frogs</a></h3>\
         <p><a href=\"/frogs\">All about them</a></p>"
    );
}

#[test]
fn words_lists_are_nested_and_numbered() {
    assert_eq!(
        rendered(case("reading/word-lists.mht")),
        "<ul><li>Nets<ul><li>Fine mesh</li></ul></li><li>Jars</li></ul><p>Then:</p><ol><li>Dip</li><li>Count</li></ol>"
    );
    let item = |(level, label): (u8, &str)| {
        format!("<p class=L{level}><span style='mso-list:Ignore'>{label}</span>x")
    };
    let items =
        [(1, "3."), (2, "a)"), (2, "b)"), (1, "4."), (2, "4.1"), (1, "1.")].map(item).concat();
    let html =
        format!("<style>p.L1{{mso-list:l0 level1}} p.L2{{mso-list:l0 level2}}</style>{items}");
    assert_eq!(
        rendered_page(&html),
        "<ol start=\"3\"><li>x<ul><li>a) x</li><li>b) x</li></ul></li><li>x<ul><li>4.1 x</li></ul></li></ol><ol><li>x</li></ol>"
    );
    assert_in_order(&text_of(&html), &["3. x", "  b) x", "  4.1 x"]);
    let of_word_2000 =
        "<p style='mso-list:l0 level1'>2.<span style='font:7.0pt Times'>&nbsp;</span>x";
    assert_eq!(rendered_page(of_word_2000), "<ol start=\"2\"><li>x</li></ol>");
}

#[test]
fn lists_keep_their_numbers_and_what_is_in_them() {
    let html = "<ol start=9><li>a<li>b<pre>c</pre><ol type=i start=4><li>d</ol></ol><ul><li>e</li><ul><li>f</ul></ul>";
    assert_eq!(
        rendered_page(html),
        "<ol start=\"9\"><li><p>a</p></li><li><p>b</p><pre><code>c\n</code></pre><ul><li>iv. d</li></ul></li></ol>\
         <ul><li>e<ul><li>f</li></ul></li></ul>"
    );
    assert_in_order(&text_of(html), &["9. a\n10. b", "  iv. d"]);
}

#[test]
fn code_is_fenced_with_its_language() {
    assert_has(
        &rendered(case("reading/pre-bare.mhtml")),
        "<pre><code># depth in cm\npond:\n  depth: 40\n  tag: &lt;north&gt;\nrate = a*b*c\n</code></pre>",
    );
    assert_eq!(
        rendered(case("reading/pre-wrapped.mhtml")),
        "<pre><code class=\"language-python\">for jar in jars:\n    count(jar)\n</code></pre>"
    );
    for html in [
        "<div class=highlight-sh><div><pre>\na\n  ```\n</pre></div></div>",
        "<pre class='brush: sh; gutter: false'>a<br>&nbsp; ```</pre>",
        "<style>.l{display:block}</style><pre data-lang=sh><code><span class=l>a</span><span class=l>  ```</span></code></pre>",
        "<table><tr><td class=linenos><pre>1\n2</pre><td><pre class=language-sh>a\n  ```</pre></table>",
        "<div class='syntaxhighlighter sh'><table><tr><td class=gutter>1<td>\n<div><code>a</code></div>\n<div>&nbsp; ```</div></table></div>",
    ] {
        assert_eq!(
            rendered_page(html),
            "<pre><code class=\"language-sh\">a\n  ```\n</code></pre>",
            "{html}"
        );
    }
    assert_has(
        &rendered(case("office/code-in-script.mhtml")),
        "<code class=\"language-bash\">pump --litres 40 \\\n  --to",
    );
}

#[test]
fn what_is_raised_lowered_or_deleted_joins_nothing() {
    let bytes = case("reading/sup-del.mhtml");
    assert_eq!(
        rendered(&*bytes),
        "<p>About 10<sup>3</sup> eggs in H<sub>2</sub>O. Fee: <del>12</del>15 coins.</p>"
    );
    assert_eq!(convert(bytes, Text), "About 10³ eggs in H₂O. Fee: [deleted: 12]15 coins.\n");
    let html = "<style>.up{vertical-align:super}</style>5.90×10<span class=up>−22</span> 2<sup>n+1</sup> 3<sup>1.5</sup> x<sub>i</sub> \
                1<sup>st</sup> <span style='text-decoration:line-through'>9</span>8";
    assert_eq!(text_of(html), "5.90×10⁻²² 2^(n+1) 3^(1.5) x_i 1st [deleted: 9]8");
}

#[test]
fn each_value_stays_in_its_column() {
    let bytes = case("reading/rowspan.mhtml");
    assert_eq!(grid(&rendered(&*bytes)), "Pond|Animal|Count;North|Newt|4;North|Frog|9");
    assert_has(&convert(bytes, Text), "\n\tFrog\t9\n");
    let timetable = "<table border=1><tr><th><th>Mon<th>Tue<th>Wed<tr><td>9<td rowspan=2 colspan=2><p>Art<p>Room 1\
                     <td><table><tr><td>Maths<td>B</table><tr><td>10<td><code>a|b</code></table>";
    assert_eq!(
        grid(&rendered_page(timetable)),
        "|Mon|Tue|Wed;9|Art<br>Room 1||Maths B;10|Art<br>Room 1||<code>a|b</code>"
    );
    let by_role = "<div role=table><div role=row><span role=columnheader>A</span><span role=columnheader>B</span></div>\
                   <div role=row><span role=cell></span><span role=cell>2</span></div></div>";
    assert_eq!(grid(&rendered_page(by_role)), "A|B;|2");
}

#[test]
fn a_table_that_lays_out_a_page_is_no_grid() {
    let data = "<table><tr><td>a<td>b<tr><td>c<td>d</table>";
    let html =
        rendered_page(&format!("<table><tr><td>Menu<td>{data}<tr><td>Left<td>Right</table>"));
    assert_eq!(grid(&html), "a|b;c|d");
    assert_in_order(&html, &["<p>Menu</p>", "<table>", "<p>Left Right</p>"]);
}

#[test]
fn a_long_table_is_one_grid() {
    let html =
        rendered_page(&format!("<table>{}", "<tr><td rowspan=2>a<td>b<tr><td>c".repeat(5000)));
    assert_eq!(
        (html.matches("<table>").count(), html.matches("<td>a</td><td>c</td>").count()),
        (1, 5000)
    );
}

#[test]
fn sheets_are_tables_under_their_names_with_whole_values() {
    let html = rendered(case("reading/excel-chart.mht"));
    assert_in_order(
        &html,
        &["<h2>Counts</h2><table>", "<td>Frog</td><td>9</td>", "<h2>Costs</h2><table>"],
    );
    let bytes = case("reading/excel-cut-cell.mht");
    assert_eq!(grid(&rendered(&*bytes)), "Role|Code|Share;Pond Keeper|007|13%;=1+1|B2|40");
    assert_has(&convert(bytes, Text), "Pond Keeper\t007");
    let narrow = office_page(
        "Excel.Sheet",
        "a.htm",
        "<table><tr><td x:num=1234.5>####<tr style=display:none><td>hidden",
    );
    assert_eq!(convert(archive(&[narrow]), Text), "1234.5\n");
}

#[test]
fn a_slide_and_a_step_have_a_heading_once() {
    assert_eq!(convert(case("office/powerpoint.mht"), Text), "Eggs\n\nTadpoles\n\nFrogs\n");
    assert_eq!(
        rendered(case("office/steps-recorder-damage.mht")),
        "<h2>Step 1: opened the sluice</h2>"
    );
}

#[test]
fn a_formula_is_written_once_as_tex() {
    let inline = |tex: &str| format!("<span class=\"math math-inline\">{tex}</span>");
    assert_eq!(
        rendered(case("reading/katex.mhtml")),
        format!("<p>Growth {} per day</p>", inline("\\frac{a}{b}"))
    );
    let (mathml, script) = (
        "<math><msup><mi>π</mi><mn>2</mn></msup></math>",
        "<script type=math/tex>\\pi^{2}</script>",
    );
    for html in [
        mathml.to_owned(),
        script.to_owned(),
        format!("<span class=MathJax_Preview>pi2</span><span class=MathJax><nobr>π2</nobr></span>{script}"),
        format!("<span class=MathJax data-mathml='{mathml}'><nobr>π2</nobr></span>"),
        format!("<mjx-container><mjx-math>π2</mjx-math><mjx-assistive-mml>{mathml}</mjx-assistive-mml></mjx-container>"),
        "<mjx-container><mjx-math><mjx-msup><mjx-mi><mjx-c class=mjx-c1D70B></mjx-c></mjx-mi>\
         <mjx-script><mjx-mn><mjx-c class=mjx-c32></mjx-c></mjx-mn></mjx-script></mjx-msup></mjx-math></mjx-container>".to_owned(),
        format!("<span class=mwe-math-element><span style='display:none'>{mathml}</span><img alt=pi2></span>"),
        "<img class=tex alt='{\\displaystyle \\pi^{2}}'>".to_owned(),
    ] {
        assert_eq!(rendered_page(&format!("<p>A {html} b")), format!("<p>A {} b</p>", inline("\\pi^{2}")), "{html}");
    }
    let omml = "<p><!--[if gte msEquation 12]><m:oMathPara><m:oMath><m:f><m:num><m:r>x+1</m:r></m:num><m:den><m:rad><m:e><m:r>2</m:r>\
                </m:e></m:rad></m:den></m:f></m:oMath></m:oMathPara><![endif]--><![if !msEquation]><img src=e.png><![endif]>";
    let bytes = archive(&[word_page(omml), beside("image/png", "e.png", PNG)]);
    assert_eq!(
        rendered(&*bytes),
        "<p><span class=\"math math-display\">\\frac{x+1}{\\sqrt{2}}</span></p>"
    );
    assert_eq!(convert(bytes, Text), "(x+1)/(√2)\n");
}

#[test]
fn footnotes_are_footnotes() {
    let of_word = "<p>Newts<a style='mso-footnote-id:ftn1' href=#_ftn1 name=_ftnref1>[1]</a>: few.\
                   <div id=ftn1><p><a style='mso-footnote-id:ftn1' href=#_ftnref1>[1]</a> In May.</div>";
    let of_a_site = "<p>Newts<sup><a href=#cite_note-a>[1]</a></sup>: few.<ol><li id=cite_note-a><a href=#cite_ref-a>^</a> In May.</ol>";
    for html in [of_word, of_a_site] {
        let expected = [
            "Newts<sup class=\"footnote-reference\"><a href=\"#1\">",
            ": few.",
            "id=\"1\"",
            "<p>In May.</p>",
        ];
        assert_in_order(&rendered_page(html), &expected);
        assert_eq!(text_of(html), "Newts[1]: few.\n\n[1] In May.");
    }
}

#[test]
fn an_element_with_no_end_tag_hides_or_joins_nothing() {
    assert_eq!(
        rendered(case("reading/hidden-row-unclosed.mht")),
        "<p>ROW2</p><p>ROW3</p><p>after</p>"
    );
    let expected: String = (0..260).map(|n| format!("<p><strong>word{n}</strong></p>")).collect();
    assert_eq!(rendered(case("reading/many-unclosed.mhtml")), expected);
    assert_eq!(text_of("<ul><li hidden>a<li>b</ul><dl><dt hidden>c<dd>d</dl>"), "b\nd");
}

#[test]
fn a_drawings_title_is_not_the_pages() {
    let bytes = case("reading/svg-title.mht");
    assert_eq!(
        Archive::from_bytes(&*bytes).unwrap().summary().unwrap().title.unwrap(),
        "Real subject"
    );
    assert_eq!(rendered(bytes), "<h1>x</h1>");
}

#[test]
fn styles_keep_words_and_lines_apart() {
    let css =
        ".row{display:flex} @media screen{.card span{display:block}} .chat{white-space:pre-wrap}";
    let html = "<link rel=stylesheet href=/a.css><p class=row><span>12</span><span>15</span><p class=card><span>a</span><span>b</span><b>c</b>d<p class=chat>e\n  f";
    let bytes = archive(&[page(html), at("text/css", "/a.css", css)]);
    assert_eq!(convert(bytes, Text), "12 15\n\na\nb\ncd\n\ne\n  f\n");
    let nested = "<style>.tip>span>span{display:block}</style><p class=tip><span>low<span>tide";
    assert_eq!(text_of(nested), "low\ntide");
    assert_eq!(text_of("<pond-card><b slot=title>Newts</b>Three</pond-card>"), "Newts Three");
}

#[test]
fn very_long_text_comes_out_whole() {
    let line = "Words of a long log, and then some more.";
    let expected = format!("{line}\n").repeat(60_000);
    assert!(convert(part("Content-Type: text/plain", &expected), Text) == expected);
    assert!(text_of(&expected) == expected.trim_end().replace('\n', " "));
}

#[test]
fn an_article_comes_without_the_site_around_it() {
    let prose =
        "<p>Newts gather in the shallows, where the water is warm, and lay their eggs on leaves."
            .repeat(9);
    let html = format!(
        "<title>Newts in spring</title><nav><a href=/a>Home</a></nav><article><h1>Newts in spring</h1>{prose}\
         <pre class=language-sh>count</pre><img src=/a.png alt=Pond></article><footer>Cookies</footer>"
    );
    let mut options = ConvertOptions::default();
    options.article = true;
    let article = |html: &str, format| {
        let (archive, mut out) =
            (Archive::from_bytes(archive(&[page(html), png("/a.png")])).unwrap(), Vec::new());
        let warnings = archive.convert(format, &mut out, &options).unwrap();
        (String::from_utf8(out).unwrap(), warnings)
    };
    let text = article(&html, Text).0;
    assert!(
        text.starts_with("Newts in spring\n\nNewts gather") && text.ends_with("leaves.\n\ncount\n"),
        "{text}"
    );
    assert_in_order(
        &render(&article(&html, Markdown).0),
        &["<h1>Newts in spring", "language-sh", "alt=\"Pond\""],
    );
}

#[test]
fn reading_can_be_cancelled() {
    let (archive, options) =
        (Archive::from_bytes("<html><p>a").unwrap(), ConvertOptions::default());
    options.progress.cancel();
    for format in [Text, Markdown, mhtml::OutputFormat::Xlsx] {
        assert!(matches!(archive.convert(format, Vec::new(), &options), Err(Error::Cancelled)));
    }
}

#[test]
fn a_change_of_direction_does_not_reach_the_text() {
    let bytes = archive(&[page("<p><span>a&#x202E;b</span> c<pre>d&#x2067;e</pre>")]);
    assert_eq!(convert(bytes, Text), "ab c\n\nde\n");
}
