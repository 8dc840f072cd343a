//! GitHub's flavour of Markdown. The only HTML in it is our own few tags with no attributes, and it
//! loads nothing but the pictures that we embed or save.

// None of these imports one that comes after it.
mod escape;
mod front_matter;
mod pictures;

mod inline;

mod table;

mod layout;

pub use front_matter::front_matter;
pub use pictures::PictureWriter;

use crate::Result;
use crate::base::source::ByteSink;
use crate::document::Block;
use layout::Layout;

#[derive(Default)]
pub struct Writer(Layout);

impl Writer {
    pub fn block(
        &mut self,
        block: Block,
        picture: &mut PictureWriter,
        out: &mut ByteSink,
    ) -> Result<()> {
        pictures::write(&self.0.block(block), picture, out)
    }

    pub fn finish(self, out: &mut ByteSink) -> Result<()> {
        out(self.0.finish().as_bytes())
    }
}

/// The Markdown of blocks that have no pictures.
pub fn of_blocks(blocks: Vec<Block>) -> String {
    let mut layout = Layout::default();
    let text: String = blocks.into_iter().map(|block| layout.block(block)).collect();
    text + &layout.finish()
}
