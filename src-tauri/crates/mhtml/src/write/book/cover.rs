//! A book's cover. It has only words, since the largest picture of a page is often an advert or a private one.

use mhtml_raster::{Canvas, Type};

use crate::document::Metadata;
use crate::{Error, Result};

/// In pixels. Kindle wants these proportions.
const SIZE: [u32; 2] = [1000, 1600];
const GROUND: [u8; 3] = [0x1f, 0x3a, 0x56];
/// This and the sizes of type are in hundredths of the height.
const ROOM_ABOVE: f32 = 14.0;
const TITLE: Type = Type { size: 5.0, is_bold: true, grey: 0xff, most_lines: 7 };
const CREDIT: Type = Type { size: 2.8, is_bold: false, grey: 0xd8, most_lines: 2 };

/// A PNG file, or `None` if no font is installed. `metadata` is that of the book's only archive.
pub fn draw(title: &str, metadata: Option<&Metadata>) -> Result<Option<Vec<u8>>> {
    let Some(mut canvas) = Canvas::new(SIZE[0], SIZE[1], GROUND) else { return Ok(None) };
    canvas.skip(ROOM_ABOVE);
    canvas.paragraph(title, &TITLE);
    canvas.skip(CREDIT.size);
    let credits = metadata.into_iter().flat_map(|one| [&one.author, &one.site, &one.published]);
    credits.flatten().for_each(|text| canvas.paragraph(text, &CREDIT));
    mhtml_raster::png(&canvas.into_pixels()).map(Some).map_err(Error::Output)
}
