//! One book of all the archives of a run.

use std::path::Path;

use mhtml::{Book, ConvertOptions, Error};

use crate::batch::Batch;
use crate::choice;
use crate::converted::Report;
use crate::failure::{Failure, Status};
use crate::inputs::Inputs;
use crate::session::{Session, existing_at};

pub struct Order<'a> {
    pub path: &'a Path,
    pub title: Option<&'a str>,
    pub force: bool,
    pub json: bool,
    pub options: ConvertOptions,
}

/// An archive that fails is reported and left out.
pub fn write(
    session: &Session,
    order: &Order,
    inputs: &Inputs,
    mut batch: Batch<Report>,
) -> Result<Status, Failure> {
    let Order { path, title, force, json, ref options } = *order;
    let real = path.canonicalize().ok();
    if real.is_some() && inputs.all.iter().any(|input| input.file.canonicalize().ok() == real) {
        return Err(Failure::IsArchive(path.to_owned()));
    }
    let existing = existing_at(path, force)?;
    let (mut book, mut added) = (Book::new(title)?, Vec::new());
    for file in inputs.all.iter().map(|input| &input.file) {
        let outcome = session.open(file).and_then(|archive| {
            let converted = book.add(&archive, options)?;
            choice::explain(&session.console, file, &converted);
            Ok(converted.warnings)
        });
        match outcome {
            Ok(warnings) => added.push((file, warnings)),
            Err(failure) => batch.fail(file, failure, None)?,
        }
    }
    match session.write(|_| Ok(book.save(path, existing)?)) {
        // Each archive has said why it is not in the book.
        Err(Failure::Library(Error::NothingSelected)) => {}
        other => other?,
    }
    for (file, warnings) in added {
        let report = Report { output: Some(path.to_string_lossy().into()), warnings };
        report.print(session, file, json);
        batch.record(file, Ok((report, Status::Success)))?;
    }
    Ok(batch.finish_with_totals(inputs, "converted", false))
}
