//! Marks highlights in the HTML of a page, on its way into the rewriter.

use super::note::{Colour, Note};
use super::runs::{Runs, pieces};
use crate::Result;
use crate::base::text::{TextSink, escape};
use crate::markup::{self, Element, Event, EventSink, is_block, is_literal};
use crate::rewrite::Marker;

/// No rule of the page may change a mark, and its colour has to print.
const MARK_STYLE: &str = "all:unset;color:#000;-webkit-text-fill-color:#000;print-color-adjust:exact;-webkit-print-color-adjust:exact";
const SECTION_STYLE: &str = "all:initial;display:block;clear:both;max-width:42em;margin:2em auto;padding:1em;\
    border-top:1px solid #888;background:#fff;color:#000;font:16px/1.5 system-ui,sans-serif";

pub struct HtmlMarker {
    pub notes: Vec<Note>,
    /// Those that follow the root page in full.
    pub listed: Vec<Note>,
}

impl Marker for HtmlMarker {
    fn mark(&self, html: &str, is_root: bool, out: &mut TextSink) -> Result<()> {
        let mut runs = runs_of(html)?;
        let found = runs.find(&self.notes, true);
        let covered = runs.covered_by(&found);
        let marked = |out: &mut EventSink| {
            let mut number = 0;
            markup::parse_str(html, &mut |event| {
                let Event::Text(text) = event else { return out(event) };
                number += 1;
                match covered.get(&number) {
                    Some(covered) if !text.trim().is_empty() => {
                        self.marked(pieces(text, covered)).emit(out)
                    }
                    _ => out(event),
                }
            })
        };
        if covered.is_empty() { out(html) } else { markup::serialize(marked, out) }?;
        if is_root && !self.listed.is_empty() { out(&self.closing_section()) } else { Ok(()) }
    }
}

impl HtmlMarker {
    /// One element stands around all pieces, so that they stay one item of a flex box.
    fn marked(&self, pieces: Vec<(&str, Option<usize>)>) -> Element {
        pieces.into_iter().fold(
            Element::new("mhtml-text").with("style", "all:unset"),
            |all, (text, note)| {
                let Some(note) = note.map(|index| &self.notes[index]) else {
                    return all.holding(text);
                };
                let mark = Element::new("mark").with("style", style_of(note.colour)).holding(text);
                all.holding(if note.text.is_empty() {
                    mark
                } else {
                    mark.with("title", &note.text)
                })
            },
        )
    }

    fn closing_section(&self) -> String {
        let line = |style: &str, html: &str| {
            format!(
                "<div dir=\"auto\" style=\"all:unset;display:block;white-space:pre-wrap;{style}\">{html}</div>"
            )
        };
        let mut html = line("font-weight:700;font-size:20px", "Notes");
        for note in &self.listed {
            let quote = format!(
                "<mark style=\"{}\">{}</mark>",
                style_of(note.colour),
                escape(note.quote())
            );
            html += &line("margin:1em 0 .3em", if note.passage.is_some() { &quote } else { "" });
            html += &line("", &escape(&note.text));
        }
        format!("<section style=\"{SECTION_STYLE}\">{html}</section>")
    }
}

fn style_of(colour: Colour) -> String {
    let value = Colour::ALL.iter().find(|(own, _)| *own == colour).map_or("", |(_, value)| value);
    format!("{MARK_STYLE};background:{value}")
}

/// Each piece of text is a run, unless it cannot hold an element. They are numbered in the order of the page.
fn runs_of(html: &str) -> Result<Runs> {
    let takes_no_mark = |kind: &str| {
        is_literal(kind)
            || matches!(kind, "title" | "textarea" | "select" | "rp" | "svg" | "math" | "noscript")
    };
    let (mut runs, mut starts) = (Runs::default(), Vec::new());
    let (mut number, mut closed_to_marks) = (0, 0_usize);
    markup::parse_str(html, &mut |event| {
        match &event {
            Event::Text(text) => {
                number += 1;
                if closed_to_marks == 0 {
                    runs.push(number, text);
                }
            }
            Event::Open(tag) if takes_no_mark(&tag.kind) => closed_to_marks += 1,
            Event::Close { kind, .. } if takes_no_mark(kind) => {
                closed_to_marks = closed_to_marks.saturating_sub(1)
            }
            Event::Open(tag) if matches!(tag.kind.as_str(), "sup" | "rt") => {
                starts.push(runs.len())
            }
            Event::Close { kind: kind @ ("sup" | "rt"), .. } => {
                runs.set_aside(starts.pop().unwrap_or(usize::MAX), *kind == "rt")
            }
            Event::Open(tag) if is_block(&tag.kind) => runs.end_block(),
            Event::Close { kind, .. } if is_block(kind) || matches!(*kind, "td" | "th") => {
                runs.end_block()
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(runs)
}
