//! Builds a page's tree from its events, and hands its style sheets to the cascade.

use super::known::Page;
use crate::Result;
use crate::markup::{self, Element, Event, Tag};
use crate::producer::{PageUse, rules};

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
    drops_styles: bool,
    keeps_fallbacks: bool,
    /// Whether the element that was opened last inside the held one is a script or a sheet.
    is_in_source: bool,
}

impl Loader {
    pub fn without_styles() -> Self {
        Self { drops_styles: true, ..Self::default() }
    }

    /// For reading what is hidden too.
    pub fn with_fallbacks() -> Self {
        Self { keeps_fallbacks: true, ..Self::default() }
    }

    pub fn event(&mut self, event: Event, page: &mut Page) -> Result<()> {
        match (event, &self.held) {
            (Event::Open(tag), None) => return self.open(tag, page),
            (Event::Close { .. }, None) => page.tree.close(),
            (Event::Text(text), None) => page.tree.add_text(text),
            (Event::StrayEnd("br" | "p"), None) => {
                return Element::new("br").emit(&mut |event| self.event(event, page));
            }
            (Event::Doctype(_), _) => page.tree.has_doctype = true,
            (Event::Open(tag), Some(_)) => {
                self.depth += 1;
                self.is_in_source = matches!(tag.kind.as_str(), "script" | "style");
            }
            (Event::Close { .. }, Some(_)) if self.depth > 0 => {
                (self.depth, self.is_in_source) = (self.depth - 1, false)
            }
            (Event::Close { .. }, Some(_)) => return self.release(page),
            (Event::Text(text), Some(Held::Sheet(_) | Held::Text(_))) => self.text.push_str(text),
            (Event::Text(text), Some(Held::Fallback)) if !self.is_in_source => {
                page.tree.add_text(text)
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
        page.tree.open(&tag);
        self.held = match tag.kind.as_str() {
            _ if let Some(text_of) = text_of => Some(Held::Text(text_of)),
            "style" | "link" if self.drops_styles => Some(Held::Dropped),
            "script"
                if tag.get("type") == Some("application/ld+json")
                    && page.linked_data.len() < MOST_LINKED_DATA =>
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

    fn release(&mut self, page: &mut Page) -> Result<()> {
        let text = std::mem::take(&mut self.text);
        match self.held.take() {
            Some(Held::Sheet(tag)) => {
                page.cascade.add_sheet(page.tree.scope(), &tag, &text, page.references.origin())?
            }
            Some(Held::Text(text_of)) => page.tree.add_text(&text_of(&text)),
            Some(Held::LinkedData) => page.linked_data.push(text),
            Some(Held::Fallback | Held::Dropped) | None => {}
        }
        page.tree.close();
        Ok(())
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
