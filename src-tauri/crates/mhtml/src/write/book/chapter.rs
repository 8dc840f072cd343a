//! The blocks of one archive as the pages of a book, which are XHTML files of a size that readers take.

use std::collections::HashMap;
use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::math;
use crate::Result;
use crate::base::text::escape;
use crate::document::{
    Block, Content, Direction, Inline, LanguageTally, Mark, PictureSource, Span, is_language,
    text_of,
};
use crate::write::html;

/// In bytes. From this size on a page ends before a heading, and from twice that before any block.
const LONG_PAGE: usize = 120_000;
const LONGEST_ENTRY: usize = 120;
/// What browsers let stand in an address, and the standard for URIs does not.
const UNSAFE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}')
    .add(b'[')
    .add(b']')
    .add(b'#');

/// Puts a picture into the book, and gives its address there if it can be shown.
pub type PictureStore<'a> = dyn FnMut(&PictureSource) -> Result<Option<String>> + 'a;

/// A line of the contents.
pub struct Entry {
    pub level: u8,
    pub text: String,
    pub href: String,
}

pub struct Page {
    pub name: String,
    pub xhtml: String,
    pub has_math: bool,
}

pub struct Chapter {
    number: usize,
    title: String,
    writer: html::Writer,
    /// The last one is still being written.
    bodies: Vec<String>,
    pub entries: Vec<Entry>,
    pub languages: LanguageTally,
    /// How many more blocks run from the right than from the left.
    pub right_to_left_lead: isize,
}

/// A whole XHTML file. XML has no room for two characters that the model may hold.
pub fn xhtml(title: &str, language: &str, body: &str) -> String {
    let file = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <html xmlns=\"http://www.w3.org/1999/xhtml\" xmlns:epub=\"http://www.idpf.org/2007/ops\" \
         lang=\"{language}\" xml:lang=\"{language}\"><head><title>{}</title>\
         <link rel=\"stylesheet\" href=\"style.css\"/></head><body>{body}</body></html>",
        escape(title)
    );
    file.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

impl Chapter {
    pub fn new(number: usize, title: &str, byline: String, url: &str) -> Self {
        let (entries, languages, right_to_left_lead) = Default::default();
        let (writer, bodies) = (html::Writer::for_book(byline, url), vec![String::new()]);
        Self {
            number,
            title: title.to_owned(),
            writer,
            bodies,
            entries,
            languages,
            right_to_left_lead,
        }
    }

    fn name(&self, page: usize) -> String {
        format!("chapter-{}-{}.xhtml", self.number, page + 1)
    }

    pub fn first_page(&self) -> String {
        self.name(0)
    }

    pub fn block(&mut self, mut block: Block, store: &mut PictureStore) -> Result<()> {
        adapt(&mut block, store)?;
        self.languages.add(&block);
        self.right_to_left_lead += if block.dir == Direction::Rtl { 1 } else { -1 };
        let heading = match &block.content {
            Content::Section { title, .. } => Some((0, title.clone())),
            Content::Heading { level: level @ ..=3, spans, .. } => Some((*level, text_of(spans))),
            _ => None,
        };
        let (mut body, is_first) =
            (self.bodies.pop().unwrap_or_default(), !self.writer.has_content);
        if is_first && heading.as_ref().is_none_or(|(_, text)| text.trim() != self.title) {
            body = self.writer.title(&self.title);
        }
        let is_long = body.len() > LONG_PAGE * if heading.is_some() { 1 } else { 2 };
        if is_long && self.writer.can_break_before(&block) {
            self.bodies.push(std::mem::take(&mut body) + &self.writer.close_containers());
        }
        if let Some((level, text)) = heading.filter(|(_, text)| !text.trim().is_empty())
            && !(is_first && text.trim() == self.title)
        {
            let id = format!("heading-{}", self.entries.len() + 1);
            let href = format!("{}#{id}", self.name(self.bodies.len()));
            self.entries.push(Entry {
                level,
                text: text.trim().chars().take(LONGEST_ENTRY).collect(),
                href,
            });
            self.writer.next_id = Some(id);
        }
        self.writer.block(block, &mut |text| {
            body.push_str(text);
            Ok(())
        })?;
        self.bodies.push(body);
        Ok(())
    }

    pub fn finish(&mut self) -> Vec<Page> {
        let end = if self.writer.has_content {
            self.writer.close_containers()
        } else {
            self.writer.title(&self.title) + "<p>This archive has no text to read.</p>"
        };
        if let Some(body) = self.bodies.last_mut() {
            body.push_str(&end);
        }
        let mut homes = HashMap::new();
        for (page, body) in self.bodies.iter().enumerate() {
            let ids = body.split(" id=\"").skip(1).filter_map(|rest| Some(rest.split_once('"')?.0));
            ids.for_each(|id| _ = homes.entry(id).or_insert(page));
        }
        let language = self.languages.language();
        let page = |(at, body): (usize, &String)| Page {
            name: self.name(at),
            xhtml: xhtml(&self.title, &language, &self.with_inner_links(body, &homes)),
            has_math: body.contains("<math "),
        };
        self.bodies.iter().enumerate().map(page).collect()
    }

    /// What a link leads to may lie in another page, or have been left out. Text has its quotes escaped.
    fn with_inner_links(&self, body: &str, homes: &HashMap<&str, usize>) -> String {
        let mut pieces = body.split(" href=\"#");
        let mut linked = pieces.next().unwrap_or_default().to_owned();
        for (id, rest) in pieces.filter_map(|piece| piece.split_once('"')) {
            linked.extend(homes.get(id).map(|page| format!(" href=\"{}#{id}\"", self.name(*page))));
            linked.push_str(rest);
        }
        linked
    }
}

/// Leaves in a block only what a book's schema allows.
fn adapt(block: &mut Block, store: &mut PictureStore) -> Result<()> {
    block.lang.take_if(|tag| !is_language(tag));
    match &mut block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            spans.iter_mut().try_for_each(|span| adapt_span(span, store))
        }
        Content::Table(table) => {
            table.rows.iter_mut().flat_map(|row| &mut row.cells).try_for_each(|cell| {
                let is_plain = |one: &Block| {
                    matches!(one.content, Content::Paragraph { .. }) && one.containers.is_empty()
                };
                cell.is_header &= cell.blocks.iter().all(is_plain);
                cell.blocks.iter_mut().try_for_each(|block| adapt(block, store))
            })
        }
        _ => Ok(()),
    }
}

fn adapt_span(span: &mut Span, store: &mut PictureStore) -> Result<()> {
    if span.link.as_deref().is_some_and(|link| !link.starts_with('#')) {
        span.link = span.link.as_deref().and_then(as_uri).map(Arc::from);
    }
    let stand_in = match &mut span.inline {
        Inline::Picture(picture) => match store(&picture.source)? {
            Some(address) => {
                picture.source = PictureSource::Data(address);
                None
            }
            None => Some(picture.alt.clone()),
        },
        Inline::Formula(formula) => {
            formula.mathml =
                html::mathml(formula).and_then(|it| math::valid(&it, formula.is_displayed));
            span.marks.set(Mark::Code, formula.mathml.is_none());
            formula.mathml.is_none().then(|| formula.text.clone())
        }
        _ => None,
    };
    if let Some(text) = stand_in {
        span.inline = Inline::Text { text };
    }
    Ok(())
}

fn as_uri(link: &str) -> Option<String> {
    let encoded = |text: &str| {
        let mut pieces =
            text.split('%').map(|piece| utf8_percent_encode(piece, UNSAFE).to_string());
        let first = pieces.next().unwrap_or_default();
        pieces.fold(first, |all, piece| {
            let is_escape = matches!(piece.as_bytes(), [a, b, ..] if a.is_ascii_hexdigit() && b.is_ascii_hexdigit());
            all + if is_escape { "%" } else { "%25" } + &piece
        })
    };
    let (address, fragment) = link.split_once('#').map_or((link, None), |(a, b)| (a, Some(b)));
    let (_, rest) = address.split_once(':')?;
    let fragment = fragment.map(|fragment| format!("#{}", encoded(fragment)));
    (!rest.trim_start_matches('/').is_empty())
        .then(|| encoded(address) + &fragment.unwrap_or_default())
}
