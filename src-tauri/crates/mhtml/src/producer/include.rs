//! Puts the body of one page into another, with its styles kept from reaching the rest.

use std::collections::HashSet;
use std::fmt::Write;

use super::page::Page;
use crate::Result;
use crate::archive::Syntax;
use crate::markup::{Element, Event, EventSink, Events, Piece, Tag, belongs_in_head, css, gather};

/// Finds where a page's body starts, which need not have a tag.
#[derive(Default)]
pub struct BodyStart {
    is_past: bool,
    /// How many elements are open that can stand in the head.
    depth: usize,
}

impl BodyStart {
    /// Whether `event` is the body's tag or, without one, the first thing in the body.
    pub fn is_at(&mut self, event: &Event) -> bool {
        let is_frame = |kind: &str| matches!(kind, "html" | "head");
        let is_start = match event {
            _ if self.is_past => false,
            Event::Open(tag) if is_frame(&tag.kind) => false,
            Event::Open(tag) if tag.kind == "body" => true,
            Event::Open(tag) if self.depth == 0 && !belongs_in_head(&tag.kind) => true,
            Event::Open(_) => {
                self.depth += 1;
                false
            }
            Event::Close { kind, .. } if !is_frame(kind) => {
                self.depth = self.depth.saturating_sub(1);
                false
            }
            Event::Text(_) => self.depth == 0 && !event.is_blank(),
            _ => false,
        };
        self.is_past |= is_start;
        is_start
    }

    /// Passes `event` on, with what `insert` emits as the first thing in the body.
    pub fn pass(&mut self, event: Event, out: &mut EventSink, insert: impl Events) -> Result<()> {
        match (self.is_at(&event), event) {
            (false, event) => out(event),
            (true, Event::Open(tag)) if tag.kind == "body" => {
                out(Event::Open(tag))?;
                insert(out)
            }
            (true, event) => {
                insert(out)?;
                out(event)
            }
        }
    }

    pub fn is_past(&self) -> bool {
        self.is_past
    }
}

/// Remembers the style sheets that the pages so far have brought.
#[derive(Default)]
pub struct Includer {
    sheets: HashSet<usize>,
    is_alone: bool,
}

impl Includer {
    /// Emits `content`, which is `page`'s, inside `wrapper`. A `<body>` gets the page's attributes.
    pub fn include(
        &mut self,
        page: &Page,
        mut wrapper: Tag,
        content: impl Events,
        out: &mut EventSink,
    ) -> Result<()> {
        let kind = wrapper.kind.clone();
        self.is_alone = kind == "body";
        add_class(&mut wrapper, &scope_of(page.part));
        let (mut wrapper, mut start) = (Some(wrapper), BodyStart::default());
        page.emit_base(out)?;
        let is_apart = |tag: &Tag| matches!(&*tag.kind, "style" | "link" | "script" | "title");
        gather(content, is_apart, |piece| match piece {
            Piece::Whole(element) => self.style(page, &element, wrapper.as_mut(), out),
            Piece::Event(event) => {
                if start.is_at(&event)
                    && let Some(wrapper) = wrapper.take()
                {
                    open(page, wrapper, &event, out)?;
                }
                if start.is_past() { pass_content(event, out) } else { Ok(()) }
            }
        })?;
        wrapper.map_or(Ok(()), |empty| out(Event::Open(empty)))?;
        out(Event::Close { kind: &kind, is_written: kind != "body", at: None })
    }

    fn style(
        &mut self,
        page: &Page,
        element: &Element,
        wrapper: Option<&mut Tag>,
        out: &mut EventSink,
    ) -> Result<()> {
        // A page that is the whole body has nothing to keep its styles from, and can link to them.
        if self.is_alone && matches!(element.kind(), "style" | "link") {
            return element.clone().emit(out);
        }
        let is =
            |name, value: &str| element.get(name).is_some_and(|v| v.eq_ignore_ascii_case(value));
        if element.kind() == "style" && !is("media", "print") {
            return scoped(&element.raw_text(), page.part).emit(out);
        }
        if !is("rel", "stylesheet") || is("media", "print") {
            return Ok(());
        }
        let (job, reference) = (page.job, element.get("href").unwrap_or_default());
        let is_css = |part: &usize| job.contents.format(*part).syntax == Syntax::Css;
        let Some(sheet) = page.find(reference).filter(is_css) else {
            // The rewriter reports it as missing.
            return element.clone().emit(out);
        };
        if let Some(wrapper) = wrapper {
            add_class(wrapper, &scope_of(sheet));
        }
        if self.sheets.insert(sheet) {
            job.page(sheet)?.emit_base(out)?;
            scoped(&job.contents.read_text(sheet, job.progress)?.0, sheet).emit(out)?;
            page.emit_base(out)?;
        }
        Ok(())
    }
}

fn open(page: &Page, mut wrapper: Tag, first: &Event, out: &mut EventSink) -> Result<()> {
    match first {
        Event::Open(body) if body.kind == "body" && wrapper.kind == "body" => {
            add_class(&mut wrapper, body.get("class").unwrap_or_default());
            let own = body.attributes.iter().filter(|one| one.name != "class");
            wrapper.attributes.extend(own.cloned());
        }
        Event::Open(body) if let Some(colour) = body.get("link") => {
            scoped(&format!("a:any-link{{color:{colour}}}"), page.part).emit(out)?;
        }
        _ => {}
    }
    out(Event::Open(wrapper))
}

/// Leaves out what belongs to a whole page, and end tags that could close the wrapper.
fn pass_content(event: Event, out: &mut EventSink) -> Result<()> {
    let is_frame = |kind: &str| matches!(kind, "html" | "head" | "body" | "base" | "meta");
    match event {
        Event::Open(Tag { ref kind, .. }) if is_frame(kind) => Ok(()),
        Event::Close { kind, .. } if is_frame(kind) => Ok(()),
        Event::StrayEnd("div" | "section" | "body" | "html") | Event::Doctype(_) => Ok(()),
        other => out(other),
    }
}

fn scope_of(part: usize) -> String {
    format!("mhtml-part-{part}")
}

pub fn add_class(tag: &mut Tag, class: &str) {
    let classes = format!("{} {class}", tag.take("class").unwrap_or_default());
    tag.set("class", classes.trim());
}

/// The rules of `sheet` for what lies in the scope of `part`. At-rules are left out.
fn scoped(sheet: &str, part: usize) -> Element {
    let (scope, mut text) = (scope_of(part), String::new());
    for (selectors, declarations) in css::rules(sheet).filter(|rule| !rule.0.starts_with('@')) {
        let limited = css::selectors(selectors).map(|selector| {
            let is_page = ["html", "body"].iter().any(|page| selector.eq_ignore_ascii_case(page));
            format!(".{scope} {}", if is_page { "" } else { selector })
        });
        let _ = write!(text, "{}{{{declarations}}}", limited.collect::<Vec<_>>().join(","));
    }
    Element::new("style").holding(text)
}

/// The start of a page of ours, up to its body.
pub fn emit_head(doctype: Option<&str>, title: &str, css: &str, out: &mut EventSink) -> Result<()> {
    doctype.map_or(Ok(()), |doctype| out(Event::Doctype(doctype)))?;
    Element::new("head")
        .holding(Element::new("meta").with("charset", "utf-8"))
        .holding(Element::new("title").holding(title))
        .holding(Element::new("style").holding(css))
        .emit(out)
}
