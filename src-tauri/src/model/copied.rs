//! A selection as it goes to the clipboard: with real addresses, and with its pictures inside it.

use std::collections::HashMap;

use lol_html::html_content::{ContentType, Element};
use lol_html::{RewriteStrSettings, element, rewrite_str};
use mhtml::viewer::{Excerpt, PagePiece, ViewerLink};
use mhtml::{Archive, Category, Quote};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::files::Files;

/// Other programs choke on more rich text than this, so beyond it the text goes alone.
const LARGEST_HTML: usize = 32 << 20;

/// What is selected in one of an archive's pages.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Selected {
    pub kind: CopyKind,
    /// The name of that page.
    pub file: String,
    /// As the webview gives it, with what stands around it.
    pub quote: Quote,
    /// As it stands in the page.
    pub html: String,
    /// The same with its computed styles. It is empty where the webview's text is all there is to it.
    pub styled: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CopyKind {
    Plain,
    Markdown,
    /// Markdown too, with a last line that names the source.
    Quote,
    /// The code alone, of a block that has a caption and buttons too.
    Code,
}

pub struct Copied {
    pub text: String,
    pub html: Option<String>,
}

impl Copied {
    pub fn new(
        files: &Files,
        Selected { kind, file, quote, html, styled }: Selected,
    ) -> mhtml::Result<Self> {
        let whole = |html: String| with_pieces(files, &file, &html).unwrap_or(html);
        let (html, styled) = (whole(html), whole(styled));
        let html = (!html.is_empty() && html.len() <= LARGEST_HTML)
            .then(|| for_others(files, &html, LARGEST_HTML))
            .flatten();
        // The model is given no pictures, so it gets their alternative text.
        let excerpt = Excerpt::of_html(&for_others(files, &styled, 0).unwrap_or_default())?;
        Ok(match kind {
            CopyKind::Plain => Self {
                text: Some(excerpt.text()).filter(|text| !text.is_empty()).unwrap_or(quote.exact),
                html,
            },
            CopyKind::Code => Self { text: excerpt.code().unwrap_or(quote.exact), html: None },
            CopyKind::Markdown => Self { text: excerpt.markdown(), html: None },
            CopyKind::Quote => {
                let Source { title, link, day } = Source::of(&files.archive, &quote)?;
                let named = match &link {
                    Some(link) => format!("<a href=\"{}\">{}</a>", escape(link), escape(&title)),
                    None => escape(&title),
                };
                let dated = day.iter().fold(named, |named, day| format!("{named}, {day}"));
                let html =
                    html.map(|html| format!("<blockquote>{html}<p>— {dated}</p></blockquote>"));
                Self { text: excerpt.quoted(&title, link.as_deref(), day.as_deref()), html }
            }
        })
    }
}

struct Source {
    title: String,
    link: Option<String>,
    day: Option<String>,
}

impl Source {
    fn of(archive: &Archive, quote: &Quote) -> mhtml::Result<Self> {
        let metadata = archive.metadata()?;
        let saved = archive.summary()?.day().map(|day| format!("saved {day}"));
        Ok(Self {
            link: metadata.url.as_deref().and_then(|url| mhtml::notes::link_to(url, quote)),
            title: metadata.title.or(metadata.url).unwrap_or("Untitled".to_owned()),
            day: saved.or(metadata.published),
        })
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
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

/// `room` is the bytes that its pictures may have together.
fn for_others(files: &Files, html: &str, mut room: usize) -> Option<String> {
    let parts: HashMap<_, _> = files.archive.parts().map(|part| (part.file_name(), part)).collect();
    let part_at =
        |url: &str| parts.get(&*percent_decode_str(url.split('#').next()?).decode_utf8().ok()?);
    let mut embedded = |url: &str| {
        let part = part_at(url).filter(|part| room > 0 && part.category() == Category::Image)?;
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
