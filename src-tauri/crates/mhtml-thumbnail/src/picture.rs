//! Decodes and scales an archive's own pictures.

use std::io::Cursor;

use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, Rgb, RgbImage};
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
    let bytes = part.bytes().ok()?;
    let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format().ok()?;
    if reader.format() == Some(ImageFormat::WebP) && !has_whole_chunks(&bytes) {
        return None;
    }
    // This also bounds what a colour profile unpacks to.
    let mut limits = Limits::default();
    limits.max_alloc = Some(LARGEST_DECODED);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().ok()?;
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

/// The decoder of WebP makes room for as much as a chunk says that it has, whatever the limits are.
fn has_whole_chunks(webp: &[u8]) -> bool {
    const FILE_HEADER: usize = 12;
    let mut rest = webp.get(FILE_HEADER..).unwrap_or_default();
    while let Some(([_, _, _, _, size @ ..], body)) = rest.split_first_chunk::<8>() {
        let size = u32::from_le_bytes(*size) as usize;
        if size > body.len() {
            return false;
        }
        rest = body.get(size + size % 2..).unwrap_or_default();
    }
    true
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
