//! The files that a clean copy can have beside its pages, sheets and drawings: pictures and fonts.

use encoding_rs::{UTF_16BE, WINDOWS_1252};

use super::words::Words;

/// In letters. The names in a font are runs of at least so many, and shorter runs come by chance.
const SHORTEST_NAME: usize = 8;

/// The media type and the bytes that the copy gets. The bytes themselves say what the file is.
pub fn cleaned(file: Vec<u8>, words: &Words) -> Option<(&'static str, Vec<u8>)> {
    match font_type(&file) {
        Some(_) if is_in_font(&file, words) => None,
        Some(media_type) => Some((media_type, file)),
        None => mhtml_raster::without_metadata(&file),
    }
}

fn font_type(file: &[u8]) -> Option<&'static str> {
    match file.first_chunk::<4>()? {
        b"wOF2" => Some("font/woff2"),
        b"wOFF" => Some("font/woff"),
        b"OTTO" => Some("font/otf"),
        b"\0\x01\0\0" | b"true" => Some("font/ttf"),
        _ => None,
    }
}

/// A font may say whom it was licensed to. That can be read only if it is not compressed.
pub fn is_in_font(file: &[u8], words: &Words) -> bool {
    let readings =
        [(WINDOWS_1252, file), (UTF_16BE, file), (UTF_16BE, file.get(1..).unwrap_or_default())];
    !words.is_empty()
        && readings.into_iter().any(|(encoding, bytes)| {
            let text = encoding.decode_without_bom_handling(bytes).0;
            text.split(|c: char| !c.is_ascii_graphic() && c != ' ')
                .any(|run| run.len() >= SHORTEST_NAME && words.are_in(run))
        })
}
