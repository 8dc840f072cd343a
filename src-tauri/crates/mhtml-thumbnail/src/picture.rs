//! Decodes and scales an archive's own pictures.

use std::io::Cursor;

use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageReader, Rgb, RgbImage};
use mhtml::Part;

const LARGEST_FILE: u64 = 8 << 20;
/// The system ends an extension that takes much memory.
const LARGEST_DECODED: u64 = 48 << 20;
/// A smaller picture is a logo or an avatar, and would blur when enlarged.
const SHORTEST_LONGER_SIDE: u32 = 200;
/// A picture with no more than this share of pixels that are not nearly white is a pattern for a background.
const FAINT_SHARE: f32 = 0.03;

/// `None` if it is damaged, too large, too small, a strip or all but blank.
pub fn decode(part: Part) -> Option<DynamicImage> {
    (part.size().ok()? <= LARGEST_FILE).then_some(())?;
    let reader = ImageReader::new(Cursor::new(part.bytes().ok()?));
    let mut decoder = reader.with_guessed_format().ok()?.into_decoder().ok()?;
    let (width, height) = decoder.dimensions();
    let (longer, shorter) = (width.max(height), width.min(height));
    let has_shape = longer >= SHORTEST_LONGER_SIDE && longer / 4 <= shorter;
    (has_shape && decoder.total_bytes() <= LARGEST_DECODED).then_some(())?;
    let orientation = decoder.orientation().ok()?;
    let mut picture = DynamicImage::from_decoder(decoder).ok()?;
    picture.apply_orientation(orientation);
    let sample = fit(&picture, 64);
    let strong = sample.pixels().filter(|pixel| pixel.0.iter().any(|channel| *channel < 220));
    (strong.count() as f32 > FAINT_SHARE * sample.pixels().len() as f32).then_some(picture)
}

/// What is transparent becomes white, as on the page. Dark lines would vanish in a dark file manager.
pub fn fit(picture: &DynamicImage, side: u32) -> RgbImage {
    let fitted = match picture.width().max(picture.height()) >= side {
        true => picture.thumbnail(side, side),
        false => picture.resize(side, side, FilterType::Triangle),
    };
    let fitted = fitted.into_rgba8();
    RgbImage::from_fn(fitted.width(), fitted.height(), |x, y| {
        let [red, green, blue, alpha] = fitted.get_pixel(x, y).0;
        blend(Rgb([u8::MAX; 3]), [red, green, blue], alpha)
    })
}

pub fn blend(under: Rgb<u8>, over: [u8; 3], alpha: u8) -> Rgb<u8> {
    let (over_share, under_share) = (u16::from(alpha), u16::from(u8::MAX - alpha));
    Rgb(std::array::from_fn(|channel| {
        ((u16::from(over[channel]) * over_share + u16::from(under[channel]) * under_share) / 255)
            as u8
    }))
}
