//! OneNote writes the title of each page as a plain paragraph, which only its size and its place tell.

use crate::Result;
use crate::markup::css::Style;
use crate::markup::{self, Element, Event, EventSink, Events, Tag};

/// Titles have 17 points before OneNote 2013, and 20 from then on.
const TITLE_SIZES: [&str; 2] = ["17.0pt", "20.0pt"];

/// Whether a paragraph is a title, if it is the first of its page.
fn is_title(paragraph: &Tag) -> bool {
    let style = Style::parse(paragraph.get("style").unwrap_or_default());
    TITLE_SIZES.iter().any(|size| style.is("font-size", size))
}

/// The title of the first page, from the start of OneNote's HTML.
pub fn title(start: &str) -> Result<Option<String>> {
    let tree = Element::of(|out: &mut EventSink| markup::parse_str(start, out))?;
    let first = tree.descendants().find(|one| one.kind() == "p");
    Ok(first
        .filter(|first| is_title(&first.tag))
        .map(Element::words)
        .filter(|title| !title.is_empty()))
}

/// Gives each title the role of a top heading, which changes nothing in its look.
pub fn pass(events: impl Events, out: &mut EventSink) -> Result<()> {
    let mut starts_page = false;
    events(&mut |event| {
        let Event::Open(mut tag) = event else { return out(event) };
        if tag.kind == "div"
            && tag.get("style").is_some_and(|style| style.contains("border-width:100%"))
        {
            starts_page = true;
        } else if tag.kind == "p" && std::mem::take(&mut starts_page) && is_title(&tag) {
            tag.set("role", "heading");
            tag.set("aria-level", "1");
        }
        out(Event::Open(tag))
    })
}
