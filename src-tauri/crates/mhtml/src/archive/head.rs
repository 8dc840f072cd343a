//! What a page says about itself near its start: base, title and generator.

use std::cell::{Cell, RefCell};

use lol_html::{Settings, element, text};

use crate::base::html_scan::scan;

/// How much of a page is searched. Browsers stop at 1024 bytes, but producers write long heads.
pub const HEAD_LEN: usize = 64 << 10;

#[derive(Default)]
pub struct PageHead {
    pub base: Option<String>,
    pub title: Option<String>,
    pub generator: Option<String>,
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
