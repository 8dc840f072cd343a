//! A selection as it goes to the clipboard: with real addresses, and with its pictures inside it.

use std::collections::HashMap;

use lol_html::html_content::{ContentType, Element};
use lol_html::{RewriteStrSettings, element, rewrite_str};
use mhtml::viewer::{PagePiece, ViewerLink};
use mhtml::{Archive, Category, ConvertOptions, OutputFormat};
use percent_encoding::percent_decode_str;

use super::files::Files;

/// Other programs choke on more rich text than this, so beyond it the text goes alone.
const LARGEST_HTML: usize = 32 << 20;

pub struct Copied {
    pub text: String,
    pub html: Option<String>,
}

impl Copied {
    /// `html` is a piece of the page `name`. `text` is replaced if pieces of a long page were missing from it.
    pub fn new(files: &Files, name: &str, html: &str, text: String) -> Self {
        let whole = with_pieces(files, name, html);
        let read = |html: &String| {
            let (page, mut text) = (format!("\u{FEFF}<html><body>{html}"), Vec::new());
            Archive::from_bytes(page)
                .ok()?
                .convert(OutputFormat::Text, &mut text, &ConvertOptions::default())
                .ok()?;
            String::from_utf8(text).ok()
        };
        let html = whole.as_deref().unwrap_or(html);
        Self {
            text: whole.as_ref().and_then(read).unwrap_or(text),
            html: (html.len() <= LARGEST_HTML).then(|| for_others(files, html)).flatten(),
        }
    }
}

fn rewrite(html: &str, selector: &str, mut change: impl FnMut(&mut Element)) -> Option<String> {
    let handler = element!(selector, |element| {
        change(element);
        Ok(())
    });
    rewrite_str(
        html,
        RewriteStrSettings::new().with_strict(false).append_element_content_handler(handler),
    )
    .ok()
}

fn with_pieces(files: &Files, name: &str, html: &str) -> Option<String> {
    if !html.contains(PagePiece::MARK) {
        return None;
    }
    let page = files.long_page(name)?;
    rewrite(html, &format!("[{}]", PagePiece::MARK), |mark| {
        let piece = mark
            .get_attribute(PagePiece::MARK)
            .and_then(|number| page.html(number.parse().ok()?).ok());
        mark.replace(&piece.unwrap_or_default(), ContentType::Html);
    })
}

fn for_others(files: &Files, html: &str) -> Option<String> {
    let parts: HashMap<_, _> = files.archive.parts().map(|part| (part.file_name(), part)).collect();
    let part_at =
        |url: &str| parts.get(&*percent_decode_str(url.split('#').next()?).decode_utf8().ok()?);
    let mut room = LARGEST_HTML;
    let mut embedded = |url: &str| {
        let part = part_at(url).filter(|part| part.category() == Category::Image)?;
        let bytes = std::fs::read(files.folder.join(part.file_name())).ok()?;
        room = room.checked_sub(bytes.len())?;
        Some(format!(
            "data:{};base64,{}",
            part.media_type(),
            encodify::base64::STANDARD.encode(bytes)
        ))
    };
    let real = |href: &str| match ViewerLink::parse(&format!("{}{href}", files.prefix)) {
        Some(ViewerLink::Outside(url)) => Some(url),
        _ => part_at(href)?.location().filter(|url| url.starts_with("http")),
    };
    rewrite(html, "a, area, img, source, link, iframe", |element| {
        let kind = element.tag_name();
        let first_candidate =
            element.get_attribute("srcset").and_then(|set| Some(set.split(' ').next()?.to_owned()));
        let (name, address) = match kind.as_str() {
            "a" | "area" => ("href", element.get_attribute("href").and_then(|href| real(&href))),
            "img" => {
                let src =
                    element.get_attribute("src").filter(|src| src != "data:,").or(first_candidate);
                (
                    "src",
                    src.and_then(
                        |src| if src.starts_with("data:") { Some(src) } else { embedded(&src) },
                    ),
                )
            }
            _ => return element.remove(),
        };
        element.remove_attribute("srcset");
        element.remove_attribute(name);
        // The name is ours, and so is valid.
        let _ = address.map(|address| element.set_attribute(name, &address.replace('&', "&amp;")));
    })
}
