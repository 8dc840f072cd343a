//! Paper and PDF. The page is laid out in a hidden window and held against the library's reading. The
//! PDF that the webview makes of it then gets its margins, and is saved or handed to the print dialog.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use mhtml::{Archive, ConvertOptions, Progress, Section, SectionKind, Warning, WarningKind};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::{Value, json};

use super::print_window::{GLANCE, PrintWindow, wait};
use super::viewer::Viewer;
use crate::model::paper::check::{self, Missing, Scope, Texts};
use crate::model::paper::{Order, pdf::Pdf};
use crate::model::sync::lock;
use crate::model::{
    ALL_SECTIONS, ARTICLE, CONTENT, Document, EVERYTHING, Phase, START_PAGE, wording,
};
use crate::platform::{self, PrintJob, Sheet};

/// In millimetres.
const MARGIN: f64 = 15.0;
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

#[derive(Deserialize)]
struct Layout {
    is_landscape: bool,
    #[serde(flatten)]
    texts: Texts,
    is_readable: bool,
    /// The addresses of the page's frames, and of theirs.
    #[serde(skip)]
    frames: Vec<String>,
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
            prepared.window.call::<()>("addMarginRules", self.margin_notes(&prepared))?;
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
        let Self { viewer, label, document, progress, .. } = *self;
        let (archive, paper) = (document.archive().ok_or("the archive was closed")?, self.paper()?);
        let (sections, place) =
            (archive.sections().map_err(reason)?, lock(&document.memory).place.clone());
        // What the `mhtml` command makes must not depend on how the archive was last read.
        let is_in_window = viewer.window(label).is_some();
        let shown = match self.order.article {
            _ if is_in_window => &place.file,
            true => ARTICLE,
            false => START_PAGE,
        };
        let (own, hides_floating) =
            (whole_of(&sections, shown), is_in_window && place.hides_floating);
        // A window prints the page that it shows, and not those that this links to.
        let is_one_page = is_in_window && own == shown && !self.is_document();
        let mut options = ConvertOptions::default();
        (options.article, options.all) = (own == ARTICLE, own == EVERYTHING);
        options.progress = progress.clone();
        let mut file = own;
        loop {
            let is_reader = [ARTICLE, CONTENT, EVERYTHING].contains(&file);
            let (window, layout) = match self.lay_out(file, is_reader, paper, hides_floating) {
                Err(_) if !is_reader && !progress.is_cancelled() => {
                    file = CONTENT;
                    continue;
                }
                other => other?,
            };
            let paper = if layout.is_landscape { [paper[1], paper[0]] } else { paper };
            let scope_of = |part: usize| {
                if is_reader || is_on_page(archive, part, shown, &layout.frames) {
                    Scope::Page
                } else if is_one_page {
                    Scope::Unwanted
                } else {
                    Scope::OtherPage
                }
            };
            match check::check(archive, &options, scope_of, &layout.texts).map_err(reason)? {
                Some(Missing { texts, is_little, mut warnings })
                    if is_reader || (is_little && layout.is_readable) =>
                {
                    if !texts.is_empty() {
                        window.call::<()>("append", texts)?;
                    }
                    if file != own {
                        warnings.push(WarningKind::LayoutReplaced.into());
                    }
                    return Ok(Prepared { window, paper, warnings });
                }
                _ if is_reader => {
                    return Err("its text does not fit on the paper in any layout".to_owned());
                }
                _ => file = CONTENT,
            }
        }
    }

    /// Whether the archive is one of Office's own, and no page from the web.
    fn is_document(&self) -> bool {
        self.document.summary().is_some_and(|summary| summary.application.is_some())
    }

    fn lay_out(
        &self,
        file: &str,
        is_reader: bool,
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
            "is_reader": is_reader,
        });
        let frames = window.call("open", &order)?;
        window.wait_for_pictures()?;
        let layout = window.call("layOut", &order)?;
        Ok((window, Layout { frames, ..layout }))
    }

    fn title(&self) -> String {
        let own = self.document.report().and_then(|report| report.metadata.title.as_deref());
        own.map_or_else(|| self.document.stem(), mhtml::without_overrides)
    }

    fn margin_notes(&self, prepared: &Prepared) -> Value {
        let summary = self.document.summary();
        let source = summary.and_then(|summary| summary.url.as_deref());
        json!({
            "paper": prepared.paper,
            "margin": MARGIN,
            "title": self.title(),
            "source": source.map_or_else(|| self.document.file_name(), mhtml::without_overrides),
            "saved": summary.and_then(|summary| summary.timestamp),
        })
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
        pdf.set_title(&self.title());
        if self.order.margin_text {
            window.call::<()>("showMargins", self.margin_notes(prepared))?;
            pdf.add_margins(printed("margins.pdf", 0.0)?, MARGIN).map_err(reason)?;
        }
        pdf.save(output).map_err(reason)
    }
}

fn is_on_page(archive: &Archive, part: usize, file: &str, frames: &[String]) -> bool {
    let Some(name) = archive.part(part).map(|part| part.file_name()) else { return true };
    let names_it = |address: &String| {
        let path = address.split(['?', '#']).next().unwrap_or_default();
        percent_decode_str(path).decode_utf8_lossy() == name
    };
    name == file
        || (file == START_PAGE && part == archive.root().index())
        || frames.iter().any(names_it)
}

/// A sheet stands for its whole workbook.
fn whole_of<'a>(sections: &[Section], file: &'a str) -> &'a str {
    let is_sheet = |one: &Section| one.kind == SectionKind::Sheet && one.file_name == file;
    let is_among_many = sections.len() > 1 && (file == START_PAGE || sections.iter().any(is_sheet));
    if is_among_many { ALL_SECTIONS } else { file }
}
