//! What a page holds twice is written once, and what only looks like a copy stays.

use mhtml::{Archive, ConvertOptions, OutputFormat, WarningKind};

use crate::build::*;
use crate::rendered::*;
use crate::unpacked::convert;

#[test]
fn an_alternative_text_does_not_repeat_the_name_beside_it() {
    assert_markdown(&[
        ("<div><img src=/a.png alt='Eel net'></div><div>Eel net</div>", "![]\nEel net"),
        ("<p>Ann <img src=/gone.png alt=Paid><p>Cy <b>Paid</b>", "Ann Paid\nCy **Paid**"),
        ("<p><img src=/gone.png alt='Photo of Ann Lee'> <b>Ann Lee</b>", "**Ann Lee**"),
        (
            "<div><img src=/a.png alt='A green net'></div><div>Eel net</div>",
            "![A green net]\nEel net",
        ),
        ("<div><img src=/a.png alt='Eel net'></div><div hidden>Eel net</div>", "![Eel net]"),
    ]);
}

#[test]
fn clones_of_slides_and_copies_of_headers_are_hidden() {
    assert_markdown(&[
        (
            "<div class=cloned>Pike</div><div>Eel</div><div aria-hidden=true>Pike</div><div class=cloned>Eel</div>",
            "Eel\nPike",
        ),
        ("<div>Eel</div><div aria-hidden=true>Eel</div>", "Eel"),
        ("<div><div style='position:fixed'>Day</div><div>Day</div></div>", "Day"),
        (
            "<div style='position:fixed' aria-hidden=true><b>Weirs</b></div><main><h1>Weirs</h1><p>Eel</main>",
            "# Weirs\nEel",
        ),
        ("<div>Tea 4</div><div class=duplicate>Tea 4</div>", "Tea 4\nTea 4"),
        (
            "<p>The weir was mended in the spring, but...<p style='max-height:40px;overflow:hidden'>The weir was mended in the spring once more and again",
            "The weir was mended in the spring, but...\nThe weir was mended in the spring once more and again",
        ),
        ("<div>Eel</div><div>Eel</div>", "Eel\nEel"),
        ("<div hidden>Eel</div><div aria-hidden=true>Eel</div>", "Eel"),
        ("<div>★</div><div aria-hidden=true>★</div>", "★\n★"),
    ]);
}

#[test]
fn a_cut_text_gives_way_to_the_whole_one_that_is_folded() {
    let whole =
        "The weir was mended in spring with boards of oak, and it has held all through the summer.";
    let html = format!(
        "<p><span>The weir was mended in spring with…</span><span hidden>{whole}</span><a>Read more</a>"
    );
    assert!(text_of(&html).starts_with(whole));
}

#[test]
fn a_placeholder_is_a_picture_that_was_not_saved() {
    assert_markdown(&[
        ("<img src=/a.png data-src=/gone.png alt=Heron style='visibility:hidden'>", "Heron"),
        ("<img src=/a.png data-src=/large.png alt=Heron>", "![Heron]"),
    ]);
}

#[test]
fn an_announcement_after_a_button_is_no_panel() {
    let status = "<span role=status style='position:absolute;width:1px;height:1px;overflow:hidden'>Looked it up</span>";
    assert_eq!(
        text_of(&format!("<button aria-expanded=false>Looked it up</button>{status}")),
        "Looked it up"
    );
}

#[test]
fn a_hidden_style_sheet_is_no_hidden_text() {
    let warns = |hidden: &str| {
        let archive = Archive::from_bytes(archive(&[page(format!(
            "<p>Eel</p><div hidden>{}</div>",
            hidden.repeat(60)
        ))]))
        .unwrap();
        let converted = archive
            .convert(OutputFormat::Text, &mut Vec::new(), &ConvertOptions::default())
            .unwrap();
        converted.warnings.iter().any(|warning| warning.kind == WarningKind::MostlyHidden)
    };
    assert_eq!([warns(".weir{margin:0;color:red}"), warns("The weir holds. ")], [false, true]);
}

#[test]
fn the_text_of_a_box_is_not_written_again_for_its_picture() {
    let html = "<p><!--[if gte vml 1]><v:shape id=s1 style='position:absolute'><v:textbox><p>Mind the weir</p></v:textbox></v:shape><![endif]-->\
        <![if !vml]><img src=a.png alt='Textfeld: Mind the weir' v:shapes=s1><![endif]>";
    let markdown = convert(
        archive(&[word_page(html), beside("image/png", "a.png", PNG)]),
        OutputFormat::Markdown,
    );
    assert_eq!(markdown.matches("Mind the weir").count(), 1);
}

#[test]
fn a_page_of_onenote_has_its_title_and_none_of_the_guessed_words() {
    let html = "<div style='direction:ltr;border-width:100%'><p style='font-size:20.0pt'>Weirs</p>\
        <p style='font-size:20.0pt'>Large</p><img src=a.png alt='Machine generated alternative text: lf1 Q?'></div>";
    let bytes =
        archive(&[office_page("OneNote.File", "n.htm", html), beside("image/png", "a.png", PNG)]);
    assert!(convert(bytes.clone(), OutputFormat::Markdown).starts_with("# Weirs\n\nLarge\n\n![]("));
    assert_eq!(
        Archive::from_bytes(bytes).unwrap().metadata().unwrap().title.as_deref(),
        Some("Weirs")
    );
}

#[test]
fn a_hidden_box_is_folded_only_after_a_button_that_says_it_opens_something() {
    let panel = "<div hidden><p>It is closed for good.</p></div>";
    assert_eq!(
        text_of(&format!("<button>Show the verdict</button>{panel}")),
        "Show the verdict\n\nIt is closed for good."
    );
    assert_eq!(text_of(&format!("<button>Close the account</button>{panel}")), "Close the account");
}
