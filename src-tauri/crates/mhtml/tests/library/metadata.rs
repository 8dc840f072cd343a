//! Who wrote a page and when, and what Reader makes of a page.

use mhtml::document::Metadata;
use mhtml::viewer::ViewerPage;
use mhtml::{Archive, ConvertOptions, OutputFormat, Progress};

use crate::build::*;
use crate::main_content::paragraphs;
use crate::unpacked::{assert_has, assert_in_order};

fn open(html: &str) -> Archive {
    Archive::from_bytes(archive(&[page(format!("<!DOCTYPE html><meta charset=utf-8>{html}"))]))
        .unwrap()
}

pub fn metadata(html: &str) -> Metadata {
    open(html).metadata().unwrap()
}

#[test]
fn the_author_and_the_day_come_from_wherever_the_page_has_them() {
    let linked = r##"{"@graph": [{"@type": "NewsArticle", "author": {"@id": "#a"}, "datePublished": "2024-03-09T23:30:00-05:00"},
        {"@type": "Person", "@id": "#a", "name": "Pond Desk"}]}"##;
    for html in [
        "<meta name=Author content='Pond Desk'><meta property=article:published_time content=2024-03-09T08:00:00Z>",
        &format!("<script type=application/ld+json>{linked}</script>"),
        "<h1>Low water</h1><p itemprop=author><span itemprop=name>Pond Desk</span></p><meta itemprop=datePublished content=2024-03-09>",
        "<h1>Low water</h1><p>By <a rel=author href=/d>Pond Desk</a> <time datetime=2024-03-09T08:00:00Z>Saturday</time>",
        "<h1>Low water</h1><p>Written by Pond Desk | March 9th, 2024",
        "<h1>Low water</h1><p>Von <b>Pond Desk</b> <p>Updated 11 May 2025<p>9. März 2024",
        "<h1>Low water</h1><p class=post-author>Pond Desk<p>2024年3月9日",
    ] {
        let found = metadata(html);
        assert_eq!(
            (found.author.as_deref(), found.published.as_deref()),
            (Some("Pond Desk"), Some("2024-03-09")),
            "{html}"
        );
    }
}

#[test]
fn what_is_not_known_is_left_out() {
    let comment = "<div id=comments><div class=comment><span class=author-name>Bo</span><time datetime=2024-05-01>May</time></div></div>";
    for html in [
        "<meta property=article:author content=https://social.example/desk><h1>Low water</h1><p>03/09/2024",
        &format!("<h1>Low water</h1>{}{comment}", paragraphs(1..9)),
        "<h1>Ponds</h1><table class=infobox><tr><th>Dug<td><span class=published>27 May 2009</span></table><pre>19 August 2016</pre>",
        &format!("<h1>Ponds</h1><p>{}<p>27 May 2009", "It is deep. ".repeat(20)),
    ] {
        let Metadata { author, published, site, description, .. } = metadata(html);
        assert_eq!([author, published, site, description], [None, None, None, None], "{html}");
    }
}

#[test]
fn a_heading_of_links_gives_way_to_the_headline_under_it() {
    let html =
        "<h1><a href=/a>mill</a> / <a href=/b>pond</a></h1><h1>Low water</h1><p>By Pond Desk";
    assert_eq!(metadata(html).author.as_deref(), Some("Pond Desk"));
    let far = html.replacen("<h1>Low", &format!("<p>{}</p><h1>Low", "Sign up now. ".repeat(99)), 1);
    assert_eq!(metadata(&far).author.as_deref(), Some("Pond Desk"));
}

#[test]
fn the_title_is_the_headline_without_the_site() {
    for html in [
        "<title>Low water | Mill Gazette</title><h1>Mill Gazette</h1><h1>Low water</h1>",
        "<title>t</title><h1>Low water</h1>",
        "<title>Low water - Site</title>",
        "<title>Low water: latest news</title><meta property=og:title content='Low water'>",
        "<title>Low water</title><meta property=og:title content='Chat with us'>",
        "<title>Low water · Mill Gazette</title><meta property=og:site_name content='Mill Gazette'>",
        "<title>Low water</title><h1>Search</h1><h1>Menu</h1><h1>Recent</h1>",
    ] {
        assert_eq!(metadata(html).title.as_deref(), Some("Low water"), "{html}");
    }
}

#[test]
fn office_states_its_author_and_the_day_it_was_made() {
    let properties = "<!--[if gte mso 9]><xml><o:DocumentProperties><o:Author>Ann &amp; Bo</o:Author>\
                      <o:Created>2020-07-22T16:02:00Z</o:Created></o:DocumentProperties></xml><![endif]--><p>Newts";
    let found = Archive::from_bytes(archive(&[word_page(properties)])).unwrap().metadata().unwrap();
    assert_eq!(
        (found.author.as_deref(), found.published.as_deref()),
        (Some("Ann & Bo"), Some("2020-07-22"))
    );
}

const HEAD: &str = "<title>Low water</title><meta name=author content='Ann <b>'><meta name=date content=2024-03-09>\
    <meta property=og:site_name content='Mill Gazette'><meta name=description content='It is \"low\".'>";

#[test]
fn front_matter_and_json_name_them_alike() {
    let mut options = ConvertOptions::default();
    options.front_matter = true;
    let [markdown, json] = [OutputFormat::Markdown, OutputFormat::Json].map(|format| {
        let mut out = Vec::new();
        open(HEAD).convert(format, &mut out, &options).unwrap();
        String::from_utf8(out).unwrap()
    });
    assert_has(
        &markdown,
        "author: \"Ann \\u003Cb>\"\npublished: 2024-03-09\nsite: \"Mill Gazette\"\ndescription: \"It is \\\"low\\\".\"\n",
    );
    assert_has(
        &json,
        r#""author":"Ann <b>","published":"2024-03-09","site":"Mill Gazette","description":"It is \"low\".""#,
    );
}

pub fn reader(html: &str) -> String {
    let mut out = Vec::new();
    open(html)
        .write_viewer_page(
            ViewerPage::Article,
            "arc://localhost/a/1/",
            &mut out,
            &Progress::default(),
        )
        .unwrap();
    String::from_utf8(out).unwrap().split_once("<main>").unwrap().1.replace('"', "")
}

#[test]
fn reader_has_a_byline_and_folds_away_what_it_left_out() {
    let page = reader(&format!(
        "{HEAD}<nav><a href=/>Front page</a></nav><article><h1>Low water</h1>{}</article>",
        paragraphs(1..6)
    ));
    let all = [
        "Low water</h1>",
        "Ann &lt;b",
        "9 March 2024",
        "Mill Gazette",
        "day 5",
        "<details",
        "left out 2 words: navigation",
        "Front page",
    ];
    assert_in_order(&page, &all);
}

#[test]
fn reader_sets_formulas_links_notes_both_ways_and_turns_lists_around() {
    let page = reader(&format!(
        "<article>{}<p>So <math><msqrt><mi>x</mi></msqrt></math> and <script type=math/tex>\\frac{{a}}{{b}}</script> hold.\
         <sup><a href=#fn1>1</a></sup></p><ul><li>מים רדודים</ul>{}<p id=fn1>In summer.</article>",
        paragraphs(1..4),
        paragraphs(4..7)
    ));
    assert_in_order(
        &page,
        &[
            "<msqrt>",
            "<mfrac>",
            "id=mark-1 href=#note-1",
            "<li dir=rtl>",
            "id=note-1",
            "href=#mark-1",
        ],
    );
}

#[test]
fn tex_that_is_too_deep_or_wrong_shows_as_it_is() {
    for tex in
        ["\\nosuch{x}".to_owned(), "{".repeat(1499), "\\sqrt".repeat(290), "{".repeat(50_000)]
    {
        let page = reader(&format!(
            "{}<p>So <script type=math/tex>{tex}</script> holds.",
            paragraphs(1..4)
        ));
        assert_has(&page, &format!("<code dir=ltr>{tex}</code>"));
    }
}
