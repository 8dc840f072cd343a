//! What a PDF says about the archive that it was made of, in its margins and in its properties.

use mhtml::Progress;
use mhtml::clean::EDITED_COPY;
use serde::Serialize;

use crate::model::document::Document;

#[derive(Default, Serialize)]
pub struct Record {
    pub title: String,
    pub author: Option<String>,
    pub source: String,
    pub sha256: String,
    /// The time of the save, as [`mhtml::Summary`] has it.
    timestamp: Option<i64>,
    utc_offset: Option<i32>,
}

impl Record {
    /// The file's name stands in for a title or an address that the archive lacks, unless that is a clean copy.
    pub fn of(document: &Document, progress: &Progress) -> mhtml::Result<Self> {
        let archive = document.archive().ok_or(mhtml::Error::Cancelled)?;
        let (summary, metadata) = (archive.summary()?, archive.metadata_with(progress)?);
        let plain = |text: Option<String>| text.as_deref().map(mhtml::without_overrides);
        let (title, url) = (plain(metadata.title), plain(summary.url));
        let (title, source) = if archive.is_clean_copy() {
            let source =
                url.map_or(EDITED_COPY.to_owned(), |url| format!("{EDITED_COPY} of {url}"));
            (title.unwrap_or(EDITED_COPY.to_owned()), source)
        } else {
            (title.unwrap_or_else(|| document.stem()), url.unwrap_or_else(|| document.file_name()))
        };
        Ok(Self {
            title,
            author: plain(metadata.author),
            source,
            sha256: archive.sha256_with(progress)?,
            timestamp: summary.timestamp,
            utc_offset: summary.utc_offset,
        })
    }
}
