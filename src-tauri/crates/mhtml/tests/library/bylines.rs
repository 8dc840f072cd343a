//! A wrong title, author or day is worse than none.

use mhtml::Archive;

use crate::build::*;
use crate::main_content::paragraphs;
use crate::metadata::metadata;

fn article(head: &str, byline: &str) -> String {
    format!("{head}<article><h1>Low water</h1>{byline}{}</article>", paragraphs(1..6))
}

#[test]
fn an_author_is_named_whole() {
    for (head, byline, author) in [
        ("<meta name=author content='Board on Inland Water'>", "", "Board on Inland Water"),
        ("<meta name=author content='Von Reed'>", "", "Von Reed"),
        ("", "<p class=author><span>Ada</span> <span>Reed</span>", "Ada Reed"),
        ("", "<p>By Ada Reed, Senior Editor", "Ada Reed"),
        ("", "<p>Posted by Ada Reed on May 3, 2021", "Ada Reed"),
        ("", "<p>3. Mai 2021 von Ada Reed", "Ada Reed"),
        (
            "",
            "<p><a rel=author href=/a>Ada Reed</a> and <a rel=author href=/b>Bo Sedge</a>",
            "Ada Reed; Bo Sedge",
        ),
        (
            "",
            "<div><span class=owner-name>reed_7</span><span>2023-11-08 16:01</span></div>",
            "reed_7",
        ),
        (
            "<header><span class=username>visitor42</span></header>",
            "<p class=byline>By Ada Reed",
            "Ada Reed",
        ),
        ("<meta name=author content=areed77>", "<p class=byline>By Ada Reed", "Ada Reed"),
    ] {
        assert_eq!(
            metadata(&article(head, byline)).author.as_deref(),
            Some(author),
            "{head}{byline}"
        );
    }
}

#[test]
fn nobody_else_is_taken_for_the_author() {
    for (head, byline) in [
        ("<a href=/users/hub/login>Sign in<svg><title>Hub</title></svg></a>", ""),
        ("<header><span class=username>visitor42</span></header>", ""),
        ("<meta name=author content=admin>", ""),
        ("<meta name=author content=desk@site.example>", ""),
        (
            "<meta name=author content='Mill Gazette'><meta property=og:site_name content='Mill Gazette'>",
            "",
        ),
        ("", "<p>Reviewed by <a class=author href=/b>Bo Sedge</a>"),
        ("", "<p>Photo by Bo Sedge"),
        ("", "<p>By then it was dark."),
    ] {
        assert_eq!(metadata(&article(head, byline)).author, None, "{head}{byline}");
    }
}

#[test]
fn the_day_is_that_of_the_publication() {
    for (byline, day) in [
        (
            "<p>Updated <time datetime=2025-05-02>May 2</time> Published <time datetime=2024-03-09>March 9</time>",
            Some("2024-03-09"),
        ),
        ("<p><time datetime=2024-03-09T10:00Z></time>", Some("2024-03-09")),
        ("<p>Updated May 2, 2025", None),
        ("<p>The old mill burnt down on 4 July 1911.", None),
        ("<p class=date>June 3-14, 2024", None),
        ("<table><tr><th>Gate<th>Checked<tr><td>North<td>21.10.2019</table>", None),
    ] {
        assert_eq!(metadata(&article("", byline)).published.as_deref(), day, "{byline}");
    }
}

#[test]
fn the_address_may_give_the_day_and_no_day_lies_after_the_save() {
    let published = |path: &str| {
        let saved = archive(&[at("text/html", path, article("", ""))]);
        let dated = [b"Date: Mon, 2 Mar 2026 10:00:00 +0000\r\n", &saved[..]].concat();
        Archive::from_bytes(dated).unwrap().metadata().unwrap().published
    };
    assert_eq!(published("/2024/03/09/low-water").as_deref(), Some("2024-03-09"));
    assert_eq!(published("/2031/01/01/low-water"), None);
}

#[test]
fn the_title_is_neither_the_site_nor_a_section() {
    for html in [
        "<title>Low water - Pond Diary - Notes on still water</title><h1><a href=/>Pond Diary</a></h1><h4>Low water</h4>",
        "<title>(3) Low water</title>",
        "<title>Low water | Pond Diary</title><h1>Low water<br>- - - - -</h1>",
        "<title>Low water</title><h1>Low</h1><h1>Reeds</h1><h1>Fish</h1>",
        "<title>Site</title><h2>Low water</h2>",
    ] {
        assert_eq!(metadata(html).title.as_deref(), Some("Low water"), "{html}");
    }
}

#[test]
fn a_chat_has_its_own_title_and_no_author_or_day() {
    let turns = "<div data-role=user>How low is the water?</div>\
        <div data-role=assistant><h1>Levels</h1><h2 id=m1-author>Helper</h2><p><b>January 1, 2024</b></div>";
    for (head, title) in [
        (
            "<title>Low water - Acme Site</title><meta property=og:title content='Acme Site'>",
            "Low water",
        ),
        (
            "<title>Site - Ask away</title><button data-testid=chat-title>Low water</button>",
            "Low water",
        ),
        (
            "<title>Site</title><a href=/c/1>Herons</a><a href=/c/2 aria-current=page>Low water</a>",
            "Low water",
        ),
        ("<title>Site</title>", "How low is the water?"),
    ] {
        let found = metadata(&format!("{head}{turns}"));
        assert_eq!(
            (found.title.as_deref(), found.author, found.published),
            (Some(title), None, None),
            "{head}"
        );
    }
}
