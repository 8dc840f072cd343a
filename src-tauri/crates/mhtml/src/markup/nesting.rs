//! Works out where each element ends, from the stack of open elements alone. A full tree builder
//! also moves what it has already built, which a stream cannot do.

use super::kinds::{self, is_barrier, is_block, is_heading, is_table_part};
use super::tokens::Token;
use super::{Event, EventSink, Tag};
use crate::Result;

/// At this depth the inner half is closed, so that unclosed tags cost neither time nor stack.
const DEEPEST: usize = 256;

struct Open {
    kind: String,
    is_barrier: bool,
    is_block: bool,
    /// Its end tag came while a block inside it was open, so it ends with that block.
    is_due: bool,
}

#[derive(Default)]
pub struct Nesting {
    open: Vec<Open>,
    has_doctype: bool,
    /// Where the latest tag starts in the text.
    tag_start: Option<u64>,
}

impl Nesting {
    pub fn token(&mut self, token: Token, out: &mut EventSink) -> Result<()> {
        match token {
            Token::Start { tag, is_self_closing } => {
                self.tag_start = Some(tag.span.start);
                self.start(tag, is_self_closing, out)
            }
            Token::End(kind, start) => {
                self.tag_start = Some(start);
                self.end(&kind, out)
            }
            Token::Text(text) => {
                if self.top() == "head" && !text.trim_ascii().is_empty() {
                    self.close_to(self.open.len() - 1, out)?;
                }
                out(Event::Text(&text))
            }
            Token::Comment(text) => out(Event::Comment(&text)),
            Token::Doctype(text) => {
                self.has_doctype = true;
                out(Event::Doctype(&text))
            }
        }
    }

    /// Writes the missing end tags, so that something else can follow the page.
    pub fn finish(mut self, out: &mut EventSink) -> Result<()> {
        while let Some(Open { kind, .. }) = self.open.pop() {
            out(Event::Close {
                kind: &kind,
                is_written: !matches!(&*kind, "html" | "body"),
                at: None,
            })?;
        }
        Ok(())
    }

    fn top(&self) -> &str {
        self.open.last().map_or("", |open| &open.kind)
    }

    /// The innermost element that `is_wanted`, unless one that `stops` the search comes first.
    fn find(
        &self,
        is_wanted: impl Fn(&str) -> bool,
        stops: impl Fn(&Open) -> bool,
    ) -> Option<usize> {
        let at = self.open.iter().rposition(|open| is_wanted(&open.kind) || stops(open))?;
        is_wanted(&self.open[at].kind).then_some(at)
    }

    fn close_to(&mut self, depth: usize, out: &mut EventSink) -> Result<()> {
        while let Some(open) = (self.open.len() > depth).then(|| self.open.pop()).flatten() {
            out(Event::Close { kind: &open.kind, is_written: false, at: self.tag_start })?;
        }
        Ok(())
    }

    fn close_due(&mut self, out: &mut EventSink) -> Result<()> {
        let depth = self.open.iter().rposition(|open| !open.is_due).map_or(0, |at| at + 1);
        self.close_to(depth, out)
    }

    fn start(&mut self, tag: Tag, is_self_closing: bool, out: &mut EventSink) -> Result<()> {
        let kind = tag.kind.clone();
        if let Some(depth) = self.ended_by(&kind) {
            self.close_to(depth, out)?;
            self.close_due(out)?;
        }
        let ends_paragraph = is_block(&kind) || (kind == "table" && self.has_doctype);
        if ends_paragraph && let Some(depth) = self.find(|k| k == "p", |open| open.is_barrier) {
            self.close_to(depth, out)?;
        }
        if self.open.len() >= DEEPEST {
            self.close_to(DEEPEST / 2, out)?;
        }
        out(Event::Open(tag))?;
        let is_repeated = matches!(&*kind, "html" | "head" | "body")
            && self.find(|k| k == kind || k == "body", |_| false).is_some();
        let is_closed = is_self_closing && self.can_close_itself(&kind);
        if kinds::is_void(&kind) || is_repeated {
            return out(Event::Close { kind: &kind, is_written: false, at: None });
        } else if is_closed {
            return out(Event::Close { kind: &kind, is_written: true, at: None });
        }
        let (is_barrier, is_block) = (is_barrier(&kind), is_block(&kind));
        self.open.push(Open { kind, is_barrier, is_block, is_due: false });
        Ok(())
    }

    /// The depth that is left once a start tag has ended all that it ends, paragraphs aside.
    fn ended_by(&self, kind: &str) -> Option<usize> {
        let top = self.open.len().checked_sub(1)?;
        let inside = |parents: &[&str]| {
            self.find(|k| parents.contains(&k), |open| open.kind == "template").map(|at| at + 1)
        };
        let ends_items = |open: &Open| {
            open.is_barrier || (open.is_block && !matches!(&*open.kind, "p" | "div" | "address"))
        };
        match kind {
            _ if self.top() == "head" => (!kinds::belongs_in_head(kind)).then_some(top),
            "td" | "th" => inside(&["tr", "tbody", "thead", "tfoot", "table"]),
            "tr" => inside(&["tbody", "thead", "tfoot", "table"]),
            _ if is_table_part(kind) => inside(&["table"]),
            "table" => self.find(|k| k == "table", |open| open.is_barrier),
            "li" => self.find(|k| k == "li", ends_items),
            "dt" | "dd" => self.find(|k| matches!(k, "dt" | "dd"), ends_items),
            "a" | "button" => self.find(|k| k == kind, |open| open.is_barrier || open.is_block),
            "option" | "optgroup" => (self.top() == "option").then_some(top),
            "rt" | "rp" => matches!(self.top(), "rt" | "rp").then_some(top),
            "body" => self.find(|k| k == "head", |_| false),
            _ => (is_heading(kind) && is_heading(self.top())).then_some(top),
        }
    }

    fn can_close_itself(&self, kind: &str) -> bool {
        let is_foreign = |kind: &str| matches!(kind, "svg" | "math");
        kind.contains(':')
            || matches!(kind, "title" | "style")
            || is_foreign(kind)
            || self.find(is_foreign, |open| open.kind == "foreignobject").is_some()
    }

    fn end(&mut self, kind: &str, out: &mut EventSink) -> Result<()> {
        let is_wanted = |open: &str| open == kind || (is_heading(open) && is_heading(kind));
        let found = match kind {
            // What follows these still goes into the body.
            "html" | "body" => None,
            "template" => self.find(is_wanted, |_| false),
            _ if kind == "table" || is_table_part(kind) || kind.starts_with("v:") => {
                self.find(is_wanted, |open| matches!(&*open.kind, "table" | "template"))
            }
            "li" => {
                self.find(is_wanted, |open| open.is_barrier || matches!(&*open.kind, "ul" | "ol"))
            }
            _ => self.find(is_wanted, |open| open.is_barrier),
        };
        let Some(at) = found else { return out(Event::StrayEnd(kind)) };
        let Open { is_block, is_barrier, .. } = self.open[at];
        let is_inline = !(is_block || is_barrier || is_table_part(kind) || kind.contains(':'));
        if is_inline && self.open[at..].iter().any(|open| open.is_block) {
            self.open[at].is_due = true;
            return out(Event::StrayEnd(kind));
        }
        self.close_to(at + 1, out)?;
        if let Some(open) = self.open.pop() {
            out(Event::Close { kind: &open.kind, is_written: true, at: self.tag_start })?;
        }
        self.close_due(out)
    }
}
