//! A picture can be far larger than its line, so the line has a stand-in until it is written.

use crate::Result;
use crate::base::source::ByteSink;
use crate::document::PictureSource;

/// Writes the address of a picture.
pub type PictureWriter<'a> = dyn FnMut(PictureSource, &mut ByteSink) -> Result<()> + 'a;

/// No text has a control character.
pub const MARK: char = '\0';

pub fn stand_in(source: &PictureSource) -> String {
    match source {
        PictureSource::Part(part) => format!("{MARK}{part}{MARK}"),
        PictureSource::Data(url) => format!("{MARK}{url}{MARK}"),
    }
}

pub fn write(markdown: &str, picture: &mut PictureWriter, out: &mut ByteSink) -> Result<()> {
    for (piece, is_source) in markdown.split(MARK).zip([false, true].into_iter().cycle()) {
        if is_source {
            let source = match piece.parse() {
                Ok(part) => PictureSource::Part(part),
                Err(_) => PictureSource::Data(piece.into()),
            };
            picture(source, out)?;
        } else {
            out(piece.as_bytes())?;
        }
    }
    Ok(())
}
