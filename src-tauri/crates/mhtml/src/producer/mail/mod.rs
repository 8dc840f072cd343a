//! A message as a mail program shows it: who wrote to whom, what is attached, and the text.

mod banner;
mod message;
mod plain;

use std::collections::HashSet;

use super::head::Head;
use super::include::{BodyStart, Includer, emit_head};
use super::office;
use super::page::{Job, Page, part_url};
use crate::Result;
use crate::archive::Category;
use crate::markup::{Element, Event, EventSink};
use message::Message;

const STYLE: &str = "body{margin:20px 24px;font:15px/1.5 system-ui,sans-serif}";

pub fn emit(root: &Page, out: &mut EventSink) -> Result<()> {
    let job = root.job;
    let message = Message::outermost(job.contents)?;
    let mut writer = Writer { job, includer: Includer::default(), shown: HashSet::new() };
    if !job.contents.has_root_page() {
        let title = job.contents.title()?.unwrap_or_default();
        emit_head(Some("<!DOCTYPE html>"), &title, STYLE, out)?;
        return writer.emit_message(&message, out);
    }
    // Aspose writes the sender and the rest into the page itself.
    let has_fields = job.contents.head_text(root.part)?.contains("headerLineTitle");
    let mut banner = banner::of(job.contents, &message, !has_fields);
    let mut start = BodyStart::default();
    emit_html(root, &mut writer.shown, &mut |event| {
        start.pass(event, out, |out: &mut EventSink| {
            banner.take().map_or(Ok(()), |one| one.emit(out))
        })
    })?;
    banner.map_or(Ok(()), |banner| banner.emit(out))?;
    writer.emit_rest(&message, out)
}

/// Emits a page, and notes the pictures that it has shown.
fn emit_html(page: &Page, shown: &mut HashSet<usize>, out: &mut EventSink) -> Result<()> {
    let mut noting = |event: Event| {
        if let Event::Open(tag) = &event {
            shown.extend(tag.get("src").and_then(|src| page.find(src)));
        }
        out(event)
    };
    // Outlook's editor is Word.
    match Head::read(page)?.program {
        Some(_) => office::emit(page, &mut noting),
        None => page.emit(&mut noting),
    }
}

struct Writer<'a> {
    job: &'a Job<'a>,
    includer: Includer,
    shown: HashSet<usize>,
}

impl Writer<'_> {
    fn emit_message(&mut self, message: &Message, out: &mut EventSink) -> Result<()> {
        banner::of(self.job.contents, message, true).map_or(Ok(()), |banner| banner.emit(out))?;
        message.body.map_or(Ok(()), |body| self.emit_text(body, out))?;
        self.emit_rest(message, out)
    }

    fn emit_text(&mut self, part: usize, out: &mut EventSink) -> Result<()> {
        if !self.job.contents.format(part).is_page() {
            return plain::emit(self.job, part, out);
        }
        let page = self.job.page(part)?;
        let content = |out: &mut EventSink| emit_html(&page, &mut self.shown, out);
        self.includer.include(&page, Element::new("div").tag, content, out)
    }

    /// What follows the body: more text, attached pictures, and attached messages.
    fn emit_rest(&mut self, message: &Message, out: &mut EventSink) -> Result<()> {
        let contents = self.job.contents;
        message.further_texts.iter().try_for_each(|part| self.emit_text(*part, out))?;
        for part in message.attachments.iter().filter(|part| !self.shown.contains(part)) {
            let format = contents.format(*part);
            if format.category == Category::Image && format.is_viewable() {
                let picture = Element::new("img")
                    .with("src", part_url(*part))
                    .with("style", "max-width:100%");
                let picture = picture.with("alt", banner::name_of(contents, *part));
                Element::new("p").holding(picture).emit(out)?;
            }
        }
        for attached in &message.attached_messages {
            let style = "clear:both;margin:24px 0 0;padding-left:16px;border-left:3px solid #ccc";
            Element::new("blockquote")
                .with("style", style)
                .emit_around(out, |out: &mut EventSink| self.emit_message(attached, out))?;
        }
        Ok(())
    }
}
