//! Paper and PDF. The pages that the webview makes of an archive are bound into a PDF, which is saved or handed to
//! the print dialog.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use mhtml::clean::{EDITED_COPY, Words};
use mhtml::{Progress, Warning};
use serde_json::json;

use super::press::WebviewPress;
use super::print_window::{GLANCE, PrintWindow, reason, wait};
use super::viewer::Viewer;
use crate::model::paper::binder::{Binder, Printed};
use crate::model::paper::plan::{self, Asker, Plan};
use crate::model::paper::record::Record;
use crate::model::paper::{MARGIN, Order, pdf::Pdf};
use crate::model::sync::lock;
use crate::model::{Document, Phase, wording};
use crate::platform::{self, PrintJob, Sheet};

/// The warnings about an archive's pages, or the reason why it has none.
pub type Outcome = Result<Vec<Warning>, String>;

pub struct Job<'a> {
    pub viewer: &'a Arc<Viewer>,
    /// That of the window which has asked, if one has.
    pub label: &'a str,
    /// The label under which the files of `document` are served.
    pub served_as: &'a str,
    pub document: &'a Document,
    pub order: &'a Order,
    pub progress: &'a Progress,
}

pub fn usual_order(viewer: &Viewer) -> Order {
    let margin_text = viewer.model.settings().load().margin_text;
    let notes = viewer.model.exports_notes.load(Relaxed);
    Order {
        article: false,
        notes,
        paper: None,
        margin_text,
        title: None,
        limits: None,
        blacked_out: Vec::new(),
    }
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
        let (order, progress) = (&usual_order(&viewer), &Progress::default());
        viewer.say(&label, "Preparing the pages…");
        let job = Job {
            viewer: &viewer,
            label: &label,
            served_as: &label,
            document: &document,
            order,
            progress,
        };
        if let Err(reason) = job.with_notes(|job| job.print()) {
            viewer.say(&label, format!("The page could not be printed: {reason}."));
        }
        IS_PRINTING.store(false, Relaxed);
    });
}

/// Makes one PDF of archives that no window shows. One that fails is left out, and if all do there is no file.
/// `on_done` is called after each.
pub fn bind(
    viewer: &Arc<Viewer>,
    archives: &[PathBuf],
    order: &Order,
    output: &Path,
    progress: &Progress,
    on_done: impl Fn(),
) -> Result<Vec<Outcome>, String> {
    let (mut binder, mut outcomes) = (Binder::default(), Vec::new());
    for path in archives {
        if progress.is_cancelled() {
            return Err(reason(mhtml::Error::Cancelled));
        }
        let label = &viewer.model.open_unseen(path.clone(), None, order.notes);
        outcomes.push(when_ready(viewer, label, progress).and_then(|document| {
            Job { viewer, label, served_as: label, document: &document, order, progress }
                .add_to(&mut binder)
        }));
        viewer.model.close_unseen(label);
        on_done();
    }
    if !binder.is_empty() {
        binder.save(order.title.as_deref(), output).map_err(reason)?;
    }
    Ok(outcomes)
}

fn when_ready(viewer: &Viewer, label: &str, progress: &Progress) -> Result<Arc<Document>, String> {
    let document = viewer.model.document(label).ok_or("the archive was closed")?;
    while !progress.is_cancelled() {
        match document.phase() {
            Phase::Failed { message } => return Err(message),
            Phase::Ready => return Ok(document),
            Phase::Indexing | Phase::Unpacking => std::thread::sleep(GLANCE),
        }
    }
    Err(reason(mhtml::Error::Cancelled))
}

/// None of these may run on the main thread.
impl<'a> Job<'a> {
    pub fn write_pdf(&self, output: &Path) -> Outcome {
        let mut binder = Binder::default();
        let warnings = self.with_notes(|job| job.add_to(&mut binder))?;
        binder.save(None, output).map(|()| warnings).map_err(reason)
    }

    /// The window's own files have no highlights in them, so if those are wanted the archive is opened once more.
    fn with_notes<T>(&self, work: impl FnOnce(&Job) -> Result<T, String>) -> Result<T, String> {
        if !self.order.notes || self.document.is_made() {
            return work(self);
        }
        let (model, source) = (&self.viewer.model, &self.document.source);
        let served_as = &model.open_unseen(source.path.clone(), source.encoding, true);
        let outcome = when_ready(self.viewer, served_as, self.progress).and_then(|document| {
            lock(&document.memory).place = lock(&self.document.memory).place.clone();
            work(&Job { served_as, document: &document, ..*self })
        });
        model.close_unseen(served_as);
        outcome
    }

    fn add_to(&self, binder: &mut Binder) -> Outcome {
        let (mut plan, sheet) = self.prepare()?;
        binder.add(self.printed(&mut plan, sheet)?).map(|()| plan.warnings).map_err(reason)
    }

    fn print(&self) -> Result<(), String> {
        let ((mut plan, sheet), folder) = (self.prepare()?, tempfile::tempdir().map_err(reason)?);
        let pdf = folder.path().join("page.pdf");
        // Windows has no dialog for a PDF, so there the webview prints the page itself.
        if !cfg!(windows) {
            let mut binder = Binder::default();
            binder
                .add(self.printed(&mut plan, sheet)?)
                .and_then(|()| binder.save(None, &pdf))
                .map_err(reason)?;
        } else if self.order.margin_text {
            plan.window.call::<()>("addMarginRules", self.record()?)?;
        }
        wording::of_warnings(&plan.warnings).inspect(|said| self.viewer.say(self.label, said));
        let keep_pages = |path: &Path, wanted: &[bool]| {
            let mut pdf = Pdf::load(path).map_err(reason)?;
            pdf.keep_pages(wanted);
            pdf.save(path).map_err(reason)
        };
        let (parent, name) = (self.viewer.window(self.label), self.document.stem());
        let (job, (done, is_done)) = (PrintJob { parent, name, pdf, keep_pages }, mpsc::channel());
        platform::print(&plan.window.window, job, done).map_err(reason)?;
        wait(&is_done, None, self.progress)?
    }

    fn paper(&self) -> Result<[f64; 2], String> {
        let (answer, answers) = mpsc::channel();
        self.viewer.on_main_thread(move |_| _ = answer.send(platform::paper_size()));
        self.order.paper.map_or_else(|| wait(&answers, None, self.progress), Ok)
    }

    fn record(&self) -> Result<Record, String> {
        Record::of(self.document, self.progress).map_err(reason)
    }

    fn prepare(&self) -> Result<(Plan<PrintWindow<'a>>, Sheet), String> {
        let Self { viewer, label, served_as, document, order, progress } = *self;
        let archive = document.archive().ok_or("the archive was closed")?;
        let (paper, place) = (self.paper()?, lock(&document.memory).place.clone());
        let (asker, hides_floating) = match viewer.window(label) {
            Some(_) => (Asker::Window { file: &place.file }, place.hides_floating),
            None => (Asker::Command { article: order.article }, false),
        };
        let press =
            WebviewPress { viewer, label: served_as, document, paper, hides_floating, progress };
        let plan = plan::choose(archive, asker, progress, &press)?;
        let sheet = press.sheet(plan.is_landscape);
        Ok((plan, sheet))
    }

    fn read_back(&self, pages: &Pdf) -> Result<(), String> {
        let words = match &self.document.source.cleaning {
            Some(cleaning) => cleaning.words(),
            None => Words::new(self.order.blacked_out.iter().map(String::as_str)),
        };
        if !words.is_empty() && words.are_in(&pages.text().replace(EDITED_COPY, "")) {
            return Err("a blacked-out word is still on the pages".to_owned());
        }
        Ok(())
    }

    /// This may replace the window's page.
    fn printed(&self, plan: &mut Plan<PrintWindow>, sheet: Sheet) -> Result<Printed, String> {
        let (pages, record, mut margins) = (plan.window.pdf(sheet)?, self.record()?, None);
        self.read_back(&pages)?;
        if self.order.margin_text {
            let notes = json!({ "paper": sheet.size, "margin": MARGIN, "record": record });
            plan.window.call::<()>("showMargins", notes)?;
            margins = Some(plan.window.pdf(Sheet { margin: 0.0, ..sheet })?);
        }
        let (proof, language) = (std::mem::take(&mut plan.proof), plan.language.clone());
        Ok(Printed { pages, margins, proof, record, language })
    }
}
