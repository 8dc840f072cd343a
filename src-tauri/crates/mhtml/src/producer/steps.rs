//! Steps Recorder's report, in which each step has its text and a screenshot.

use super::page::{Page, PageUse};
use super::section::{Outline, SectionKind};
use crate::Result;
use crate::markup::{Element, EventSink, Node, Piece, Tag, gather};

/// The recorder fixes the width at 760 pixels, and enlarges a screenshot by script.
const STYLE: &str = "body{width:auto;max-width:1400px}\
                     img.screenshot-thumb{width:auto;max-width:100%;box-sizing:border-box}";

pub fn sections(root: &Page) -> Result<Vec<Outline>> {
    let mut sections = Vec::new();
    walk(root, &mut |_| Ok(()), |step, _| {
        let number = sections.len() + 1;
        let title = match step.get("title").map(str::trim).filter(|title| !title.is_empty()) {
            Some(action) => format!("Step {number}: {action}"),
            None => step
                .descendants()
                .find(|one| is_step_text(one))
                .map_or(format!("Step {number}"), Element::words),
        };
        let anchor = step.get("id").map(str::to_owned);
        sections.push(Outline { anchor, ..Outline::new(SectionKind::Step, title, root.part) });
        Ok(())
    })?;
    Ok(sections)
}

pub fn emit(page: &Page, out: &mut EventSink) -> Result<()> {
    walk(page, out, |mut step, out| {
        if page.job.page_use == PageUse::Linked {
            link_screenshots(&mut step);
        }
        step.emit(out)
    })?;
    Element::new("style").holding(STYLE).emit(out)
}

/// Hands each step to `visit` with an id, and all else to `out`. A step is a `<div>` with a
/// numbered id or, in a report with none, a paragraph that starts with the step's number.
fn walk(
    page: &Page,
    out: &mut EventSink,
    mut visit: impl FnMut(Element, &mut EventSink) -> Result<()>,
) -> Result<()> {
    let (mut has_boxes, mut latest) = (false, 0);
    let source = |out: &mut EventSink| page.emit(out);
    gather(
        source,
        |tag| tag.kind == "p" || is_step_box(tag),
        |piece| match piece {
            Piece::Event(event) => out(event),
            Piece::Whole(step) if step.kind() != "p" => {
                has_boxes = true;
                visit(step, out)
            }
            // The details at the end list the steps again, from the first.
            Piece::Whole(text) if !has_boxes && step_number(&text) == Some(latest + 1) => {
                latest += 1;
                visit(text.with("id", format!("Step{latest}")), out)
            }
            Piece::Whole(other) => other.emit(out),
        },
    )
}

fn is_step_box(tag: &Tag) -> bool {
    let number = tag.get("id").and_then(|id| id.strip_prefix("Step"));
    tag.kind == "div" && number.is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_step_text(element: &Element) -> bool {
    element.kind() == "p" && step_number(element).is_some()
}

/// The number in `Step 3: …` or `Problem Step 3: …`, in any language.
fn step_number(paragraph: &Element) -> Option<u32> {
    let words = paragraph.words();
    let mut label = words.split_once(':')?.0.split_whitespace().skip(1);
    match (label.next(), label.next(), label.next()) {
        (Some(number), None, _) | (_, Some(number), None) => number.parse().ok(),
        _ => None,
    }
}

/// Makes each screenshot a link to its file, which shows it at full size.
fn link_screenshots(element: &mut Element) {
    if element.kind() == "a"
        && let Some(picture) =
            element.child("img").and_then(|img| img.get("src")).map(str::to_owned)
    {
        element.tag.take("onclick");
        element.tag.set("href", picture);
    }
    for child in &mut element.children {
        if let Node::Element(child) = child {
            link_screenshots(child);
        }
    }
}
