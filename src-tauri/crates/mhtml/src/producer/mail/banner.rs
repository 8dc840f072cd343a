//! The box above a message. Its styles are inline, so that the message's own cannot change it.

use super::message::Message;
use crate::archive::Contents;
use crate::markup::Element;
use crate::producer::page::part_url;

const BOX: &str = "all:initial;display:block;margin:0 0 18px;padding:10px 14px;border-radius:6px;\
                   border:1px solid #d8d8dc;background:#f6f6f8;color:#1d1d1f;\
                   font:14px/1.6 system-ui,sans-serif;overflow-wrap:anywhere";
const LINE: &str = "all:unset;display:block;padding-left:7em;text-indent:-7em";
const LABEL: &str = "all:unset;display:inline-block;width:6.7em;text-indent:0;color:#5f5f66";
const LINK: &str =
    "all:unset;color:#0b57d0;text-decoration:underline;cursor:pointer;outline:revert";

/// `None` if there is nothing to say.
pub fn of(contents: &Contents, message: &Message, shows_fields: bool) -> Option<Element> {
    // A subject and a date alone are what any saved page has.
    let is_addressed = message.fields.iter().any(|(name, _)| !matches!(*name, "Date" | "Subject"));
    let shown = if shows_fields && is_addressed { &message.fields[..] } else { &[] };
    let fields = shown.iter().map(|(name, value)| {
        let weight = if *name == "Subject" { "all:unset;font-weight:600" } else { "all:unset" };
        line(name).holding(styled("span", weight).holding(value.as_str()))
    });
    let attachments = message.attachments.iter().map(|part| {
        let name = name_of(contents, *part);
        let link =
            styled("a", LINK).with("href", part_url(*part)).with("download", "").holding(name);
        line("Attachment")
            .holding(link)
            .holding(format!(" ({})", size(contents.estimated_size(*part))))
    });
    let banner = styled("header", BOX).holding_all(fields.chain(attachments));
    (!banner.children.is_empty()).then_some(banner)
}

pub fn name_of(contents: &Contents, part: usize) -> String {
    let name = contents.mime_part(part).name.as_ref().map(|name| contents.header_text(name));
    // A mark that turns the direction of text could make a program look like a picture.
    let turns_text = |c: char| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    name.map_or_else(
        || format!("Untitled.{}", contents.format(part).extension),
        |name| name.replace(turns_text, ""),
    )
}

fn styled(kind: &str, style: &str) -> Element {
    Element::new(kind).with("style", style)
}

fn line(label: &str) -> Element {
    styled("div", LINE).holding(styled("span", LABEL).holding(format!("{label}:"))).holding(" ")
}

fn size(bytes: u64) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..999_500 => format!("{} kB", (bytes + 500) / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
