//! A document as Word shows it: in a column as wide as on paper, with its headers and footers.

mod margin_name;
mod margins;
mod overhang;
mod paper;

use super::include::BodyStart;
use super::page::Page;
use super::{office, onenote};
use crate::Result;
use crate::markup::css::Style;
use crate::markup::{Element, Event, EventSink, Piece, gather, is_heading};
use margin_name::Side;
use margins::Margins;
use paper::Paper;

pub fn emit(page: &Page, out: &mut EventSink) -> Result<()> {
    let (mut paper, mut margins) = (Paper::default(), Margins::new(page));
    let (mut start, mut depth) = (BodyStart::default(), 0_usize);
    // The section that is open, and the depth of its `<div>`.
    let mut section: Option<(usize, usize)> = None;
    let source =
        |out: &mut EventSink| onenote::pass(|out: &mut EventSink| office::emit(page, out), out);
    gather(
        source,
        |tag| tag.kind == "style" || margins::is_margin(tag),
        |piece| {
            let event = match piece {
                Piece::Whole(sheet) if sheet.kind() == "style" => {
                    paper.read(&sheet.raw_text());
                    return sheet.emit(out);
                }
                Piece::Whole(margin) if paper.names_own(margin.get("id")) => return Ok(()),
                Piece::Whole(margin) => return margin.emit(out),
                Piece::Event(event) => event,
            };
            let mut opened = None;
            match &event {
                Event::Open(tag) => {
                    depth += 1;
                    let is_negative = |style: &&str| style.contains(":-") || style.contains(" -");
                    if let Some(style) = tag.get("style").filter(is_negative) {
                        paper.overhang.note(&Style::parse(style));
                    }
                    opened = match tag.get("class") {
                        Some(class) if tag.kind == "div" => paper.section_named(class),
                        _ => None,
                    };
                }
                Event::Close { kind, .. } => {
                    if *kind == "p" || is_heading(kind) {
                        paper.overhang.note_paragraph();
                    }
                    if let Some((closed, _)) = section.take_if(|(_, own)| *own == depth) {
                        margins.end_section(&paper, closed, out)?;
                    }
                    depth = depth.saturating_sub(1);
                }
                _ => {}
            }
            start.pass(event, out, |out: &mut EventSink| {
                Element::new("style").holding(paper.style()).emit(out)?;
                paper.sections.first().map_or(Ok(()), |first| margins.emit(first, Side::Top, out))
            })?;
            if let Some(opened) = opened {
                section = Some((opened, depth));
                margins.emit(&paper.sections[opened], Side::Top, out)?;
            }
            Ok(())
        },
    )?;
    for side in [Side::Top, Side::Bottom] {
        paper.sections.iter().try_for_each(|section| margins.emit(section, side, out))?;
    }
    Element::new("style").holding(paper.overhang.style()).emit(out)
}
