//! Makes one PDF of the pages of one or more archives, with links, an outline and properties.

use std::path::Path;

use lopdf::{Dictionary, Document, Object, ObjectId, Result, dictionary, text_string};

use super::MARGIN;
use super::pdf::{Area, Pdf};
use super::proof::{Link, Place, Proof};
use super::record::Record;

/// In points. A jump shows so much above what it leads to.
const ROOM_ABOVE: f32 = 10.0;

/// What the webview has made of one archive.
pub struct Printed {
    pub pages: Pdf,
    /// One page with what is to stand in the margins of all.
    pub margins: Option<Pdf>,
    pub proof: Proof,
    pub record: Record,
    pub language: String,
}

struct Bookmark {
    /// That of an archive is 0.
    level: u8,
    title: String,
    destination: Object,
}

pub struct Binder {
    pdf: Pdf,
    bookmarks: Vec<Bookmark>,
    records: Vec<Record>,
    /// That of the first archive.
    language: Option<String>,
    has_margins: bool,
}

impl Default for Binder {
    fn default() -> Self {
        let (bookmarks, records, language, has_margins) = Default::default();
        Self { pdf: Pdf::empty(), bookmarks, records, language, has_margins }
    }
}

impl Binder {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn add(
        &mut self,
        Printed { mut pages, margins, proof, record, language }: Printed,
    ) -> Result<()> {
        pages.document_mut().renumber_objects_with(self.pdf.document().max_id + 1);
        let ids: Vec<_> = pages.document().page_iter().collect();
        if let Some(links) = proof.links {
            replace_links(pages.document_mut(), &ids, links)?;
        }
        pages.drop_blank_pages();
        let first =
            pages.document().page_iter().next().ok_or(lopdf::Error::PageNumberNotFound(1))?;
        if let Some(margins) = margins {
            pages.add_margins(margins, MARGIN)?;
            self.has_margins = true;
        }
        self.pdf.append(pages)?;
        let destination =
            vec![first.into(), "XYZ".into(), Object::Null, Object::Null, Object::Null].into();
        self.bookmarks.push(Bookmark { level: 0, title: record.title.clone(), destination });
        self.bookmarks.extend(proof.headings.into_iter().filter_map(|(heading, place)| {
            let (level, title) = (heading.level.max(1), mhtml::without_overrides(&heading.text));
            Some(Bookmark { level, title, destination: destination_of(place, &ids)? })
        }));
        self.records.push(record);
        self.language.get_or_insert(language);
        Ok(())
    }

    /// Without a title it takes that of its first archive.
    pub fn save(mut self, title: Option<&str>, path: &Path) -> Result<()> {
        if self.has_margins {
            self.pdf.number_pages(MARGIN)?;
        }
        let (properties, is_single) = (self.properties(title), self.records.len() == 1);
        let document = self.pdf.document_mut();
        let properties = document.add_object(properties);
        document.trailer.set("Info", properties);
        // An archive that is alone needs no bookmark of its own.
        let bookmarks = if is_single { &self.bookmarks[1..] } else { &self.bookmarks[..] };
        if !bookmarks.is_empty() {
            let outline = document.add_object(dictionary! { "Type" => "Outlines" });
            add_bookmarks(document, outline, bookmarks, is_single)?;
            document.catalog_mut()?.set("Outlines", outline);
        }
        document.catalog_mut()?.set("Lang", text_string(&self.language.unwrap_or_default()));
        self.pdf.save(path)
    }

    /// Viewers show only the standard's own properties, so the sources are the subject and the hashes are keywords.
    fn properties(&self, title: Option<&str>) -> Dictionary {
        let title = title.map(str::to_owned).unwrap_or_else(|| match &self.records[..] {
            [first, others @ ..] if !others.is_empty() => {
                format!("{} and {} more", first.title, others.len())
            }
            only => only.iter().map(|record| record.title.as_str()).collect(),
        });
        let list = |of: fn(&Record) -> String| {
            text_string(&Vec::from_iter(self.records.iter().map(of)).join("; "))
        };
        let mut properties = dictionary! {
            "Title" => text_string(&title),
            "Subject" => list(|record| record.source.clone()),
            "Keywords" => list(|record| format!("SHA-256 {}", record.sha256)),
            "Creator" => Object::string_literal("MHTML Viewer"),
        };
        if let [Record { author: Some(author), .. }] = &self.records[..] {
            properties.set("Author", text_string(author));
        }
        properties
    }
}

fn destination_of(Place { page, area }: Place, pages: &[ObjectId]) -> Option<Object> {
    let top = area.top + ROOM_ABOVE;
    Some(
        vec![(*pages.get(page)?).into(), "XYZ".into(), Object::Null, top.into(), Object::Null]
            .into(),
    )
}

fn replace_links(
    document: &mut Document,
    pages: &[ObjectId],
    links: Vec<(Place, Link<Place>)>,
) -> Result<()> {
    let mut on_pages = vec![Vec::<Object>::new(); pages.len()];
    for (Place { page, area: Area { left, bottom, right, top } }, link) in links {
        let mut annotation = dictionary! {
            "Type" => "Annot",
            "Subtype" => "Link",
            "Rect" => [left, bottom, right, top].map(Object::from).to_vec(),
            "Border" => [0, 0, 0].map(Object::from).to_vec(),
        };
        match link {
            Link::Outside(url) => annotation
                .set("A", dictionary! { "S" => "URI", "URI" => Object::string_literal(url) }),
            Link::Inside(place) => {
                annotation.set("Dest", destination_of(place, pages).unwrap_or(Object::Null))
            }
        }
        if let Some(own) = on_pages.get_mut(page) {
            own.push(document.add_object(annotation).into());
        }
    }
    for (page, annotations) in pages.iter().zip(on_pages) {
        document.get_dictionary_mut(*page)?.set("Annots", annotations);
    }
    Ok(())
}

/// Makes each bookmark a child of `parent`, unless it follows one of a lower level. Returns how many show.
fn add_bookmarks(
    document: &mut Document,
    parent: ObjectId,
    bookmarks: &[Bookmark],
    opens: bool,
) -> Result<i64> {
    let (mut rest, mut previous, mut shown) = (bookmarks, None, 0);
    while let [bookmark, later @ ..] = rest {
        let inner;
        (inner, rest) =
            later.split_at(later.iter().take_while(|one| one.level > bookmark.level).count());
        let own = document.add_object(dictionary! {
            "Title" => text_string(&bookmark.title),
            "Parent" => parent,
            "Dest" => bookmark.destination.clone(),
        });
        match previous.replace(own) {
            Some(before) => {
                document.get_dictionary_mut(before)?.set("Next", own);
                document.get_dictionary_mut(own)?.set("Prev", before);
            }
            None => document.get_dictionary_mut(parent)?.set("First", own),
        }
        document.get_dictionary_mut(parent)?.set("Last", own);
        let count = add_bookmarks(document, own, inner, true)?;
        if count > 0 {
            // A count below zero says that the bookmark is closed.
            document.get_dictionary_mut(own)?.set("Count", if opens { count } else { -count });
        }
        shown += 1 + if opens { count } else { 0 };
    }
    if shown > 0 {
        document.get_dictionary_mut(parent)?.set("Count", shown);
    }
    Ok(shown)
}
