//! What each element means to a reader.

use super::block::{Gap, Inline, Marks};
use super::line::words;
use super::look::Look;
use super::{code, formula};
use crate::markup::{Tag, is_block};
use crate::resolve::PART_SCHEME;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Inline,
    /// A button or a field, whose words stand apart.
    Control,
    Link,
    Break,
    /// The reading of a Chinese or Japanese word.
    Ruby,
    /// The number or the bullet of one of Office's list items.
    Label,
    /// Any other box that starts a line.
    Box,
    Paragraph,
    Heading(u8),
    Quote,
    Rule,
    Code {
        keeps_lines: bool,
    },
    LineOfCode,
    List,
    Item,
    Table,
    Caption,
    RowGroup,
    Row,
    Cell {
        is_header: bool,
    },
}

impl Role {
    /// What separates the element from its neighbours, if it is a block.
    pub fn gap(self) -> Option<Gap> {
        match self {
            Self::Inline
            | Self::Control
            | Self::Link
            | Self::Break
            | Self::Ruby
            | Self::Label
            | Self::LineOfCode => None,
            Self::Paragraph
            | Self::Heading(_)
            | Self::Quote
            | Self::Rule
            | Self::Code { .. }
            | Self::Table => Some(Gap::BlankLine),
            _ => Some(Gap::Line),
        }
    }
}

pub fn of(tag: &Tag, look: &Look, is_in_table: bool) -> Role {
    let stated =
        tag.get("role").filter(|_| matches!(&*tag.kind, "div" | "span")).unwrap_or_default();
    match (tag.kind.as_str(), stated) {
        ("pre" | "listing", _) => Role::Code { keeps_lines: true },
        ("code", _) if look.is_block && look.keeps_lines == Some(true) => {
            Role::Code { keeps_lines: true }
        }
        ("div" | "table", _) if code::is_box(tag) => Role::Code { keeps_lines: false },
        ("table", _) | (_, "table" | "grid") => Role::Table,
        ("tr", _) | (_, "row") if is_in_table => Role::Row,
        ("td", _) | (_, "cell" | "gridcell") if is_in_table => Role::Cell { is_header: false },
        ("th", _) | (_, "columnheader" | "rowheader") if is_in_table => {
            Role::Cell { is_header: true }
        }
        ("thead" | "tbody" | "tfoot", _) => Role::RowGroup,
        ("caption", _) => Role::Caption,
        ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => {
            Role::Heading(tag.kind.as_bytes()[1] - b'0')
        }
        (_, "heading") => Role::Heading(
            tag.get("aria-level").and_then(|level| level.parse().ok()).unwrap_or(2_u8).clamp(1, 6),
        ),
        ("p", _) if tag.get("class") == Some("MsoTitle") => Role::Heading(1),
        ("p", _) => Role::Paragraph,
        ("blockquote", _) => Role::Quote,
        ("hr", _) => Role::Rule,
        ("ul" | "ol" | "menu" | "dir", _) => Role::List,
        ("li", _) => Role::Item,
        ("a", _) => Role::Link,
        ("br", _) => Role::Break,
        ("rt", _) => Role::Ruby,
        ("button" | "select" | "option" | "input" | "label", _) => Role::Control,
        ("tr" | "td" | "th" | "legend" | "textarea" | "text" | "body", _) => Role::Box,
        (kind, _) if is_block(kind) => Role::Box,
        _ if look.is_label => Role::Label,
        _ => Role::Inline,
    }
}

pub fn marks(tag: &Tag) -> Marks {
    match tag.kind.as_str() {
        // Google Docs wraps whole documents in a `<b>` that its style undoes.
        "b" if tag.get("style").is_some_and(|style| style.starts_with("font-weight:normal")) => {
            Marks::NONE
        }
        "b" | "strong" => Marks::BOLD,
        "i" | "em" | "dfn" | "var" => Marks::ITALIC,
        "del" | "s" | "strike" => Marks::DELETED,
        "sup" => Marks::RAISED,
        "sub" => Marks::LOWERED,
        "code" | "kbd" | "samp" | "tt" => Marks::CODE,
        _ => Marks::NONE,
    }
}

/// What an element shows in place of its children.
pub fn content(tag: &Tag) -> Option<Inline> {
    match tag.kind.as_str() {
        "img" => picture(tag),
        "image" => saved(tag.get("href").or(tag.get("xlink:href"))?)
            .map(|source| Inline::Picture { source, alt: String::new() }),
        "math" => formula::in_tag(tag).map(|formula| Inline::Formula(formula.into())),
        "input" => field(tag).map(|text| Inline::Text(text.to_owned())),
        _ => None,
    }
}

fn saved(url: &str) -> Option<String> {
    (url.starts_with(PART_SCHEME) || url.starts_with("data:image/")).then(|| url.to_owned())
}

fn picture(tag: &Tag) -> Option<Inline> {
    let alt = words(tag.get("alt").unwrap_or_default());
    if ["width", "height"].iter().any(|side| matches!(tag.get(side), Some("0" | "1"))) {
        return None;
    }
    let candidate = || {
        saved(
            tag.get("srcset")?
                .split([' ', ','])
                .next()
                .filter(|url| url.starts_with(PART_SCHEME))?,
        )
    };
    let is_emoji = tag.get("class").is_some_and(|class| class.contains("emoji")) && !alt.is_ascii();
    // A page that loads its pictures late has a stand-in as `src`.
    let own = tag.get("src").and_then(saved);
    let source = own.clone().filter(|own| own.starts_with(PART_SCHEME)).or_else(candidate).or(own);
    Some(match source.filter(|_| !is_emoji) {
        Some(source) => Inline::Picture { source, alt },
        // A browser shows this in place of a picture that was not saved.
        None if is_emoji => Inline::Text(alt),
        None => Inline::Text(if alt.is_empty() { alt } else { format!(" {alt} ") }),
    })
}

fn field(tag: &Tag) -> Option<&str> {
    match tag.get("type").unwrap_or_default().to_ascii_lowercase().as_str() {
        // Sites use unseen boxes to open menus.
        "checkbox" | "radio" if tag.get("role").or(tag.get("aria-hidden")).is_some() => None,
        "checkbox" | "radio" => Some(if tag.get("checked").is_some() { "☒" } else { "☐" }),
        "hidden" | "password" | "image" | "file" | "range" | "color" => None,
        _ => tag.get("value"),
    }
}
