//! One book or one PDF of all the archives of a run.

use std::path::{Path, PathBuf};

use mhtml::{Book, ConvertOptions, Error, Existing, Warning};

use crate::batch::Batch;
use crate::cleaning::Printable;
use crate::converted::Report;
use crate::failure::{Failure, Status};
use crate::inputs::{Input, Inputs};
use crate::session::{Session, existing_at};
use crate::{choice, pdf};

pub struct Order<'a> {
    pub path: &'a Path,
    pub title: Option<&'a str>,
    pub force: bool,
    pub json: bool,
    pub options: ConvertOptions,
    /// Without this it is a book.
    pub pdf: Option<pdf::Order<'a>>,
}

/// The archives that are in the file, each with its warnings.
type Added = Vec<(PathBuf, Vec<Warning>)>;

struct Job<'a> {
    session: &'a Session,
    order: &'a Order<'a>,
    files: Vec<PathBuf>,
    existing: Existing,
}

/// An archive that fails is reported and left out.
pub fn write(
    session: &Session,
    order: &Order,
    inputs: &Inputs,
    mut batch: Batch<Report>,
) -> Result<Status, Failure> {
    let real = order.path.canonicalize().ok();
    if real.is_some() && inputs.all.iter().any(|input| input.file.canonicalize().ok() == real) {
        return Err(Failure::IsArchive(order.path.to_owned()));
    }
    let job = Job {
        session,
        order,
        files: in_order(inputs),
        existing: existing_at(order.path, order.force)?,
    };
    let added = match &order.pdf {
        Some(pdf) => job.write_pdf(pdf, &mut batch)?,
        None => job.write_book(&mut batch)?,
    };
    for (file, warnings) in added {
        let report = Report { output: Some(order.path.to_string_lossy().into()), warnings };
        report.print(session, &file, order.json);
        batch.record(&file, Ok((report, Status::Success)))?;
    }
    Ok(batch.finish_with_totals(inputs, "converted", false))
}

/// What was named stays in its place, and what a folder holds comes in the natural order of its names.
fn in_order(inputs: &Inputs) -> Vec<PathBuf> {
    let mut all: Vec<&Input> = inputs.all.iter().collect();
    for found in all.chunk_by_mut(|a, b| a.argument == b.argument) {
        found.sort_by(|a, b| mhtml_index::natural_order(&a.file, &b.file));
    }
    all.into_iter().map(|input| input.file.clone()).collect()
}

impl Job<'_> {
    fn write_book(self, batch: &mut Batch<Report>) -> Result<Added, Failure> {
        let Self { session, order, files, existing } = self;
        let (mut book, mut added) = (Book::new(order.title)?, Vec::new());
        for file in files {
            let outcome = session.open(&file).and_then(|archive| {
                let converted = book.add(&archive, &order.options)?;
                choice::explain(&session.console, &file, &converted);
                Ok(converted.warnings)
            });
            match outcome {
                Ok(warnings) => added.push((file, warnings)),
                Err(failure) => batch.fail(&file, failure, None)?,
            }
        }
        match session.write(|_| Ok(book.save(order.path, existing)?)) {
            // Each archive has said why it is not in the book.
            Ok(()) | Err(Failure::Library(Error::NothingSelected)) => Ok(added),
            Err(failure) => Err(failure),
        }
    }

    fn write_pdf(self, pdf: &pdf::Order, batch: &mut Batch<Report>) -> Result<Added, Failure> {
        let Self { session, order, files, existing } = self;
        let (mut sound, mut printables) = (Vec::new(), Vec::new());
        for file in files {
            let prepare = |archive| {
                session.write(|progress| {
                    Ok(pdf.cleaning.printable(&archive, file.clone(), &progress)?)
                })
            };
            match session.open(&file).and_then(prepare) {
                Ok(printable) => {
                    sound.push(file);
                    printables.push(printable);
                }
                Err(failure) => batch.fail(&file, failure, None)?,
            }
        }
        let paths: Vec<_> = printables.iter().map(|printable| printable.path.clone()).collect();
        let outcomes = session.write(|progress| {
            let made = pdf::make(pdf, &paths, &progress)?;
            if made.outcomes.iter().any(Result::is_ok) {
                mhtml::save_made_of(&sound, order.path, existing, |file| {
                    made.copy(pdf.limits, file)
                })?;
            }
            Ok(made.outcomes)
        })?;
        let mut added = Vec::new();
        for ((file, Printable { mut warnings, .. }), outcome) in
            sound.into_iter().zip(printables).zip(outcomes)
        {
            match outcome {
                Ok(of_paper) => {
                    warnings.extend(of_paper);
                    warnings.sort();
                    warnings.dedup();
                    added.push((file, warnings));
                }
                Err(error) => batch.fail(&file, error.into(), None)?,
            }
        }
        Ok(added)
    }
}
