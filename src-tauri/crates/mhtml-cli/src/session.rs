//! The shared flags, validated, and the opening of archives under them.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mhtml::{Archive, Existing, Health, OpenOptions, Progress, Warning};

use crate::console::Console;
use crate::failure::Failure;
use crate::flags::Common;
use crate::parallel::{self, Tell};

pub struct Session {
    pub console: Console,
    pub is_strict: bool,
    pub options: OpenOptions,
    interrupted: Arc<AtomicBool>,
    /// While set, a signal ends the program at once, as there is nothing to tidy up.
    may_die: Arc<AtomicBool>,
    /// How many threads are writing files.
    writers: Mutex<usize>,
    report_failure: Mutex<Option<Failure>>,
}

impl Session {
    pub fn new(flags: &Common) -> Self {
        let mut options = OpenOptions::default();
        options.limits = flags.limits.to_limits();
        options.encoding = flags.encoding.clone();
        // A signal that comes while one thread writes must also end what the others read.
        let interrupted = Arc::default();
        options.progress = Progress::cancelled_by(Arc::clone(&interrupted));
        let session = Self {
            console: Console {
                is_quiet: flags.quiet,
                is_verbose: flags.verbose,
                has_bars: true.into(),
            },
            is_strict: flags.strict,
            options,
            interrupted,
            may_die: Arc::new(true.into()),
            writers: Mutex::default(),
            report_failure: Mutex::default(),
        };
        // Without the handlers a signal has its usual effect, which is no reason not to run.
        let _ = session.handle_signals();
        session
    }

    fn handle_signals(&self) -> io::Result<()> {
        use signal_hook::flag;
        for signal in mhtml_signals::ending() {
            flag::register_conditional_default(signal, Arc::clone(&self.may_die))?;
            flag::register(signal, Arc::clone(&self.interrupted))?;
        }
        // A file size limit then fails the write, as a full disk does.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(())
    }

    pub fn validate(&self) -> Result<(), Failure> {
        Ok(self.options.validate()?)
    }

    /// Opens a file, or standard input for `-`, and holds it to `--strict`.
    pub fn open(&self, file: &Path) -> Result<Archive, Failure> {
        let archive = self.open_leniently(file)?;
        self.admit(file, &self.objections(&archive)?).map(|()| archive)
    }

    /// The guesses and repairs for which `--strict` refuses an archive.
    pub fn objections(&self, archive: &Archive) -> Result<Vec<Warning>, Failure> {
        Ok(if self.is_strict { self.check(archive)?.warnings } else { Vec::new() })
    }

    /// Prints the objections, and fails if there are any.
    pub fn admit(&self, file: &Path, objections: &[Warning]) -> Result<(), Failure> {
        self.console.warnings(file, objections);
        if objections.is_empty() { Ok(()) } else { Err(Failure::Strict(objections.len())) }
    }

    pub fn check(&self, archive: &Archive) -> Result<Health, Failure> {
        let progress = &self.options.progress;
        Ok(self.console.watch("Checking", progress, || archive.check_with(progress))?)
    }

    pub fn has_encoding(&self) -> bool {
        self.options.encoding.is_some()
    }

    pub fn open_leniently(&self, file: &Path) -> Result<Archive, Failure> {
        if is_standard_stream(file) {
            return Ok(self.options.open_reader(std::io::stdin().lock())?);
        }
        let options = &self.options;
        Ok(self.console.watch("Reading", &options.progress, || options.open(file))?)
    }

    /// Reads files on all cores for a command that only prints, and hands on their results in order.
    pub fn piece_by_piece<Item: Sync, Piece: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&Item, &Tell<Piece>) + Sync,
        mut report: impl FnMut(&Item, Piece) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.console.has_bars.store(items.len() == 1, Ordering::Relaxed);
        // After a failure, nobody would read what the other threads are working on.
        parallel::piece_by_piece(items, work, |item, piece| {
            report(item, piece).inspect_err(|_| self.options.progress.cancel())
        })
    }

    /// Runs work that creates files. A signal cancels it, so that none is left half written.
    pub fn write<T>(
        &self,
        work: impl FnOnce(Progress) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let progress = Progress::cancelled_by(Arc::clone(&self.interrupted));
        self.count_writers(1);
        let outcome = self.console.watch("Writing", &progress, || work(progress.clone()));
        self.count_writers(-1);
        outcome
    }

    fn count_writers(&self, change: isize) {
        let mut writers = lock(&self.writers);
        *writers = writers.saturating_add_signed(change);
        self.may_die.store(*writers == 0, Ordering::SeqCst);
    }

    /// Prints a report on work that goes on whether or not anyone reads it.
    pub fn report(&self, print: impl FnOnce() -> io::Result<()>) {
        if let Some(failure) = print().err().map(Failure::from).filter(|one| !one.is_closed_pipe())
        {
            lock(&self.report_failure).get_or_insert(failure);
        }
    }

    /// Why a report could not be printed, unless its reader had simply gone.
    pub fn take_report_failure(&self) -> Option<Failure> {
        lock(&self.report_failure).take()
    }
}

/// What to do about a file at `path`, with or without `--force`.
pub fn existing_at(path: &Path, is_forced: bool) -> Result<Existing, Failure> {
    if is_forced {
        Ok(Existing::Replace)
    } else if path.symlink_metadata().is_ok() {
        Err(Failure::Exists(path.to_owned()))
    } else {
        Ok(Existing::Keep)
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
