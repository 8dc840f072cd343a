//! Builds a page's tree from its events, and gathers its style sheets.

use std::sync::Arc;

use super::loaded_page::Page;
use crate::Result;
use crate::markup::{self, Element, Event, Tag};
use crate::producer::{PageUse, rules};
use crate::style::SheetElement;

/// So many scripts of JSON-LD are kept, of about so many bytes each.
const MOST_LINKED_DATA: usize = 16;
const LONGEST_LINKED_DATA: usize = 256 << 10;

/// An element whose content does not go into the tree as it comes.
enum Held {
    Sheet(Tag),
    /// With the function that gets the reader's text out of it.
    Text(fn(&str) -> String),
    /// Markup for a browser that lacks frames or scripts.
    Fallback,
    LinkedData,
    Dropped,
}

#[derive(Default)]
pub struct Loader {
    held: Option<Held>,
    /// How many elements are open inside that one, and its text so far.
    depth: usize,
    text: String,
    pub keeps_fallbacks: bool,
    /// About the bytes of the sheets that have been gathered.
    pub weight_of_sheets: usize,
    /// Whether the element that was opened last inside the held one is a script or a sheet.
    is_in_source: bool,
}

impl Loader {
    /// For reading what is hidden too.
    pub fn with_fallbacks() -> Self {
        Self { keeps_fallbacks: true, ..Self::default() }
    }

    pub fn event(&mut self, event: Event, page: &mut Page) -> Result<()> {
        match (event, &self.held) {
            (Event::Open(tag), None) => return self.open(tag, page),
            (Event::Close { at, .. }, None) => page.tree.to_mut().close(at),
            (Event::Text(text), None) => page.tree.to_mut().add_text(text),
            (Event::StrayEnd("br" | "p"), None) => {
                return Element::new("br").emit(&mut |event| self.event(event, page));
            }
            (Event::Doctype(_), _) => page.tree.to_mut().has_doctype = true,
            (Event::Open(tag), Some(_)) => {
                self.depth += 1;
                self.is_in_source = matches!(tag.kind.as_str(), "script" | "style");
            }
            (Event::Close { .. }, Some(_)) if self.depth > 0 => {
                (self.depth, self.is_in_source) = (self.depth - 1, false)
            }
            (Event::Close { at, .. }, Some(_)) => self.release(at, page),
            (Event::Text(text), Some(Held::Sheet(_) | Held::Text(_))) => self.text.push_str(text),
            (Event::Text(text), Some(Held::Fallback)) if !self.is_in_source => {
                page.tree.to_mut().add_text(text)
            }
            (Event::Text(text), Some(Held::LinkedData))
                if self.text.len() < LONGEST_LINKED_DATA =>
            {
                self.text.push_str(text)
            }
            (Event::Text(_) | Event::StrayEnd(_) | Event::Comment(_), _) => {}
        }
        Ok(())
    }

    fn open(&mut self, mut tag: Tag, page: &mut Page) -> Result<()> {
        rules::amend(&mut tag);
        page.references.note(&mut tag)?;
        let text_of = (tag.kind == "script")
            .then(|| rules::script_as_text(&mut tag, PageUse::Content))
            .flatten();
        if tag.kind == "head" {
            page.loaded.head.get_or_insert(tag.span);
        }
        page.tree.to_mut().open(&tag);
        self.held = match tag.kind.as_str() {
            _ if let Some(text_of) = text_of => Some(Held::Text(text_of)),
            "script"
                if tag.get("type") == Some("application/ld+json")
                    && page.loaded.linked_data.len() < MOST_LINKED_DATA =>
            {
                Some(Held::LinkedData)
            }
            "style" | "link" => Some(Held::Sheet(tag)),
            "script" => Some(Held::Dropped),
            "noscript" if page.site.producer.needs_noscript() => None,
            "iframe" | "noembed" | "noframes" | "noscript" => {
                Some(if self.keeps_fallbacks { Held::Fallback } else { Held::Dropped })
            }
            _ => None,
        };
        Ok(())
    }

    fn release(&mut self, at: Option<u64>, page: &mut Page) {
        let text = std::mem::take(&mut self.text);
        match self.held.take() {
            Some(Held::Sheet(tag)) => {
                let origin = Arc::clone(page.references.origin());
                let element = SheetElement { scope: page.tree.scope(), tag, text, origin };
                self.weight_of_sheets += element.weight();
                page.loaded.sheets.push(element.into());
            }
            Some(Held::Text(text_of)) => page.tree.to_mut().add_text(&text_of(&text)),
            Some(Held::LinkedData) => page.loaded.linked_data.push(text),
            Some(Held::Fallback | Held::Dropped) | None => {}
        }
        page.tree.to_mut().close(at);
    }
}

/// The words of markup that stands in a page as text.
pub fn words_in_markup(source: &str) -> Result<String> {
    let (mut words, mut is_in_source) = (String::from(" "), false);
    markup::parse_str(source, &mut |event| {
        match event {
            Event::Open(tag) => is_in_source = matches!(tag.kind.as_str(), "script" | "style"),
            Event::Close { .. } => is_in_source = false,
            Event::Text(text) if !is_in_source => words.extend([text, " "]),
            _ => {}
        }
        Ok(())
    })?;
    Ok(words)
}
