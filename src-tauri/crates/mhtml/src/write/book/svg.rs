//! A drawing as a file that a book's checker accepts. What is left out does not show in a picture anyway.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use quick_xml::events::{BytesStart, Event};

use super::svg_schema as schema;
use crate::base::text::escape;

const NAMESPACES: &str =
    " xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"";
const XHTML: &str = " xmlns=\"http://www.w3.org/1999/xhtml\"";

/// The HTML in a drawing is written as spans, and these start a line.
const BLOCKS: [&str; 10] = ["div", "p", "li", "tr", "pre", "h1", "h2", "h3", "h4", "section"];

/// An element that has started.
struct Open {
    /// As it is written. It is `None` if the element is left out.
    kind: Option<String>,
    is_html: bool,
}

#[derive(Default)]
struct Writer {
    xml: String,
    open: Vec<Open>,
    ids: HashSet<String>,
    /// The ids that links refer to.
    wanted: BTreeSet<String>,
    /// The presentation attributes as rules, which come first, so that a drawing's own sheet wins over them.
    rules: String,
    has_sheet: bool,
}

/// `None` if it is no well-formed drawing.
pub fn valid(file: &[u8]) -> Option<String> {
    let source = String::from_utf8_lossy(file);
    let mut reader = quick_xml::Reader::from_str(&source);
    reader.config_mut().expand_empty_elements = true;
    let mut writer = Writer { has_sheet: source.contains("<style"), ..Writer::default() };
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) => writer.start(&tag),
            Event::Text(text) => writer.text(&text),
            Event::CData(text) => writer.text(&text),
            Event::GeneralRef(name) => writer.text(&htmlize::unescape(format!("&{};", &*name))),
            Event::End(_) if writer.open.len() == 1 => return writer.finish(),
            Event::End(_) => writer.end(),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Pages make ids such as `:r1:`, which XML does not allow.
fn id_of(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && name.chars().all(is_plain)
    {
        return name.to_owned();
    }
    name.bytes().fold("id-".to_owned(), |id, byte| id + &format!("{byte:02x}"))
}

fn with_valid_ids(css: &str) -> String {
    let mut pieces = css.split("url(");
    let mut written = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (url, rest) = piece.split_once(')').unwrap_or((piece, ""));
        let _ = match url.trim_matches([' ', '"', '\'']).strip_prefix('#') {
            Some(name) => write!(written, "url(#{}){rest}", id_of(name)),
            None => write!(written, "url({piece}"),
        };
    }
    written
}

impl Writer {
    fn start(&mut self, tag: &BytesStart) {
        let name = tag.local_name();
        let name: &str = name.as_ref();
        let parent = self.open.last();
        let around = parent.map(|parent| parent.kind.as_deref());
        let is_html =
            parent.is_some_and(|parent| parent.is_html) || around == Some(Some("foreignObject"));
        let kind = match around {
            None if name == "svg" => Some("svg"),
            Some(Some("br")) => None,
            Some(Some(_)) if is_html && matches!(name, "style" | "svg") => None,
            Some(Some("foreignObject")) => Some("div"),
            Some(Some(_)) if is_html => {
                Some(if matches!(name, "b" | "i" | "br" | "sub" | "sup") { name } else { "span" })
            }
            // A link does nothing in a picture.
            Some(Some("text" | "tspan" | "textPath")) if name == "a" => Some("tspan"),
            Some(Some(parent)) => Some(if name == "a" { "g" } else { name })
                .filter(|kind| schema::can_hold(parent, kind)),
            _ => None,
        };
        let namespace = if parent.is_none() {
            NAMESPACES
        } else if kind == Some("div") {
            XHTML
        } else {
            ""
        };
        let display =
            if kind == Some("span") && BLOCKS.contains(&name) { "display:block;" } else { "" };
        let attributes = kind.and_then(|kind| self.attributes(kind, tag, display));
        let kind = kind.zip(attributes).map(|(kind, attributes)| {
            let _ = write!(self.xml, "<{kind}{namespace}{attributes}>");
            kind.to_owned()
        });
        self.open.push(Open { kind, is_html });
    }

    /// `None` if one is lacking that the element needs.
    fn attributes(&mut self, kind: &str, tag: &BytesStart, display: &str) -> Option<String> {
        if kind == "style" {
            return Some(" type=\"text/css\"".to_owned());
        }
        let (mut own, mut paint, mut style) = (Vec::new(), display.to_owned(), String::new());
        let (mut id, mut classes) = (None, String::new());
        for attribute in tag.attributes().flatten() {
            let value = htmlize::unescape(&*attribute.value).into_owned();
            let name = attribute.key.as_ref().trim_start_matches("xlink:").to_owned();
            match name.as_str() {
                "id" => id = Some(id_of(&value)),
                "class" => classes = value,
                "style" => style = with_valid_ids(&value),
                "xml:space" if value == "preserve" => paint += "white-space:pre;",
                _ if schema::is_presentation(&name) && !value.contains([';', '{', '}']) => {
                    // A style wants the unit that an attribute can do without.
                    let is_length = name.ends_with("-size") || name.ends_with("-spacing");
                    let unit = if is_length && value.parse::<f32>().is_ok() { "px" } else { "" };
                    let _ = write!(paint, "{name}:{}{unit};", with_valid_ids(&value));
                }
                _ if own.iter().any(|(known, _)| *known == name) => {}
                _ if schema::allows(kind, &name, &value) => own.push((name, value)),
                _ => {}
            }
        }
        if kind == "stop" && own.is_empty() {
            own.push(("offset".to_owned(), "0".to_owned()));
        }
        own.retain(|(name, value)| {
            name != "href" || value.starts_with(if kind == "image" { "data:" } else { "#" })
        });
        if !schema::required(kind).all(|needed| own.iter().any(|(name, _)| name == needed)) {
            return None;
        }
        if self.has_sheet && !paint.is_empty() {
            let class = format!("mhtml-{}", self.xml.len());
            let _ = write!(self.rules, ".{class}{{{}}}", std::mem::take(&mut paint));
            classes = format!("{classes} {class}");
        }
        own.extend([
            ("class".to_owned(), classes.trim().to_owned()),
            ("style".to_owned(), paint + &style),
        ]);
        own.extend(id.filter(|id| self.ids.insert(id.clone())).map(|id| ("id".to_owned(), id)));
        let mut written = String::new();
        for (name, value) in own.into_iter().filter(|(_, value)| !value.is_empty()) {
            let (prefix, value) = match value.strip_prefix('#') {
                Some(target) if name == "href" => ("xlink:", format!("#{}", self.want(target))),
                _ => (if name == "href" { "xlink:" } else { "" }, value),
            };
            let _ = write!(written, " {prefix}{name}=\"{}\"", escape(&value));
        }
        Some(written)
    }

    fn want(&mut self, name: &str) -> String {
        self.wanted.insert(id_of(name));
        id_of(name)
    }

    fn text(&mut self, text: &str) {
        let Some(Open { kind: Some(kind), is_html, .. }) = self.open.last() else { return };
        if (*is_html && kind != "br")
            || matches!(kind.as_str(), "text" | "tspan" | "textPath" | "style")
        {
            self.xml.push_str(&escape(text));
        }
    }

    fn end(&mut self) {
        if let Some(Open { kind: Some(kind), .. }) = self.open.pop() {
            let _ = write!(self.xml, "</{kind}>");
        }
    }

    fn finish(mut self) -> Option<String> {
        let after_root = self.xml.find('>')? + 1;
        // A link to nothing is an error, and one to an empty symbol is not.
        for id in self.wanted.iter().filter(|id| !self.ids.contains(*id)) {
            let _ = write!(self.xml, "<symbol id=\"{id}\"/>");
        }
        if !self.rules.is_empty() {
            let rules = format!("<style type=\"text/css\">{}</style>", escape(&self.rules));
            self.xml.insert_str(after_root, &rules);
        }
        Some(self.xml + "</svg>")
    }
}
