//! Sets lines of text on a picture, from its top down, in the system's fonts.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Weight};
use image::{Rgb, RgbImage};

use crate::pixels::blend;

const LEADING: f32 = 1.3;
/// A character that no font has costs a search of all fonts. After so many, no other font is tried.
const MOST_MISSING_GLYPHS: usize = 64;
/// No more characters than this fit into a length that is the size of their type.
const CHARACTERS_PER_EM: f32 = 4.0;

// These lengths, and the sizes of type, are in hundredths of the longer side.
const MARGIN: f32 = 7.0;
const GAP: f32 = 1.2;

const RULE: Rgb<u8> = Rgb([0xcc; 3]);

/// Loading the system's fonts takes longer than all drawing, so one canvas after another uses the same.
static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| Mutex::new(FontSystem::new()));

pub struct Type {
    pub size: f32,
    pub is_bold: bool,
    pub grey: u8,
    pub most_lines: usize,
}

pub struct Canvas {
    pixels: RgbImage,
    fonts: MutexGuard<'static, FontSystem>,
    glyphs: SwashCache,
    /// The pixels in a hundredth of the longer side.
    unit: f32,
    /// Where the next line starts.
    top: f32,
    missing_glyphs: usize,
}

impl Canvas {
    /// `None` if no font is installed.
    pub fn new(width: u32, height: u32, ground: [u8; 3]) -> Option<Self> {
        let fonts = FONTS.lock().unwrap_or_else(PoisonError::into_inner);
        let unit = width.max(height) as f32 / 100.0;
        if fonts.db().is_empty() {
            return None;
        }
        let (pixels, glyphs) =
            (RgbImage::from_pixel(width, height, Rgb(ground)), SwashCache::new());
        Some(Self { pixels, fonts, glyphs, unit, top: MARGIN * unit, missing_glyphs: 0 })
    }

    pub fn into_pixels(self) -> RgbImage {
        self.pixels
    }

    pub fn skip(&mut self, height: f32) {
        self.top += height * self.unit;
    }

    fn margin(&self) -> f32 {
        MARGIN * self.unit
    }

    fn column(&self) -> f32 {
        self.pixels.width() as f32 - 2.0 * self.margin()
    }

    pub fn paragraph(&mut self, text: &str, style: &Type) {
        self.top += self.write(text, style, self.margin(), self.column()) + GAP * self.unit;
    }

    pub fn row(&mut self, cells: &[String], style: &Type) {
        let (width, gap) = (self.column() / cells.len() as f32, GAP * self.unit);
        let mut height = 0.0_f32;
        for (number, cell) in cells.iter().enumerate() {
            let left = self.margin() + number as f32 * width;
            height = height.max(self.write(cell, style, left, width - gap));
        }
        if height > 0.0 {
            let y = (self.top + height + gap / 2.0) as u32;
            for x in self.margin() as u32..(self.margin() + self.column()) as u32 {
                if let Some(pixel) = self.pixels.get_pixel_mut_checked(x, y) {
                    *pixel = RULE;
                }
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
        let weight = if style.is_bold { Weight::BOLD } else { Weight::NORMAL };
        buffer.set_text(&text, &Attrs::new().weight(weight), shaping, None);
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
