//! The pictures of a note: embedded as `data:` URLs, or saved in a folder beside it.

use std::collections::{HashMap, HashSet};

use encodify::base64;

use crate::archive::{Category, Format};
use crate::base::source::ByteSink;
use crate::disk::PictureFolder;
use crate::document::PictureSource;
use crate::resolve::{data_url_bytes, data_url_format};
use crate::rewrite::{Rewriter, encode_base64};
use crate::site::Site;
use crate::{Limit, Result, Warning};

pub struct Pictures<'a> {
    site: &'a Site,
    rewriter: &'a Rewriter<'a>,
    folder: Option<&'a PictureFolder>,
    saved_parts: HashMap<usize, String>,
    saved_bytes: u64,
    embedded_parts: HashSet<usize>,
    unnamed: usize,
    pub warnings: Vec<Warning>,
}

impl<'a> Pictures<'a> {
    pub fn new(
        site: &'a Site,
        rewriter: &'a Rewriter<'a>,
        folder: Option<&'a PictureFolder>,
    ) -> Self {
        let (saved_parts, saved_bytes, embedded_parts, unnamed, warnings) = Default::default();
        Self { site, rewriter, folder, saved_parts, saved_bytes, embedded_parts, unnamed, warnings }
    }

    /// Writes a picture's address.
    pub fn write(&mut self, source: PictureSource, out: &mut ByteSink) -> Result<()> {
        match source {
            PictureSource::Part(part) => self.write_part(part, out),
            PictureSource::Data(url) => self.write_data(&url, out),
        }
    }

    fn write_part(&mut self, part: usize, out: &mut ByteSink) -> Result<()> {
        let (contents, rewriter) = (&self.site.contents, self.rewriter);
        let mut write = |out: &mut ByteSink| {
            self.warnings.extend(rewriter.write_part(part, out)?.warnings);
            Ok(())
        };
        let Some(folder) = self.folder else {
            if !self.embedded_parts.insert(part) {
                rewriter.count_copy(contents.estimated_size(part))?;
            }
            out(format!("data:{};base64,", contents.format(part).media_type).as_bytes())?;
            return encode_base64(out, write);
        };
        if !self.saved_parts.contains_key(&part) {
            let mut bytes = Vec::new();
            write(&mut |piece| {
                bytes.extend_from_slice(piece);
                Ok(())
            })?;
            self.saved_bytes += bytes.len() as u64;
            contents.limits.check(Limit::Size, self.saved_bytes)?;
            self.saved_parts.insert(part, folder.save(self.site.names.of(part), &bytes)?);
        }
        out(self.saved_parts[&part].as_bytes())
    }

    fn write_data(&mut self, url: &str, out: &mut ByteSink) -> Result<()> {
        let Some((format, bytes)) = decode(url) else { return out(b"data:,") };
        self.unnamed += 1;
        out(match self.folder {
            Some(folder) => {
                folder.save(&format!("picture-{}.{}", self.unnamed, format.extension), &bytes)?
            }
            None => format!("data:{};base64,{}", format.media_type, base64::STANDARD.encode(bytes)),
        }
        .as_bytes())
    }
}

pub fn decode(url: &str) -> Option<(Format, Vec<u8>)> {
    let format = data_url_format(url)?.filter(|format| format.category == Category::Image)?;
    Some((format, data_url_bytes(url)?))
}
