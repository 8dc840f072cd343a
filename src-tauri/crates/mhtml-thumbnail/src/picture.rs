//! Decodes those of an archive's own pictures that can stand for it.

use mhtml::Part;
use mhtml_raster::{DynamicImage, fit};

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
    let picture = mhtml_raster::decode(&part.bytes().ok()?, LARGEST_DECODED)?;
    let (width, height) = (picture.width(), picture.height());
    let (longer, shorter) = (width.max(height), width.min(height));
    if longer < SHORTEST_LONGER_SIDE || longer / 4 > shorter {
        return None;
    }
    let sample = fit(&picture, 64);
    let strong = sample.pixels().filter(|pixel| pixel.0.iter().any(|channel| *channel < 220));
    (strong.count() as f32 > FAINT_SHARE * sample.pixels().len() as f32).then_some(picture)
}
