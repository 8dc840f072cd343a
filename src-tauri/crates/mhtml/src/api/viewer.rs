//! What a viewer needs beside the unpacked folder.

use std::io::Write;

use super::{Archive, write_to};
use crate::viewer::ViewerPage;
use crate::{Progress, Purpose, Result, Warning, viewer};

impl Archive {
    /// Writes a further page for a viewer that has unpacked the archive into an empty folder, and
    /// serves that under the URL `prefix`. It is contained as the folder's own pages are. Returns the
    /// warnings about that page, without those of [`check`](Self::check).
    pub fn write_viewer_page(
        &self,
        page: ViewerPage,
        prefix: &str,
        writer: impl Write,
        progress: &Progress,
    ) -> Result<Vec<Warning>> {
        let purpose = Purpose::Viewer(prefix.to_owned());
        write_to(writer, |out| viewer::write_page(&self.site, page, &purpose, progress, out))
    }
}
