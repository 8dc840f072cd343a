//! Several files in one run: a bad one is reported, and the rest go on.

use std::path::Path;

use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::report::print_json;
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
}

impl<'a, R: Serialize> Batch<'a, R> {
    pub fn new(session: &'a Session, is_json: bool) -> Self {
        Self { session, entries: is_json.then(Vec::new), mildest: None, worst: Status::Success }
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
        if let Some(entries) = &mut self.entries {
            entries.push(Entry { file: file.to_string_lossy().into(), error, report });
        }
    }

    /// The status that all files share, else that of a partial failure.
    pub fn finish(self) -> Result<Status, Failure> {
        self.entries.iter().try_for_each(print_json)?;
        Ok(if self.mildest.is_none_or(|mildest| mildest == self.worst) {
            self.worst
        } else {
            Status::Partial
        })
    }
}
