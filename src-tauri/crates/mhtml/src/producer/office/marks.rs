//! Small things that Office says in its own properties and elements.

use crate::Result;
use crate::markup::css::Style;
use crate::markup::{Element, Event, EventSink, Events, Piece, Tag, gather};

/// Internet Explorer does not show what stands in `<xml>`, and other browsers do.
pub fn drop_data_islands(events: impl Events, out: &mut EventSink) -> Result<()> {
    gather(
        events,
        |tag| tag.kind == "xml",
        |piece| match piece {
            Piece::Event(event) => out(event),
            // One with no end tag has taken in the rest of the page.
            Piece::Whole(island) if island.child("p").or(island.child("div")).is_some() => {
                island.emit(out)
            }
            Piece::Whole(_) => Ok(()),
        },
    )
}

pub fn pass(events: impl Events, out: &mut EventSink) -> Result<()> {
    events(&mut |event| {
        let Event::Open(mut tag) = event else { return out(event) };
        if matches!(&*tag.kind, "ins" | "del") {
            name_reviewer(&mut tag);
        }
        let ("span", Some(own)) = (tag.kind.as_str(), tag.get("style")) else {
            return out(Event::Open(tag));
        };
        let author =
            own.contains("mso-comment-author").then(|| Style::parse(own).get("mso-comment-author"));
        let author = author.flatten().map(|name| format!("{}:", name.trim_matches(['"', '\''])));
        if own.contains("mso-text-raise")
            && let Some(lowered) = Style::parse(own).pixels("top")
        {
            // A relative position would move the text over the next line, where Word makes room.
            tag.set("style", format!("{own};top:auto;vertical-align:{:.2}px", -lowered));
        }
        out(Event::Open(tag))?;
        author.map_or(Ok(()), |name| {
            Element::new("b").with("class", "mhtml-author").holding(name).emit(out)
        })
    })
}

fn name_reviewer(change: &mut Tag) {
    let Some(name) = change.get("cite").and_then(|cite| cite.strip_prefix("mailto:")) else {
        return;
    };
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
    let action = if change.kind == "ins" { "Inserted" } else { "Deleted" };
    let date = change.get("datetime").map(|date| format!(", {}", date.replace('T', " ")));
    change.set("title", format!("{action} by {name}{}", date.unwrap_or_default()));
}
