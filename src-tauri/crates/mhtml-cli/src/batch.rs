//! Several files in one run: a bad one is reported, and the rest go on.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::inputs::Inputs;
use crate::report::{FILE, counted, print_json, print_json_line, shown_path, stdout};
use crate::session::Session;

/// How a command that takes several archives prints its reports.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct JsonFlags {
    /// Print the reports as a JSON array
    #[arg(long)]
    pub json: bool,
    /// With --json, print a line for each archive as soon as it is done, and no array
    #[arg(long, requires = "json")]
    pub lines: bool,
}

/// The JSON of one archive: the file, then its report or its error.
#[derive(Serialize)]
struct Entry<R> {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    report: Option<R>,
}

pub struct Batch<'a, R> {
    session: &'a Session,
    flags: JsonFlags,
    /// Whether the command does nothing but print, so that it ends when nobody reads.
    only_prints: bool,
    /// Gathered only for a JSON array.
    entries: Vec<Entry<R>>,
    mildest: Option<Status>,
    worst: Status,
    /// How many files went well, were found wanting, and failed.
    totals: [usize; 3],
}

impl<'a, R: Serialize> Batch<'a, R> {
    pub fn new(session: &'a Session, flags: JsonFlags) -> Self {
        Self {
            session,
            flags,
            only_prints: false,
            entries: Vec::new(),
            mildest: None,
            worst: Status::Success,
            totals: [0; 3],
        }
    }

    /// For a command that only prints, whose JSON is always a line for each archive.
    pub fn printing(session: &'a Session, json: bool) -> Self {
        Self { only_prints: true, ..Self::new(session, JsonFlags { json, lines: json }) }
    }

    /// Starts with the failures of the folders that gave no archive, which count as no file.
    pub fn of(mut self, inputs: &mut Inputs) -> Result<Self, Failure> {
        inputs
            .barren
            .drain(..)
            .try_for_each(|(folder, failure)| self.fail(&folder, failure, None))?;
        Ok(Self { totals: [0; 3], ..self })
    }

    /// Names the archive whose output comes next, unless it is the only one.
    pub fn print_heading(&self, inputs: &Inputs, file: &Path) -> io::Result<()> {
        if inputs.all.len() == 1 && !inputs.has_folder {
            return Ok(());
        }
        let (mut out, gap) = (stdout(), if self.totals[0] > 0 { "\n" } else { "" });
        writeln!(out, "{gap}==> {FILE}{}{FILE:#} <==", shown_path(file)).and_then(|()| out.flush())
    }

    /// Takes the outcome for one file.
    pub fn record(
        &mut self,
        file: &Path,
        outcome: Result<(R, Status), Failure>,
    ) -> Result<(), Failure> {
        match outcome {
            Ok((report, status)) => self.add(file, None, Some(report), status),
            Err(failure) => self.fail(file, failure, None),
        }
    }

    pub fn fail(
        &mut self,
        file: &Path,
        failure: Failure,
        report: Option<R>,
    ) -> Result<(), Failure> {
        if failure.is_closed_pipe() {
            self.count(false, Status::Success);
            return Err(Failure::ReaderGone(self.status()));
        }
        if failure.ends_batch() {
            return Err(failure);
        }
        self.session.console.error(Some(file), &failure);
        self.add(file, Some(failure.to_string()), report, failure.status())
    }

    fn add(
        &mut self,
        file: &Path,
        error: Option<String>,
        report: Option<R>,
        status: Status,
    ) -> Result<(), Failure> {
        self.count(error.is_some(), status);
        let entry = Entry { file: file.to_string_lossy().into(), error, report };
        match self.flags {
            JsonFlags { json: false, .. } => {}
            JsonFlags { lines: false, .. } => self.entries.push(entry),
            _ if !self.only_prints => self.session.report(|| print_json_line(&entry)),
            _ => print_json_line(&entry).map_err(|error| match Failure::from(error) {
                failure if failure.is_closed_pipe() => Failure::ReaderGone(self.status()),
                failure => failure,
            })?,
        }
        Ok(())
    }

    fn count(&mut self, has_failed: bool, status: Status) {
        self.mildest = Some(self.mildest.map_or(status, |mildest| mildest.min(status)));
        self.worst = self.worst.max(status);
        self.totals[if has_failed { 2 } else { usize::from(status != Status::Success) }] += 1;
    }

    /// Ends a run over a folder with its totals. They stay out of JSON and of converted text.
    pub fn finish_with_totals(self, inputs: &Inputs, verb: &str, is_stdout_taken: bool) -> Status {
        if inputs.has_folder && !inputs.all.is_empty() && !self.session.console.is_quiet {
            let [done, damaged, failed] = self.totals;
            let damaged = if damaged > 0 { format!(", {damaged} damaged") } else { String::new() };
            let line = format!(
                "{}: {done} {verb}{damaged}, {failed} failed",
                counted(inputs.all.len(), "archive")
            );
            self.session.report(|| {
                if is_stdout_taken || self.flags.json {
                    writeln!(io::stderr(), "{line}")
                } else {
                    let mut out = stdout();
                    writeln!(out, "{line}").and_then(|()| out.flush())
                }
            });
        }
        self.finish()
    }

    pub fn finish(self) -> Status {
        if self.flags.json && !self.flags.lines {
            self.session.report(|| print_json(&self.entries));
        }
        self.status()
    }

    /// The status that all files share, else that of a partial failure.
    fn status(&self) -> Status {
        let is_shared = self.mildest.is_none_or(|mildest| mildest == self.worst);
        if is_shared { self.worst } else { Status::Partial }
    }
}
