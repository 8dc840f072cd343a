//! What a book says about itself: its metadata, its list of files and its contents.
//! See <https://www.w3.org/TR/epub-33/#sec-package-doc>.

use std::fmt::Write;

use chrono::{DateTime, Datelike, Timelike};

use super::chapter::{Entry, xhtml};
use crate::base::text::escape;
use crate::document::Metadata;

pub const PACKAGE: &str = "package.opf";
pub const CONTENTS: &str = "contents.xhtml";
pub const COVER: &str = "cover.png";
pub const CONTAINER: &str = "<?xml version=\"1.0\"?>\n<container version=\"1.0\" \
    xmlns=\"urn:oasis:names:tc:opendocument:xmlns:container\"><rootfiles><rootfile \
    full-path=\"book/package.opf\" media-type=\"application/oebps-package+xml\"/></rootfiles></container>";
/// From 1980 to 9999. A book needs a date of change, and the same archives must give the same book.
const DATES: std::ops::RangeInclusive<i64> = 315_532_800..=253_402_300_799;
const BYTES_OF_UUID: usize = 16;

#[derive(Default)]
pub struct Package {
    pub title: String,
    /// That of the only archive. A book of several has no one author or source.
    pub metadata: Option<Metadata>,
    pub languages: Vec<String>,
    pub is_right_to_left: bool,
    pub latest: i64,
    pub has_cover: bool,
    manifest: String,
    spine: String,
    files: usize,
    /// The `<li>` of each chapter.
    contents: String,
}

impl Package {
    pub fn add_file(&mut self, name: &str, media_type: &str, has_math: bool) {
        self.files += 1;
        let (id, more) = (self.files, if has_math { " properties=\"mathml\"" } else { "" });
        let _ = writeln!(
            self.manifest,
            "<item id=\"file-{id}\" href=\"{name}\" media-type=\"{media_type}\"{more}/>"
        );
        if name.ends_with(".xhtml") {
            let _ = writeln!(self.spine, "<itemref idref=\"file-{id}\"/>");
        }
    }

    pub fn add_contents(&mut self, chapter: Entry, headings: Vec<Entry>) {
        let link =
            |entry: &Entry| format!("<li><a href=\"{}\">{}</a>", entry.href, escape(&entry.text));
        let (mut open, list) = (Vec::new(), &mut self.contents);
        list.push_str(&link(&chapter));
        for entry in headings {
            while open.len() > 1 && open[open.len() - 2] >= entry.level {
                open.pop();
                list.push_str("</li></ol>");
            }
            let is_inner = open.last().is_none_or(|level| *level < entry.level);
            open.truncate(open.len() - usize::from(!is_inner));
            open.push(entry.level);
            list.extend([if is_inner { "<ol>" } else { "</li>" }, &link(&entry)]);
        }
        list.extend([&"</li></ol>".repeat(open.len()), "</li>\n"]);
    }

    /// That of the first chapter.
    fn language(&self) -> &str {
        self.languages.first().map_or("", String::as_str)
    }

    pub fn contents(&self) -> String {
        let nav = format!("<nav epub:type=\"toc\"><ol>\n{}</ol></nav>", self.contents);
        xhtml(&self.title, self.language(), &nav)
    }

    /// `digest` is that of the book's pages.
    pub fn xml(&self, digest: &[u8]) -> String {
        let known = self.metadata.iter().flat_map(|one| {
            let authors =
                one.author.iter().flat_map(|all| all.split(';')).map(|it| ("creator", it));
            let others = [
                ("date", &one.published),
                ("publisher", &one.site),
                ("description", &one.description),
                ("source", &one.url),
            ];
            authors.chain(others.into_iter().filter_map(|(name, it)| Some((name, it.as_deref()?))))
        });
        let languages = self.languages.iter().map(String::as_str);
        let facts: String = [("title", self.title.as_str())]
            .into_iter()
            .chain(languages.map(|tag| ("language", tag)))
            .chain(known)
            .filter(|(_, text)| !text.trim().is_empty())
            .map(|(name, text)| format!("<dc:{name}>{}</dc:{name}>\n", escape(text.trim())))
            .collect();
        let id: String =
            digest.iter().take(BYTES_OF_UUID).map(|byte| format!("{byte:02x}")).collect();
        let at = DateTime::from_timestamp(self.latest.clamp(*DATES.start(), *DATES.end()), 0)
            .unwrap_or_default();
        let changed = format!(
            "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z",
            at.year(),
            at.month(),
            at.day(),
            at.hour(),
            at.minute(),
            at.second()
        );
        let direction = if self.is_right_to_left { "rtl" } else { "ltr" };
        let Self { manifest, spine, .. } = self;
        // Kindle and older readers know a cover only by the `meta` element.
        let (cover_name, cover_item) = if self.has_cover {
            (
                "<meta name=\"cover\" content=\"cover\"/>\n",
                format!(
                    "<item id=\"cover\" href=\"{COVER}\" media-type=\"image/png\" properties=\"cover-image\"/>\n"
                ),
            )
        } else {
            Default::default()
        };
        let xml = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" unique-identifier=\"id\">\n\
             <metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n\
             <dc:identifier id=\"id\">mhtml-{id}</dc:identifier>\n\
             {facts}{cover_name}<meta property=\"dcterms:modified\">{changed}</meta>\n</metadata>\n<manifest>\n\
             <item id=\"contents\" href=\"{CONTENTS}\" media-type=\"application/xhtml+xml\" properties=\"nav\"/>\n\
             {cover_item}{manifest}</manifest>\n<spine page-progression-direction=\"{direction}\">\n{spine}</spine>\n</package>\n"
        );
        xml.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
    }
}
