//! Draws the start of an archive as a page or a slide, in the system's fonts.

use std::io;

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Weight};
use image::{DynamicImage, Rgb, RgbImage};
use mhtml::{Error, Result};

use crate::opening::{Line, Opening};
use crate::picture::blend;

/// Small type comes out smoother when it is drawn large and then scaled down.
const LEAST_SIDE: u32 = 512;
const LEADING: f32 = 1.3;
/// A character that no font has costs a search of all fonts. After so many, no other font is tried.
const MOST_MISSING_GLYPHS: usize = 64;
/// No more characters than this fit into a length that is the size of their type.
const CHARACTERS_PER_EM: f32 = 4.0;

// These lengths, and the sizes of type, are in hundredths of the longer side.
const MARGIN: f32 = 7.0;
const GAP: f32 = 1.2;

struct Type {
    size: f32,
    weight: Weight,
    grey: u8,
    most_lines: usize,
}

const TITLE: Type = Type { size: 5.4, weight: Weight::BOLD, grey: 0x11, most_lines: 4 };
const HEADING: Type = Type { size: 3.0, most_lines: 2, ..TITLE };
const TEXT: Type = Type { size: 2.5, weight: Weight::NORMAL, grey: 0x44, most_lines: 12 };
const SITE: Type = Type { size: 3.0, grey: 0x77, most_lines: 1, ..TEXT };
const CELL: Type = Type { size: 2.0, most_lines: 1, ..TEXT };
const RULE: Rgb<u8> = Rgb([0xcc; 3]);

struct Canvas {
    pixels: RgbImage,
    fonts: FontSystem,
    glyphs: SwashCache,
    /// The pixels in a hundredth of the longer side.
    unit: f32,
    /// Where the next line starts.
    top: f32,
    missing_glyphs: usize,
}

pub fn draw(opening: &Opening, side: u32) -> Result<DynamicImage> {
    let (fonts, longer) = (FontSystem::new(), side.max(LEAST_SIDE));
    if fonts.db().is_empty() {
        return Err(Error::Output(io::Error::other("no font is installed")));
    }
    let shorter = longer * 3 / 4;
    let (width, height) = if opening.is_slide { (longer, shorter) } else { (shorter, longer) };
    let (pixels, unit) =
        (RgbImage::from_pixel(width, height, Rgb([u8::MAX; 3])), longer as f32 / 100.0);
    let mut canvas = Canvas {
        pixels,
        fonts,
        glyphs: SwashCache::new(),
        unit,
        top: MARGIN * unit,
        missing_glyphs: 0,
    };
    for (text, style) in [(&opening.site, &SITE), (&opening.title, &TITLE)] {
        if let Some(text) = text {
            canvas.paragraph(text, style);
        }
    }
    for line in &opening.lines {
        match line {
            Line::Heading(text) => canvas.paragraph(text, &HEADING),
            Line::Text(text) => canvas.paragraph(text, &TEXT),
            Line::Row(cells) => canvas.row(cells),
        }
    }
    Ok(canvas.pixels.into())
}

impl Canvas {
    fn margin(&self) -> f32 {
        MARGIN * self.unit
    }

    fn column(&self) -> f32 {
        self.pixels.width() as f32 - 2.0 * self.margin()
    }

    fn paragraph(&mut self, text: &str, style: &Type) {
        self.top += self.write(text, style, self.margin(), self.column()) + GAP * self.unit;
    }

    fn row(&mut self, cells: &[String]) {
        let (width, gap) = (self.column() / cells.len() as f32, GAP * self.unit);
        let mut height = 0.0_f32;
        for (number, cell) in cells.iter().enumerate() {
            let left = self.margin() + number as f32 * width;
            height = height.max(self.write(cell, &CELL, left, width - gap));
        }
        if height > 0.0 {
            let y = (self.top + height + gap / 2.0) as u32;
            for x in self.margin() as u32..(self.margin() + self.column()) as u32 {
                self.pixels.get_pixel_mut_checked(x, y).into_iter().for_each(|it| *it = RULE);
            }
        }
        self.top += height + gap;
    }

    /// Writes the whole lines that fit above the bottom margin, and returns their height.
    fn write(&mut self, text: &str, style: &Type, left: f32, width: f32) -> f32 {
        let metrics = Metrics::relative(style.size * self.unit, LEADING);
        let room = self.pixels.height() as f32 - self.margin() - self.top;
        let lines = style.most_lines.min((room / metrics.line_height) as usize);
        if lines == 0 {
            self.top = self.pixels.height() as f32;
            return 0.0;
        }
        let mut buffer = Buffer::new_empty(metrics);
        // A line that only starts inside the buffer would be drawn too, so the last one is cut short.
        buffer.set_size(Some(width), Some((lines as f32 - 0.1) * metrics.line_height));
        let most = (CHARACTERS_PER_EM * width / metrics.font_size) as usize * lines;
        let text: String = text.chars().take(most).collect();
        let shaping = if self.missing_glyphs < MOST_MISSING_GLYPHS {
            Shaping::Advanced
        } else {
            Shaping::Basic
        };
        buffer.set_text(&text, &Attrs::new().weight(style.weight), shaping, None);
        let (pixels, top, text_colour) =
            (&mut self.pixels, self.top, Color::rgb(style.grey, style.grey, style.grey));
        buffer.draw(&mut self.fonts, &mut self.glyphs, text_colour, |x, y, _, _, colour| {
            let place = u32::try_from(left as i32 + x).ok().zip(u32::try_from(top as i32 + y).ok());
            if let Some(pixel) = place.and_then(|(x, y)| pixels.get_pixel_mut_checked(x, y)) {
                *pixel = blend(*pixel, [colour.r(), colour.g(), colour.b()], colour.a());
            }
        });
        let glyphs = buffer.layout_runs().flat_map(|run| run.glyphs);
        self.missing_glyphs += glyphs.filter(|glyph| glyph.glyph_id == 0).count();
        buffer.layout_runs().count() as f32 * metrics.line_height
    }
}
