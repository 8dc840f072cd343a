use std::io::Write;
use std::path::PathBuf;

use mhtml::Error;
use mhtml_thumbnail::SIDES;

use super::Outcome;
use crate::failure::Status;
use crate::session::{Session, existing_at};

#[derive(clap::Args)]
pub struct Args {
    /// An archive, or - for standard input
    pub file: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// The longer side in pixels, from 16 to 1024
    #[arg(long, value_name = "PIXELS", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*SIDES.start())..=i64::from(*SIDES.end())))]
    pub size: u32,
    /// Replace a file that is there already
    #[arg(long)]
    pub force: bool,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let archive = session.open(&args.file)?;
    let existing = existing_at(&args.output, args.force)?;
    let png = mhtml_thumbnail::png(&archive, args.size, &session.options.progress)?;
    session.write(|_| {
        Ok(archive
            .save(&args.output, existing, |file| file.write_all(&png).map_err(Error::Output))?)
    })?;
    Ok(Status::Success)
}
