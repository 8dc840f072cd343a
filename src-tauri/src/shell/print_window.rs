//! A window that is never shown and runs none of its page's scripts, in which that page is made fit
//! for paper.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use mhtml::Progress;
use mhtml::viewer::ViewerLink;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tauri::WebviewWindow;
use tauri::webview::PageLoadEvent;

use super::origin;
use super::viewer::Viewer;
use crate::model::paper::pdf::Pdf;
use crate::model::{Document, next_id};
use crate::platform::{self, Sheet};

const LABEL_PREFIX: &str = "print-";
/// For each of loading, preparing and writing.
const PATIENCE: Duration = Duration::from_secs(180);
/// A picture that has not loaded by then is printed as it is.
const PICTURE_PATIENCE: Duration = Duration::from_secs(20);
pub const GLANCE: Duration = Duration::from_millis(50);

/// The page's policy lets it load no module, so it gets those of `ui/paper` as one script.
const SCRIPT: &str = include_str!("../../generated/paper.js");

/// The window whose archive the window `label` shows.
pub fn owner_of(label: &str) -> &str {
    label
        .strip_prefix(LABEL_PREFIX)
        .and_then(|rest| rest.split_once('-'))
        .map_or(label, |(_, owner)| owner)
}

pub struct PrintWindow<'a> {
    pub window: WebviewWindow,
    progress: &'a Progress,
}

impl Drop for PrintWindow<'_> {
    fn drop(&mut self) {
        let _ = self.window.destroy();
    }
}

impl<'a> PrintWindow<'a> {
    /// Returns once `file` has loaded. `size` is in pixels.
    pub fn open(
        viewer: &Viewer,
        owner: &str,
        document: &Document,
        file: &str,
        size: [f64; 2],
        progress: &'a Progress,
    ) -> Result<Self, String> {
        let (prefix, (loaded, has_loaded)) = (origin::archive_prefix(document.id), mpsc::channel());
        let url = format!("{prefix}{}", utf8_percent_encode(file, NON_ALPHANUMERIC));
        let build = || {
            let builder = viewer
                .contained_window(&format!("{LABEL_PREFIX}{}-{owner}", next_id()), &url)?
                .title(document.stem())
                .visible(false)
                .on_navigation(move |url| {
                    url.scheme() == "about"
                        || (url.as_str().starts_with(&prefix)
                            && ViewerLink::parse(url.as_str()).is_none())
                })
                .on_page_load(move |_, load| {
                    if load.event() == PageLoadEvent::Finished {
                        let _ = loaded.send(());
                    }
                });
            platform::build_without_scripts(builder, size)
        };
        let own = Self { window: build().map_err(reason)?, progress };
        wait(&has_loaded, Some(PATIENCE), progress)?;
        own.evaluate(SCRIPT).map(|_| own)
    }

    fn evaluate(&self, script: &str) -> Result<String, String> {
        let (answer, answers) = mpsc::channel();
        let sent = self.window.eval_with_callback(script, move |json| drop(answer.send(json)));
        sent.map_err(reason)?;
        wait(&answers, Some(PATIENCE), self.progress)
    }

    /// Calls one of the steps in `ui/paper/main.js`.
    pub fn call<T: DeserializeOwned>(
        &self,
        step: &str,
        argument: impl Serialize,
    ) -> Result<T, String> {
        let argument = serde_json::to_string(&argument).map_err(reason)?;
        let answer = self.evaluate(&format!(
            "(() => {{ try {{ return {{ Ok: mhtmlPaper.{step}({argument}) ?? null }} }} \
             catch (error) {{ return {{ Err: `${{error}}` }} }} }})()"
        ))?;
        serde_json::from_str(&answer)
            .unwrap_or_else(|_| Err("the webview gave no answer".to_owned()))
    }

    pub fn wait_for_pictures(&self) -> Result<(), String> {
        let start = Instant::now();
        while !self.call("isLoaded", ())? && start.elapsed() < PICTURE_PATIENCE {
            std::thread::sleep(GLANCE);
        }
        Ok(())
    }

    pub fn pdf(&self, sheet: Sheet) -> Result<Pdf, String> {
        let (folder, (done, is_done)) = (tempfile::tempdir().map_err(reason)?, mpsc::channel());
        let path = folder.path().join("pages.pdf");
        platform::write_pdf(&self.window, path.clone(), sheet, done).map_err(reason)?;
        wait(&is_done, Some(PATIENCE), self.progress)??;
        Pdf::load(&path).map_err(reason)
    }
}

pub fn reason(error: impl ToString) -> String {
    error.to_string()
}

pub fn wait<T>(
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
