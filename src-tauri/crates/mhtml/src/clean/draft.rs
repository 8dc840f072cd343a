//! One page or one SVG file while it is being cleaned: its tree, what of that stays, and the changes to its text.

use std::collections::{HashMap, HashSet};

use crate::markup::xml::{Node, Nodes};
use crate::markup::{self, Element, Event, EventSink, NodeId, NodeRef, TagRange, Tree};
use crate::reading::sight::{Facts, Sight, Sighting, sight};
use crate::site::Site;
use crate::style::Sheets;
use crate::{Error, Progress, Result};

/// Elements inside each other in an SVG file. The parser of pages has a limit of its own.
const DEEPEST_XML: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Root,
    /// A page that a link leads to.
    Linked,
    Framed,
    Svg,
}

pub struct Source<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// It tells the page from all others, whatever is edited.
    pub name: &'a str,
    /// That of its window or its frame, in pixels.
    pub width: u32,
}

pub struct Draft {
    pub kind: Kind,
    pub name: String,
    pub width: u32,
    pub tree: Tree,
    pub facts: Facts,
    pub written: Written,
    /// The texts that have been changed.
    pub texts: HashMap<NodeId, String>,
    /// The elements that a bar stands for.
    pub barred: HashSet<NodeId>,
    /// The cells that were removed, and keep their places.
    pub gaps: HashSet<NodeId>,
    /// The elements around a text that is blacked out. Their addresses and labels may repeat it.
    pub around_bars: HashSet<NodeId>,
    /// The elements around a box that was removed. Their custom properties may hold its picture.
    pub around_removed: HashSet<NodeId>,
}

/// What a tree does not keep of its source. Elements are told by their tags.
#[derive(Default)]
pub struct Written {
    pub doctype: String,
    sheets: HashMap<TagRange, String>,
    /// XML minds the letter case of a name.
    names: HashMap<TagRange, String>,
}

impl Draft {
    pub fn load(
        source: &Source,
        site: &Site,
        sheets: &Sheets,
        progress: &Progress,
    ) -> Result<Self> {
        let (mut written, mut sheet) = (Written::default(), None);
        let events = |out: &mut EventSink| {
            let mut noting = |event: Event| {
                match &event {
                    Event::Doctype(text) if written.doctype.is_empty() => {
                        written.doctype = (*text).to_owned()
                    }
                    Event::Open(tag) if tag.kind == "style" => sheet = Some(tag.span),
                    Event::Open(tag) if tag.name != tag.kind => {
                        _ = written.names.insert(tag.span, tag.name.clone())
                    }
                    Event::Text(text) if let Some(tag) = sheet => {
                        written.sheets.entry(tag).or_default().push_str(text)
                    }
                    Event::Close { .. } => sheet = None,
                    // A browser makes an empty paragraph of this.
                    Event::StrayEnd("p") => return Element::new("p").emit(out),
                    _ => {}
                }
                out(event)
            };
            if source.kind == Kind::Svg {
                parse_xml(source.text, &mut noting)
            } else {
                markup::parse_str(source.text, &mut noting)
            }
        };
        let Sighting { tree, facts } =
            sight(site, site.contents.root, events, sheets, source.width, progress)?;
        let (texts, barred, gaps, around_bars, around_removed) = Default::default();
        let (kind, name, width) = (source.kind, source.name.to_owned(), source.width);
        Ok(Self {
            kind,
            name,
            width,
            tree,
            facts,
            written,
            texts,
            barred,
            gaps,
            around_bars,
            around_removed,
        })
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeRef<'_>> {
        self.tree.node(1).descendants()
    }

    pub fn sight(&self, node: NodeRef) -> Sight {
        self.facts.sights[node.id as usize]
    }

    pub fn shown(&self) -> impl Iterator<Item = NodeRef<'_>> {
        self.nodes().filter(|node| self.sight(*node) == Sight::Shown)
    }

    pub fn shows_nothing(&self) -> bool {
        let is_content = |node: NodeRef| {
            matches!(node.kind(), "img" | "svg" | "iframe" | "frame")
                || !self.text(node).trim().is_empty()
        };
        !self.shown().any(is_content)
    }

    /// As it is by now. An element has none, unless it is a field with a value.
    pub fn text<'a>(&'a self, node: NodeRef<'a>) -> &'a str {
        let own = if node.kind() == "input" { node.get("value") } else { node.as_text() };
        self.texts.get(&node.id).map(String::as_str).or(own).unwrap_or_default()
    }

    pub fn shown_text(&self, element: NodeRef) -> String {
        element
            .descendants()
            .filter(|node| self.sight(*node) == Sight::Shown)
            .map(|node| self.text(node))
            .collect()
    }

    /// The text of a `style` element.
    pub fn sheet_in(&self, node: NodeRef) -> &str {
        node.tag_range().and_then(|tag| self.written.sheets.get(&tag)).map_or("", |css| css)
    }

    pub fn written_name<'a>(&'a self, node: NodeRef<'a>) -> &'a str {
        node.tag_range()
            .and_then(|tag| self.written.names.get(&tag))
            .map_or(node.kind(), |name| name)
    }

    pub fn name_of_box(&self, node: NodeRef) -> String {
        format!("{}.{}", self.name, node.id)
    }

    pub fn box_named(&self, name: &str) -> Option<NodeId> {
        let id = name.strip_prefix(&self.name)?.strip_prefix('.')?.parse().ok()?;
        (id < self.tree.len() && self.tree.node(id).is_element()).then_some(id)
    }

    pub fn empty(&mut self, id: NodeId) {
        self.facts.sights[id as usize + 1..self.tree.node(id).end() as usize].fill(Sight::Gone);
    }
}

fn parse_xml(xml: &str, out: &mut EventSink) -> Result<()> {
    let mut depth = 0_usize;
    for (node, number) in Nodes::new(xml).zip(0..) {
        match node {
            Node::Open(_) if depth == DEEPEST_XML => {
                return Err(Error::NotClean(format!(
                    "a drawing is more than {DEEPEST_XML} levels deep"
                )));
            }
            Node::Open(mut tag) => {
                (tag.span, depth) = (TagRange { start: number, end: number + 1 }, depth + 1);
                out(Event::Open(tag))?;
            }
            Node::Close(name) => {
                depth = depth.saturating_sub(1);
                out(Event::Close { kind: &name, is_written: true, at: None })?;
            }
            Node::Text(text) if depth > 0 => out(Event::Text(&text))?,
            _ => {}
        }
    }
    Ok(())
}
