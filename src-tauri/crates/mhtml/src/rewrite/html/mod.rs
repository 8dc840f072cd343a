//! Streams HTML through lol_html, handing each tag to the rules.
//!
//! In the output, `<` only ever starts a tag that the rules have seen, an end tag or a comment.
//! That is why strict mode is off: where markup is ambiguous, either reading is safe.

mod guard;
mod raw_text;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lol_html::html_content::{Comment, ContentType, Element, TextChunk, TextType};
use lol_html::{HtmlRewriter, Settings, doc_comments, doc_text, doctype, element};

use super::Feed;
use super::context::Context;
use super::element::{self, Rules, Verdict};
use super::links;
use super::office::Vml;
use super::sprite::Sprites;
use super::tag::{Attribute, Tag};
use crate::source::ByteSink;
use crate::{Error, Result};
use raw_text::RawText;

/// Rewrites a whole page, and puts the CSP first in its head.
pub fn rewrite_document(context: &Context, feed: &mut Feed, out: &mut ByteSink) -> Result<()> {
    run(context, Some(guard::markup(context.rewriter.policy.extra_source())), feed, out)
}

/// Rewrites markup that goes into the middle of a page.
pub fn rewrite_fragment(context: &Context, html: &str, out: &mut ByteSink) -> Result<()> {
    // A CDATA section left open would swallow markup that follows the fragment.
    run(context, None, &mut |sink| sink(&html.replace("<![CDATA[", "<![cdata[")), out)
}

fn run(
    context: &Context,
    guard: Option<String>,
    feed: &mut Feed,
    out: &mut ByteSink,
) -> Result<()> {
    let page = RefCell::new(Page {
        rules: Rules::new(context),
        out: Vec::new(),
        failure: None,
        guard,
        raw_text: None,
        signals: Rc::default(),
        sprites: Sprites::default(),
        vml: Vml::default(),
    });
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |tag| Ok(page.borrow_mut().element(tag)?)))
        .append_document_content_handler(doc_text!(|text| Ok(page.borrow_mut().text(text)?)))
        .append_document_content_handler(doc_comments!(|text| Ok(page
            .borrow_mut()
            .comment(text)?)))
        // Having a handler makes the doctype a chunk of its own, apart from any end tag after it.
        .append_document_content_handler(doctype!(|_| Ok(())));
    let mut parser = HtmlRewriter::new(settings, |chunk: &[u8]| {
        let mut page = page.borrow_mut();
        if page.failure.is_none() {
            page.failure = page.pass_on(chunk).err();
        }
    });
    // `end` is never called: it would copy a tag that is cut off, without showing it to the rules.
    feed(&mut |text| {
        page.borrow_mut().out.reserve(text.len());
        parser.write(text.as_bytes())?;
        let mut page = page.borrow_mut();
        page.failure.take().map_or(Ok(()), Err)?;
        out(&page.out)?;
        page.out.clear();
        Ok(())
    })?;
    let mut page = page.borrow_mut();
    page.write_guard();
    page.signals.raw_text_ended.set(true);
    page.finish_raw_text()?;
    out(&page.out)
}

/// What end tags have to tell. Their handlers cannot borrow.
#[derive(Default)]
struct Signals {
    raw_text_ended: Cell<bool>,
    is_in_select: Cell<bool>,
    /// A shadow root has begun or ended, and with it the reach of ids.
    tree_changed: Cell<bool>,
}

struct Page<'a> {
    rules: Rules<'a>,
    /// The output for the chunk that is being parsed.
    out: Vec<u8>,
    failure: Option<Error>,
    /// The CSP, until it has been written.
    guard: Option<String>,
    raw_text: Option<RawText>,
    signals: Rc<Signals>,
    sprites: Sprites,
    vml: Vml,
}

impl Page<'_> {
    fn pass_on(&mut self, chunk: &[u8]) -> Result<()> {
        self.finish_raw_text()?;
        // An end tag such as `</br>` opens the body, where the CSP would be ignored.
        if chunk.starts_with(b"</") {
            self.write_guard();
        }
        self.out.extend_from_slice(chunk);
        Ok(())
    }

    fn write_guard(&mut self) {
        if let Some(guard) = self.guard.take() {
            self.out.extend_from_slice(guard.as_bytes());
        }
    }

    fn finish_raw_text(&mut self) -> Result<()> {
        if self.signals.raw_text_ended.replace(false)
            && let Some(raw_text) = self.raw_text.take()
        {
            self.out.extend_from_slice(raw_text.finish(self.rules.context)?.as_bytes());
        }
        Ok(())
    }

    fn element(&mut self, element: &mut Element) -> Result<()> {
        self.finish_raw_text()?;
        if element.removed() {
            return Ok(());
        }
        let kind = element.tag_name();
        match kind.as_str() {
            "html" => {}
            "head" => element.prepend(&self.guard.take().unwrap_or_default(), ContentType::Html),
            _ => self.write_guard(),
        }
        self.track_tree(&kind, element);
        let is_raw_text = raw_text::is_raw_text(&kind);
        let is_concerned = is_raw_text
            || element::concerns_element(&kind)
            || element.attributes().iter().any(|one| match one.name().as_str() {
                "href" if kind == "a" => !links::can_stay(self.rules.context, &one.value()),
                key => element::concerns_attribute(key, || one.value()),
            });
        if !is_concerned {
            return Ok(());
        }

        let was_frameset = kind == "frameset";
        let mut tag = decode_tag(element, kind);
        let mut markup = String::new();
        if tag.kind == "use" {
            if self.signals.tree_changed.replace(false) {
                self.sprites.forget_written();
            }
            markup = self.sprites.inline(self.rules.context, &mut tag)?;
        }
        match self.rules.apply(&mut tag)? {
            _ if is_raw_text => self.begin_raw_text(element, tag),
            Verdict::Remove => element.remove(),
            Verdict::Keep => {
                if was_frameset {
                    // The end tag has to follow a new name.
                    element
                        .set_tag_name(&tag.name)
                        .map_err(|error| Error::Markup(error.to_string()))?;
                }
                tag.write_start(element.is_self_closing(), &mut markup);
                // Here an `<iframe>` can only be what was a `<frame>`, which has no end tag.
                if tag.kind == "iframe" {
                    tag.write_end(&mut markup);
                }
                element.start_tag().replace(&markup, ContentType::Html);
            }
            Verdict::Replace => {
                tag.write_start(false, &mut markup);
                if tag.kind != "img" {
                    tag.write_end(&mut markup);
                }
                element.replace(&markup, ContentType::Html);
            }
        }
        Ok(())
    }

    fn track_tree(&self, kind: &str, element: &mut Element) {
        match kind {
            "select" => {
                self.signals.is_in_select.set(true);
                self.at_end(element, |signals| signals.is_in_select.set(false));
            }
            "template" => {
                self.signals.tree_changed.set(true);
                self.at_end(element, |signals| signals.tree_changed.set(true));
            }
            _ => {}
        }
    }

    fn begin_raw_text(&mut self, element: &mut Element, tag: Tag) {
        self.raw_text = Some(RawText::new(tag, self.signals.is_in_select.get()));
        self.at_end(element, |signals| signals.raw_text_ended.set(true));
        element.remove();
    }

    /// Calls `signal` at the element's end, which is now if it can have no content.
    fn at_end(&self, element: &mut Element, signal: fn(&Signals)) {
        let signals = Rc::clone(&self.signals);
        match element.end_tag_handlers() {
            Some(handlers) => handlers.push(Box::new(move |_| {
                signal(&signals);
                Ok(())
            })),
            None => signal(&signals),
        }
    }

    fn text(&mut self, chunk: &mut TextChunk) -> Result<()> {
        self.finish_raw_text()?;
        if let Some(raw_text) = &mut self.raw_text {
            raw_text.push(chunk);
            return Ok(());
        }
        if self.guard.is_some() && !chunk.as_str().trim_ascii().is_empty() {
            self.write_guard();
        }
        // Left as it is, a `<` could join the text after a removed element into a new tag.
        if memchr::memchr(b'<', chunk.as_str().as_bytes()).is_some() {
            let is_cdata = chunk.text_type() == TextType::CDataSection;
            let escaped =
                chunk.as_str().replace('<', if is_cdata { "]]>&lt;<![CDATA[" } else { "&lt;" });
            chunk.replace(&escaped, ContentType::Html);
        }
        Ok(())
    }

    fn comment(&mut self, comment: &mut Comment) -> Result<()> {
        self.finish_raw_text()?;
        let text = comment.text();
        // Inside `<svg>` a browser takes this for a CDATA section, which ends somewhere else.
        if text.starts_with("[CDATA[") {
            comment.remove();
        }
        let pictures = self.vml.pictures_in(self.rules.context, &text)?;
        if !pictures.is_empty() {
            self.write_guard();
            comment.after(&pictures, ContentType::Html);
        }
        Ok(())
    }
}

fn decode_tag(element: &Element, kind: String) -> Tag {
    let attributes = element.attributes().iter().map(|attribute| {
        let raw = attribute.value();
        let value =
            if raw.contains('&') { htmlize::unescape_attribute(raw).into_owned() } else { raw };
        Attribute { name: attribute.name_preserve_case(), value }
    });
    Tag::new(element.tag_name_preserve_case(), kind, attributes)
}
