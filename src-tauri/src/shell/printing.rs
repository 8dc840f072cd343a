//! Paper and PDF. The page is loaded whole into a window that is never shown and runs none of its
//! scripts, is made fit for paper there, and is printed from there.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use mhtml::{Progress, SectionKind, ViewerLink};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tauri::WebviewWindow;
use tauri::webview::PageLoadEvent;

use super::origin;
use super::viewer::Viewer;
use crate::model::sync::lock;
use crate::model::{ALL_SECTIONS, Document, Phase, START_PAGE, next_id};
use crate::platform::{self, Paper};

const LABEL_PREFIX: &str = "print-";
const PREPARE: &str = include_str!("../../../ui/paper.js");
/// For each of loading, preparing and writing.
const PATIENCE: Duration = Duration::from_secs(180);
/// A picture that has not loaded by then is printed as it is.
const PICTURE_PATIENCE: Duration = Duration::from_secs(20);
const GLANCE: Duration = Duration::from_millis(50);

/// The window whose archive the window `label` shows.
pub fn owner_of(label: &str) -> &str {
    label
        .strip_prefix(LABEL_PREFIX)
        .and_then(|rest| rest.split_once('-'))
        .map_or(label, |(_, owner)| owner)
}

/// Shows the system's print dialog.
pub fn print(viewer: &Arc<Viewer>, label: &str) {
    static IS_PRINTING: AtomicBool = AtomicBool::new(false);
    let (viewer, label) = (Arc::clone(viewer), label.to_owned());
    let Some(document) = viewer.model.document(&label).filter(|_| !IS_PRINTING.swap(true, Relaxed))
    else {
        return;
    };
    std::thread::spawn(move || {
        let paper =
            Paper::Dialog { parent: viewer.window(&label).map(Box::new), name: document.stem() };
        if let Err(reason) = on_paper(&viewer, &label, &document, paper, &Progress::default()) {
            viewer.say(&label, format!("The page could not be printed: {reason}."));
        }
        IS_PRINTING.store(false, Relaxed);
    });
}

/// Makes a PDF of an archive that has just been opened.
pub fn when_ready(viewer: &Viewer, label: &str, output: &Path) -> Result<(), String> {
    let document = viewer.model.document(label).ok_or("the archive was closed")?;
    loop {
        match document.phase() {
            Phase::Failed { message } => return Err(message),
            Phase::Ready => {
                return on_paper(
                    viewer,
                    label,
                    &document,
                    Paper::File(output.to_owned()),
                    &Progress::default(),
                );
            }
            Phase::Indexing | Phase::Unpacking => std::thread::sleep(GLANCE),
        }
    }
}

/// Prints the current view, and waits for that. It must not run on the main thread.
pub fn on_paper(
    viewer: &Viewer,
    label: &str,
    document: &Document,
    paper: Paper,
    progress: &Progress,
) -> Result<(), String> {
    let place = lock(&document.memory).place.clone();
    // What the `mhtml` command makes must not depend on how the archive was last read.
    let (file, hides_floating) = match viewer.window(label) {
        Some(_) => (whole_of(document, place.file), place.hides_floating),
        None => (whole_of(document, START_PAGE.to_owned()), false),
    };
    let (loaded, has_loaded) = mpsc::channel();
    let window =
        open_window(viewer, label, document, &file, loaded).map_err(|error| error.to_string())?;
    let work = || {
        wait(&has_loaded, Some(PATIENCE), progress)?;
        let script = format!(
            "{}; prepareForPaper({:?}, {hides_floating})",
            PREPARE.replace("export ", ""),
            ViewerLink::START
        );
        evaluate(&window, &format!("{{ {script} }}"), progress)?;
        let (start, are_loaded) =
            (Instant::now(), "[...document.images].every((image) => image.complete)");
        while evaluate(&window, are_loaded, progress)? != "true"
            && start.elapsed() < PICTURE_PATIENCE
        {
            std::thread::sleep(GLANCE);
        }
        let patience = matches!(paper, Paper::File(_)).then_some(PATIENCE);
        let (done, is_done) = mpsc::channel();
        platform::print(&window, paper, done).map_err(|error| error.to_string())?;
        wait(&is_done, patience, progress)?
    };
    let outcome = work();
    let _ = window.destroy();
    outcome
}

/// A sheet stands for its whole workbook.
fn whole_of(document: &Document, file: String) -> String {
    let sections =
        document.archive().and_then(|archive| archive.sections().ok()).unwrap_or_default();
    let is_among_many = sections.len() > 1
        && (file == START_PAGE
            || sections.iter().any(|one| one.kind == SectionKind::Sheet && one.file_name == file));
    if is_among_many { ALL_SECTIONS.to_owned() } else { file }
}

fn open_window(
    viewer: &Viewer,
    owner: &str,
    document: &Document,
    file: &str,
    loaded: mpsc::Sender<()>,
) -> tauri::Result<WebviewWindow> {
    let prefix = origin::archive_prefix(document.id);
    let url = format!("{prefix}{}", utf8_percent_encode(file, NON_ALPHANUMERIC));
    let builder = viewer
        .contained_window(&format!("{LABEL_PREFIX}{}-{owner}", next_id()), &url)?
        .title(document.stem())
        .visible(false)
        .inner_size(850.0, 1100.0)
        .on_navigation(move |url| {
            url.scheme() == "about"
                || (url.as_str().starts_with(&prefix) && ViewerLink::parse(url.as_str()).is_none())
        })
        .on_page_load(move |_, load| {
            if load.event() == PageLoadEvent::Finished {
                let _ = loaded.send(());
            }
        });
    platform::build_without_scripts(builder)
}

fn evaluate(window: &WebviewWindow, script: &str, progress: &Progress) -> Result<String, String> {
    let (answer, answers) = mpsc::channel();
    window
        .eval_with_callback(script, move |json| drop(answer.send(json)))
        .map_err(|error| error.to_string())?;
    wait(&answers, Some(PATIENCE), progress)
}

fn wait<T>(
    answers: &mpsc::Receiver<T>,
    patience: Option<Duration>,
    progress: &Progress,
) -> Result<T, String> {
    let start = Instant::now();
    loop {
        match answers.recv_timeout(GLANCE) {
            Ok(answer) => return Ok(answer),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err("the webview has ended".to_owned());
            }
            Err(_) if progress.is_cancelled() => return Err("it was cancelled".to_owned()),
            Err(_) if patience.is_some_and(|patience| start.elapsed() > patience) => {
                return Err("laying out the page takes too long".to_owned());
            }
            Err(_) => {}
        }
    }
}
