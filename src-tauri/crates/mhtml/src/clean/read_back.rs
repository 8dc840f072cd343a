//! Looks for words in all of an archive, with no knowledge of how that was made. It passes over the words of the
//! languages themselves, and over what this program adds to a page.

use cssparser::Token;

use super::allowed::{Value, is_namespace, value_of};
use super::files;
use super::language::{is_path, is_plain};
use super::spelling::{is_keyword, respelled};
use super::values::with_addresses;
use super::words::Words;
use crate::archive::{Category, Format, Syntax};
use crate::base::findable::FindableText;
use crate::markup::xml::to_html;
use crate::markup::{self, Event, Tag};
use crate::reading::conventions::EDIT_NOTICE;
use crate::reading::{self, Extent, ReadHidden};
use crate::resolve::{data_url_bytes, data_url_format, srcset};
use crate::rewrite::{DEAD_END, added};
use crate::site::Site;
use crate::write::findable;
use crate::{Progress, Result};

/// Documents inside each other.
const DEEPEST: usize = 64;
const HEADERS: [&str; 3] = ["subject", "snapshot-content-location", "date"];

/// In which kind of place one of the words stands, if any does.
pub fn place_of_words(
    site: &Site,
    words: &Words,
    hidden: ReadHidden,
    progress: &Progress,
) -> Result<Option<&'static str>> {
    let (contents, progress) = (&site.contents, &progress.uncounted());
    if words.is_empty() {
        return Ok(None);
    }
    if HEADERS
        .iter()
        .filter_map(|name| contents.envelope_text(name))
        .any(|value| words.are_in(&value))
    {
        return Ok(Some("a header"));
    }
    // This has the words that tags, slots and styles put together.
    let (options, mut is_in_text) =
        (reading::Options { extent: Extent::Archive, hidden, has_pictures: false }, false);
    reading::read(site, options, progress, &mut |block| {
        let mut text = FindableText::default();
        findable::add(&block, &mut text);
        is_in_text |= words.are_in(text.as_str());
        Ok(())
    })?;
    if is_in_text {
        return Ok(Some("the text"));
    }
    for part in 0..contents.len() {
        let format = contents.format(part);
        let bytes = match format.category {
            _ if format.is_text() => contents.read_text(part, progress)?.0.into_bytes(),
            Category::Font => contents.read_bytes(part, progress)?,
            _ => continue,
        };
        if (Search { words, depth: 0 }).is_in_file(format, bytes) {
            return Ok(Some(if format.is_page() {
                "the markup"
            } else {
                "a style sheet, a drawing or a font"
            }));
        }
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct Search<'a> {
    words: &'a Words,
    depth: usize,
}

impl Search<'_> {
    fn is_in_file(self, format: Format, bytes: Vec<u8>) -> bool {
        let (inner, text) =
            (Self { depth: self.depth + 1, ..self }, || String::from_utf8_lossy(&bytes));
        match format.syntax {
            _ if self.depth > DEEPEST => true,
            Syntax::Html => inner.is_in_markup(&text()),
            Syntax::Xml | Syntax::Xhtml => {
                inner.is_in_markup(&to_html(&text()).unwrap_or_else(|| text().into()))
            }
            Syntax::Css => inner.is_in_css(&text()),
            Syntax::PlainText => self.words.are_in(&text()),
            Syntax::Binary => {
                format.category == Category::Font && files::is_in_font(&bytes, self.words)
            }
        }
    }

    fn is_in_markup(self, html: &str) -> bool {
        let (mut is_found, mut own, mut text) = (false, None, String::new());
        let outcome = markup::parse_str(html, &mut |event| {
            if let Event::Text(piece) = event {
                text.push_str(piece);
                return Ok(());
            }
            let text = std::mem::take(&mut text);
            is_found |= match own.take() {
                Some(Own::Ours) => false,
                Some(Own::Sheet) => self.is_in_css(&text),
                None => self.words.are_in(&text),
            };
            match event {
                Event::Open(tag) if is_ours(&tag) => own = Some(Own::Ours),
                Event::Open(tag) => {
                    own = (tag.kind == "style").then_some(Own::Sheet);
                    is_found |= self.is_in_tag(&tag);
                }
                Event::Comment(text) => is_found |= self.words.are_in(text),
                _ => {}
            }
            Ok(())
        });
        is_found || outcome.is_err() || self.words.are_in(&text)
    }

    fn is_in_tag(self, tag: &Tag) -> bool {
        let is_in_name =
            |name: &str| !is_keyword(name) && self.is_in_names(name.trim_start_matches("data-"));
        is_in_name(&tag.kind)
            || tag.attributes.iter().any(|one| {
                let (key, value) = (&*one.key(), one.value.as_str());
                let is_in_value = match (key, value_of(key)) {
                    _ if key.starts_with("data-mhtml") || is_namespace(value) => return false,
                    ("rel" | "charset", _) => return false,
                    ("name" | "content", _)
                        if tag.kind == "meta"
                            && (is_plain(value) || value.starts_with("dcterms.")) =>
                    {
                        false
                    }
                    ("style", _) | (_, Some(Value::Css)) => self.is_in_css(value),
                    ("srcdoc", _) => self.is_in_file(Format::HTML, value.into()),
                    ("srcset", _) => {
                        srcset::split(value).any(|(address, _)| self.is_in_address(address))
                    }
                    ("href", _) | (_, Some(Value::File)) => self.is_in_address(value),
                    ("class" | "id", _) | (_, Some(Value::Names | Value::Ids)) => {
                        self.is_in_names(value)
                    }
                    (_, Some(Value::Plain)) if is_plain(value) => false,
                    (_, Some(Value::Outline)) if is_path(value) => false,
                    _ => self.words.are_in(value),
                };
                is_in_value
                    || (value_of(key).is_none() && key.starts_with("data-") && is_in_name(key))
            })
    }

    fn is_in_names(self, names: &str) -> bool {
        names
            .split_ascii_whitespace()
            .any(|name| !name.starts_with("mhtml-") && self.words.are_in_name(name))
    }

    fn is_in_css(self, css: &str) -> bool {
        let mut previous = Token::Comma;
        with_addresses(css).any(|(token, _, is_address)| {
            let is_found = match &token {
                Token::UnquotedUrl(address) | Token::QuotedString(address)
                    if is_address
                        || address.starts_with("cid:")
                        || address.starts_with("data:") =>
                {
                    self.is_in_address(address)
                }
                Token::Comment(text) => self.words.are_in(text),
                Token::Ident(name) if name.contains("mhtml-") || name.starts_with("mso-") => false,
                Token::BadString(_) | Token::BadUrl(_) => false,
                _ => respelled(&token, &previous, previous == Token::Delim('.'), self.words)
                    .is_some(),
            };
            previous = token;
            is_found
        })
    }

    fn is_in_address(self, address: &str) -> bool {
        let Some(declared) = data_url_format(address) else {
            return !address.starts_with("cid:")
                && address != DEAD_END
                && self.words.are_in_name(address);
        };
        let format =
            declared.filter(|format| format.category != Category::Image || format.is_text());
        format.is_some_and(|format| {
            data_url_bytes(address).is_some_and(|bytes| self.is_in_file(format, bytes))
        })
    }
}

/// What the text of the element that has just started is.
enum Own {
    Sheet,
    Ours,
}

fn is_ours(tag: &Tag) -> bool {
    tag.kind == EDIT_NOTICE || tag.get(added::ADDED).is_some() || tag.get("http-equiv").is_some()
}
