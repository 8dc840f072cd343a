//! What the panel shows of an archive and of its parts.

use std::io::Write;

use mhtml::{Error, Header, Health, Part, PartInfo, Section, Stats};
use serde::Serialize;

const LONGEST_PREVIEW: usize = 200_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub parts: Vec<PartInfo>,
    pub sections: Vec<Section>,
    pub stats: Stats,
    pub health: Health,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PartDetails {
    pub headers: Vec<Header>,
    /// The start of a text part's source.
    pub text: Option<String>,
    pub is_text_cut: bool,
    pub charset_origin: Option<&'static str>,
}

impl PartDetails {
    pub fn of(part: Part) -> mhtml::Result<Self> {
        let mut preview = vec![0; if part.is_text() { LONGEST_PREVIEW } else { 0 }];
        let mut room = preview.as_mut_slice();
        // A full buffer fails the write, which is how a long part is left unread.
        let is_text_cut = match part.is_text().then(|| part.write_text(Write::by_ref(&mut room))) {
            Some(Err(Error::Output(_))) => true,
            other => other.transpose().map(|_| false)?,
        };
        let unused = room.len();
        preview.truncate(preview.len() - unused);
        Ok(Self {
            headers: part.headers()?,
            text: part
                .is_text()
                .then(|| preview.utf8_chunks().map(|chunk| chunk.valid()).collect()),
            is_text_cut,
            charset_origin: part.info()?.charset_origin.map(mhtml::CharsetOrigin::describe),
        })
    }
}
