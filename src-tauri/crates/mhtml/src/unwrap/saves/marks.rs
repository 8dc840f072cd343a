//! The marks that savers leave in the head of a page.

use std::cell::RefCell;

use lol_html::html_content::Element;
use lol_html::{Settings, doc_comments, element};

use super::html::Html;
use super::record::{Record, SINGLE_FILE, WEB_SCRAPBOOK, date_of_id};
use crate::Result;
use crate::base::text::POLICY_START;
use crate::unwrap::kind::{INTERNET_EXPLORER, Kind, MONOLITH};

const ENOUGH: &str = "the head has ended";

#[derive(Default)]
pub struct Marks {
    /// `None` for a page that bears no mark.
    pub kind: Option<Kind>,
    pub record: Record,
    /// Where the page sends its reader at once.
    pub redirect: Option<String>,
    /// Whether it keeps its pictures in a script, as early versions of Save Page WE could.
    pub needs_loader: bool,
    generator: String,
    last_saved: String,
    is_ours: bool,
}

impl Marks {
    /// Save Page WE puts its marks last in the head, after all style sheets.
    pub fn of(page: &Html) -> Result<Self> {
        let marks = RefCell::new(Self::default());
        let settings = Settings::new()
            .append_document_content_handler(doc_comments!(|comment| {
                let mut marks = marks.borrow_mut();
                marks.read_comment(&comment.text());
                Ok(())
            }))
            .append_element_content_handler(element!("html, meta, link, script", |tag| {
                marks.borrow_mut().read_tag(tag);
                Ok(())
            }))
            // SingleFile leaves out the tags of the head and the body.
            .append_element_content_handler(element!("body, frameset, div, p, table", |_| {
                Err(ENOUGH.into())
            }));
        page.scan(settings)?;
        Ok(marks.into_inner().settled())
    }

    /// A page that was saved twice has both marks, and that of the last saver comes first.
    fn found(&mut self, kind: Kind, record: Record) {
        if self.kind.is_none() {
            (self.kind, self.record) = (Some(kind), record);
        }
    }

    fn read_comment(&mut self, comment: &str) {
        let comment = comment.trim();
        if let Some(record) = single_file(comment).or_else(|| monolith(comment)) {
            self.found(Kind::SinglePage, record);
        } else if let Some(url) = saved_from(comment) {
            let producer = "Chrome or Edge".to_owned();
            self.found(Kind::CompletePage, Record { producer, url, ..Record::default() });
        } else if let Some((_, rest)) = comment.split_once("<o:LastSaved>") {
            self.last_saved = rest.split('<').next().unwrap_or_default().to_owned();
        }
    }

    fn read_tag(&mut self, tag: &Element) {
        let value = |name| {
            htmlize::unescape_attribute(tag.get_attribute(name).unwrap_or_default()).into_owned()
        };
        match tag.tag_name().as_str() {
            "html"
                if tag.has_attribute("data-scrapbook-source")
                    || tag.has_attribute("data-scrapbook-create") =>
            {
                let record = Record {
                    producer: WEB_SCRAPBOOK.to_owned(),
                    url: value("data-scrapbook-source"),
                    title: value("data-scrapbook-title"),
                    date: date_of_id(&value("data-scrapbook-create"), "Z"),
                    ..Record::default()
                };
                self.found(Kind::ScrapBook, record);
            }
            "meta" => {
                let name = value("name") + &value("http-equiv");
                self.read_meta(&name.to_ascii_lowercase(), value("content"));
            }
            // Early versions of monolith left no other sign.
            "link" if value("href").starts_with("data:text/css;base64,") => {
                self.found(Kind::SinglePage, Record::default());
            }
            "script" => self.needs_loader |= value("id") == "savepage-pageloader",
            _ => {}
        }
    }

    fn read_meta(&mut self, name: &str, content: String) {
        match name {
            "generator" => self.generator = content,
            "content-security-policy" => self.is_ours |= content.starts_with(POLICY_START),
            "refresh" => self.redirect = redirect(&content),
            "savepage-url" => {
                let producer = "Save Page WE".to_owned();
                self.record = Record { producer, url: content, ..Record::default() };
                self.kind = Some(Kind::SinglePage);
            }
            "savepage-title" => self.record.title = content,
            "savepage-date" => self.record.date = content,
            _ => {}
        }
    }

    fn settled(mut self) -> Self {
        match self.kind {
            // Our own exports keep the comments and attributes of what they were made of.
            _ if self.is_ours => (self.kind, self.record) = (None, Record::default()),
            Some(Kind::CompletePage) if self.generator.starts_with("MSHTML") => {
                self.record.producer = INTERNET_EXPLORER.to_owned();
            }
            // That alone is no mark, since many sites were written in Word.
            None if self.generator.starts_with("Microsoft ")
                && !self.generator.contains("FrontPage") =>
            {
                self.record.producer.clone_from(&self.generator);
                self.record.date.clone_from(&self.last_saved);
            }
            _ => {}
        }
        self
    }
}

fn single_file(comment: &str) -> Option<Record> {
    let field = |name| {
        let value = comment.split(['\r', '\n']).find_map(|line| line.trim().strip_prefix(name));
        value.unwrap_or_default().trim().to_owned()
    };
    let starts = ["Page saved with SingleFile", "Archive processed by SingleFile"];
    starts.iter().any(|start| comment.starts_with(start)).then(|| Record {
        producer: SINGLE_FILE.to_owned(),
        url: field("url:"),
        date: field("saved date:"),
        ..Record::default()
    })
}

/// `Saved from https://ponds.example/ at 2024-05-01T10:00:00Z using monolith v2.8.1`
fn monolith(comment: &str) -> Option<Record> {
    let (facts, _) = comment.strip_prefix("Saved from ")?.split_once(" using monolith")?;
    let (source, date) = facts.rsplit_once(" at ")?;
    Some(Record {
        producer: MONOLITH.to_owned(),
        url: if source == "local source" { String::new() } else { source.to_owned() },
        date: date.to_owned(),
        ..Record::default()
    })
}

/// `saved from url=(0022)https://ponds.example/`. Authors put the same comment into their own pages with
/// `about:internet`, to keep Internet Explorer from asking about scripts.
fn saved_from(comment: &str) -> Option<String> {
    let (_, url) = comment.strip_prefix("saved from url=(")?.split_once(')')?;
    (!url.starts_with("about:")).then(|| url.to_owned())
}

/// `0; url=index.xhtml`
fn redirect(content: &str) -> Option<String> {
    let (delay, target) = content.split_once(';')?;
    let (_, url) = target.split_once('=')?;
    (delay.trim() == "0").then(|| url.trim_matches([' ', '"', '\'']).to_owned())
}
