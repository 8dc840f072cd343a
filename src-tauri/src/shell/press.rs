//! Lays a page out in a hidden window, and has the webview make PDF files of it.

use mhtml::Progress;
use serde_json::json;

use super::print_window::PrintWindow;
use super::viewer::Viewer;
use crate::model::Document;
use crate::model::paper::MARGIN;
use crate::model::paper::plan::{self, Layout, Press, Widths};
use crate::model::paper::proof::Proof;
use crate::platform::Sheet;

/// WebKit lays a page out with so many pixels for a millimetre of paper.
const PIXELS_PER_MILLIMETRE: f64 = 1.25 * 96.0 / 25.4;

pub struct WebviewPress<'a> {
    pub viewer: &'a Viewer,
    pub label: &'a str,
    pub document: &'a Document,
    /// Upright, in millimetres.
    pub paper: [f64; 2],
    pub hides_floating: bool,
    pub progress: &'a Progress,
}

impl WebviewPress<'_> {
    pub fn sheet(&self, is_landscape: bool) -> Sheet {
        let [short, long] = self.paper;
        Sheet { size: if is_landscape { [long, short] } else { [short, long] }, margin: MARGIN }
    }
}

impl<'a> Press for WebviewPress<'a> {
    type Window = PrintWindow<'a>;

    fn lay_out(&self, file: &str, widths: &Widths) -> Result<(PrintWindow<'a>, Layout), String> {
        let room = self.paper.map(|side| side - 2.0 * MARGIN);
        let size = room.map(|side| (side * PIXELS_PER_MILLIMETRE).floor());
        let window =
            PrintWindow::open(self.viewer, self.label, self.document, file, size, self.progress)?;
        let order = json!({
            "room": room,
            "hides_floating": self.hides_floating,
            "is_reader": plan::is_reader(file),
            "widths": widths,
        });
        let frames = window.call("open", &order)?;
        window.wait_for_pictures()?;
        let layout = window.call("layOut", &order)?;
        Ok((window, Layout { frames, ..layout }))
    }

    fn prove(
        &self,
        window: &PrintWindow,
        layout: &Layout,
        further_text: &[String],
    ) -> Result<Proof, String> {
        window.call::<()>("append", further_text)?;
        window.wait_for_pictures()?;
        let patches = window.call("startProof", ())?;
        let pdf = window.pdf(self.sheet(layout.is_landscape))?;
        window.call::<()>("endProof", ())?;
        // A proof that cannot be read is no reason not to print.
        Ok(Proof::read(&pdf, patches, MARGIN).unwrap_or_default())
    }
}
