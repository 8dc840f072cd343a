//! Reads our outputs as a browser would, with parsers other than the rewriter's, and panics at
//! anything that could run or load from outside.

mod css;
mod json;
mod markup;

use std::collections::BTreeMap;
use std::path::Path;

use mhtml::clean::{CleanOptions, Edit};
use mhtml::viewer::{ViewerLink, ViewerPage};
use mhtml::{
    Archive, ConvertOptions, Error, OutputFormat, Preview, PreviewOptions, Purpose, UnpackOptions,
};
use pulldown_cmark::{Event, Options, Parser};

const VIEWER_PREFIX: &str = "arc://localhost/a/1/";

/// Each kind of output, and whether there was one to read.
pub type Outputs = BTreeMap<String, bool>;

/// Writes every output of `archive`, and reads each. One that is past a limit has nothing to read.
pub fn assert_every_output_contained(archive: &Archive) -> Outputs {
    let mut outputs = Outputs::new();
    for (name, purpose) in
        [("folder", Purpose::Browser), ("viewer's folder", Purpose::Viewer(VIEWER_PREFIX.into()))]
    {
        let (folder, mut options) = (tempfile::tempdir().unwrap(), UnpackOptions::default());
        let is_for_viewer = purpose != Purpose::Browser;
        options.purpose = purpose;
        let is_unpacked = is_written(archive.unpack(&folder, &options));
        outputs.insert(name.to_owned(), is_unpacked);
        if is_unpacked {
            if is_for_viewer {
                add_viewer_pages(archive, folder.path(), &mut outputs);
            }
            read_folder(folder.path(), is_for_viewer);
        }
    }
    let [plain, mut all, mut article]: [ConvertOptions; 3] = Default::default();
    (all.all, article.article, article.front_matter) = (true, true, true);
    let mut read = |format, extent: &str, options, assert_contained: fn(&str)| {
        let mut bytes = Vec::new();
        let is_converted = is_written(archive.convert(format, &mut bytes, options));
        outputs.insert(format!("{format:?}{extent}"), is_converted);
        if is_converted {
            assert_contained(&String::from_utf8(bytes).unwrap());
        }
    };
    read(OutputFormat::Html, "", &plain, assert_single_file_contained);
    read(OutputFormat::Html, " of the article", &article, assert_single_file_contained);
    read(OutputFormat::Markdown, " of the article", &article, assert_markdown_contained);
    for (extent, options) in [("", &plain), (" of all", &all)] {
        read(OutputFormat::Markdown, extent, options, assert_markdown_contained);
        read(OutputFormat::Text, extent, options, assert_text_contained);
        read(OutputFormat::Json, extent, options, assert_json_contained);
    }
    read(OutputFormat::Mhtml, "", &plain, assert_mhtml_contained);
    outputs.insert("clean copy".to_owned(), is_clean_copy_written(archive));
    let mut book = Vec::new();
    let is_converted = is_written(archive.convert(OutputFormat::Epub, &mut book, &all));
    outputs.insert("Epub".to_owned(), is_converted);
    if is_converted {
        assert_book_contained(&book);
    }
    let workbook = archive.convert(OutputFormat::Xlsx, Vec::new(), &article);
    assert!(matches!(workbook, Ok(_) | Err(Error::NoTable | Error::Limit { .. })), "{workbook:?}");
    outputs
}

fn is_clean_copy_written(archive: &Archive) -> bool {
    let mut options = CleanOptions::default();
    options.edits = vec![Edit::Remove("p + *".into()), Edit::Redact("example".into())];
    let (mut mhtml, mut html) = (Vec::new(), Vec::new());
    let outcome = archive.clean_copy(&options).and_then(|copy| {
        copy.write(OutputFormat::Mhtml, &mut mhtml)?;
        copy.write(OutputFormat::Html, &mut html)
    });
    let is_written = !matches!(outcome, Err(Error::NotClean(_))) && is_written(outcome);
    if is_written {
        assert_mhtml_contained(&String::from_utf8(mhtml).unwrap());
        assert_single_file_contained(&String::from_utf8(html).unwrap());
    }
    is_written
}

fn is_written<T>(outcome: Result<T, Error>) -> bool {
    !matches!(outcome, Err(Error::Limit { .. })) && outcome.map(|_| true).unwrap()
}

fn add_viewer_pages(archive: &Archive, folder: &Path, outputs: &mut Outputs) {
    for page in
        [ViewerPage::Article, ViewerPage::Content, ViewerPage::Everything, ViewerPage::AllSections]
    {
        let mut html = Vec::new();
        let is_made = is_written(archive.write_viewer_page(
            page,
            VIEWER_PREFIX,
            &mut html,
            &Default::default(),
        ));
        outputs.insert(format!("{page:?}"), is_made);
        if is_made {
            std::fs::write(folder.join(format!("~{page:?}.html")), html).unwrap();
        }
    }
}

pub fn assert_book_contained(epub: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    zip::ZipArchive::new(std::io::Cursor::new(epub)).unwrap().extract(&folder).unwrap();
    read_folder(&folder.path().join("book"), false);
}

/// Each part becomes a file that is named after its `cid:` URL, which no file of a real folder is.
fn assert_mhtml_contained(mhtml: &str) {
    let folder = tempfile::tempdir().unwrap();
    let between = |text: &str, start, end| {
        text.split(start).nth(1).unwrap().split(end).next().unwrap().to_owned()
    };
    let delimiter = format!("\r\n--{}", between(mhtml, "boundary=\"", "\""));
    for part in mhtml.split(&delimiter).skip(1).filter(|part| !part.starts_with("--")) {
        let (headers, body) = part.split_once("\r\n\r\n").unwrap_or((part, ""));
        let extension = match between(headers, "Content-Type: ", "\r").split(';').next().unwrap() {
            "text/html" => "html",
            "text/css" => "css",
            other if other.ends_with("xml") => "xml",
            _ => "bin",
        };
        let name = format!("{}.{extension}", between(headers, "Content-ID: <", ">"));
        let bytes = encodify::base64::STANDARD.decode(body.replace("\r\n", "")).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    read_folder(folder.path(), false);
}

fn assert_text_contained(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{text:?}");
}

pub fn assert_json_contained(json: &str) {
    let oracle = Oracle { folder: None, is_for_viewer: false, attachments: None, source: json };
    oracle.json(&serde_json::from_str(json).unwrap(), "", false);
}

#[allow(dead_code, reason = "the fuzz target reads whole archives only")]
pub fn assert_contained(folder: &Path) {
    read_folder(folder, false);
}

pub fn assert_single_file_contained(html: &str) {
    Oracle { folder: None, is_for_viewer: false, attachments: None, source: html }.page(html);
}

/// The preview of a file with these bytes, once it has been read.
pub fn contained_preview(bytes: &[u8], max_size: u64) -> Preview {
    let (file, mut options) = (tempfile::NamedTempFile::new().unwrap(), PreviewOptions::default());
    std::fs::write(&file, bytes).unwrap();
    (options.max_size, options.max_time) = (max_size, std::time::Duration::MAX);
    let preview = mhtml::preview(&file, &options);
    assert_preview_contained(&preview);
    preview
}

pub fn assert_preview_contained(preview: &Preview) {
    let attachments = Some(&preview.attachments[..]);
    Oracle { folder: None, is_for_viewer: false, attachments, source: &preview.html }
        .page(&preview.html);
    let is_markup =
        |media_type: &str| ["xml", "html", "css"].iter().any(|end| media_type.ends_with(end));
    assert!(!preview.attachments.iter().any(|one| is_markup(one.media_type)));
}

/// Markdown must hold no HTML but a few bare tags, and must be contained once it is rendered.
pub fn assert_markdown_contained(markdown: &str) {
    let oracle = Oracle { folder: None, is_for_viewer: false, attachments: None, source: markdown };
    let github = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_FOOTNOTES;
    for options in [Options::empty(), github, github | Options::ENABLE_MATH] {
        let events = Parser::new_ext(markdown, options).inspect(|event| match event {
            Event::Html(html) => oracle.require(false, html),
            Event::InlineHtml(html) => {
                let name = html.trim_matches(['<', '/', '>']);
                oracle.require(
                    ["sup", "sub", "br", "strong", "em", "del", "code", "mark"].contains(&name),
                    html,
                );
            }
            _ => {}
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        oracle.fragment(&html);
    }
}

fn read_folder(folder: &Path, is_for_viewer: bool) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let oracle =
            Oracle { folder: Some(folder), is_for_viewer, attachments: None, source: &text };
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("html") => oracle.page(&text),
            Some("css") => oracle.css(&text),
            Some("svg" | "xml" | "xhtml") => oracle.xml(&text),
            _ => {}
        }
    }
}

/// How a browser reads what a URL leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// By its type.
    Resource,
    /// As CSS, whatever its type.
    StyleSheet,
    Link,
}

struct Oracle<'a> {
    /// `None` where the output is one file, which may refer to no other.
    folder: Option<&'a Path>,
    is_for_viewer: bool,
    /// What a preview may name by `cid:`.
    attachments: Option<&'a [mhtml::PreviewAttachment]>,
    source: &'a str,
}

impl Oracle<'_> {
    fn require(&self, holds: bool, what: &str) {
        let shown = &self.source[..self.source.floor_char_boundary(4000)];
        assert!(holds, "{what}\nin\n{shown}");
    }

    fn url(&self, url: &str, usage: Use) {
        if let Ok(data) = data_url::DataUrl::process(url) {
            return self.data(&data, usage);
        }
        let url = url.trim_matches(|c| c <= ' ').replace(['\t', '\n', '\r'], "");
        let has_scheme = |scheme: &&str| url.to_ascii_lowercase().starts_with(scheme);
        let may_lead_outside = if self.is_for_viewer {
            url.starts_with("__link?") && is_viewer_link(&url)
        } else {
            self.attachments.is_none()
                && ["http:", "https:", "mailto:", "ftp:", "tel:"].iter().any(has_scheme)
        };
        let name = percent_encoding::percent_decode_str(url.split('#').next().unwrap())
            .decode_utf8_lossy();
        let as_part = |extension| {
            let name =
                format!("{}.{extension}", name.strip_prefix("cid:").filter(|id| id.contains('@'))?);
            self.folder?.join(&name).is_file().then_some(name)
        };
        let name = ["html", "css", "xml", "bin"]
            .into_iter()
            .find_map(as_part)
            .map_or(name.clone(), Into::into);
        let is_file = !name.contains(['/', '\\', ':'])
            && self.folder.is_some_and(|folder| folder.join(&*name).is_file());
        let is_attached = self
            .attachments
            .unwrap_or_default()
            .iter()
            .any(|one| name == format!("cid:{}", one.id));
        let holds = match usage {
            Use::StyleSheet => is_file && name.ends_with(".css"),
            // A `data:` URL that cannot be parsed loads nothing.
            Use::Resource => is_file || is_attached || name.is_empty() || has_scheme(&"data:"),
            Use::Link => is_file || name.is_empty() || may_lead_outside,
        };
        self.require(holds, &url);
    }

    fn data(&self, url: &data_url::DataUrl, usage: Use) {
        let Ok((bytes, _)) = url.decode_to_vec() else { return };
        let text = String::from_utf8_lossy(&bytes);
        let inner = Oracle { source: &text, ..*self };
        match url.mime_type().subtype.as_str() {
            _ if usage == Use::StyleSheet => inner.css(&text),
            "html" => inner.page(&text),
            subtype if subtype.ends_with("xml") || subtype == "xsl" => inner.xml(&text),
            _ => {}
        }
    }
}

fn is_viewer_link(href: &str) -> bool {
    ViewerLink::parse(&format!("{VIEWER_PREFIX}{href}")).is_some()
}
