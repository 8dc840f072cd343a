//! Reads and writes the files of pictures.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage};

/// In bytes of pixels. It is enough for a photograph of 32 megapixels.
const LARGEST_PORTABLE: u64 = 128 << 20;
/// A PNG file with more bytes than this for each pixel is a photograph, and far smaller as a JPEG file.
const BYTES_OF_PHOTOGRAPH: f64 = 0.5;
const JPEG_QUALITY: u8 = 90;

/// `None` if it is damaged, or if its pixels take more than `largest` bytes.
pub fn decode(file: &[u8], largest: u64) -> Option<DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    if reader.format() == Some(ImageFormat::WebP) && !has_whole_chunks(file) {
        return None;
    }
    // This also bounds what a colour profile unpacks to.
    let mut limits = Limits::default();
    limits.max_alloc = Some(largest);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().ok()?;
    if decoder.total_bytes() > largest {
        return None;
    }
    let orientation = decoder.orientation().ok()?;
    let mut picture = DynamicImage::from_decoder(decoder).ok()?;
    picture.apply_orientation(orientation);
    Some(picture)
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

fn decode_avif(file: &[u8]) -> Option<DynamicImage> {
    const BYTES_OF_PIXEL: u64 = 4;
    let size = imagesize::blob_size(file).ok()?;
    if (size.width as u64).saturating_mul(size.height as u64) > LARGEST_PORTABLE / BYTES_OF_PIXEL {
        return None;
    }
    // The decoder is young, and a file that makes it panic is only one that cannot be read.
    let decoded = std::panic::catch_unwind(|| avif_rust::image_from_bytes(file)).ok()?.ok()?;
    let (width, height) = (decoded.width.try_into().ok()?, decoded.height.try_into().ok()?);
    RgbaImage::from_raw(width, height, decoded.rgba).map(DynamicImage::from)
}

/// A WebP, AVIF, BMP, TIFF or icon file as a PNG or JPEG file, with its media type.
pub fn portable(file: &[u8]) -> Option<(&'static str, Vec<u8>)> {
    let picture = decode(file, LARGEST_PORTABLE).or_else(|| decode_avif(file))?.into_rgba8();
    let (pixels, is_opaque) =
        (picture.pixels().len(), picture.pixels().all(|pixel| pixel.0[3] == u8::MAX));
    let mut lossless = Cursor::new(Vec::new());
    picture.write_to(&mut lossless, ImageFormat::Png).ok()?;
    if !is_opaque || (lossless.get_ref().len() as f64) < BYTES_OF_PHOTOGRAPH * pixels as f64 {
        return Some(("image/png", lossless.into_inner()));
    }
    let (mut lossy, picture) = (Vec::new(), DynamicImage::from(picture).into_rgb8());
    JpegEncoder::new_with_quality(&mut lossy, JPEG_QUALITY).encode_image(&picture).ok()?;
    Some(("image/jpeg", lossy))
}

pub fn png(picture: &RgbImage) -> std::io::Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).map_err(std::io::Error::other)?;
    Ok(file.into_inner())
}
