//! What a viewer needs beside the unpacked folder.

use std::io::Write;

use super::{Archive, ConvertOptions, write_to};
use crate::reading::About;
use crate::viewer::{Excerpt, ViewerPage};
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
        self.write_page(page, prefix, false, writer, progress)
    }

    /// The same with the archive's highlights and notes, as [`UnpackOptions::notes`](crate::UnpackOptions::notes) adds them.
    pub fn write_viewer_page_with_notes(
        &self,
        page: ViewerPage,
        prefix: &str,
        writer: impl Write,
        progress: &Progress,
    ) -> Result<Vec<Warning>> {
        self.write_page(page, prefix, true, writer, progress)
    }

    fn write_page(
        &self,
        page: ViewerPage,
        prefix: &str,
        has_notes: bool,
        writer: impl Write,
        progress: &Progress,
    ) -> Result<Vec<Warning>> {
        let purpose = Purpose::Viewer(prefix.to_owned());
        let about = if matches!(page, ViewerPage::Article | ViewerPage::ContentFirst) {
            self.about(progress)?
        } else {
            &About::default()
        };
        let (own, unread) = self.with_marker(has_notes, progress, |marker| {
            write_to(writer, |out| {
                viewer::write_page(&self.site, page, about, &purpose, marker, progress, out)
            })
        })?;
        Ok([own, unread].concat())
    }
}

impl Excerpt {
    /// Reads a piece of HTML whose elements have their computed styles as attributes.
    ///
    /// ```
    /// let html = "<p>The area is <math data-source=tex>\\pi r^2</math>.";
    /// assert_eq!(mhtml::viewer::Excerpt::of_html(html)?.text(), "The area is $\\pi r^2$.");
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn of_html(html: &str) -> Result<Self> {
        let archive = Archive::from_bytes(format!("\u{FEFF}<!DOCTYPE html><html><body>{html}"))?;
        let options = ConvertOptions { no_images: true, ..ConvertOptions::default() };
        Ok(Self::of(archive.document(&options)?.blocks))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::UnpackOptions;

    fn saved_page(head: &str) -> Archive {
        let text = "<p>The pond lies east of the mill, and its level is read from a painted post."
            .repeat(9);
        // This one is long enough to be parsed on a thread of its own.
        let long_sheet = ".unused { width: 1px }\n".repeat(2000);
        let part = |kind: &str, name: &str, body: &str| {
            format!(
                "--b\nContent-Type: {kind}\nContent-Location: https://site.example/{name}\n\n{body}\n"
            )
        };
        let html = format!(
            "<!doctype html><link rel=stylesheet href=a.css><style>{head}</style><h1>Pond</h1>{text}"
        );
        let parts = [
            part("text/html", "", &html),
            part("text/css", "a.css", &format!("@import 'b.css'; {long_sheet}")),
            part("text/css", "b.css", "h1 { font-weight: 400 }"),
        ];
        Archive::from_bytes(format!(
            "Content-Type: multipart/related; boundary=b\n\n{}--b--",
            parts.concat()
        ))
        .unwrap()
    }

    #[test]
    fn opening_the_panel_and_reader_parse_the_root_page_and_each_sheet_once() {
        let progress = &Progress::default();
        // Only the first is searched for folds.
        for archive in ["nav { display: none }", "nav { top: 0 }"].map(saved_page) {
            let purpose = Purpose::Viewer("arc://a/".into());
            let options = UnpackOptions { purpose, dry_run: true, ..UnpackOptions::default() };
            archive.unpack("unused", &options).unwrap();
            assert_eq!(archive.metadata().unwrap().title.as_deref(), Some("Pond"));
            for page in [ViewerPage::Article, ViewerPage::Content] {
                archive.write_viewer_page(page, "arc://a/", std::io::sink(), progress).unwrap();
            }
            let kept = &archive.site.kept;
            assert_eq!([kept.root_loads.load(Relaxed), kept.sheets.parses.load(Relaxed)], [1, 3]);
        }
    }
}
