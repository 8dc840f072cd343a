//! Word saves an equation twice: as OMML, and as a picture. The picture is shown, because it needs
//! no font for mathematics. MathML stands in where there is none, and where the page is read.

use super::{conditional, omml, unseen};
use crate::Result;
use crate::markup::math::linear;
use crate::markup::{Element, Event, EventSink, Events, Piece, Tag, gather};
use crate::producer::page::PageUse;

pub fn pass(page_use: PageUse, events: impl Events, out: &mut EventSink) -> Result<()> {
    let mut waiting: Vec<Element> = Vec::new();
    // How many conditional blocks are open around a picture that is being left out.
    let mut depth = 0_usize;
    let is_equation = |tag: &Tag| matches!(&*tag.kind, "m:omath" | "m:omathpara");
    gather(events, is_equation, |piece| {
        let event = match piece {
            Piece::Whole(equation) => {
                waiting.extend(omml::equations(&Element::new("div").holding(equation)));
                return Ok(());
            }
            Piece::Event(event) => event,
        };
        if depth > 0 {
            depth += usize::from(conditional::start(&event).is_some());
            depth -= usize::from(conditional::is_end(&event));
            return if is_picture(&event) { Ok(()) } else { out(event) };
        }
        if let Some(content) = conditional::hidden(&event, "gte msEquation") {
            waiting.extend(omml::equations(&conditional::tree(content)?));
            return Ok(());
        }
        if !waiting.is_empty() && conditional::start(&event) == Some("!msEquation") {
            match page_use {
                PageUse::Content => depth = 1,
                PageUse::Linked | PageUse::Joined | PageUse::Stacked => {
                    waiting.iter_mut().for_each(|math| *math = unseen::holding(linear(math)))
                }
            }
        }
        waiting.drain(..).try_for_each(|math| math.emit(out))?;
        out(event)
    })?;
    waiting.into_iter().try_for_each(|math| math.emit(out))
}

fn is_picture(event: &Event) -> bool {
    match event {
        Event::Open(Tag { kind, .. }) => kind == "img" || kind.starts_with("v:"),
        Event::Close { kind, .. } => *kind == "img" || kind.starts_with("v:"),
        other => matches!(other, Event::Comment(_)),
    }
}
