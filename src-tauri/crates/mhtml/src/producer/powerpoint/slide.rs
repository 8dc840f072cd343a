//! One slide. All in it is placed and sized in percentages, so it scales with its box and its font.

use std::collections::HashSet;

use crate::Result;
use crate::markup::css::Style;
use crate::markup::{Element, Event, EventSink, Piece, Tag, gather, is_block};
use crate::producer::office;
use crate::producer::page::Page;

/// `link_to` gives the anchor of another slide. Notes that the page holds go to `notes`.
pub fn emit(
    page: &Page,
    link_to: impl Fn(usize) -> Option<String>,
    notes: &mut Vec<String>,
    out: &mut EventSink,
) -> Result<()> {
    let content = |out: &mut EventSink| office::emit(page, out);
    gather(
        content,
        |tag| tag.get("id") == Some("NotesObj"),
        |piece| match piece {
            Piece::Whole(pane) => {
                notes.extend(paragraphs(&pane));
                Ok(())
            }
            Piece::Event(Event::Open(mut tag)) => {
                if tag.get("id") == Some("SlideObj") {
                    scale(&mut tag);
                }
                let slide = tag.get("href").and_then(|href| link_to(page.find(destination(href))?));
                if let Some(anchor) = slide {
                    tag.set("href", format!("#{anchor}"));
                    tag.take("target");
                }
                out(Event::Open(tag))
            }
            Piece::Event(event) => out(event),
        },
    )
}

fn scale(slide: &mut Tag) {
    let own = slide.take("style").unwrap_or_default();
    let style = Style::parse(&own);
    let size = |name, usual| style.pixels(name).filter(|size| *size > 0.0).unwrap_or(usual);
    let (width, height) = (size("width", 534.0), size("height", 400.0));
    let scaled = |size: f64| format!("calc(var(--mhtml-width)*{:.5})", size / width);
    let (height, font) = (scaled(height), scaled(size("font-size", 16.0)));
    slide.take("id");
    slide.set(
        "style",
        format!(
            "background-color:#fff;{own};position:relative;inset:auto;width:100%;height:{height};\
             font-size:{font};overflow:hidden;visibility:visible"
        ),
    );
}

/// The slide in `javascript:GoToSld('slide0002.htm')`; any other address as it is.
pub fn destination(href: &str) -> &str {
    href.split_once("GoToSld(").and_then(|(_, rest)| rest.split(['\'', '"']).nth(1)).unwrap_or(href)
}

/// The ids of the shapes that are placeholders of a type that `is_wanted`.
pub fn placeholders(page: &Element, is_wanted: impl Fn(&str) -> bool) -> HashSet<&str> {
    let is_one = |shape: &&Element| {
        shape.child("p:placeholder").and_then(|one| one.get("type")).is_some_and(&is_wanted)
    };
    let ids = page.descendants().filter(is_one).flat_map(|one| [one.get("id"), one.get("o:spid")]);
    ids.flatten().collect()
}

pub fn title(page: &Element) -> Option<String> {
    let shapes = placeholders(page, |kind| kind.to_ascii_lowercase().ends_with("title"));
    let is_title = |one: &&Element| {
        matches!(one.get("class"), Some("T" | "CT"))
            || one.get("v:shape").is_some_and(|id| shapes.contains(id))
    };
    page.descendants().filter(is_title).map(Element::words).find(|words| !words.is_empty())
}

/// The text of each innermost block.
pub fn paragraphs(element: &Element) -> Vec<String> {
    let is_unit = |one: &Element| is_block(one.kind()) || one.kind() == "td";
    let is_innermost = |one: &&Element| is_unit(one) && !one.descendants().skip(1).any(is_unit);
    let texts = element.descendants().filter(is_innermost).map(Element::words);
    texts.filter(|text| !text.is_empty()).collect()
}
