//! Several files in one run: a bad one is reported, and the rest go on.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::inputs::Inputs;
use crate::report::{counted, print_json, stdout};
use crate::session::Session;

/// One element of the JSON array: the file, then its report or its error.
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
    /// Gathered only for `--json`.
    entries: Option<Vec<Entry<R>>>,
    mildest: Option<Status>,
    worst: Status,
    /// How many files went well, were found wanting, and failed.
    totals: [usize; 3],
}

impl<'a, R: Serialize> Batch<'a, R> {
    pub fn new(session: &'a Session, is_json: bool) -> Self {
        Self {
            session,
            entries: is_json.then(Vec::new),
            mildest: None,
            worst: Status::Success,
            totals: [0; 3],
        }
    }

    /// Starts with the failures of the folders that gave no archive, which count as no file.
    pub fn of(session: &'a Session, is_json: bool, inputs: &mut Inputs) -> Result<Self, Failure> {
        let mut batch = Self::new(session, is_json);
        inputs
            .barren
            .drain(..)
            .try_for_each(|(folder, failure)| batch.fail(&folder, failure, None))?;
        Ok(Self { totals: [0; 3], ..batch })
    }

    /// Takes the outcome for one file.
    pub fn record(
        &mut self,
        file: &Path,
        outcome: Result<(R, Status), Failure>,
    ) -> Result<(), Failure> {
        match outcome {
            Ok((report, status)) => {
                self.add(file, None, Some(report), status);
                Ok(())
            }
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
            self.add(file, None, None, Status::Success);
            return Err(Failure::ReaderGone(self.status()));
        }
        if failure.ends_batch() {
            return Err(failure);
        }
        self.session.console.error(Some(file), &failure);
        self.add(file, Some(failure.to_string()), report, failure.status());
        Ok(())
    }

    fn add(&mut self, file: &Path, error: Option<String>, report: Option<R>, status: Status) {
        self.mildest = Some(self.mildest.map_or(status, |mildest| mildest.min(status)));
        self.worst = self.worst.max(status);
        self.totals[if error.is_some() { 2 } else { usize::from(status != Status::Success) }] += 1;
        if let Some(entries) = &mut self.entries {
            entries.push(Entry { file: file.to_string_lossy().into(), error, report });
        }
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
            self.session.report(|| match is_stdout_taken || self.entries.is_some() {
                true => writeln!(std::io::stderr(), "{line}"),
                false => {
                    let mut out = stdout();
                    writeln!(out, "{line}").and_then(|()| out.flush())
                }
            });
        }
        self.finish()
    }

    pub fn finish(self) -> Status {
        self.session.report(|| self.entries.iter().try_for_each(print_json));
        self.status()
    }

    /// The status that all files share, else that of a partial failure.
    fn status(&self) -> Status {
        let is_shared = self.mildest.is_none_or(|mildest| mildest == self.worst);
        if is_shared { self.worst } else { Status::Partial }
    }
}
