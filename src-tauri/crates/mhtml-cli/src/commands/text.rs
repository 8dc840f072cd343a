use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mhtml::{ConvertOptions, OutputFormat, Warning};
use serde::Serialize;

use super::Outcome;
use crate::batch::Batch;
use crate::choice;
use crate::failure::{Failure, Status};
use crate::inputs::{Input, Inputs};
use crate::parallel::Tell;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Archives, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Keep only the main content of a web page
    #[arg(long)]
    article: bool,
    /// Add what the page hides, such as closed menus and states that were not in use
    #[arg(long)]
    all: bool,
    /// Print a line of JSON for each archive
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    text: String,
    warnings: Vec<Warning>,
}

enum Piece {
    Text(Vec<u8>),
    End(Result<Vec<Warning>, Failure>),
}

/// Hands on what is written to it, so that a long text is never whole in memory.
struct Relay<'a>(&'a Tell<'a, Piece>);

impl Write for Relay<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_wanted = self.0(Piece::Text(bytes.to_vec())).is_continue();
        if is_wanted { Ok(bytes.len()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut inputs = Inputs::gather(session, &args.files);
    let mut batch = Batch::printing(session, args.json).of(&mut inputs)?;
    let (mut kept, mut named) = (Vec::new(), None);
    let read = |Input { file, .. }: &Input, tell: &Tell<Piece>| {
        _ = tell(Piece::End(write(session, args, file, Relay(tell))));
    };
    session.piece_by_piece(&inputs.all, read, |&Input { number, ref file, .. }, piece| {
        let is_readable = !matches!(piece, Piece::End(Err(_)));
        if !args.json && is_readable && named.replace(number) != Some(number) {
            batch
                .print_heading(&inputs, file)
                .or_else(|error| batch.fail(file, error.into(), None))?;
        }
        match piece {
            Piece::Text(text) if args.json => kept.extend(text),
            Piece::Text(text) => {
                print(&text).or_else(|error| batch.fail(file, error.into(), None))?
            }
            Piece::End(outcome) => {
                let text = String::from_utf8_lossy(&std::mem::take(&mut kept)).into_owned();
                outcome.iter().for_each(|warnings| session.console.warnings(file, warnings));
                let report = |warnings| (Report { text, warnings }, Status::Success);
                batch.record(file, outcome.map(report))?
            }
        }
        Ok(())
    })?;
    Ok(batch.finish_with_totals(&inputs, "read", true))
}

fn write(session: &Session, args: &Args, file: &Path, out: Relay) -> Result<Vec<Warning>, Failure> {
    let archive = session.open(file)?;
    let mut options = ConvertOptions::default();
    (options.article, options.all) = (args.article, args.all);
    options.progress = session.options.progress.clone();
    let converted = archive.convert(OutputFormat::Text, out, &options)?;
    choice::explain(&session.console, file, &converted);
    Ok(converted.warnings)
}

fn print(text: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text).and_then(|()| out.flush())
}
