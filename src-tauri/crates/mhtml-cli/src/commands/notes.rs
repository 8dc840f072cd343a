use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mhtml::Warning;
use mhtml::notes::{ListedNote, NoteReport};
use serde::Serialize;

use super::Outcome;
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::inputs::{Input, Inputs};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Archives, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each archive
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    title: String,
    url: Option<String>,
    date: Option<String>,
    notes: Vec<ListedNote>,
    warnings: Vec<Warning>,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut inputs = Inputs::gather(session, &args.files);
    let mut batch = Batch::printing(session, args.json).of(&mut inputs)?;
    let (is_single, mut has_printed) = (args.files.len() == 1 && !inputs.has_folder, false);
    let read = |input: &Input| read(session, &input.file, inputs.has_folder);
    inputs.each(session, read, |Input { file, .. }, outcome| {
        let report = match outcome {
            Ok(Some(report)) => report,
            Ok(None) => return Ok(()),
            Err(failure) => return batch.fail(file, failure, None),
        };
        session.console.warnings(file, &report.warnings);
        if !args.json && report.notes.is_empty() {
            session.console.warn(file, &"it has no notes");
        } else if !args.json {
            let gap = if std::mem::replace(&mut has_printed, true) { "\n" } else { "" };
            print(&format!("{gap}{}", report.markdown(is_single)))
                .or_else(|error| batch.fail(file, error.into(), None))?;
        }
        let NoteReport { metadata, title, notes, warnings, .. } = report;
        batch.record(
            file,
            Ok((
                Report { title, url: metadata.url, date: metadata.date, notes, warnings },
                Status::Success,
            )),
        )
    })?;
    Ok(batch.finish())
}

/// In a folder, an archive without notes is passed over.
fn read(session: &Session, file: &Path, is_in_folder: bool) -> Result<Option<NoteReport>, Failure> {
    let archive = session.open(file)?;
    if is_in_folder && archive.notebook().read() == Default::default() {
        return Ok(None);
    }
    let report = archive.note_report(&session.options.progress)?;
    Ok((!is_in_folder || !report.notes.is_empty()).then_some(report))
}

fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}
