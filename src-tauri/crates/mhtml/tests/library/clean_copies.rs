//! What a clean copy keeps, and what it says.

use mhtml::clean::{BOX_MARK, CleanOptions, Edit, Point};
use mhtml::{Archive, Error, OutputFormat, WarningKind};

use crate::build::{archive, at, office_page, page, png, word_page};

const HEADERS: &str = "From: <Saved by Blink>\r\nDate: Tue, 1 Dec 2026 23:50:00 -0500\r\n";

fn of_parts(parts: &[Vec<u8>]) -> Archive {
    Archive::from_bytes([HEADERS.into(), archive(parts)].concat()).unwrap()
}

fn options(edits: &[Edit]) -> CleanOptions {
    let mut options = CleanOptions::default();
    options.edits = edits.to_vec();
    options
}

fn copy_with(source: &Archive, options: &CleanOptions) -> Archive {
    let mut file = Vec::new();
    source.clean_copy(options).unwrap().write(OutputFormat::Mhtml, &mut file).unwrap();
    Archive::from_bytes(file).unwrap()
}

fn copy_of(html: &str, edits: &[Edit]) -> Archive {
    copy_with(&of_parts(&[page(html), png("/me.png")]), &options(edits))
}

fn html_of(html: &str, edits: &[Edit]) -> String {
    copy_of(html, edits).root().text().unwrap()
}

fn text_of(archive: &Archive) -> String {
    let mut text = Vec::new();
    archive.convert(OutputFormat::Text, &mut text, &Default::default()).unwrap();
    String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn redact(text: &str) -> Edit {
    Edit::Redact(text.into())
}

#[test]
fn it_says_that_it_was_edited_and_keeps_the_address_and_the_date() {
    let source = of_parts(&[at(
        "text/html",
        "/watch?v=abcdefghijk&session=1",
        "<title>Ann's pond</title><p>Newts",
    )]);
    let copy = copy_with(&source, &options(&[redact("ann")]));
    let summary = copy.summary().unwrap();
    assert_eq!(
        [summary.title, summary.url, summary.date].map(Option::unwrap),
        [
            "█████'s pond",
            "https://site.example/watch?v=abcdefghijk",
            "Tue, 1 Dec 2026 23:50:00 -0500"
        ]
    );
    assert!(copy.is_clean_copy() && !source.is_clean_copy());
    let again = copy_with(&copy, &options(&[])).root().text().unwrap();
    assert_eq!(
        (again.matches(">Edited copy · site.example · 2026-12-01<").count(), text_of(&copy)),
        (1, "Newts".into())
    );

    let mut no_origin = options(&[]);
    no_origin.no_origin = true;
    for options in [no_origin, options(&[redact("site.example"), redact("2026")])] {
        let copy = copy_with(&source, &options);
        assert_eq!((copy.summary().unwrap().url, copy.summary().unwrap().date), (None, None));
        assert!(copy.root().text().unwrap().contains(">Edited copy<"));
    }
}

#[test]
fn an_address_keeps_what_says_which_page_it_is() {
    let source = of_parts(&[at(
        "text/html",
        "/find?q=newts&s=ann&page=2",
        "<title>Newts - Search</title><a href='https://b.example/c/6f3a9b2c-41d7-4e0a-9c55-7be1f02d8a63/top-10-ponds-of-2024?id=7&q=newts#a'>a</a>",
    )]);
    let copy = copy_with(&source, &options(&[]));
    assert_eq!(copy.summary().unwrap().url.unwrap(), "https://site.example/find?q=newts&page=2");
    assert!(
        copy.root()
            .text()
            .unwrap()
            .contains("\"https://b.example/c/removed/top-10-ponds-of-2024?id=7\"")
    );
}

#[test]
fn the_number_of_an_item_and_the_words_of_a_placeholder_are_not_the_pages_text() {
    let html = "<title>Pond</title><ol start=41><li>Frogs<li>Newts<img class=lazy style=visibility:hidden src=/blank.gif data-src=/b.png alt=Pond></ol>";
    assert_eq!(text_of(&copy_of(html, &[redact("42")])), "41. Frogs 42. Newts");
}

#[test]
fn a_name_is_found_across_fields_cells_and_ruby_and_no_other_is() {
    for (html, name, expected) in [
        ("<input value=Al><input value=Li> is here", "Al Li", "█████ is here"),
        ("<p>Ann<sup>1</sup> Lee", "Ann Lee", "█████¹"),
        (
            "<ruby>山田<rt>やまだ</rt></ruby><ruby>太郎<rt>たろう</rt></ruby>です",
            "山田太郎",
            "█████です",
        ),
        (
            "<table><tr><td>Joann<td>Leeds<td>Cama<td>riad<td>Ma<td>ria</table>",
            "Ann Lee█Maria",
            "Joann Leeds Cama riad █████",
        ),
        ("<meter value=85000 max=85000></meter>85000", "85000", "█████"),
    ] {
        let copy = copy_of(html, &[redact(name)]);
        assert_eq!(text_of(&copy), expected);
        assert!(!copy.root().text().unwrap().contains("85000"));
    }
}

#[test]
fn a_whole_address_and_the_title_can_be_taken_out() {
    let edits = [
        redact("https://b.example/plan?key=1"),
        redact("https://site.example"),
        Edit::Remove("title".into()),
    ];
    let copy = copy_of("<title>Plans</title><a href=https://b.example/plan?key=1>a</a>", &edits);
    assert_eq!((copy.summary().unwrap().title, copy.summary().unwrap().url), (None, None));
    assert!(!copy.root().text().unwrap().contains("example"));
}

#[test]
fn the_room_of_a_hidden_heading_is_no_title() {
    let copy =
        copy_of("<title>Pond</title><h1 style=visibility:hidden>Ann's chats</h1><p>Newts", &[]);
    assert_eq!(copy.metadata().unwrap().title.unwrap(), "Pond");
}

#[test]
fn what_the_look_depends_on_stays() {
    let html = html_of(
        "<style>[data-theme=dark] p{color:#fff}[data-icon^=fa-]{top:0}input:checked+p{left:0}.unused{top:1px}</style>\
         <body data-theme=dark><input type=checkbox hidden checked><p data-icon=fa-ann>a<div hidden><style>p{right:0}</style></div>\
         <svg style=display:none><symbol id=used><path d='M0 0h9z'/></symbol><symbol id=other><path d='M1 1'/></symbol></svg>\
         <svg><use href=#used /></svg><i class=material-icons>home</i>",
        &[],
    );
    for kept in [
        "data-theme=\"dark\"",
        "data-icon=\"fa-\"",
        "checked",
        "left:0",
        "right:0",
        "d=\"M0 0h9z\"",
        ">home<",
    ] {
        assert!(html.contains(kept), "{kept} in {html}");
    }
    assert!(!html.contains("unused") && !html.contains("M1 1"), "{html}");
}

#[test]
fn a_rule_that_a_browser_drops_does_not_come_to_life() {
    assert!(
        html_of("<style>.a::-moz-thumb,p{color:red}</style><p>a", &[]).contains("::-moz-thumb")
    );
}

#[test]
fn the_languages_own_words_survive_a_name_that_is_one() {
    let page = "<style>.mark{margin-bottom:1px;max-width:9px;color:white}</style><mark class=mark>Tom White, Max and Mark</mark> at the bottom\
                <button aria-controls=a>Show more</button><p id=a hidden>More";
    let edits = ["Tom", "Max", "Mark", "White", "More", "part", "data", "image", "style", "edited"]
        .map(redact);
    let html = html_of(page, &edits);
    assert!(html.contains(".█████{margin-bottom:1px; max-width:9px; color:white; }"), "{html}");
    assert!(
        html.contains("<mark class=\"█████\">█████ █████, █████ and █████</mark> at the bottom"),
        "{html}"
    );
    of_parts(&[crate::build::page(page)])
        .clean_copy(&options(&edits))
        .unwrap()
        .write(OutputFormat::Html, Vec::new())
        .unwrap();
}

#[test]
fn a_box_stays_folded_although_its_label_was_hidden() {
    let html = "<div><p hidden>Input</p><div style='height:0;overflow:hidden'><p>Newts and frogs</div></div>";
    assert_eq!(
        [text_of(&of_parts(&[page(html)])), text_of(&copy_of(html, &[]))],
        ["Newts and frogs"; 2]
    );
}

#[test]
fn a_selector_sees_the_page_as_it_was_saved_and_a_picture_goes_with_its_box() {
    let html = "<picture><source srcset=../me.png><img src=../me.png></picture><table><tr><td data-id=1>Ann<td>b</table>";
    assert_eq!(copy_of(html, &[]).parts().len(), 2);
    let copy = copy_of(html, &[Edit::Remove("img[src='../me.png'], [data-id='1']".into())]);
    assert_eq!((copy.parts().len(), text_of(&copy)), (1, "b".into()));
    assert!(
        copy.root()
            .text()
            .unwrap()
            .contains("<td style=\"visibility:hidden!important\"></td><td>b")
    );
}

#[test]
fn an_edit_that_matches_nothing_and_a_file_that_cannot_be_cleaned_are_warnings() {
    let source = of_parts(&[
        page("<!-- Ann --><a href=/a.pdf>a</a><p>Cy<b hidden>x</b> Roe"),
        at("application/pdf", "/a.pdf", "%PDF-1.4"),
    ]);
    let edits = [
        redact("Ann"),
        redact("Bea"),
        redact("Cy Roe"),
        Edit::Remove("nav".into()),
        Edit::Remove("a".into()),
    ];
    let said = |edits| {
        Vec::from_iter(
            source
                .clean_copy(&options(edits))
                .unwrap()
                .warnings
                .into_iter()
                .filter(|one| one.part.is_none()),
        )
    };
    let messages =
        said(&edits).into_iter().map(|one| one.message.rsplit(' ').next().unwrap().to_owned());
    assert_eq!(Vec::from_iter(messages), ["(\"Bea\").", "(\"nav\")."]);
    assert_eq!(said(&[])[0].kind, WarningKind::NotCleaned);
    assert_eq!(said(&[Edit::Remove("a, p".into())])[0].kind, WarningKind::EmptyCopy);
    assert!(matches!(
        source.clean_copy(&options(&[Edit::Remove("a[".repeat(2))])),
        Err(Error::BadSelector(_))
    ));
}

#[test]
fn a_word_that_is_still_there_stops_the_copy() {
    let source = of_parts(&[page("<style>p::before{content:'Anna'}</style><p>belle")]);
    assert!(matches!(source.clean_copy(&options(&[redact("Annabelle")])), Err(Error::NotClean(_))));
    assert!(
        source
            .clean_copy(&options(&[]))
            .unwrap()
            .write(OutputFormat::Markdown, Vec::new())
            .is_err()
    );
}

#[test]
fn a_preview_names_its_boxes_and_a_passage_is_blacked_out_there_alone() {
    let source =
        of_parts(&[page("<nav>Chats</nav><p>Bea and Ann <a href=/ann title=Ann>Lee</a> met Ann.")]);
    let mut options = options(&[redact("bea")]);
    options.marks_boxes = true;
    let html = copy_with(&source, &options).root().text().unwrap();
    let name_of = |kind: &str| {
        let tag = html.split(&format!("<{kind} ")).nth(1).unwrap();
        tag.split(&format!("{BOX_MARK}=\"")).nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let points = [("p", "█████and".chars().count()), ("a", 3)]
        .map(|(kind, offset)| Point { in_box: name_of(kind), offset });
    options.edits.extend([Edit::RemoveBox(name_of("nav")), Edit::RedactBetween(points)]);
    let copy = copy_with(&source, &options);
    assert_eq!(text_of(&copy), "█████ and ██████████ met Ann.");
    assert!(!copy.root().text().unwrap().contains("/ann"));
}

#[test]
fn offices_comments_changes_and_hidden_sheets_are_gone() {
    let word = word_page(
        "<p>The pond is <span class=msoDel><del cite=mailto:Ann>dry</del></span><span class=msoIns><ins cite=mailto:Ann>full</ins></span>\
         <a class=msocomanchor href=#c>[A1]</a><div style='mso-element:comment-list'><div class=msocomtxt>Is it?</div></div>",
    );
    let copy = copy_with(&Archive::from_bytes(archive(&[word])).unwrap(), &options(&[]));
    assert_eq!((text_of(&copy), copy.summary().unwrap().url), ("The pond is full".into(), None));
    assert!(!copy.root().text().unwrap().contains("<ins"));
    assert_eq!(text_of(&copy_with(&workbook(), &options(&[]))), "Prices Cell 1");
}

/// Of its three sheets, the list hides the second, and the third hides itself.
pub fn workbook() -> Archive {
    let hiding = "<x:WorksheetOptions><x:Visible>SheetHidden</x:Visible></x:WorksheetOptions>";
    let entries = [("Prices", 1, ""), ("Wages", 2, hiding), ("Debts", 3, "")].map(|(name, n, more)| {
        format!("<x:ExcelWorksheet><x:Name>{name}</x:Name><x:WorksheetSource HRef=s{n}.htm />{more}</x:ExcelWorksheet>")
    });
    let sheet = |n, more| {
        office_page(
            "Excel.Sheet",
            &format!("s{n}.htm"),
            &format!(
                "<!--[if gte mso 9]><xml>{more}</xml><![endif]--><table><tr><td>Cell {n}</table>"
            ),
        )
    };
    let root = format!(
        "<!--[if gte mso 9]><xml><x:ExcelWorkbook>{}</x:ExcelWorkbook></xml><![endif]-->",
        entries.concat()
    );
    Archive::from_bytes(archive(&[
        office_page("Excel.Sheet", "book.htm", &root),
        sheet(1, ""),
        sheet(2, ""),
        sheet(3, hiding),
    ]))
    .unwrap()
}
