//! What a page needs from the copy that it is a part of.

use std::rc::Rc;

use super::sheet::Item;
use crate::Result;

/// Documents hold each other in any order, so each is handed this in place of the copier that calls it. An address
/// that comes in is one of the export, and one that goes out is one of the copy. `None` leaves the thing out.
pub trait Resources {
    /// A picture, a drawing or a font.
    fn file(&self, address: &str) -> Result<Option<String>>;
    /// What a frame of this width shows. `name` tells it from all other pages.
    fn framed(&self, address: &str, name: &str, width: u32) -> Result<Option<String>>;
    /// The same for markup that stands in the frame's tag.
    fn framed_html(&self, html: &str, name: &str, width: u32) -> Result<String>;
    /// What a link leads to inside the archive.
    fn linked(&self, address: &str) -> Result<Option<String>>;
    fn sheet(&self, address: &str) -> Result<Option<Rc<Vec<Item>>>>;
    /// Gives the address of a new style sheet.
    fn add_sheet(&self, css: String) -> Result<String>;
}
