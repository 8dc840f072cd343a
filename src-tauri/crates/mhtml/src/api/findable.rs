//! What a viewer's Find goes through in a page that it does not show at the moment.

use super::Part;
use crate::base::findable::FindableText;
use crate::reading::{self, Extent, ReadHidden};
use crate::write::findable;
use crate::{Category, Progress, Result};

impl Part<'_> {
    /// What a page shows or has folded, for finding a phrase or a [`Quote`](crate::Quote). Each block is a
    /// line with single spaces in it, and ruby readings and note marks follow their block.
    ///
    /// ```
    /// let html = "<p>Willow<sup>4</sup> bark<img src=data:image/gif,GIF89a alt=Tree>";
    /// let archive = mhtml::Archive::from_bytes(html)?;
    /// assert_eq!(archive.root().findable_text()?, "Willow bark\n4");
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn findable_text(&self) -> Result<String> {
        if self.category() != Category::Page {
            return self.text();
        }
        let extent = Extent::Page(self.index());
        let options = reading::Options { extent, hidden: ReadHidden::Nothing, has_pictures: false };
        let mut text = FindableText::default();
        reading::read(self.site, options, &Progress::default(), &mut |block| {
            findable::add(&block, &mut text);
            Ok(())
        })?;
        Ok(text.finish())
    }
}
