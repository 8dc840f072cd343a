//! Paper and PDF. The page is laid out in a hidden window and held against the library's reading. The
//! PDF that the webview makes of it then gets its margins, and is saved or handed to the print dialog.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use mhtml::{Progress, Warning};
use serde_json::json;

use super::print_window::{GLANCE, PrintWindow, wait};
use super::viewer::Viewer;
use crate::model::paper::margins::{MARGIN, MarginText};
use crate::model::paper::plan::{self, Asker, Layout};
use crate::model::paper::{Order, pdf::Pdf};
use crate::model::sync::lock;
use crate::model::{Document, Phase, wording};
use crate::platform::{self, PrintJob, Sheet};

/// WebKit lays a page out with so many pixels for a millimetre of paper.
const PIXELS_PER_MILLIMETRE: f64 = 1.25 * 96.0 / 25.4;

/// The warnings about a PDF that was made, or the reason why none was.
pub type Outcome = Result<Vec<Warning>, String>;

pub struct Job<'a> {
    pub viewer: &'a Arc<Viewer>,
    pub label: &'a str,
    pub document: &'a Document,
    pub order: Order,
    pub progress: &'a Progress,
}

struct Prepared<'a> {
    window: PrintWindow<'a>,
    paper: [f64; 2],
    warnings: Vec<Warning>,
}

pub fn usual_order(viewer: &Viewer) -> Order {
    let margin_text = viewer.model.settings().load().margin_text;
    Order { article: false, paper: None, margin_text, limits: None }
}

/// Shows the system's print dialog.
pub fn print(viewer: &Arc<Viewer>, label: &str) {
    static IS_PRINTING: AtomicBool = AtomicBool::new(false);
    let (viewer, label) = (Arc::clone(viewer), label.to_owned());
    let Some(document) = viewer.model.document(&label) else { return };
    if IS_PRINTING.swap(true, Relaxed) {
        return;
    }
    std::thread::spawn(move || {
        let (order, progress) = (usual_order(&viewer), &Progress::default());
        viewer.say(&label, "Preparing the pages…");
        let job = Job { viewer: &viewer, label: &label, document: &document, order, progress };
        if let Err(reason) = job.print() {
            viewer.say(&label, format!("The page could not be printed: {reason}."));
        }
        IS_PRINTING.store(false, Relaxed);
    });
}

/// Makes a PDF of an archive that has just been opened.
pub fn when_ready(viewer: &Arc<Viewer>, label: &str, order: Order, output: &Path) -> Outcome {
    let document = viewer.model.document(label).ok_or("the archive was closed")?;
    let job = Job { viewer, label, document: &document, order, progress: &Progress::default() };
    loop {
        match document.phase() {
            Phase::Failed { message } => return Err(message),
            Phase::Ready => return job.write_pdf(output),
            Phase::Indexing | Phase::Unpacking => std::thread::sleep(GLANCE),
        }
    }
}

fn reason(error: impl ToString) -> String {
    error.to_string()
}

/// None of these may run on the main thread.
impl<'a> Job<'a> {
    pub fn write_pdf(&self, output: &Path) -> Outcome {
        let prepared = self.prepare()?;
        self.finish(&prepared, output).map(|()| prepared.warnings)
    }

    fn print(&self) -> Result<(), String> {
        let (prepared, folder) = (self.prepare()?, tempfile::tempdir().map_err(reason)?);
        let pdf = folder.path().join("page.pdf");
        // Windows has no dialog for a PDF, so there the webview prints the page itself.
        if !cfg!(windows) {
            self.finish(&prepared, &pdf)?;
        } else if self.order.margin_text {
            prepared
                .window
                .call::<()>("addMarginRules", MarginText::new(self.document, prepared.paper))?;
        }
        wording::of_warnings(&prepared.warnings).inspect(|said| self.viewer.say(self.label, said));
        let keep_pages = |path: &Path, wanted: &[bool]| {
            let mut pdf = Pdf::load(path).map_err(reason)?;
            pdf.keep_pages(wanted);
            pdf.save(path).map_err(reason)
        };
        let (parent, name) = (self.viewer.window(self.label), self.document.stem());
        let (job, (done, is_done)) = (PrintJob { parent, name, pdf, keep_pages }, mpsc::channel());
        platform::print(&prepared.window.window, job, done).map_err(reason)?;
        wait(&is_done, None, self.progress)?
    }

    fn paper(&self) -> Result<[f64; 2], String> {
        let (answer, answers) = mpsc::channel();
        self.viewer.on_main_thread(move |_| _ = answer.send(platform::paper_size()));
        self.order.paper.map_or_else(|| wait(&answers, None, self.progress), Ok)
    }

    fn prepare(&self) -> Result<Prepared<'a>, String> {
        let archive = self.document.archive().ok_or("the archive was closed")?;
        let (mut paper, place) = (self.paper()?, lock(&self.document.memory).place.clone());
        let (asker, hides_floating) = match self.viewer.window(self.label) {
            Some(_) => (Asker::Window { file: &place.file }, place.hides_floating),
            None => (Asker::Command { article: self.order.article }, false),
        };
        let lay_out = |file: &str| self.lay_out(file, paper, hides_floating);
        let plan = plan::choose(archive, asker, self.progress, lay_out)?;
        if !plan.further_text.is_empty() {
            plan.window.call::<()>("append", plan.further_text)?;
        }
        if plan.is_landscape {
            paper.reverse();
        }
        Ok(Prepared { window: plan.window, paper, warnings: plan.warnings })
    }

    fn lay_out(
        &self,
        file: &str,
        paper: [f64; 2],
        hides_floating: bool,
    ) -> Result<(PrintWindow<'a>, Layout), String> {
        let room = paper.map(|side| side - 2.0 * MARGIN);
        let size = room.map(|side| (side * PIXELS_PER_MILLIMETRE).floor());
        let window =
            PrintWindow::open(self.viewer, self.label, self.document, file, size, self.progress)?;

        let order = json!({
            "room": room,
            "hides_floating": hides_floating,
            "is_reader": plan::is_reader(file),
        });
        let frames = window.call("open", &order)?;
        window.wait_for_pictures()?;
        let layout = window.call("layOut", &order)?;
        Ok((window, Layout { frames, ..layout }))
    }

    /// This may replace the window's page.
    fn finish(&self, prepared: &Prepared, output: &Path) -> Result<(), String> {
        let (Prepared { window, paper, .. }, folder) =
            (prepared, tempfile::tempdir().map_err(reason)?);
        let printed = |name: &str, margin| {
            let path = folder.path().join(name);
            window.write_pdf(&path, Sheet { size: *paper, margin })?;
            Pdf::load(&path).map_err(reason)
        };
        let mut pdf = printed("pages.pdf", MARGIN)?;
        pdf.drop_blank_pages();
        let margin_text = MarginText::new(self.document, *paper);
        pdf.set_title(&margin_text.title);
        if self.order.margin_text {
            window.call::<()>("showMargins", margin_text)?;
            pdf.add_margins(printed("margins.pdf", 0.0)?, MARGIN).map_err(reason)?;
        }
        pdf.save(output).map_err(reason)
    }
}
