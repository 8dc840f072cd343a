//! Facts about an archive as a whole.

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike, FixedOffset};
use rayon::prelude::*;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Archive, Header, Part};
use crate::archive::PARTS_PER_THREAD;
use crate::base::get_or_try;
use crate::base::source::Source;
use crate::resolve::address;
use crate::{Application, ArchiveKind, Category, Progress, Result, Warning, producer};

/// What an archive says about itself. Its text comes from the archive: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Summary {
    /// What the file turned out to be.
    pub kind: ArchiveKind,
    /// The root page's title, else the `Subject`. For an e-mail the `Subject` comes first.
    pub title: Option<String>,
    /// The address that the page was saved from. Office makes one up, which is left out.
    pub url: Option<String>,
    /// The `Date` header, as written.
    pub date: Option<String>,
    /// That date in seconds since 1970, if it can be read.
    pub timestamp: Option<i64>,
    /// By how many seconds the time that it states is ahead of UTC.
    pub utc_offset: Option<i32>,
    /// The program that saved the archive.
    pub producer: Option<String>,
    /// The same as a value, where the archive is one of that program's own documents.
    #[serde(skip)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub application: Option<Application>,
    /// The size of the file in bytes.
    pub file_size: u64,
    /// The top headers, in order.
    pub headers: Vec<Header>,
}

impl Summary {
    /// The day of its date where it was saved, as `2024-03-09`.
    pub fn day(&self) -> Option<String> {
        let local = self.timestamp?.checked_add(self.utc_offset?.into())?;
        Some(DateTime::from_timestamp(local, 0)?.date_naive().to_string())
    }
}

/// How much an archive holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Stats {
    /// The number of parts.
    pub parts: usize,
    /// Their bytes after transfer decoding.
    pub unpacked_size: u64,
    /// The same for each category that occurs.
    pub by_type: Vec<CategoryStats>,
}

/// The parts of one [`Category`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CategoryStats {
    /// Which category.
    pub category: Category,
    /// The number of its parts.
    pub count: usize,
    /// Their bytes after transfer decoding.
    pub size: u64,
}

impl Archive {
    /// Title, address, date and producer. Only the start of the root page is read.
    pub fn summary(&self) -> Result<Summary> {
        let (contents, resolver) = (&self.site.contents, &self.site.resolver);
        let head = contents.page_head(contents.root)?;

        let envelope = contents.message.envelope.as_ref();
        let snapshot = contents
            .address(&envelope.and_then(|headers| headers.get("snapshot-content-location")));
        let location = resolver
            .location(contents.root)
            .filter(|url| !address::is_private(url) && url.scheme() != "cid");
        let is_made_up = location.is_some_and(|url| url.scheme() == "file")
            && producer::invents_addresses(&self.site.job(&Progress::default()))?;
        let date = contents.envelope_text("date");
        let moment = date.as_deref().and_then(moment);
        Ok(Summary {
            kind: contents.kind(),
            title: contents.title()?,
            url: if is_made_up { snapshot } else { snapshot.or(location.map(address::display)) },
            timestamp: moment.map(|moment| moment.timestamp()),
            utc_offset: moment.map(|moment| moment.offset().local_minus_utc()),
            date,
            application: contents.application(head.generator.clone()),
            producer: contents.producer(head.generator),
            file_size: contents.message.file().len(),
            headers: envelope.map(|headers| Header::list(contents, headers)).unwrap_or_default(),
        })
    }

    /// Whether it is surely an archive, a mail message or a page that a browser saved. Plain HTML opens
    /// too, and so may a note or a log that starts like a message or quotes one. Ask this when
    /// looking for archives among files of all kinds.
    ///
    /// ```
    /// let note = mhtml::Archive::from_bytes("From: ann@ponds.example\nSubject: Newts\n\nCount them")?;
    /// assert!(!note.is_evident());
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn is_evident(&self) -> bool {
        self.site.contents.is_evident()
    }

    /// Counts and sizes. Bodies that have not been read yet are read now, on all cores.
    pub fn stats(&self) -> Result<Stats> {
        let mut by_type = BTreeMap::new();
        let indices = (0..self.parts().len()).into_par_iter().with_min_len(PARTS_PER_THREAD / 4);
        let sizes: Vec<u64> =
            indices.map(|index| Part::new(&self.site, index).size()).collect::<Result<_>>()?;
        for (part, size) in self.parts().zip(&sizes) {
            let category = part.category();
            let entry =
                by_type.entry(category).or_insert(CategoryStats { category, count: 0, size: 0 });
            entry.count += 1;
            entry.size += size;
        }
        let unpacked_size = sizes.iter().sum();
        Ok(Stats { parts: sizes.len(), unpacked_size, by_type: by_type.into_values().collect() })
    }

    /// The repairs that opening needed. [`check`](Self::check) adds those inside the bodies.
    pub fn warnings(&self) -> Vec<Warning> {
        self.site.contents.warnings()
    }

    /// The SHA-256 of the file, in lower-case hexadecimal.
    pub fn sha256(&self) -> Result<String> {
        self.sha256_with(&Progress::default())
    }

    /// The same as [`sha256`](Self::sha256), for cancelling.
    pub fn sha256_with(&self, progress: &Progress) -> Result<String> {
        get_or_try(&self.sha256, || sha256_of(self.site.contents.message.file(), progress)).cloned()
    }
}

pub(super) fn sha256_of(file: &Source, progress: &Progress) -> Result<String> {
    let mut hasher = Sha256::new();
    file.stream(&(0..file.len()), &mut |bytes| {
        hasher.update(bytes);
        progress.advance(0)
    })?;
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Reads the dates of RFC 5322 and RFC 3339, and the JavaScript form that add-ons write: `Fri Mar 10 2006 13:40:00 GMT+0100`.
pub(super) fn moment(date: &str) -> Option<DateTime<FixedOffset>> {
    let date = date.trim_start_matches("Date:").split('(').next()?.trim();
    let words: Vec<&str> = date.split_whitespace().collect();
    let standard = match words[..] {
        [_, month, day, year, time, zone]
            if zone.starts_with("GMT") && day.parse::<u8>().is_ok() =>
        {
            format!("{day} {month} {year} {time} {}", zone.trim_start_matches("GMT"))
        }
        // The name of the day is often wrong, or in another language.
        _ => date.split_once(',').map_or(date, |(_, rest)| rest).trim().to_owned(),
    };
    DateTime::parse_from_rfc2822(&standard).or_else(|_| DateTime::parse_from_rfc3339(date)).ok()
}

/// `date` in the form of RFC 5322, if it can be read.
pub(super) fn standard_date(date: &str) -> Option<String> {
    moment(date)
        .filter(|moment| (0..=9999).contains(&moment.year()))
        .map(|moment| moment.to_rfc2822())
}
