//! What is done with each tag, text and comment of one page.

use std::cell::Cell;
use std::rc::Rc;

use lol_html::html_content::{Comment, ContentType, Element, TextChunk, TextType};

use super::raw_text::{self, RawText};
use crate::base::source::ByteSink;
use crate::markup::{Attribute, Tag};
use crate::producer::rules;
use crate::rewrite::context::Context;
use crate::rewrite::element::{self, Rules};
use crate::rewrite::sprite_copies::Copies;
use crate::rewrite::verdict::Verdict;
use crate::rewrite::{links, unseen};
use crate::{Error, Result};

/// Stands for a button that a script had put into another.
const INNER_BUTTON: &str = "mhtml-button";

/// What end tags have to tell. Their handlers cannot borrow.
#[derive(Default)]
struct Signals {
    raw_text_ended: Cell<bool>,
    is_in_select: Cell<bool>,
    is_in_button: Cell<bool>,
    /// A shadow root has begun or ended, and with it the reach of ids.
    tree_changed: Cell<bool>,
    /// The end tags that one of these is waiting for.
    awaited: Cell<usize>,
}

pub struct Page<'a> {
    rules: Rules<'a>,
    /// The output for the chunk that is being parsed.
    out: Vec<u8>,
    failure: Option<Error>,
    /// The CSP, until it has been written.
    guard: Option<String>,
    raw_text: Option<RawText>,
    signals: Rc<Signals>,
    sprites: Copies,

    /// About how many elements the parser takes to be open.
    pub unclosed: usize,
    /// Whether a new parser could go on from the latest start tag as well as this one.
    pub may_restart: bool,
}

impl<'a> Page<'a> {
    pub fn new(context: &'a Context<'a>, guard: Option<String>) -> Self {
        Self {
            rules: Rules::new(context),
            out: Vec::new(),
            failure: None,
            guard,
            raw_text: None,
            signals: Rc::default(),
            sprites: Copies::default(),

            unclosed: 0,
            may_restart: false,
        }
    }

    pub fn flush(&mut self, out: &mut ByteSink) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        out(&self.out)?;
        self.out.clear();
        Ok(())
    }

    pub fn finish(&mut self, out: &mut ByteSink) -> Result<()> {
        self.write_guard();
        self.signals.raw_text_ended.set(true);
        self.finish_raw_text()?;
        self.flush(out)
    }

    /// Takes a piece of the parser's output.
    pub fn pass_on(&mut self, chunk: &[u8]) {
        if let Err(error) = self.finish_raw_text() {
            self.failure.get_or_insert(error);
        }
        // An end tag such as `</br>` opens the body, where the CSP would be ignored.
        if chunk.starts_with(b"</") {
            self.write_guard();
            self.unclosed = self.unclosed.saturating_sub(1);
        }
        self.out.extend_from_slice(chunk);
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

    pub fn element(&mut self, element: &mut Element) -> Result<()> {
        self.finish_raw_text()?;
        if !element.removed() {
            self.rewrite_element(element)?;
        }
        let stays_open = !element.removed() && element.can_have_content();
        self.unclosed += usize::from(stays_open);
        self.may_restart = stays_open
            && self.signals.awaited.get() == 0
            && element.namespace_uri().ends_with("/xhtml");
        Ok(())
    }

    fn rewrite_element(&mut self, element: &mut Element) -> Result<()> {
        let kind = element.tag_name();
        let is_inner_button = kind == "button" && self.signals.is_in_button.get();
        if is_inner_button {
            // A parser would end the outer one here, and the end tags that follow would close too much.
            element.set_tag_name(INNER_BUTTON).map_err(|error| Error::Markup(error.to_string()))?;
        }
        let kind = if is_inner_button { INNER_BUTTON.to_owned() } else { kind };
        match kind.as_str() {
            "html" => {}
            "head" => element.prepend(&self.guard.take().unwrap_or_default(), ContentType::Html),
            _ => self.write_guard(),
        }
        self.track_tree(&kind, element);
        let is_raw_text = raw_text::is_raw_text(&kind);
        let is_concerned = is_raw_text
            || element::concerns_element(&kind)
            || (kind == "input" && self.rules.context.rewriter.policy.drops_unseen())
            || element.attributes().iter().any(|one| match one.name().as_str() {
                "href" if kind == "a" => !links::can_stay(self.rules.context, &one.value()),
                key => element::concerns_attribute(key, || one.value()),
            });
        if !is_concerned {
            return Ok(());
        }

        let was_frameset = kind == "frameset";
        let mut tag = decode_tag(element, kind);
        if tag.kind == "script"
            && let Some(text_of) =
                rules::script_as_text(&mut tag, self.rules.context.rewriter.policy.page_use())
        {
            self.rules.apply(&mut tag)?;
            self.begin_raw_text(element, RawText::shown(tag, text_of));
            return Ok(());
        }
        let mut markup = String::new();
        if tag.kind == "use" {
            // Ids do not reach across shadow roots, so each tree needs copies of its own.
            if self.signals.tree_changed.replace(false) {
                self.sprites = Copies::default();
            }
            markup = self.sprites.inline(self.rules.context, &mut tag)?;
        }
        let drops_unseen = self.rules.context.rewriter.policy.drops_unseen();
        match self.rules.apply(&mut tag)? {
            _ if tag.kind == "textarea" && drops_unseen && unseen::is_hidden_field(&tag) => {
                self.begin_raw_text(element, RawText::emptied(tag))
            }
            _ if is_raw_text => {
                self.begin_raw_text(element, RawText::new(tag, self.signals.is_in_select.get()))
            }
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
            "button" if self.rules.context.rewriter.producer.saves_trees() => {
                self.signals.is_in_button.set(true);
                self.at_end(element, |signals| signals.is_in_button.set(false));
            }
            "template" => {
                self.signals.tree_changed.set(true);
                self.at_end(element, |signals| signals.tree_changed.set(true));
            }
            _ => {}
        }
    }

    fn begin_raw_text(&mut self, element: &mut Element, raw_text: RawText) {
        self.raw_text = Some(raw_text);
        self.at_end(element, |signals| signals.raw_text_ended.set(true));
        element.remove();
    }

    /// Calls `signal` at the element's end, which is now if it can have no content.
    fn at_end(&self, element: &mut Element, signal: fn(&Signals)) {
        let signals = Rc::clone(&self.signals);
        match element.end_tag_handlers() {
            Some(handlers) => {
                signals.awaited.update(|count| count + 1);
                handlers.push(Box::new(move |_| {
                    signals.awaited.update(|count| count - 1);
                    signal(&signals);
                    Ok(())
                }));
            }
            None => signal(&signals),
        }
    }

    pub fn text(&mut self, chunk: &mut TextChunk) -> Result<()> {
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

    pub fn comment(&mut self, comment: &mut Comment) -> Result<()> {
        self.finish_raw_text()?;
        let text = comment.text();
        // Inside `<svg>` a browser takes this for a CDATA section, which ends somewhere else.
        if text.starts_with("[CDATA[") || self.rules.context.rewriter.policy.drops_unseen() {
            comment.remove();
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
