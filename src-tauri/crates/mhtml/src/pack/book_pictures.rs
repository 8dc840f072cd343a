//! The pictures of one archive, on their way into a book.

use std::collections::HashMap;

use encodify::base64;

use super::pictures::decode;
use crate::base::source::ByteSink;
use crate::document::PictureSource;
use crate::rewrite::Rewriter;
use crate::site::Site;
use crate::write::book::Writer;
use crate::{Result, Warning};

pub struct BookPictures<'a> {
    pub site: &'a Site,
    pub rewriter: &'a Rewriter<'a>,
    /// The address of each part that is in the book.
    pub known: HashMap<usize, String>,
    pub warnings: Vec<Warning>,
}

impl BookPictures<'_> {
    /// A kind that the standard has no place for, or checks as a page of its own, is a `data:` URL.
    pub fn address(&mut self, source: &PictureSource, book: &mut Writer) -> Result<Option<String>> {
        let part = match source {
            PictureSource::Part(part) => *part,
            PictureSource::Data(url) => {
                let Some((format, bytes)) = decode(url) else { return Ok(None) };
                // What a page says of an embedded picture is not checked against its bytes elsewhere.
                let media_type = infer::get(&bytes).map(|found| found.mime_type());
                let file = book.picture(media_type.unwrap_or_default(), &mut |out| out(&bytes))?;
                return Ok(file.or_else(|| Some(data_url(format.media_type, &bytes))));
            }
        };
        if let Some(address) = self.known.get(&part) {
            self.rewriter.count_copy(address.len() as u64)?;
            return Ok(Some(address.clone()));
        }
        let media_type = self.site.contents.format(part).media_type;
        let mut write = |out: &mut ByteSink| {
            self.warnings.extend(self.rewriter.write_part(part, out)?.warnings);
            Ok(())
        };
        let address = match book.picture(media_type, &mut write)? {
            Some(file) => file,
            None => {
                let mut bytes = Vec::new();
                write(&mut |piece| {
                    bytes.extend_from_slice(piece);
                    Ok(())
                })?;
                data_url(media_type, &bytes)
            }
        };
        self.known.insert(part, address.clone());
        Ok(Some(address))
    }
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", base64::STANDARD.encode(bytes))
}
