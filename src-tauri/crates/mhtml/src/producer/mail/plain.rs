//! The text of a plain message, wrapped to a width that reads well.

use crate::Result;
use crate::markup::{Element, Event, EventSink};
use crate::mime::Headers;
use crate::producer::page::Job;

const STYLE: &str = "max-width:46em;margin-bottom:1em;white-space:pre-wrap;overflow-wrap:anywhere";

pub fn emit(job: &Job, part: usize, out: &mut EventSink) -> Result<()> {
    let contents = job.contents;
    let span = &contents.mime_part(part).header_span;
    let headers = Headers::read(&contents.message.source, span, &contents.limits)?;
    let parameters = headers.get("content-type").unwrap_or_default().parameters().params;
    let is =
        |name, value: &str| parameters.get(name).is_some_and(|own| own.eq_ignore_ascii_case(value));
    let text = Element::new("div").with("dir", "auto").with("style", STYLE);
    text.emit_around(out, |out: &mut EventSink| {
        if is("format", "flowed") {
            let (text, facts) = contents.read_text(part, job.progress)?;
            job.note_text(part, facts);
            return out(Event::Text(&unflow(&text, is("delsp", "yes"))));
        }
        let facts = contents.stream_text(part, job.progress, &mut |text| out(Event::Text(text)))?;
        job.note_text(part, facts);
        Ok(())
    })
}

/// Joins the lines that were only broken for transport, which end in a space (RFC 3676).
fn unflow(text: &str, drops_space: bool) -> String {
    let (mut joined, mut open_depth) = (String::new(), None);
    for line in text.lines() {
        let content = line.trim_start_matches('>');
        let depth = line.len() - content.len();
        let content = content.strip_prefix(' ').unwrap_or(content);
        if open_depth != Some(depth) {
            joined.extend(open_depth.map(|_| "\n"));
            joined.extend([&line[..depth], if depth > 0 { " " } else { "" }]);
        }
        // The line before a signature ends with a space too.
        let continued = if content == "-- " { None } else { content.strip_suffix(' ') };
        match continued {
            Some(start) => {
                joined.push_str(if drops_space { start } else { content });
                open_depth = Some(depth);
            }
            None => {
                joined.extend([content, "\n"]);
                open_depth = None;
            }
        }
    }
    joined
}
