//! Reads XML into a flat, balanced list of nodes, with entities resolved and the DTD left behind.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::base::text::escape;
use crate::markup::tag::{Attribute, Tag};
use crate::{Warning, WarningKind};

pub enum Node {
    Open(Tag),
    /// The name as the start tag has it.
    Close(String),
    Text(String),
    Comment(String),
    /// The `href` of an `xml-stylesheet` instruction for CSS.
    StyleSheet(String),
}

/// Bounds what one reference to an entity of the DTD can grow into.
const LONGEST_ENTITY: usize = 512;
/// Bounds what all of them together can grow into, as a multiple of the document's length.
const MOST_GROWTH: usize = 8;

#[derive(Clone, Copy)]
pub enum Fault {
    Malformed,
    TooMuchGrowth,
}

impl Fault {
    pub fn warning(self, part: usize) -> Warning {
        match self {
            Self::Malformed => Warning::new(WarningKind::MalformedXml, Some(part)),
            Self::TooMuchGrowth => {
                let limit = format!("entities may make XML {MOST_GROWTH} times as long");
                Warning::detailed(WarningKind::PastLimit, part, limit)
            }
        }
    }
}

pub struct Nodes<'a> {
    reader: Reader<&'a [u8]>,
    /// Each entity's text, and the length of that once it is escaped again.
    entities: HashMap<String, (String, usize)>,
    /// What entities may still add; `None` once they have asked for more.
    room: Cell<Option<usize>>,
    open: Vec<String>,
    is_finished: bool,
    /// What reading stopped at. The open elements are closed all the same.
    pub fault: Option<Fault>,
}

impl<'a> Nodes<'a> {
    pub fn new(xml: &'a str) -> Self {
        let mut reader = Reader::from_str(xml.trim_start());
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self {
            reader,
            entities: HashMap::new(),
            open: Vec::new(),
            is_finished: false,
            room: Cell::new(Some(xml.len().saturating_mul(MOST_GROWTH))),
            fault: None,
        }
    }

    /// Illustrator declares its namespaces as entities. They are text here, never markup.
    fn read_entities(&mut self, dtd: &str) {
        let declared = dtd.split("<!ENTITY").skip(1).filter_map(|declaration| {
            let (name, rest) = declaration.trim_start().split_once(char::is_whitespace)?;
            let rest = rest.trim_start();
            let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
            let value =
                rest[1..].split(quote).next().filter(|value| value.len() <= LONGEST_ENTITY)?;
            let text = htmlize::unescape(value).into_owned();
            let escaped_len = escape(&text).len();
            Some((name.to_owned(), (text, escaped_len)))
        });
        self.entities.extend(declared);
    }

    fn unescape(&self, raw: &str) -> String {
        let mut pieces = raw.split('&');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let declared = piece
                .split_once(';')
                .and_then(|(name, rest)| Some((self.entities.get(name)?, rest)));
            match declared {
                Some(((value, len), rest)) => {
                    self.room.update(|room| room?.checked_sub(*len));
                    if self.room.get().is_none() {
                        break;
                    }
                    text.extend([value, rest]);
                }
                None => text.push_str(&htmlize::unescape_attribute(format!("&{piece}"))),
            }
        }
        text
    }

    fn tag(&self, start: &BytesStart) -> Option<Tag> {
        let name: &str = start.name().into_inner();
        let is_name = |c: char| c.is_alphanumeric() || matches!(c, ':' | '-' | '_' | '.');
        if name.is_empty() || !name.chars().all(is_name) {
            return None;
        }
        let mut attributes = start.html_attributes();
        let attributes = attributes.with_checks(false).flatten().map(|attribute| Attribute {
            name: attribute.key.into_inner().to_owned(),
            value: self.unescape(&attribute.value.replace(['\n', '\t'], " ")),
        });
        let kind = name.rsplit(':').next()?.to_ascii_lowercase();
        Some(Tag::new(name.to_owned(), kind, attributes))
    }

    fn stop(&mut self, fault: Option<Fault>) {
        (self.is_finished, self.fault) = (true, fault);
    }
}

impl Iterator for Nodes<'_> {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        let text = |text: Cow<str>| Some(Node::Text(text.into_owned()));
        while !self.is_finished {
            match self.reader.read_event() {
                _ if self.room.get().is_none() => self.stop(Some(Fault::TooMuchGrowth)),
                Ok(Event::Start(start)) => match self.tag(&start) {
                    _ if self.room.get().is_none() => self.stop(Some(Fault::TooMuchGrowth)),
                    Some(tag) => {
                        self.open.push(tag.name.clone());
                        return Some(Node::Open(tag));
                    }
                    None => self.stop(Some(Fault::Malformed)),
                },
                Ok(Event::End(_)) => return self.open.pop().map(Node::Close),
                Ok(Event::Text(content)) => return text(content.into_inner()),
                Ok(Event::CData(content)) => return text(content.into_inner()),
                Ok(Event::GeneralRef(name)) => {
                    return text(self.unescape(&format!("&{};", name.into_inner())).into());
                }
                Ok(Event::Comment(content)) => {
                    return Some(Node::Comment(content.into_inner().into()));
                }
                Ok(Event::DocType(dtd)) => self.read_entities(&dtd.into_inner()),
                Ok(Event::PI(instruction)) if instruction.target() == "xml-stylesheet" => {
                    let value = |name: &str| {
                        let mut attributes = instruction.attributes();
                        let found = attributes
                            .with_checks(false)
                            .flatten()
                            .find(|one| one.key.into_inner() == name);
                        found.map(|one| self.unescape(&one.value))
                    };
                    if let Some(href) = value("href")
                        && value("type").is_none_or(|kind| kind == "text/css")
                    {
                        return Some(Node::StyleSheet(href));
                    }
                }
                Ok(Event::Eof) => self.stop(self.open.last().map(|_| Fault::Malformed)),
                Ok(_) => {}
                Err(_) => self.stop(Some(Fault::Malformed)),
            }
        }
        self.open.pop().map(Node::Close)
    }
}

/// Consumes the rest of the element that has just been opened, and returns the text in it.
pub fn text_to_end(nodes: &mut Nodes) -> String {
    let (mut text, mut depth) = (String::new(), 1);
    while depth > 0
        && let Some(node) = nodes.next()
    {
        match node {
            Node::Open(_) => depth += 1,
            Node::Close(_) => depth -= 1,
            Node::Text(piece) => text.push_str(&piece),
            Node::Comment(_) | Node::StyleSheet(_) => {}
        }
    }
    text
}
