use std::path::PathBuf;

use mhtml::{ConvertOptions, OutputFormat};

use super::Outcome;
use crate::failure::Status;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// An archive, or - for standard input
    pub file: PathBuf,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let archive = session.open(&args.file)?;
    let warnings = archive.convert(
        OutputFormat::Text,
        std::io::stdout().lock(),
        &ConvertOptions::default(),
    )?;
    session.console.warnings(&args.file, &warnings);
    Ok(Status::Success)
}
