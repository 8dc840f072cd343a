//! What a saver wrote down about a page, in a file beside it.

use chrono::NaiveDateTime;
use encoding_rs::UTF_8;
use lol_html::{Settings, element};
use serde_json::Value;

use crate::base::html_scan::scan;

/// The files of a page's folder that can hold a record.
pub const RDF: &str = "index.rdf";
pub const MANIFEST: &str = "manifest.json";
pub const DAT: &str = "index.dat";
/// In bytes. A manifest lists the address of every file.
pub const LONGEST_RECORD: usize = 16 << 20;

pub const SINGLE_FILE: &str = "SingleFile";
pub const WEB_SCRAPBOOK: &str = "WebScrapBook";

/// What is not known is empty.
#[derive(Clone, Default)]
pub struct Record {
    pub producer: String,
    pub url: String,
    pub title: String,
    pub date: String,
    pub charset: String,
    /// The name of the page's own file.
    pub page: String,
}

impl Record {
    /// Fills what this lacks from `other`.
    pub fn or(self, other: Self) -> Self {
        let either = |own: String, other| if own.is_empty() { other } else { own };
        Self {
            producer: either(self.producer, other.producer),
            url: either(self.url, other.url),
            title: either(self.title, other.title),
            date: either(self.date, other.date),
            charset: either(self.charset, other.charset),
            page: either(self.page, other.page),
        }
    }

    /// `None` if the file of this name is not what a saver writes.
    pub fn of_file(name: &str, bytes: &[u8]) -> Option<Self> {
        let text = UTF_8.decode(bytes).0;
        match name {
            RDF => Self::of_rdf(&text),
            MANIFEST => Self::of_manifest(&text),
            _ => Self::of_dat(&text),
        }
    }

    /// MAFF's values are attributes of empty elements, which an HTML parser finds as well as any.
    fn of_rdf(text: &str) -> Option<Self> {
        let mut record = Self::default();
        let settings = Settings::new().append_element_content_handler(element!("*", |tag| {
            let field = match tag.tag_name().rsplit(':').next() {
                Some("originalurl") => &mut record.url,
                Some("title") => &mut record.title,
                Some("archivetime") => &mut record.date,
                Some("charset") => &mut record.charset,
                Some("indexfilename") => &mut record.page,
                _ => return Ok(()),
            };
            if let Some(value) =
                tag.attributes().iter().find(|one| one.name().ends_with("resource"))
            {
                *field = htmlize::unescape_attribute(value.value()).into();
            }
            Ok(())
        }));
        scan(text.as_bytes(), settings);
        text.contains("maf.mozdev.org").then_some(record)
    }

    fn of_manifest(text: &str) -> Option<Self> {
        let manifest: Value = serde_json::from_str(text).ok()?;
        let field = |name: &str| manifest[name].as_str().unwrap_or_default().to_owned();
        manifest.get("originalUrl").is_some().then(|| Self {
            producer: SINGLE_FILE.to_owned(),
            url: field("originalUrl"),
            title: field("title"),
            date: field("archiveTime"),
            page: field("indexFilename"),
            ..Self::default()
        })
    }

    /// Internet Explorer's cache has a file of this name too.
    fn of_dat(text: &str) -> Option<Self> {
        let field = |name: &str| {
            let mut fields = text.split(['\r', '\n']).filter_map(|line| line.split_once('\t'));
            fields.find(|(own, _)| *own == name).map(|(_, value)| value.trim().to_owned())
        };
        Some(Self {
            producer: "ScrapBook".to_owned(),
            url: field("source")?,
            // The time is local, and this offset says that the real one is not known.
            date: date_of_id(&field("id")?, "-00:00"),
            title: field("title").unwrap_or_default(),
            charset: field("chars").unwrap_or_default(),
            ..Self::default()
        })
    }
}

/// ScrapBook names a page after the time of its saving, such as `20160121223822`. This gives that in the form
/// of RFC 3339, or nothing if `id` is no time.
pub fn date_of_id(id: &str, offset: &str) -> String {
    const LEN: usize = "YYYYMMDDhhmmss".len();
    let time = id.get(..LEN).and_then(|id| NaiveDateTime::parse_from_str(id, "%Y%m%d%H%M%S").ok());
    time.map(|time| format!("{}T{}{offset}", time.date(), time.time())).unwrap_or_default()
}
