//! The pictures of one archive, on their way into a book.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::pictures::decode;
use crate::archive::Format;
use crate::document::PictureSource;
use crate::rewrite::Rewriter;
use crate::site::Site;
use crate::write::book::Writer;
use crate::{Result, Warning, WarningKind};

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Part(usize),
    /// The digest of a `data:` URL.
    Data([u8; 32]),
}

pub struct BookPictures<'a> {
    site: &'a Site,
    rewriter: &'a Rewriter<'a>,
    /// The address of each picture that has been met, if it is in the book.
    known: HashMap<Key, Option<String>>,
    pub warnings: Vec<Warning>,
}

impl<'a> BookPictures<'a> {
    pub fn new(site: &'a Site, rewriter: &'a Rewriter<'a>) -> Self {
        Self { site, rewriter, known: HashMap::new(), warnings: Vec::new() }
    }

    /// `None`, with a warning, if the picture cannot be made into one that readers show.
    pub fn address(&mut self, source: &PictureSource, book: &mut Writer) -> Result<Option<String>> {
        let (key, part) = match source {
            PictureSource::Part(part) => (Key::Part(*part), Some(*part)),
            PictureSource::Data(url) => (Key::Data(Sha256::digest(url).into()), None),
        };
        if let Some(address) = self.known.get(&key) {
            return Ok(address.clone());
        }
        let address = match self.file_of(source)? {
            Some((format, file)) => {
                book.picture(&file, format.media_type == Format::SVG.media_type)?
            }
            None => None,
        };
        if address.is_none() {
            self.warnings.push(Warning::new(WarningKind::PictureLeftOut, part));
        }
        self.known.insert(key, address.clone());
        Ok(address)
    }

    fn file_of(&mut self, source: &PictureSource) -> Result<Option<(Format, Vec<u8>)>> {
        let part = match source {
            PictureSource::Part(part) => *part,
            PictureSource::Data(url) => return Ok(decode(url)),
        };
        let mut file = Vec::new();
        let findings = self.rewriter.write_part(part, &mut |piece| {
            file.extend_from_slice(piece);
            Ok(())
        })?;
        self.warnings.extend(findings.warnings);
        Ok(Some((self.site.contents.format(part), file)))
    }
}
