//! The markup that all of Office shares, turned into what a browser of today can show.

mod columns;
mod conditional;
mod equations;
mod fields;
mod marks;
mod metafile;
mod omml;
mod picture;
mod review;
mod symbols;
mod unseen;
mod vml;

pub use columns::WHOLE_COLSPAN;
pub use review::Review;

use super::page::Page;
use crate::Result;
use crate::markup::EventSink;

/// Each step reads the events of the step before it.
pub fn emit(page: &Page, out: &mut EventSink) -> Result<()> {
    let source =
        |out: &mut EventSink| marks::drop_data_islands(|out: &mut EventSink| page.emit(out), out);
    let drawn = |out: &mut EventSink| vml::Drawings::new(page).pass(source, out);
    let filled = |out: &mut EventSink| fields::pass(drawn, out);
    let legible = |out: &mut EventSink| symbols::pass(page, filled, out);
    let marked = |out: &mut EventSink| marks::pass(legible, out);
    let narrowed = |out: &mut EventSink| columns::pass(marked, out);
    picture::pass(page, narrowed, out)
}
