//! The picture that stands for an archive in the Finder and in Linux's file managers.

// None of these imports one that comes after it.
mod opening;
mod picture;

mod drawing;

use std::ops::RangeInclusive;

use mhtml::{Archive, Error, Progress, Result};

use opening::Opening;

/// The lengths in pixels that the longer side of a thumbnail can have.
pub const SIDES: RangeInclusive<u32> = 16..=1024;

/// A PNG file of the first slide, or of a picture near the start or the cover, or else of a drawn
/// first page. Its longer side is `side`, brought into [`SIDES`].
/// A reading that `progress` cancels gives what it has so far.
pub fn png(archive: &Archive, side: u32, progress: &Progress) -> Result<Vec<u8>> {
    mhtml::on_large_stack(|| drawn(archive, side, progress))?
}

fn drawn(archive: &Archive, side: u32, progress: &Progress) -> Result<Vec<u8>> {
    let side = side.clamp(*SIDES.start(), *SIDES.end());
    let opening = Opening::of(archive, progress)?;
    let whole = match opening.pictures(archive).into_iter().find_map(picture::decode) {
        Some(picture) => picture,
        None => drawing::draw(&opening, side)?,
    };
    mhtml_raster::png(&mhtml_raster::fit(&whole, side)).map_err(Error::Output)
}
