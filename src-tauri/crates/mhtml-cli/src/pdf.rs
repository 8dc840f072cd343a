//! A PDF needs a browser's layout, so the app makes it.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use mhtml::{Error, Limits, Progress, Warning};
use tempfile::TempDir;

use crate::cleaning::CleanFlags;

const NAME: &str = "pages.pdf";
const APP: &str = "mhtml-viewer";
const IN_MAC_BUNDLE: &str = "/Applications/MHTML Viewer.app/Contents/MacOS";

/// The app's program, or a sentence on what is lacking.
pub fn find_app() -> Result<PathBuf, &'static str> {
    let has = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let beside = std::env::current_exe()
        .and_then(|own| own.canonicalize())
        .ok()
        .and_then(|own| Some(own.parent()?.to_owned()));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = beside
        .into_iter()
        .chain(std::env::split_paths(&path).filter(|folder| folder.is_absolute()));
    let mut programs = folders
        .chain([IN_MAC_BUNDLE.into()])
        .map(|folder| folder.join(APP).with_extension(std::env::consts::EXE_EXTENSION));
    let app = programs.find(|program| program.is_file()).ok_or("--to pdf needs the app: install MHTML Viewer, so that mhtml-viewer is beside this command or on the PATH")?;
    if cfg!(target_os = "linux") && !has("DISPLAY") && !has("WAYLAND_DISPLAY") {
        Err(
            "--to pdf needs a display, although it shows no window; on a server, run it under xvfb-run",
        )
    } else {
        Ok(app)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Paper {
    A3,
    A4,
    A5,
    Letter,
    Legal,
}

pub struct Order<'a> {
    pub app: &'a Path,
    pub article: bool,
    pub notes: bool,
    pub paper: Option<Paper>,
    pub no_margin_text: bool,
    pub title: Option<&'a str>,
    pub limits: Limits,
    pub cleaning: &'a CleanFlags,
}

impl Order<'_> {
    /// As the app takes it, with the paper in millimetres.
    fn json(&self) -> String {
        let paper = self.paper.map(|paper| match paper {
            Paper::A3 => [297.0, 420.0],
            Paper::A4 => [210.0, 297.0],
            Paper::A5 => [148.0, 210.0],
            Paper::Letter => [215.9, 279.4],
            Paper::Legal => [215.9, 355.6],
        });
        let order = serde_json::json!({
            "article": self.article,
            "notes": self.notes,
            "paper": paper,
            "margin_text": !self.no_margin_text,
            "title": self.title,
            "limits": self.limits,
            "blacked_out": self.cleaning.redact,
        });
        order.to_string()
    }
}

/// A PDF in a temporary folder.
pub struct Made {
    folder: TempDir,
    /// For each archive, the warnings about its pages or the reason why it has none.
    pub outcomes: Vec<mhtml::Result<Vec<Warning>>>,
}

impl Made {
    pub fn copy(&self, limits: Limits, mut out: impl Write) -> mhtml::Result<()> {
        let mut file = std::fs::File::open(self.folder.path().join(NAME)).map_err(Error::Output)?;
        limits.check_size(file.metadata().map_err(Error::Output)?.len())?;
        io::copy(&mut file, &mut out).map(drop).map_err(Error::Output)
    }
}

pub fn make(order: &Order, archives: &[PathBuf], progress: &Progress) -> mhtml::Result<Made> {
    let folder = tempfile::tempdir().map_err(Error::Output)?;
    let mut log = tempfile::tempfile().map_err(Error::Output)?;
    let mut command = Command::new(order.app);
    command.arg("--pdf").arg(folder.path().join(NAME)).arg(order.json());
    for archive in archives {
        command.arg(std::path::absolute(archive).map_err(Error::Read)?);
    }
    command
        .stdin(Stdio::null())
        .stdout(log.try_clone().map_err(Error::Output)?)
        .stderr(Stdio::null());
    let mut child = command.spawn().map_err(Error::Output)?;
    while child.try_wait().map_err(Error::Output)?.is_none() {
        if progress.is_cancelled() {
            // The app's next start removes what it has left.
            let _ = child.kill().and_then(|()| child.wait());
            return Err(Error::Cancelled);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    // The app's last line has the outcomes, or the reason why there is no PDF.
    let mut said = String::new();
    let _ = io::Seek::rewind(&mut log).and_then(|()| log.read_to_string(&mut said));
    let outcomes: Result<Vec<Result<Vec<Warning>, String>>, String> =
        serde_json::from_str(said.lines().last().unwrap_or_default())
            .unwrap_or_else(|_| Err("the app ended without a PDF".to_owned()));
    let failed = |reason| Error::Output(io::Error::other(reason));
    let outcomes =
        outcomes.map_err(failed)?.into_iter().map(|outcome| outcome.map_err(failed)).collect();
    Ok(Made { folder, outcomes })
}
