//! A small tree, for the pieces of a page that have to be seen whole and for those that we make.

use super::{Event, EventSink, Events, Tag, kinds};
use crate::Result;

#[derive(Clone, Debug)]
pub struct Element {
    pub tag: Tag,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Element(Element),
    Text(String),
    Comment(String),
}

impl From<Element> for Node {
    fn from(element: Element) -> Self {
        Self::Element(element)
    }
}

impl From<String> for Node {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Node {
    pub fn emit(self, out: &mut EventSink) -> Result<()> {
        match self {
            Self::Element(element) => element.emit(out),
            Self::Text(text) => out(Event::Text(&text)),
            Self::Comment(text) => out(Event::Comment(&text)),
        }
    }
}

impl Element {
    pub fn new(kind: &str) -> Self {
        Tag::new(kind.to_owned(), kind.to_ascii_lowercase(), std::iter::empty()).into()
    }

    /// The tree of all `events`, under a `<div>`.
    pub fn of(events: impl Events) -> Result<Self> {
        let mut builder = Builder(vec![Self::new("div")]);
        events(&mut |event| {
            builder.add(event);
            Ok(())
        })?;
        Ok(builder.0.into_iter().next().unwrap_or_else(|| Self::new("div")))
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.tag.set(name, value.to_string());
        self
    }

    #[must_use]
    pub fn holding(self, child: impl Into<Node>) -> Self {
        self.holding_all([child])
    }

    #[must_use]
    pub fn holding_all(mut self, children: impl IntoIterator<Item = impl Into<Node>>) -> Self {
        self.children.extend(children.into_iter().map(Into::into));
        self
    }

    pub fn kind(&self) -> &str {
        &self.tag.kind
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.tag.get(name)
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            _ => None,
        })
    }

    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.elements().find(|child| child.kind() == kind)
    }

    /// This element and all inside it, in order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.elements().rev());
            Some(next)
        })
    }

    /// The text as it stands in the source.
    pub fn raw_text(&self) -> String {
        let mut text = String::new();
        self.append_text(&mut text, false);
        text
    }

    /// The text on one line, with single spaces between its words.
    pub fn words(&self) -> String {
        let mut text = String::new();
        self.append_text(&mut text, true);
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn append_text(&self, text: &mut String, separates_blocks: bool) {
        for child in &self.children {
            match child {
                Node::Text(piece) => text.push_str(piece),
                Node::Element(inner) => {
                    let is_apart =
                        kinds::is_block(inner.kind()) || matches!(inner.kind(), "br" | "td");
                    let gap = if separates_blocks && is_apart { " " } else { "" };
                    text.push_str(gap);
                    inner.append_text(text, separates_blocks);
                    text.push_str(gap);
                }
                Node::Comment(_) => {}
            }
        }
    }

    pub fn emit(self, out: &mut EventSink) -> Result<()> {
        self.emit_around(out, |_| Ok(()))
    }

    /// Emits the element with `content` after its own children.
    pub fn emit_around(self, out: &mut EventSink, content: impl Events) -> Result<()> {
        let kind = self.tag.kind.clone();
        out(Event::Open(self.tag))?;
        for child in self.children {
            child.emit(out)?;
        }
        content(out)?;
        out(Event::Close { kind: &kind, is_written: !kinds::is_void(&kind), at: None })
    }
}

impl From<Tag> for Element {
    fn from(tag: Tag) -> Self {
        Self { tag, children: Vec::new() }
    }
}

/// The elements that are still open, outermost first.
struct Builder(Vec<Element>);

impl Builder {
    /// Returns the outermost element once it is complete.
    fn add(&mut self, event: Event) -> Option<Element> {
        let node = match event {
            Event::Open(tag) => {
                self.0.push(tag.into());
                return None;
            }
            Event::Close { .. } if self.0.len() == 1 => return self.0.pop(),
            Event::Close { .. } => self.0.pop()?.into(),
            Event::Text(text) => text.into(),
            Event::Comment(text) => Node::Comment(text.to_owned()),
            Event::StrayEnd(_) | Event::Doctype(_) => return None,
        };
        self.0.last_mut()?.children.push(node);
        None
    }
}

pub enum Piece<'a> {
    Event(Event<'a>),
    Whole(Element),
}

/// Passes `events` on, but each element that `is_wanted` as one piece.
pub fn gather(
    events: impl Events,
    mut is_wanted: impl FnMut(&Tag) -> bool,
    mut visit: impl FnMut(Piece) -> Result<()>,
) -> Result<()> {
    let mut builder = Builder(Vec::new());
    events(&mut |event| {
        if builder.0.is_empty() && !matches!(&event, Event::Open(tag) if is_wanted(tag)) {
            return visit(Piece::Event(event));
        }
        builder.add(event).map_or(Ok(()), |whole| visit(Piece::Whole(whole)))
    })
}
