//! A ZIP file that holds one archive, as Steps Recorder saves it.

use std::io::{BufReader, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::job::{Job, failure};
use crate::source::{Cursor, Source};
use crate::{Error, Limit, Result, Warning, WarningKind};

const FORMAT: &str = "ZIP file";
const EXTENSIONS: [&str; 3] = [".mht", ".mhtml", ".webarchive"];
/// Enough of a file with another extension to find its headers.
const HEAD_LEN: u64 = 8 << 10;

type Zip<'a> = ZipArchive<BufReader<&'a Cursor<'a>>>;

pub fn unpack(source: &Source, job: &Job, warnings: &mut Vec<Warning>) -> Result<Source> {
    let cursor = Cursor::new(source, job.progress);
    let mut zip = ZipArchive::new(BufReader::new(&cursor)).map_err(|error| match error {
        // The list of files stands at the end.
        ZipError::InvalidArchive(_) => {
            Error::broken(FORMAT, "its list of files is cut off or damaged")
        }
        other => refusal(other),
    })?;
    job.limits.check(Limit::Parts, zip.len() as u64)?;
    let looks_like = infer::get(&source.head(&(0..source.len()), HEAD_LEN as usize)?);
    let no_archive = || Error::NotAnArchive {
        looks_like: Some(looks_like.map_or("zip", |kind| kind.extension())),
    };
    // A Word file or an e-book can hold an archive too, which is then only a piece of it.
    if ["[Content_Types].xml", "mimetype"].iter().any(|name| zip.index_for_name(name).is_some()) {
        return Err(no_archive());
    }

    let (mut archives, mut others, mut has_secret) = (Vec::new(), Vec::new(), false);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(refusal)?;
        let name = entry.name().map_err(refusal)?.into_owned();
        if entry.is_file() && !is_litter(&name) {
            has_secret |= entry.encrypted();
            match is_archive(&mut zip, index, &name, job) {
                true => archives.push((index, name)),
                false => others.push(name),
            }
        }
        job.progress.advance(0)?;
    }
    let index = match archives[..] {
        [] if has_secret => return Err(Error::Encrypted),
        [] => return Err(no_archive()),
        [(index, _)] => index,
        _ => {
            let names = archives.into_iter().map(|(_, name)| name).collect();
            return Err(Error::SeveralArchives { names });
        }
    };
    if !others.is_empty() {
        warnings.push(Warning::detailed(WarningKind::OtherFiles, None, others.join(", ")));
    }
    if zip.by_index_data(index).map_err(refusal)?.encrypted() {
        return Err(Error::Encrypted);
    }
    let entry = zip.by_index(index).map_err(refusal)?;
    let packed = entry.compressed_size();
    // The stated size refuses an honest bomb at once, and the count in `spool` one that lies.
    job.check_growth(packed, entry.size())?;
    job.spool(FORMAT, entry, &|| packed)
}

/// What the Finder and Explorer add to a folder on their own.
fn is_litter(name: &str) -> bool {
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    file_name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&file_name)
}

fn is_archive(zip: &mut Zip, index: usize, name: &str, job: &Job) -> bool {
    let name = name.to_ascii_lowercase();
    EXTENSIONS.iter().any(|extension| name.trim_end_matches(".gz").ends_with(extension))
        || zip.by_index(index).is_ok_and(|entry| {
            let mut head = Vec::new();
            entry.take(HEAD_LEN).read_to_end(&mut head).is_ok()
                && (job.is_message)(&head, job.limits)
        })
}

fn refusal(error: ZipError) -> Error {
    match error {
        ZipError::Io(cause) => failure(FORMAT, cause),
        other => failure(FORMAT, other.into()),
    }
}
