//! Draws the start of an archive as a page or a slide.

use std::io;

use mhtml::{Error, Result};
use mhtml_raster::{Canvas, DynamicImage, Type};

use crate::opening::{Line, Opening};

/// Small type comes out smoother when it is drawn large and then scaled down.
const LEAST_SIDE: u32 = 512;

const TITLE: Type = Type { size: 5.4, is_bold: true, grey: 0x11, most_lines: 4 };
const HEADING: Type = Type { size: 3.0, most_lines: 2, ..TITLE };
const TEXT: Type = Type { size: 2.5, is_bold: false, grey: 0x44, most_lines: 12 };
const SITE: Type = Type { size: 3.0, grey: 0x77, most_lines: 1, ..TEXT };
const CELL: Type = Type { size: 2.0, most_lines: 1, ..TEXT };

pub fn draw(opening: &Opening, side: u32) -> Result<DynamicImage> {
    let longer = side.max(LEAST_SIDE);
    let shorter = longer * 3 / 4;
    let (width, height) = if opening.is_slide { (longer, shorter) } else { (shorter, longer) };
    let mut canvas = Canvas::new(width, height, [u8::MAX; 3])
        .ok_or_else(|| Error::Output(io::Error::other("no font is installed")))?;
    for (text, style) in [(&opening.site, &SITE), (&opening.title, &TITLE)] {
        if let Some(text) = text {
            canvas.paragraph(text, style);
        }
    }
    for line in &opening.lines {
        match line {
            Line::Heading(text) => canvas.paragraph(text, &HEADING),
            Line::Text(text) => canvas.paragraph(text, &TEXT),
            Line::Row(cells) => canvas.row(cells, &CELL),
        }
    }
    Ok(canvas.into_pixels().into())
}
