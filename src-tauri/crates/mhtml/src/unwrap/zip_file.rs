//! The files of a ZIP file, read within the limits.

use std::collections::HashSet;
use std::io::{BufReader, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::job::{Job, failure};
use super::litter::is_litter;
use crate::base::source::{Cursor, Source};
use crate::{Error, Limit, Result};

const FORMAT: &str = "ZIP file";

#[derive(Clone)]
pub struct Entry {
    index: usize,
    /// With `/` between its folders.
    pub name: String,
    /// As the list of files states it.
    pub size: u64,
    pub is_encrypted: bool,
}

pub struct ZipFile<'a> {
    zip: ZipArchive<BufReader<&'a Cursor<'a>>>,
    job: &'a Job<'a>,
    /// The bytes that [`read`](Self::read) has given so far, and the entries that they came from.
    unpacked: u64,
    counted: HashSet<usize>,
}

impl<'a> ZipFile<'a> {
    pub fn open(cursor: &'a Cursor, job: &'a Job) -> Result<Self> {
        let zip = ZipArchive::new(BufReader::new(cursor)).map_err(|error| match error {
            // The list of files stands at the end.
            ZipError::InvalidArchive(_) => {
                Error::broken(FORMAT, "its list of files is cut off or damaged")
            }
            other => refusal(other),
        })?;
        job.limits.check(Limit::Parts, zip.len() as u64)?;
        Ok(Self { zip, job, unpacked: 0, counted: HashSet::new() })
    }

    /// Its files, without folders and litter.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        (0..self.zip.len()).filter_map(|index| self.entry(index).transpose()).collect()
    }

    fn entry(&self, index: usize) -> Result<Option<Entry>> {
        self.job.progress.advance(0)?;
        let entry = self.zip.by_index_data(index).map_err(refusal)?;
        // Many programs write UTF-8 without saying so.
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(refusal)?.replace('\\', "/"),
        };
        let is_file = !entry.is_dir() && !is_litter(&name);
        Ok(is_file.then(|| Entry {
            index,
            name,
            size: entry.size(),
            is_encrypted: entry.encrypted(),
        }))
    }

    /// The first `most` bytes of an entry, or none if it cannot be read.
    pub fn head(&mut self, entry: &Entry, most: u64) -> Vec<u8> {
        let mut head = Vec::new();
        let file = self.zip.by_index(entry.index);
        if file.is_ok_and(|file| file.take(most).read_to_end(&mut head).is_ok()) {
            head
        } else {
            Vec::new()
        }
    }

    /// One file of many. All of them together are held against the limits.
    pub fn read(&mut self, entry: &Entry) -> Result<Source> {
        if entry.is_encrypted {
            return Err(Error::Encrypted);
        }
        let is_new = self.counted.insert(entry.index);
        let before = if is_new { self.unpacked } else { 0 };
        self.job.check_growth(self.job.file_size, before.saturating_add(entry.size))?;
        let file =
            self.job.copy(FORMAT, self.zip.by_index(entry.index).map_err(refusal)?, before)?;
        if is_new {
            self.unpacked += file.len();
        }
        Ok(file)
    }

    /// The one file that is an archive.
    pub fn read_archive(&mut self, entry: &Entry) -> Result<Source> {
        if entry.is_encrypted {
            return Err(Error::Encrypted);
        }
        let file = self.zip.by_index(entry.index).map_err(refusal)?;
        let packed = file.compressed_size();
        // The stated size refuses an honest bomb at once, and the count in `spool` one that lies.
        self.job.check_growth(packed, entry.size)?;
        self.job.spool(FORMAT, file, &|| packed)
    }

    /// Of the entries with one name the `zip` crate keeps the last. This gives that one for each of the
    /// others, from the list of files (APPNOTE.TXT, section 4.3.12).
    pub fn hidden_by_namesakes(&self, source: &Source) -> Result<Vec<Entry>> {
        const RECORD_LEN: usize = 46;
        let (mut hidden, mut seen) = (Vec::new(), HashSet::new());
        let mut at = self.zip.central_directory_start();
        let read = |start: u64, len| source.head(&(start.min(source.len())..source.len()), len);
        while self.zip.has_duplicate_names()
            && let record = read(at, RECORD_LEN)?
            && record.len() == RECORD_LEN
            && record.starts_with(b"PK\x01\x02")
        {
            let [name_len, extra_len, comment_len] = [28, 30, 32]
                .map(|at| usize::from(u16::from_le_bytes([record[at], record[at + 1]])));
            if let Some(index) =
                self.zip.index_for_name_raw(&read(at + RECORD_LEN as u64, name_len)?)
                && !seen.insert(index)
            {
                hidden.extend(self.entry(index)?);
            }
            self.job.limits.check(Limit::Parts, (self.zip.len() + hidden.len()) as u64)?;
            self.job.progress.advance(0)?;
            at += (RECORD_LEN + name_len + extra_len + comment_len) as u64;
        }
        Ok(hidden)
    }
}

impl Entry {
    /// The same file, seen from a folder further in.
    pub fn renamed(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..*self }
    }
}

fn refusal(error: ZipError) -> Error {
    match error {
        ZipError::Io(cause) => failure(FORMAT, cause),
        other => failure(FORMAT, other.into()),
    }
}
