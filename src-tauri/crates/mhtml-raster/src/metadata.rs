//! What the file of a picture holds beside its pixels. Each format has a list of what may stay.

use std::io::Cursor;

use exif::{Exif, In, Tag, Value};

use crate::files::portable;

const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n";
const PNG_CHUNKS: &str = "IHDR PLTE tRNS IDAT IEND gAMA cHRM sRGB cICP sBIT acTL fcTL fdAT";
const WEBP_CHUNKS: [&[u8]; 6] = [b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF"];
/// The orientation of a picture that needs no turning.
const UPRIGHT: u8 = 1;

/// The picture with nothing but what draws it, and its media type. JPEG, PNG, GIF and WebP files keep their pixels
/// as they are, and others become PNG or JPEG files. `None` if it cannot be read.
pub fn without_metadata(file: &[u8]) -> Option<(&'static str, Vec<u8>)> {
    stripped(file).or_else(|| stripped(&portable(file)?.1))
}

/// The latitude and the longitude at which a photo was taken, in degrees.
pub fn place_of(file: &[u8]) -> Option<[f64; 2]> {
    let exif = exif_of(file)?;
    let degrees = |tag, side_tag, negative_side: &[u8]| {
        let Value::Rational(parts) = &exif.get_field(tag, In::PRIMARY)?.value else { return None };
        let sum: f64 = parts
            .iter()
            .zip([1.0, 60.0, 3600.0])
            .map(|(part, per_degree)| part.to_f64() / per_degree)
            .sum();
        let side = exif.get_field(side_tag, In::PRIMARY).map(|field| &field.value);
        let is_negative = matches!(side, Some(Value::Ascii(texts)) if texts.iter().any(|text| text == negative_side));
        sum.is_finite().then_some(if is_negative { -sum } else { sum })
    };
    Some([
        degrees(Tag::GPSLatitude, Tag::GPSLatitudeRef, b"S")?,
        degrees(Tag::GPSLongitude, Tag::GPSLongitudeRef, b"W")?,
    ])
}

fn exif_of(file: &[u8]) -> Option<Exif> {
    let read =
        exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(file));
    read.or_else(|error| error.distill_partial_result(drop)).ok()
}

fn stripped(file: &[u8]) -> Option<(&'static str, Vec<u8>)> {
    let stated = exif_of(file)
        .and_then(|exif| exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0));
    let orientation = stated.filter(|it| (1..=8).contains(it)).map_or(UPRIGHT, |it| it as u8);
    match file {
        [0xFF, 0xD8, rest @ ..] => Some(("image/jpeg", jpeg(rest, orientation)?)),
        // Only a JPEG file is told how to turn. The others are drawn anew.
        _ if orientation != UPRIGHT => None,
        _ if file.starts_with(PNG_START) => Some(("image/png", png(&file[PNG_START.len()..]))),
        [b'G', b'I', b'F', b'8', ..] => Some(("image/gif", gif(file)?)),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', rest @ ..] => {
            Some(("image/webp", webp(rest)?))
        }
        _ => None,
    }
}

fn jpeg(mut rest: &[u8], orientation: u8) -> Option<Vec<u8>> {
    const END: u8 = 0xD9;
    const SCAN: u8 = 0xDA;
    const ADOBE: u8 = 0xEE;
    /// In bytes. Adobe's segment says how the colours are stored.
    const LEN_OF_ADOBE: usize = 14;
    let (mut kept, mut has_scan) = (vec![0xFF, 0xD8], false);
    if orientation != UPRIGHT {
        kept.extend(b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0");
        kept.extend([orientation, 0, 0, 0, 0, 0, 0]);
    }
    loop {
        let (marker, len) = match *rest {
            [0xFF, 0xFF, ..] => {
                rest = &rest[1..];
                continue;
            }
            [0xFF, marker, high, low, ..] if marker != END => {
                (marker, usize::from(u16::from_be_bytes([high, low])))
            }
            _ => break,
        };
        let Some((segment, after)) = rest.split_at_checked(2 + len) else { break };
        let is_colour_model =
            marker == ADOBE && len == LEN_OF_ADOBE && segment[4..].starts_with(b"Adobe");
        if matches!(marker, 0xC0..=0xDF) || is_colour_model {
            kept.extend(segment);
        }
        rest = after;
        if marker == SCAN {
            let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xD0..=0xD7);
            // A file may be cut inside a marker.
            let whole = rest.strip_suffix(&[0xFF]).unwrap_or(rest).len();
            let (pixels, after) =
                rest.split_at(rest.windows(2).position(is_marker).unwrap_or(whole));
            kept.extend(pixels);
            (rest, has_scan) = (after, true);
        }
    }
    kept.extend([0xFF, END]);
    has_scan.then_some(kept)
}

fn png(mut rest: &[u8]) -> Vec<u8> {
    /// A chunk's length, name and checksum.
    const FRAME: usize = 12;
    let mut kept = PNG_START.to_vec();
    while let Some(&[a, b, c, d, ref name @ ..]) = rest.first_chunk::<8>() {
        let len = (u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(FRAME);
        let (chunk, after) = rest.split_at(len.min(rest.len()));
        if PNG_CHUNKS.split(' ').any(|own| own.as_bytes() == name) {
            kept.extend(chunk);
        }
        rest = if name == b"IEND" { &[] } else { after };
    }
    kept
}

fn gif(file: &[u8]) -> Option<Vec<u8>> {
    const HEADER: usize = 13;
    const START_OF_FRAME: usize = 11;
    const LOOP: &[u8] = b"\x21\xFF\x0BNETSCAPE2.0\x03\x01";
    let palette = |flags: u8| if flags & 0x80 == 0 { 0 } else { 3 << ((flags & 7) + 1) };
    let (header, mut rest) = file.split_at_checked(HEADER + palette(*file.get(10)?))?;
    let mut kept = header.to_vec();
    loop {
        let mut end = match *rest {
            [b'!', _, ..] => 2,
            [b',', _, _, _, _, _, _, _, _, flags, ..] => START_OF_FRAME + palette(flags),
            _ => break,
        };
        while let Some(len @ 1..) = rest.get(end) {
            end += 1 + usize::from(*len);
        }
        let Some((block, after)) = rest.split_at_checked(end + 1) else { break };
        let is_timing = matches!(block, [b'!', 0xF9, 4, _, _, _, _, 0]);
        let is_loop = matches!(block.strip_prefix(LOOP), Some([_, _, 0]));
        if block[0] == b',' || is_timing || is_loop {
            kept.extend(block);
        }
        rest = after;
    }
    kept.push(b';');
    Some(kept)
}

fn webp(mut rest: &[u8]) -> Option<Vec<u8>> {
    const CHUNK_HEADER: usize = 8;
    /// The other flags announce a colour profile, EXIF and XMP.
    const ALPHA_AND_ANIMATION: u8 = 0x12;
    let mut chunks = b"WEBP".to_vec();
    while let Some(&[ref name @ .., a, b, c, d]) = rest.first_chunk::<CHUNK_HEADER>() {
        let len = u32::from_le_bytes([a, b, c, d]) as usize;
        let (chunk, after) =
            rest.split_at(len.saturating_add(CHUNK_HEADER + len % 2).min(rest.len()));
        let flags = chunks.len() + CHUNK_HEADER;
        if WEBP_CHUNKS.contains(&name.as_slice()) {
            chunks.extend(chunk);
        }
        if name == b"VP8X" {
            *chunks.get_mut(flags)? &= ALPHA_AND_ANIMATION;
        }
        rest = after;
    }
    Some([b"RIFF".as_slice(), &u32::try_from(chunks.len()).ok()?.to_le_bytes(), &chunks].concat())
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, RgbImage};

    use super::*;
    use crate::decode;

    fn file(format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_fn(6, 4, |x, y| [40 * x as u8, 60 * y as u8, 9].into())
            .write_to(&mut file, format)
            .unwrap();
        file.into_inner()
    }

    #[test]
    fn the_pixels_stay_and_what_follows_them_goes() {
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
        for format in [Jpeg, Png, Gif, WebP, Bmp, Tiff] {
            let (_, clean) = without_metadata(&[file(format), b"by Ann".into()].concat()).unwrap();
            assert!(!clean.windows(3).any(|bytes| bytes == b"Ann"), "{format:?}");
            assert_eq!(without_metadata(&clean).unwrap().1, clean);
            let [before, after] =
                [file(format), clean].map(|file| decode(&file, 1 << 20).unwrap().into_rgb8());
            assert!(
                before == after
                    || (matches!(format, Bmp | Tiff) && before.dimensions() == after.dimensions())
            );
        }
    }

    #[test]
    fn a_photo_stays_turned_and_loses_its_place() {
        let degrees =
            |whole| Value::Rational(vec![(whole, 1).into(), (30, 1).into(), (0, 1).into()]);
        let fields = [
            (Tag::Orientation, Value::Short(vec![6])),
            (Tag::GPSLatitude, degrees(51)),
            (Tag::GPSLongitude, degrees(2)),
            (Tag::GPSLongitudeRef, Value::Ascii(vec!["W".into()])),
        ];
        let fields = fields.map(|(tag, value)| exif::Field { tag, ifd_num: In::PRIMARY, value });
        let (mut writer, mut exif) = (exif::experimental::Writer::new(), Cursor::new(Vec::new()));
        fields.iter().for_each(|field| writer.push_field(field));
        writer.write(&mut exif, false).unwrap();
        let (exif, plain) = (exif.into_inner(), file(ImageFormat::Jpeg));
        let photo =
            [b"\xFF\xD8\xFF\xE1\0", &[exif.len() as u8 + 8][..], b"Exif\0\0", &exif, &plain[2..]]
                .concat();
        let (_, clean) = without_metadata(&photo).unwrap();
        assert_eq!((place_of(&photo), place_of(&clean)), (Some([51.5, -2.5]), None));
        assert_eq!(decode(&clean, 1 << 20).unwrap().width(), 4);
    }

    #[test]
    fn a_file_that_is_cut_anywhere_is_no_fault() {
        for whole in
            [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::Gif, ImageFormat::WebP].map(file)
        {
            for clean in (0..whole.len()).filter_map(|len| stripped(&whole[..len])) {
                assert_eq!(stripped(&clean.1), Some(clean));
            }
        }
    }
}
