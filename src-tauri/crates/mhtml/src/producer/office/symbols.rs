//! Text in Symbol, Wingdings and their like as Unicode, so that it needs none of those fonts.

use std::collections::HashMap;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::symbol_fonts::SymbolFont;
use crate::Result;
use crate::markup::css::{self, Style};
use crate::markup::{Event, EventSink, Events, Tag};
use crate::producer::page::Page;

/// Where the font itself is installed, it would turn some of the new characters into others.
const UNICODE_FONTS: &str = "font-family:'Times New Roman','Segoe UI Symbol','Apple Symbols',serif;\
                             font-variant-emoji:text";

/// What an element is set in: a symbol font, or `None` for any other.
type Font = Option<SymbolFont>;

pub fn pass(page: &Page, events: impl Events, out: &mut EventSink) -> Result<()> {
    let own = page.job.contents.charset(page.part)?.encoding;
    let encoding = if own.is_single_byte() { own } else { WINDOWS_1252 };
    let (mut open, mut classes) = (Vec::<Font>::new(), Classes::default());
    let mut sheet: Option<String> = None;
    events(&mut |event| match (event, open.last().copied().flatten()) {
        (Event::Open(mut tag), around) => {
            sheet = (tag.kind == "style").then(String::new);
            if tag.kind == "link" {
                classes.read_linked(page, &tag)?;
            }
            let own = classes.font_of(&tag);
            if let Some(Some(_)) = own {
                let style = tag.take("style").unwrap_or_default();
                tag.set("style", format!("{style};{UNICODE_FONTS}"));
            }
            open.push(own.unwrap_or(around));
            out(Event::Open(tag))
        }
        (event @ Event::Close { .. }, _) => {
            open.pop();
            sheet.take().inspect(|sheet| classes.read(sheet));
            out(event)
        }
        (Event::Text(text), _) if let Some(sheet) = &mut sheet => {
            sheet.push_str(text);
            out(Event::Text(text))
        }
        (Event::Text(text), Some(font)) => out(Event::Text(
            &text.chars().map(|c| to_unicode(c, font, encoding)).collect::<String>(),
        )),
        (event, _) => out(event),
    })
}

/// Office writes the font's own code, in the private area or as a byte of the page's charset.
fn to_unicode(c: char, font: SymbolFont, encoding: &'static Encoding) -> char {
    let code = match u32::from(c) {
        _ if c.is_whitespace() => None,
        code @ (0..=0xFF | 0xF020..=0xF0FF) => Some(code as u8),
        _ => match encoding.encode(c.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => bytes.first().copied(),
            _ => None,
        },
    };
    code.and_then(|code| font.character(code)).unwrap_or(c)
}

/// The font of each class that names one.
#[derive(Default)]
struct Classes {
    fonts: HashMap<String, Font>,
    has_read_link: bool,
}

impl Classes {
    fn read(&mut self, sheet: &str) {
        for (selectors, declarations) in css::rules(sheet) {
            let Some(font) = font_in(declarations) else { continue };
            let classes = selectors.split(',').filter_map(|selector| selector.split_once('.'));
            self.fonts.extend(classes.map(|(_, class)| (class.trim().to_owned(), font)));
        }
    }

    /// The sheets of a workbook share one style sheet.
    fn read_linked(&mut self, page: &Page, link: &Tag) -> Result<()> {
        let is_sheet = link.get("rel").is_some_and(|rel| rel.eq_ignore_ascii_case("stylesheet"));
        if is_sheet
            && !std::mem::replace(&mut self.has_read_link, true)
            && let Some(text) = page.linked_text(link.get("href").unwrap_or_default())?
        {
            self.read(&text);
        }
        Ok(())
    }

    /// `None` if the element names no font.
    fn font_of(&self, tag: &Tag) -> Option<Font> {
        let by_class = || self.fonts.get(tag.get("class")?).copied();
        tag.get("style")
            .and_then(font_in)
            .or_else(by_class)
            .or_else(|| tag.get("face").map(first_of))
    }
}

fn font_in(declarations: &str) -> Option<Font> {
    if !declarations.contains("font") && !declarations.contains("FONT") {
        return None;
    }
    let style = Style::parse(declarations);
    style.get("font-family").map(first_of).or(style.get("font").map(|_| None))
}

fn first_of(families: &str) -> Font {
    SymbolFont::named(families.split(',').next()?.trim().trim_matches(['"', '\'']))
}
