//! Reads XML into a flat, balanced list of nodes, with entities resolved and the DTD left behind.

use std::borrow::Cow;
use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::rewrite::tag::{Attribute, Tag};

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

pub struct Nodes<'a> {
    reader: Reader<&'a [u8]>,
    entities: HashMap<String, String>,
    open: Vec<String>,
    is_finished: bool,
    /// Whether reading stopped at a fault. The open elements are closed all the same.
    pub is_malformed: bool,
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
            is_malformed: false,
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
            Some((name.to_owned(), htmlize::unescape(value).into_owned()))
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
                Some((value, rest)) => text.extend([value, rest]),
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
            value: self.unescape(&attribute.value),
        });
        let kind = name.rsplit(':').next()?.to_ascii_lowercase();
        Some(Tag::new(name.to_owned(), kind, attributes))
    }

    fn stop(&mut self, is_malformed: bool) {
        (self.is_finished, self.is_malformed) = (true, is_malformed);
    }
}

impl Iterator for Nodes<'_> {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        let text = |text: Cow<str>| Some(Node::Text(text.into_owned()));
        while !self.is_finished {
            match self.reader.read_event() {
                Ok(Event::Start(start)) => match self.tag(&start) {
                    Some(tag) => {
                        self.open.push(tag.name.clone());
                        return Some(Node::Open(tag));
                    }
                    None => self.stop(true),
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
                    if let Some(href) =
                        value("href").filter(|_| value("type").is_none_or(|t| t == "text/css"))
                    {
                        return Some(Node::StyleSheet(href));
                    }
                }
                Ok(Event::Eof) => self.stop(!self.open.is_empty()),
                Ok(_) => {}
                Err(_) => self.stop(true),
            }
        }
        self.open.pop().map(Node::Close)
    }
}
