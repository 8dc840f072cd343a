//! What a page says about itself near its start: charset, base, title and generator.

use std::cell::{Cell, RefCell};

use lol_html::{HtmlRewriter, Settings, element, text};

/// How much of a page is searched. Browsers stop at 1024 bytes, but producers write long heads.
pub const HEAD_LEN: usize = 64 << 10;

#[derive(Default)]
pub struct PageHead {
    pub base: Option<String>,
    pub title: Option<String>,
    pub generator: Option<String>,
}

/// The labels in the page's `<meta>` tags, in order, up to the first that `is_usable`.
pub fn charset_labels(bytes: &[u8], is_usable: impl Fn(&str) -> bool) -> Vec<String> {
    let mut labels = Vec::new();
    let settings = Settings::new().append_element_content_handler(element!("meta", |meta| {
        let from_content = || {
            meta.get_attribute("http-equiv")
                .filter(|name| name.eq_ignore_ascii_case("content-type"))?;
            let content = meta.get_attribute("content")?.to_ascii_lowercase();
            let value = content.split_once("charset")?.1.trim_start().strip_prefix('=')?;
            let value = value.trim_start_matches([' ', '"', '\'']);
            value.split([' ', ';', '"', '\'']).next().map(str::to_owned)
        };
        labels.extend(meta.get_attribute("charset").or_else(from_content));
        match labels.last() {
            Some(label) if is_usable(label) => Err("found".into()),
            _ => Ok(()),
        }
    }));
    scan(bytes, settings);
    labels
}

impl PageHead {
    pub fn parse(html: &str) -> Self {
        let head = RefCell::new(Self::default());
        // Most pages have neither, and then nothing after the title is wanted.
        let lower = html.to_ascii_lowercase();
        let has_more = ["<base", "generator"].iter().any(|word| lower.contains(word));
        let (mut title, is_in_drawing) = (String::new(), Cell::new(false));
        let settings = Settings::new()
            .append_element_content_handler(element!("base[href]", |base| {
                let href = base.get_attribute("href");
                let slot = &mut head.borrow_mut().base;
                *slot = slot.take().or(href.map(|href| htmlize::unescape_attribute(href).into()));
                Ok(())
            }))
            .append_element_content_handler(element!("meta[name=generator i]", |meta| {
                head.borrow_mut().generator = meta.get_attribute("content");
                Ok(())
            }))
            .append_element_content_handler(element!("title", |_| {
                is_in_drawing.set(false);
                Ok(())
            }))
            .append_element_content_handler(element!("svg title", |_| {
                is_in_drawing.set(true);
                Ok(())
            }))
            .append_element_content_handler(text!("title", |chunk| {
                if is_in_drawing.get() {
                    return Ok(());
                }
                title.push_str(chunk.as_str());
                if chunk.last_in_text_node() {
                    let words: Vec<_> = title.split_whitespace().collect();
                    let text = htmlize::unescape(words.join(" ")).into_owned();
                    head.borrow_mut().title.get_or_insert(text);
                    if !has_more {
                        return Err("found".into());
                    }
                }
                Ok(())
            }));
        scan(html.as_bytes(), settings);
        head.into_inner()
    }
}

fn scan(bytes: &[u8], settings: Settings) {
    // An error only ends the search: a handler has what it wanted, or the rest is not HTML.
    let _ = HtmlRewriter::new(settings.with_strict(false), |_: &[u8]| {}).write(bytes);
}
