//! Picks the picture that stands for an archive in a list or a file manager.

use super::{Archive, Part};
use crate::Category;

/// A page's own picture comes early, and reading more would slow the indexing of a folder down.
const MOST_CANDIDATES: usize = 60;
/// A JPEG states its size after its thumbnail and colour profile.
const HEAD_LEN: usize = 48 << 10;
/// A smaller one is an icon, and a larger one too slow to draw in a list.
const SIDES: std::ops::RangeInclusive<usize> = 64..=4100;
/// Past this many pixels, coming first counts for more than being larger.
const LARGE_ENOUGH: usize = 400 * 300;

impl Archive {
    /// The picture that best stands for it: a PNG, JPEG, GIF, WebP or BMP that is no icon and no banner.
    pub fn cover(&self) -> Option<Part<'_>> {
        self.part(choose(self)?)
    }
}

fn choose(archive: &Archive) -> Option<usize> {
    let mut best = None;
    let mut head = vec![0; HEAD_LEN];
    for part in
        archive.parts().filter(|part| part.category() == Category::Image).take(MOST_CANDIDATES)
    {
        let pixels = pixels_of(part, &mut head);
        if pixels >= Some(LARGE_ENOUGH) {
            return Some(part.index());
        }
        if pixels > best.map(|(most, _)| most) {
            best = pixels.map(|pixels| (pixels, part.index()));
        }
    }
    best.map(|(_, part)| part)
}

/// `None` for a drawing, an icon, a banner or a strip of sprites.
fn pixels_of(part: Part, head: &mut [u8]) -> Option<usize> {
    let mut room = &mut *head;
    // A full buffer fails the write, which is how the rest is left unread.
    let _ = part.write_bytes(&mut room);
    let filled = HEAD_LEN - room.len();
    let imagesize::ImageSize { width, height } = imagesize::blob_size(&head[..filled]).ok()?;
    // The picture above an article is often wider than three times its height.
    let is_strip = width / 4 > height || height / 3 > width;
    (SIDES.contains(&width) && SIDES.contains(&height) && !is_strip).then(|| width * height)
}
