//! Writes saved pages and their files as the parts of one message.

use lol_html::HtmlRewriter;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;
use url::Url;

use super::embedded::Embedded;
use super::html::Html;
use super::record::Record;
use super::tidy;
use crate::base::source::Source;
use crate::base::text::escape;
use crate::mime::write::{self, Label, Parts, Top};
use crate::unwrap::job::Job;
use crate::unwrap::kind::{CONVERTED_FROM, Kind, SAVED_BY};
use crate::{Error, Result};

/// What a file's name cannot have in an address that is to stay relative.
const UNSAFE_IN_PATH: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b':');
const HTML: &str = "text/html";

/// A file with its path from the folder that the page lies in.
pub type NamedFile = (String, Source);

/// The message of a save whose first page has `record`.
pub fn collect(
    kind: Kind,
    record: &Record,
    fill: impl FnOnce(&mut Parts) -> Result<()>,
) -> Result<Source> {
    let texts = [
        (CONVERTED_FROM, kind.name()),
        (SAVED_BY, &record.producer),
        ("Subject", &record.title),
        ("Date", &record.date),
    ];
    Source::collect(|out| write::message(Top { texts: &texts, ..Top::default() }, out, fill))
}

/// Adds a page, and then its files.
///
/// The page gets the address that it was saved from, so that its links lead where they did. The files keep
/// their paths, by which the resolver finds them when that address leads to nothing.
pub fn add_page(
    record: &Record,
    page: &Source,
    files: impl Iterator<Item = Result<NamedFile>>,
    job: &Job,
    out: &mut Parts,
) -> Result<()> {
    let has_address = Url::parse(&record.url).is_ok_and(|url| !url.cannot_be_a_base());
    let own_path = address_of(&record.page);
    let location = if has_address { &record.url } else { &own_path };
    let label = Label { media_type: HTML, charset: &record.charset, location, ..Label::default() };
    match media_type(&record.page, page)? {
        HTML => add_html(label, page, 1, job, out)?,
        xhtml if xhtml.contains("html") => {
            add_file(Label { media_type: xhtml, ..label }, page, job, out)?
        }
        // A picture or a document that was open in a tab gets a page that shows it.
        _ => {
            let html = format!(
                "<title>{}</title><object data=\"cid:shown@page\"></object>",
                escape(&record.title)
            );
            let location = if has_address { location } else { "" };
            out.add(Label { charset: "utf-8", location, ..label }, |out| out(html.as_bytes()))?;
            let label = Label { content_id: "shown@page", location: &own_path, ..Label::default() };
            add_file(label, page, job, out)?;
        }
    }
    for (file, number) in files.zip(2..) {
        let (path, source) = file?;
        let label = Label {
            media_type: media_type(&path, &source)?,
            location: &address_of(&path),
            ..Label::default()
        };
        match label.media_type {
            HTML => add_html(label, &source, number, job, out)?,
            _ => add_file(label, &source, job, out)?,
        }
    }
    Ok(())
}

fn address_of(path: &str) -> String {
    utf8_percent_encode(&path.nfc().collect::<String>(), UNSAFE_IN_PATH).to_string()
}

/// The type that the name claims, or nothing. The archive tells the real one from the bytes.
fn media_type(path: &str, file: &Source) -> Result<&'static str> {
    Ok(match path.rsplit_once('.').map(|(_, own)| own.to_ascii_lowercase()).as_deref() {
        // Chrome names whatever a frame showed so, a picture too.
        Some("html" | "htm") if infer::is_image(&file.head(&(0..file.len()), 32)?) => "",
        Some("html" | "htm") => HTML,
        Some("xhtml" | "xht") => "application/xhtml+xml",
        // A server's error page that was saved in a picture's place is then reported.
        Some("png") => "image/png",
        Some("jpg" | "jpeg") => "image/jpeg",
        Some("gif") => "image/gif",
        _ if is_script(path) => "text/javascript",
        _ => "",
    })
}

/// Chrome adds "download", in the user's language, to the name of a script.
pub fn is_script(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    const LAST_EXTENSIONS: usize = 2;
    name.rsplit('.').take(LAST_EXTENSIONS).any(|piece| piece == "js")
        && !name.starts_with("js.")
        && !name.ends_with(".css")
}

fn add_file(label: Label, file: &Source, job: &Job, out: &mut Parts) -> Result<()> {
    out.add(label, |out| {
        file.stream(&(0..file.len()), &mut |bytes| {
            job.progress.advance(0).and_then(|()| out(bytes))
        })
    })
}

fn add_html(label: Label, file: &Source, number: usize, job: &Job, out: &mut Parts) -> Result<()> {
    let page = Html::new(file, job)?;
    let embedded = Embedded::new(page.source(), number, job);
    let tidied = Source::collect(|out| {
        let mut written = Ok(());
        let mut parser =
            HtmlRewriter::new(page.settings(tidy::settings(&embedded, 0)), |bytes: &[u8]| {
                if written.is_ok() {
                    written = out(bytes);
                }
            });
        embedded.shorten(&mut |bytes| {
            job.progress.advance(bytes.len() as u64)?;
            parser.write(bytes).map_err(Error::of_parser)
        })?;
        parser.end().map_err(Error::of_parser)?;
        written
    })?;
    let charset = if page.is_copy() { "utf-8" } else { label.charset };
    out.add(Label { charset, ..label }, |out| embedded.restore(&tidied, out))?;
    embedded.add_parts(out)
}
