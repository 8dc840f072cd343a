//! The one way through a page: load it, let a visitor read it, and drop what has been read of a long
//! one, so that its memory stays flat.

use super::known::Page;
use super::loader::Loader;
use crate::Result;
use crate::markup::{Event, EventSink};

/// A tree stays whole up to this many bytes, unless a visitor asks for another limit.
pub const HEAVIEST_TREE: usize = 16 << 20;
/// Past that limit, the page is read in pieces of about this many bytes.
pub const HEAVIEST_PARTIAL_TREE: usize = 1 << 20;

pub trait Visitor {
    /// Sees each event before the tree does.
    fn note(&mut self, _event: &mut Event) {}

    /// Reads on, as far as the tree goes. A whole tree is read in one call.
    fn read(&mut self, page: &Page) -> Result<()>;

    /// Drops from a partial tree what has been read.
    fn drop_read(&mut self, page: &mut Page);
}

/// Fills an empty page with the events of `source`. Its tree stays whole up to `heaviest` bytes.
pub fn drive(
    page: &mut Page,
    source: impl FnOnce(&mut EventSink) -> Result<()>,
    mut loader: Loader,
    mut heaviest: usize,
    visitor: &mut impl Visitor,
) -> Result<()> {
    source(&mut |mut event| {
        visitor.note(&mut event);
        loader.event(event, page)?;
        if page.tree.weight() > heaviest {
            page.tree.is_partial = true;
            page.landmarks.survey(&page.tree, &page.references);
            visitor.read(page)?;
            visitor.drop_read(page);
            // The elements that are still open stay, so the limit has to grow with them.
            heaviest = HEAVIEST_PARTIAL_TREE + 2 * page.tree.weight();
        }
        Ok(())
    })?;
    page.tree.finish();
    page.landmarks.survey(&page.tree, &page.references);
    visitor.read(page)
}
