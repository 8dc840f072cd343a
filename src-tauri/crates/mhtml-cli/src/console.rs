//! Messages and the progress bar, on standard error.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use mhtml::Progress;

use crate::report::{counted, printable, shown_path};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
/// Without `-v`, the warnings that are printed for one archive.
const MOST_WARNINGS: usize = 5;
/// Work that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_TICK: Duration = Duration::from_millis(80);
const BAR_STEPS: u64 = 1000;

pub struct Console {
    pub is_quiet: bool,
    pub is_verbose: bool,
    /// It is off while several files are worked on at once, whose bars would run into each other.
    pub has_bars: AtomicBool,
}

impl Console {
    pub fn error(&self, file: Option<&Path>, message: &dyn Display) {
        say(ERROR, "error", file, message);
    }

    pub fn warn(&self, file: &Path, message: &dyn Display) {
        if !self.is_quiet {
            say(WARNING, "warning", Some(file), message);
        }
    }

    /// Says how many HTML files under `folder` did not count as archives.
    pub fn passed_over(&self, folder: &Path, count: usize) {
        if count > 0 && !self.is_quiet {
            let files = counted(count, ".html file");
            self.note(
                folder,
                &format!("passed over {files} with no sign of having been saved from the web"),
            );
        }
    }

    pub fn note(&self, file: &Path, message: &dyn Display) {
        say(NOTE, "note", Some(file), message);
    }

    pub fn warnings(&self, file: &Path, warnings: &[impl Display]) {
        let shown =
            if self.is_verbose { warnings.len() } else { warnings.len().min(MOST_WARNINGS) };
        warnings[..shown].iter().for_each(|warning| self.warn(file, warning));
        if shown < warnings.len() {
            self.warn(file, &format!("{} more; -v shows all", warnings.len() - shown));
        }
    }

    /// Runs `work`, with a bar if it takes long and a person is watching.
    pub fn watch<T>(&self, label: &str, progress: &Progress, work: impl FnOnce() -> T) -> T {
        self.watch_fraction(label, || progress.fraction(), work)
    }

    pub fn watch_fraction<T>(
        &self,
        label: &str,
        fraction: impl Fn() -> f64 + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        if self.is_quiet || !self.has_bars.load(Relaxed) || !std::io::stderr().is_terminal() {
            return work();
        }
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let still_runs =
                    |wait| ended.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout);
                if still_runs(BAR_DELAY) {
                    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
                    let bar = ProgressBar::new(BAR_STEPS).with_message(label.to_owned());
                    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
                    while still_runs(BAR_TICK) {
                        bar.set_position((fraction() * BAR_STEPS as f64) as u64);
                    }
                    bar.finish_and_clear();
                }
            });
            let _running = running;
            work()
        })
    }
}

fn say(style: Style, label: &str, file: Option<&Path>, message: &dyn Display) {
    let file = file.map(|file| format!("{}: ", shown_path(file))).unwrap_or_default();
    let message = message.to_string();
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {file}{}", printable(&message));
}
