//! Tells what a ZIP file holds: one archive, as Steps Recorder saves it, or pages with their files.

use super::job::Job;
use super::saves::zipped::Save;
use super::start::is_self_extracting;
use super::zip_file::{Entry, ZipFile};
use crate::base::source::{Cursor, Source};
use crate::{Error, Extension, Result, Warning, WarningKind, mime};

/// Enough of a file with another extension to find its headers.
const HEAD_LEN: u64 = 8 << 10;

pub fn unpack(source: &Source, job: &Job, warnings: &mut Vec<Warning>) -> Result<Source> {
    let cursor = Cursor::new(source, job.progress);
    let mut zip = ZipFile::open(&cursor, job)?;
    let entries = zip.entries()?;
    let looks_like = infer::get(&source.head(&(0..source.len()), HEAD_LEN as usize)?);
    let no_archive = || Error::NotAnArchive {
        looks_like: Some(looks_like.map_or("zip", |kind| kind.extension())),
    };
    let has = |name: &str| entries.iter().any(|entry| entry.name == name);
    // A Word file or an e-book can hold an archive too, which is then only a piece of it.
    if has("[Content_Types].xml") || has("mimetype") {
        return Err(no_archive());
    }
    if has("datapackage.json") && entries.iter().any(|entry| entry.name.contains(".warc")) {
        return Err(Error::Crawl { format: "WACZ" });
    }
    let save = Save::find(&mut zip, &entries, job)?;
    if let Some(save) = save.as_ref().filter(|save| save.is_marked) {
        return save.to_mime(&mut zip, job);
    }

    // An entry that cannot be opened is taken for the same kind of file as its namesake.
    let all = [entries, zip.hidden_by_namesakes(source)?].concat();
    let (archives, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|entry| is_archive(&mut zip, entry, job));
    let names =
        |entries: &[Entry]| entries.iter().map(|entry| entry.name.clone()).collect::<Vec<_>>();
    match (&archives[..], save) {
        ([], Some(save)) => save.to_mime(&mut zip, job),
        ([], None) if others.iter().any(|entry| entry.is_encrypted) => Err(Error::Encrypted),
        ([], None) => Err(no_archive()),
        ([only], _) => {
            if !others.is_empty() {
                let detail = names(&others).join(", ");
                warnings.push(Warning::detailed(WarningKind::OtherFiles, None, detail));
            }
            zip.read_archive(only)
        }
        _ => Err(Error::SeveralArchives { names: names(&archives) }),
    }
}

fn is_archive(zip: &mut ZipFile, entry: &Entry, job: &Job) -> bool {
    let name = entry.name.to_ascii_lowercase();
    let name = name.trim_end_matches(".gz");
    // A crawl is taken out so that it is refused by its name.
    if matches!(Extension::of(name), Some(Extension::Archive | Extension::Mail))
        || name.ends_with(".warc")
    {
        return true;
    }
    let head = zip.head(entry, HEAD_LEN);
    mime::is_message(&head, job.limits) || is_self_extracting(&head)
}
