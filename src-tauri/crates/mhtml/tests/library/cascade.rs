//! What a page's style sheets do to its text.

use mhtml::OutputFormat::{Markdown, Text};
use mhtml::document::{Content, Mark, Visibility, text_of as spans_text};
use mhtml::{Archive, ConvertOptions, WarningKind};
use proptest::prelude::*;
use proptest::sample::select;

use crate::build::*;
use crate::properties::seeded;
use crate::rendered::*;
use crate::unpacked::{case, convert};

pub fn of_case(name: &str) -> String {
    convert(case(&format!("reading/{name}")), Markdown).trim_end().to_owned()
}

pub fn of_lost_case(name: &str) -> String {
    convert(case(&format!("lost/{name}")), Text)
}

pub fn with_all(bytes: Vec<u8>) -> String {
    let (mut options, mut out) = (ConvertOptions::default(), Vec::new());
    options.all = true;
    Archive::from_bytes(bytes).unwrap().convert(Text, &mut out, &options).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn warnings_of(html: &str) -> (String, Vec<WarningKind>) {
    let (archive, mut out) = (Archive::from_bytes(archive(&[page(html)])).unwrap(), Vec::new());
    let warnings = archive.convert(Text, &mut out, &Default::default()).unwrap().warnings;
    (String::from_utf8(out).unwrap(), warnings.iter().map(|one| one.kind).collect())
}

#[test]
fn what_a_sheet_hides_is_left_out_unless_all_is_asked_for() {
    assert_eq!(
        of_case("sheet-hides.mhtml"),
        "# Order 4711\n\nPayment received\n\nTotal 12\n\n**Back again**"
    );
    assert_eq!(
        with_all(case("reading/sheet-hides.mhtml")).replace("\n\n", "|"),
        "Order 4711|Payment received|Payment failed|Menu entry|Total 12 (phone)|Total 12|Ghost Back again\n"
    );
    assert_eq!(with_all(archive(&[page("<p>12<span hidden>34</span>")])), "12 34\n");
}

#[test]
fn a_sheet_strikes_out_raises_and_adds_text() {
    assert_eq!(
        of_case("sheet-shapes.mhtml"),
        "Heron feed\n\n~~€20~~ €15\n\nfirst line  \nsecond line  \n\u{A0}\u{A0}\u{A0}\u{A0}indented\n\n**Never** feed bread. 3 m<sup>2</sup> each."
    );
    assert_eq!(of_case("rule-overridden.mhtml"), "Now \\$20, task Buy milk");
    assert_eq!(of_case("rule-of-a-frame.mhtml"), "Price: \\$20 and 12 kg\n\n~~\\$99~~");
    let moved =
        "<style>sup{vertical-align:baseline;position:relative;top:-.5em}</style>10<sup>3</sup>";
    assert_eq!(text_of(moved), "10³");
}

#[test]
fn the_rule_that_wins_in_a_browser_wins() {
    for (css, is_shown) in [
        ("#i{display:block} .c{display:none}", true),
        (".c{display:none} .c{display:block}", true),
        (".c{display:none!important} #i{display:block}", false),
        (".c{display:none;display:nonsense}", false),
        (".C{DISPLAY:NONE}", true),
        (".c{DISPLAY:NONE}", false),
        (".c, ::-moz-thing{display:none}", true),
        (".c:hover{display:none}", true),
        (".c::before:where(.c){content:'a';display:none}", true),
        (".c:hover,.c{display:none}", false),
        (".c:not(:focus){display:none}", false),
        (".c/*:hover*/{display:none}", false),
        (".c:hover{color:red}.c{display:none}", false),
        (".c{display:none}[class]{display:block}", true),
        ("[class]{display:block}.c{display:none}", false),
        (".x{content:'}'}.c{display:none}", false),
        (".x{a:(}.c{display:none}", true),
        (".x{/*}.c{display:none}*/}", true),
        ("@unknown{.c{display:none}}", true),
        (".x{.y{a:b}.c{display:none}}", true),
        ("p:not(:defined){display:none}", true),
        ("body>div>p:only-child{display:none}", false),
        ("div:has(>.c){display:none}", false),
        ("div{visibility:hidden} p{visibility:visible}", true),
        ("div{visibility:hidden} p{visibility:inherit}", false),
        (".c{display:none} p.c{display:revert}", true),
        ("@layer a{#i{display:none}} p{display:block}", true),
        ("@layer b,a; @layer a{p{display:none}} @layer b{#i{display:block}}", false),
        ("@layer a{p{display:none!important}} p{display:block!important}", false),
        ("div{color:red; .c{display:none}}", false),
        ("p{div &{display:none} &.d{display:block}}", false),
        ("p{@media (min-width:900px){display:none}}", false),
        (":root{--d:none} p{display:var(--d)}", false),
        (":root{--d:none} div{--d:block} p{display:var(--d)}", true),
        ("p{display:var(--x,var(--y,none))}", false),
        ("p{--a:var(--b);--b:var(--a);display:var(--a)}", true),
        ("@media (max-width:1279px){p{display:none}}", true),
        ("@media screen and (min-width:80em){p{display:none}}", false),
        ("@media (600px<=width<1400px){p{display:none}}", false),
        ("@media not all and (min-width:1024px){p{display:none}}", true),
        ("@media print,(hover){p{display:none}}", false),
        ("@media (prefers-color-scheme:dark),(unknown:1){p{display:none}}", true),
        ("@supports (display:grid){p{display:none}}", false),
        ("@supports not (display:grid){p{display:none}}", true),
        ("@supports (-moz-appearance:none) or (display:nonsense){p{display:none}}", true),
        ("@container (min-width:9px){p{display:none}}", true),
        ("p{position:absolute;left:-9999px}", false),
        ("p{position:absolute;clip:rect(0,0,0,0)}", false),
        ("p{width:1px;height:1px;overflow:hidden}", false),
        ("p{position:absolute;opacity:0}", false),
        ("p{position:absolute;opacity:0;animation:appear 1s forwards}", true),
        ("body{display:none;visibility:hidden}", true),
    ] {
        assert_eq!(is_shown_by(css), is_shown, "{css}");
    }
}

fn is_shown_by(css: &str) -> bool {
    text_of(&format!("<!DOCTYPE html><style>{css}</style><div><p id=i class=c>Newts</div><h1>Pond"))
        .contains("Newts")
}

#[test]
fn what_cannot_be_worked_out_hides_nothing() {
    assert_eq!(of_lost_case("cascade.mhtml").matches("SHOWN-").count(), 11);
    for (css, is_shown) in [
        ("p{display:none} @media (min-width:calc(2 * 2 * 9px)){p{display:block}}", true),
        ("@media (min-width:calc(2 * 2 * 9px)){p{display:none}}", true),
        ("@media (min-width:calc(2 * 9px)) and (min-width:60ch){p{display:none}}", false),
        ("p{display:none} @media (-ms-high-contrast:none){p{display:block}}", false),
        ("p{display:none} @media print and (new:1){p{display:block}}", false),
        (
            "p{height:0;overflow:hidden;position:absolute} @container (width<1px){p{height:auto}}",
            true,
        ),
        ("p{display:none} @scope{p{display:block}}", true),
        ("p{display:none} @supports (new:1){p{display:block}}", true),
        ("p{display:none} @supports not (new:1){p{display:block}}", true),
        ("@supports selector(:has(a)) and (gap:0){p{display:none}}", false),
        ("@supports selector(:new){p{display:none}}", true),
        ("p{display:none} a:new,p{display:block}", true),
        ("a::new,p{display:none}", true),
        ("a:is(:new),a::selection,p{display:none}", false),
        ("p{display:/**/none/**/}", false),
        ("@property --d{initial-value:none} p{display:var(--d,block)}", false),
        ("@property --d{initial-value:none} @layer a{html{--d:block}} p{display:var(--d)}", true),
        ("p{position:absolute;left:-1000px;width:3000px}", true),
        ("p{clip-path:circle(0 at 0 0)}", false),
        ("p{clip-path:inset(50% 0 0)}", true),
        ("p{width:0;overflow:hidden}", false),
        ("p{width:0;min-width:100%;overflow:hidden}", true),
        ("div{display:flex} p{width:0;flex:1 1 0%;overflow:hidden}", true),
        ("div{display:flex;flex-direction:column} p{height:0;flex-grow:1;overflow:auto}", true),
        ("p{position:absolute;height:0;padding-bottom:56%;overflow:hidden}", true),
        ("p{display:table-cell;max-width:0;overflow:hidden}", true),
    ] {
        assert_eq!(is_shown_by(css), is_shown, "{css}");
    }
}

#[test]
fn a_page_has_the_sheets_that_it_links_to_and_imports() {
    let html = "<link rel=stylesheet href=/a.css><link rel='alternate stylesheet' href=/all.css>\
                <link rel=stylesheet media=print href=/all.css><p class=a>a<p class=b>b<p class=c>c<p>d\
                <iframe src=/f width=300></iframe><iframe src=/g></iframe>";
    let framed = "<style>@media (max-width:400px){b{display:none}}</style>e <b>wide</b>";
    let bytes = archive(&[
        page(html),
        at(
            "text/css",
            "/a.css",
            "@import 'x/b.css' layer(l); @import 'all.css' print; .a{display:none} .c{display:block}",
        ),
        at("text/css", "/x/b.css", "@import '../a.css'; .b, p.c{display:none}"),
        at("text/css", "/all.css", "p{display:none!important}"),
        at("text/html", "/f", framed),
        at("text/html", "/g", framed),
    ]);
    assert_eq!(convert(bytes, Text), "c\n\nd\ne\ne wide\n");
}

#[test]
fn a_shadow_root_has_its_own_rules_and_fills_its_slots() {
    assert_eq!(of_case("slots.mhtml"), "**Name:** Ann **Age:** 42");
    let html = "<style>p{display:none} .on::part(z){display:none}</style><x-a class=on><template shadowmode=open>\
                <style>i, :host(.on) u, ::slotted(s){display:none}</style><p>a <i>no</i><u>no</u><b part=z>no</b>\
                <slot></slot> <slot name=n>c</slot></template><i>b</i><s>no</s><b slot=none>no</b></x-a>";
    assert_eq!(text_of(html), "a b c");
}

#[test]
fn what_a_reader_could_open_is_folded() {
    use Visibility::{Folded, Hidden, Shown};
    let long = "word ".repeat(200);
    for (html, expected) in [
        ("<details><summary>a</summary><p>X</details>", Folded),
        ("<details open><summary>a</summary><p>X</details>", Shown),
        ("<button aria-controls=p>a</button><hr><p id=p hidden>X", Folded),
        ("<a data-toggle=tab href=#p>a</a><hr><p id=p hidden>X", Folded),
        ("<p role=tabpanel style=visibility:hidden>X", Folded),
        ("<h3><button aria-expanded=false>a</button></h3><p hidden>X", Folded),
        ("<div class=spoiler><button>a</button><p hidden>X</div>", Folded),
        ("<dl><dt>a<dd hidden>X</dl>", Folded),
        (&format!("<div><div role=button>More</div></div><p hidden>X {long}"), Folded),
        (&format!("<div role=button aria-haspopup=true>More</div><p hidden>X {long}"), Hidden),
        ("<div class=slides><section>a</section><section hidden>X</section></div>", Folded),
        ("<p>a<p style=opacity:0>X", Hidden),
        ("<h3>a</h3><p style='height:0;overflow:hidden'>X", Folded),
        (&format!("<p style='max-height:40px;overflow:hidden'>X {long}"), Folded),
        ("<p style='max-height:40px;overflow:hidden'>X", Shown),
        ("<button aria-controls=p aria-haspopup=true>a</button><p id=p hidden>X", Hidden),
        ("<button aria-controls=p>a</button><p id=p role=dialog hidden>X", Hidden),
        ("<div role=tabpanel hidden>a<p hidden>X</div>", Hidden),
        ("<button>a</button><p hidden>X", Hidden),
    ] {
        let mut options = ConvertOptions::default();
        options.all = true;
        let blocks =
            Archive::from_bytes(archive(&[page(html)])).unwrap().document(&options).unwrap().blocks;
        assert_eq!(blocks.last().unwrap().visibility, expected, "{html}");
        assert_eq!(text_of(html).contains('X'), expected != Hidden, "{html}");
    }
}

#[test]
fn boxes_that_stand_apart_stay_apart() {
    assert_eq!(of_case("inline-blocks.mhtml"), "12 34");
    assert!(of_case("glued.mhtml").contains("of quay.\n\n**1. Stone quays**\n\n12k 3 45\n"));
    let css = "<style>.box{display:inline-block} .row{display:flex} .cap{float:left} .far{margin-left:8px}</style>";
    for (html, expected) in [
        (
            "<div>Ask <span class=box><div>Ann</div><div>Lee</div></span>, today.</div>",
            "Ask Ann Lee, today.",
        ),
        ("<div class=row><div>12</div><div>.5</div></div>", "12 .5"),
        ("<p>pond<wbr class=box>side", "pondside"),
        ("<p><span class=cap>T</span>he pond", "The pond"),
        ("<p>12<span class=far>34</span>", "12 34"),
        (
            "<div style='display:flex;flex-direction:column-reverse'><p>late<p>early</div>",
            "early\n\nlate",
        ),
        (
            "<p>The pond <span class=cap>A side note, which has far more to say than the sentence has that it hangs on.</span>is full.",
            "The pond is full.\nA side note, which has far more to say than the sentence has that it hangs on.",
        ),
    ] {
        assert_eq!(text_of(&format!("{css}{html}")), expected);
    }
}

#[test]
fn counters_and_attributes_are_added_and_icons_are_not() {
    let html = "<style>body{counter-reset:h} h2{counter-increment:h} h2::before{content:counter(h,upper-roman) '. '}\
                a::after{content:' (' attr(title) ')'} i::before{content:'\\e900'} b::before{content:attr(data-icon)}\
                u::after{content:'no';opacity:0}</style><h2>A</h2><h2 hidden>no</h2><h2>B</h2>\
                <p><i></i><b aria-hidden=true data-icon=arrow_up></b><u><a title=c>d</a></u>";
    assert_eq!(text_of(html), "I. A\n\nII. B\n\nd (c)");
}

#[test]
fn a_page_that_hides_nearly_everything_says_so() {
    let html = format!("<p>Loading<div hidden>{}</div>", "word ".repeat(200));
    assert_eq!(warnings_of(&html), ("Loading\n".into(), vec![WarningKind::MostlyHidden]));
}

#[test]
fn sheets_that_ask_for_too_much_hide_nothing_and_say_so() {
    let nested = format!("p{{display:none}} p{{{}display:block", "&,&,&{".repeat(20));
    assert_eq!(
        warnings_of(&format!("<style>{nested}</style><p>a")),
        ("a\n".into(), vec![WarningKind::StylesIgnored])
    );
}

#[test]
fn rules_that_wait_for_the_pointer_cost_no_work() {
    let rules: String = (0..20_000).map(|n| format!(".c{n} a:hover{{margin:9px}}")).collect();
    let html = format!(
        "<style>{rules} .no{{display:none}}</style>{}<p class=no>Unused",
        "<a>x</a>".repeat(2000)
    );
    let (text, warnings) = warnings_of(&html);
    assert!(!text.contains("Unused") && warnings.is_empty(), "{warnings:?}");
}

#[test]
fn a_page_too_long_for_one_tree_keeps_its_text_and_its_plain_rules() {
    let row = |at| {
        format!("<div><p class=no>no<p>{at} <b>{}</b><ol><li>a<li>b</ol></div>", "w".repeat(400))
    };
    let rows: String = (0..24_000).map(row).collect();
    let html = format!(
        "<style>.no, div:last-child{{display:none}}</style><div hidden>{}</div>{rows}",
        "<p>no".repeat(9000)
    );
    let expected: Vec<_> =
        (0..24_000).map(|at| format!("{at} {}\n\n1. a\n2. b", "w".repeat(400))).collect();
    assert!(text_of(&html) == expected.join("\n\n"));
}

fn selectors() -> impl Strategy<Value = String> {
    let simple = select(vec![
        "x-a",
        "x-b",
        "*",
        ".a",
        ".b",
        "x-a.b",
        ".a.b",
        "#i1",
        "[t]",
        "[t=u]",
        "[t^=u]",
        "[t~=v i]",
        ":first-child",
        ":last-child",
        "x-b:only-child",
        ":nth-child(2n)",
        "x-a:nth-of-type(2)",
        ":nth-last-child(-n+2)",
        "body",
        ":root",
    ]);
    let combinator = || select(vec![" ", ">", "+", "~"]);
    simple.prop_map(String::from).prop_recursive(3, 12, 2, move |inner| {
        let function = select(vec!["is", "not", "where"]);
        prop_oneof![
            3 => (inner.clone(), combinator(), inner.clone()).prop_map(|(a, sign, b)| format!("{a}{sign}{b}")),
            1 => (function, inner.clone(), inner.clone()).prop_map(|(name, a, b)| format!(":{name}({a},{b})")),
            1 => (combinator(), inner).prop_map(|(sign, a)| format!(":has({sign}{})", a.replace(":has(", ":is(*"))),
        ]
    })
}

/// Each element has its number as its own text.
fn trees() -> impl Strategy<Value = String> {
    let attributes =
        select(vec!["", "class=a", "class='a b'", "class=b", "id=i1", "t=u", "t='uu V'"]);
    prop::collection::vec((select(vec!["x-a", "x-b"]), attributes, 0..3_usize), 1..24).prop_map(
        |elements| {
            let (mut html, mut open) = (String::new(), Vec::new());
            for (number, (kind, attributes, ends)) in elements.into_iter().enumerate() {
                html.extend((0..ends).filter_map(|_| open.pop()).map(|kind| format!("</{kind}>")));
                html += &format!("<{kind} {attributes} n={number}> {number} ");
                open.push(kind);
            }
            html
        },
    )
}

const SHEET_PIECES: &[&str] = &[
    ".a{display:none}",
    ".b{display:none}",
    ".a{display:block}",
    "#c{display:block}",
    "p .b{display:inline}",
    "#c + p > i{display:none}",
    ".a~p .b , .x i{display:none}",
    "p{display:block!important}",
    ".a:hover{display:none}",
    ".b::before{content:url(x)}",
    ".a{",
    ".b",
    "p",
    ":focus",
    ",",
    " ",
    ">",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "'",
    "/*",
    "*/",
    ";",
    "display:none",
    "url(",
    "@media all",
    "@layer x",
    ".x,",
    ".b,.a{display:none}",
    ":not(.a)",
    "::before",
    "::marker",
    ":is(.a)",
    ":not(",
    ":hover",
    "[class='b a']",
    "\"",
    ".x{a:",
    "\\:",
    ".d\\:e{display:none}",
    "<!--",
];

proptest! {
    #![proptest_config(seeded(3000))]

    /// A tab before its brace keeps a rule from being plain, so the second sheet is parsed in full.
    #[test]
    fn rules_that_are_parsed_late_or_never_hold_as_the_others_do(pieces in prop::collection::vec(select(SHEET_PIECES), 1..16)) {
        let page = |sheet: String| format!("<style>{sheet}</style><p class=a>A<p class='b a' id=c>B<p><i class='b d:e'>C</i>D");
        let sheet = pieces.concat();
        prop_assert_eq!(text_of(&page(sheet.replace('{', "\t{"))), text_of(&page(sheet)));
    }

    #[test]
    fn selectors_match_what_they_match_in_scraper(selector in selectors(), tree in trees()) {
        let html = format!(
            "<!DOCTYPE html><head><style>*{{font-weight:400}} {selector}{{font-weight:700!important}}</style></head><body>{tree}"
        );
        let (parsed, theirs) = (scraper::Html::parse_document(&html), scraper::Selector::parse(&selector).unwrap());
        let theirs: Vec<_> = parsed.select(&theirs).filter_map(|one| one.attr("n")).collect();
        let blocks = Archive::from_bytes(&*html).unwrap().document(&Default::default()).unwrap().blocks;
        let Content::Paragraph { spans, .. } = &blocks[0].content else { panic!("{blocks:?}") };
        let bold: Vec<_> = spans.chunks(1).filter(|one| one[0].marks.has(Mark::Bold)).map(spans_text).collect();
        prop_assert_eq!(bold.join(" ").split_whitespace().collect::<Vec<_>>().join(" "), theirs.join(" "));
    }
}
