//! The picture that stands for an archive in a list.

use mhtml::{Category, Part};

/// A cover is read from its archive each time that it is drawn, so both must be quick to read.
pub const LARGEST_WITH_COVER: u64 = 300 << 20;
const LARGEST_COVER: u64 = 8 << 20;

/// Its type and its bytes.
pub type Cover = (&'static str, Vec<u8>);

/// A drawing is never one, as it could refer to other things.
pub fn of_part(part: Part) -> Option<Cover> {
    let fits =
        part.category() == Category::Image && !part.is_text() && part.size().ok()? <= LARGEST_COVER;
    fits.then(|| Some((part.media_type(), part.bytes().ok()?)))?
}
