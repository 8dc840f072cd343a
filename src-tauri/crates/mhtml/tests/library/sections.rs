//! Sheets, slides, steps and pages: in the API, and in what is shown.

use mhtml::document::Visibility;
use mhtml::{Archive, ConvertOptions, OfficeData, OutputFormat, SectionKind};

use crate::build::*;
use crate::unpacked::*;

fn titles(bytes: &[u8], kind: SectionKind) -> Vec<String> {
    let sections = Archive::from_bytes(bytes).unwrap().sections().unwrap();
    assert!(sections.iter().all(|section| section.kind == kind), "{sections:?}");
    sections.into_iter().map(|section| section.title).collect()
}

/// Sheet `n` is in `s{n}.htm`, and holds `Cell {n}.`. The second sheet is the current one.
fn workbook(names: &[&str], saved: usize) -> Vec<u8> {
    let entry = |(name, n)| {
        format!(
            "<x:ExcelWorksheet><x:Name>{name}</x:Name><x:WorksheetSource HRef=s{n}.htm /></x:ExcelWorksheet>"
        )
    };
    let list: String = names.iter().zip(1..).map(entry).collect();
    let root = format!(
        "<!--[if gte mso 9]><xml><x:ExcelWorkbook>{list}</x:ExcelWorkbook></xml><![endif]-->\
         <frameset><frame src=s2.htm name=frSheet><frame src=null name=frTabs></frameset>"
    );
    let sheet = |n| {
        let html = format!("<style>td{{top:{n}px}}</style><table><tr><td>Cell {n}.</table>");
        office_page("Excel.Sheet", &format!("s{n}.htm"), &html)
    };
    let mut parts = vec![office_page("Excel.Sheet", "book.htm", &root)];
    parts.extend((1..=saved).map(sheet));
    parts.push(beside("application/x-mso", "editdata.mso", b"ActiveMime\0"));
    archive(&parts)
}

#[test]
fn a_workbook_opens_on_its_current_sheet_with_named_tabs() {
    let bytes = workbook(&["Costs", "&lt;img src=x&gt;"], 2);
    assert_eq!(titles(&bytes, SectionKind::Sheet), ["Costs", "<img src=x>"]);
    let [index, _, single_file] = shown(&bytes);
    assert_in_order(
        &index,
        &["Cell 2.", "href=\"s1.html\">Costs<", "aria-current=\"page\"", ">&lt;img src=x&gt;<"],
    );
    assert!(!index.contains("<frame") && !index.contains("Cell 1."));
    assert_in_order(
        &single_file,
        &[".mhtml-part-1 td{top:1px}", "Cell 1.", ".mhtml-part-2 td{top:2px}", "Cell 2."],
    );
    assert_in_order(&convert(&*bytes, OutputFormat::Text), &["Cell 1.", "Cell 2."]);
    let office = Folder::of_bytes(bytes).health.office;
    assert_eq!((office[0].part, office[0].holds), (3, OfficeData::Macros));
}

/// The list hides the first sheet, and the third hides itself. The second has a link to the first.
fn workbook_with_hidden_sheets() -> Vec<u8> {
    let hiding = "<x:WorksheetOptions><x:Visible>SheetHidden</x:Visible></x:WorksheetOptions>";
    let entries = [("Wages", 1, hiding), ("Prices", 2, ""), ("Debts", 3, "")].map(|(name, n, more)| {
        format!("<x:ExcelWorksheet><x:Name>{name}</x:Name><x:WorksheetSource HRef=s{n}.htm />{more}</x:ExcelWorksheet>")
    });
    let office_data = |xml: &str| format!("<!--[if gte mso 9]><xml>{xml}</xml><![endif]-->");
    let sheet = |n, options, cell| {
        let html = format!("{}<table><tr><td>{cell}<td>{n}</table>", office_data(options));
        office_page("Excel.Sheet", &format!("s{n}.htm"), &html)
    };
    let list = office_data(&format!("<x:ExcelWorkbook>{}</x:ExcelWorkbook>", entries.concat()));
    archive(&[
        office_page("Excel.Sheet", "book.htm", &list),
        sheet(1, "", "Payroll"),
        sheet(2, "", "<a href=s1.htm>Apples</a>"),
        sheet(3, hiding, "Overdraft"),
    ])
}

#[test]
fn a_hidden_sheet_is_in_no_file_that_is_handed_over() {
    use OutputFormat::*;
    let bytes = workbook_with_hidden_sheets();
    let outputs = [Text, Markdown, Json, Html].map(|format| convert(&*bytes, format));
    let as_mhtml = Archive::from_bytes(convert(&*bytes, Mhtml)).unwrap().root().text().unwrap();
    for output in outputs.into_iter().chain([as_mhtml]) {
        assert_has(&output, "Apples");
        assert!(!output.contains("Payroll") && !output.contains("Overdraft"), "{output}");
    }
    assert!(!convert(&*bytes, Html).contains("Wages"));
}

#[test]
fn a_hidden_sheet_comes_with_all_content_and_has_a_tab_that_says_so() {
    let folder = Folder::of_bytes(workbook_with_hidden_sheets());
    assert_in_order(
        &folder.index(),
        &["Apples", ">Wages (hidden)<", ">Prices<", ">Debts (hidden)<"],
    );
    assert_has(&folder.read("s1.html"), "Payroll");

    let mut options = ConvertOptions::default();
    options.all = true;
    let blocks = folder.archive.document(&options).unwrap().blocks;
    let found: Vec<_> = blocks.iter().map(|block| (block.part, block.visibility)).collect();
    let expected = [(1, Visibility::Hidden), (2, Visibility::Shown), (3, Visibility::Hidden)];
    // Each sheet has its name and its table.
    assert_eq!(found, expected.map(|sheet| [sheet; 2]).concat());
}

#[test]
fn a_sheet_that_was_not_saved_is_said_to_be_missing() {
    let folder = Folder::of_bytes(workbook(&["A", "B", "Lost"], 2));
    assert_has(&folder.index(), "Lost (not saved)");
    assert_eq!(folder.missing(), ["file:///C:/0A0B/s3.htm"]);
}

#[test]
fn every_tab_of_a_very_long_workbook_can_be_reached() {
    let folder = Folder::of_bytes(workbook(&["Sheet"; 400], 400));
    assert_eq!(folder.index().matches(">Sheet</a>").count(), 400);
    assert_has(&folder.read("s400.html"), "<a href=\"index.html\">All…</a>");
}

#[test]
fn slides_come_in_the_order_of_the_presentation() {
    let bytes = case("office/powerpoint.mht");
    assert_eq!(titles(&bytes, SectionKind::Slide), ["Eggs", "Tadpoles", "Frogs"]);
    assert_everywhere(&bytes, &["Eggs", "Tadpoles", "Frogs"]);
    let last = Archive::from_bytes(&*bytes).unwrap().sections().unwrap().remove(2);
    let page = Folder::of_bytes(bytes).read(&last.file_name);
    assert_in_order(&page, &["Tadpoles", &format!("id=\"{}\"", last.anchor.unwrap()), "Frogs"]);
    assert!(!page.contains("Your browser may not"));
}

#[test]
fn a_slide_has_its_notes_and_none_of_the_masters_prompts() {
    let file = |name, html| office_page("PowerPoint.Slide", name, html);
    let shape = |id, text| {
        format!(
            "<v:rect id={id} style='width:9pt;height:9pt'><v:textbox>{text}</v:textbox></v:rect>"
        )
    };
    let bytes = archive(&[
        file("deck.htm", ""),
        file(
            "outline.htm",
            "<img src=flag.gif><a href=master.htm></a><a href=\"javascript:GoToSld('slide1.htm')\"></a>",
        ),
        file(
            "master.htm",
            &(shape("_x0000_m1", "Click to edit") + &shape("_x0000_s2", "Pond Society")),
        ),
        file(
            "slide1.htm",
            "<div id=SlideObj><p:slide><p:shaperange href='master.htm#_x0000_m1'/><p:shaperange href='master.htm#_x0000_s2'/>\
             <div class=T>Eggs</div></p:slide></div><div id=NotesObj style='display:none'><div>Speak slowly.</div></div>",
        ),
    ]);
    assert_eq!(titles(&bytes, SectionKind::Slide), ["Eggs"]);
    assert_everywhere(&bytes, &["Pond Society", "Notes", "Speak slowly."]);
    assert!(shown(&bytes).iter().all(|html| !html.contains("Click to edit")));
    assert!(Folder::of_bytes(bytes).missing().is_empty());
}

#[test]
fn a_recording_is_not_damaged_and_has_its_steps() {
    let bytes = case("office/steps-recorder-damage.mht");
    assert_eq!(titles(&bytes, SectionKind::Step), ["Step 1: opened the sluice"]);
    assert_eq!(Folder::of_bytes(&*bytes).warnings(), []);
    let from_elsewhere = String::from_utf8(bytes).unwrap().replace("_NextPart_SMP_", "_Other_");
    assert!(Folder::of_bytes(from_elsewhere).health.warnings[0].damage);
}

#[test]
fn a_sites_sections_are_the_pages_that_links_lead_to() {
    let bytes = archive(&[
        page("<title>Home</title><iframe src=/frame></iframe><a href=/next>on</a>"),
        at("text/html", "/frame", "<title>Frame</title>"),
        at("text/html", "/next", "<a href=/dir/page.html>back</a>"),
    ]);
    assert_eq!(titles(&bytes, SectionKind::Page), ["Home", "Page 2"]);
    assert_eq!(titles(&archive(&[png("/a.png")]), SectionKind::Page).len(), 1);
}

#[test]
fn a_publications_pages_get_tabs() {
    let file = |name, html| office_page("Publisher.Document", name, html);
    let bytes = archive(&[file("flyer.htm", "<p>Front"), file("page0001.htm", "<p>Back")]);
    assert_eq!(titles(&bytes, SectionKind::Page), ["Page 1", "Page 2"]);
    assert_in_order(&Folder::of_bytes(bytes).index(), &["Front", "href=\"page0001.html\">Page 2<"]);
}

#[test]
fn a_slide_shows_a_picture_and_not_also_its_fallback() {
    let slide = "<div id=SlideObj><p:slide><v:shape id=a style='width:9pt;height:9pt'><v:imagedata src=sharp.png /></v:shape>\
                 <![if !vml]><img v:shapes=another src=blurred.png><![endif]>";
    let file = |name, html| office_page("PowerPoint.Slide", name, html);
    let picture = |name| beside("image/png", name, PNG);
    let parts = [
        file("deck.htm", ""),
        file("slide1.htm", slide),
        picture("sharp.png"),
        picture("blurred.png"),
    ];
    let index = Folder::of(&parts).index();
    assert!(index.contains("sharp.png") && !index.contains("blurred.png"), "{index}");
}
