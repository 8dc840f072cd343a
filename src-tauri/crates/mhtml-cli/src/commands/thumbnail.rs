use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use mhtml::Error;
use mhtml_thumbnail::SIDES;

use super::Outcome;
use crate::failure::{Failure, Status};
use crate::session::{Session, existing_at, is_standard_stream};

#[derive(clap::Args)]
pub struct Args {
    /// An archive, or - for standard input
    pub file: PathBuf,
    /// The PNG file to write, or - for standard output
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
    let is_printed = is_standard_stream(&args.output);
    if is_printed && std::io::stdout().is_terminal() {
        return Err(Failure::Usage("the result is not text, so name a file for it with -o".into()));
    }
    let archive = session.open(&args.file)?;
    let draw = || mhtml_thumbnail::png(&archive, args.size, &session.options.progress);
    if is_printed {
        let mut out = std::io::stdout().lock();
        out.write_all(&draw()?)?;
        out.flush()?;
        return Ok(Status::Success);
    }
    let (existing, png) = (existing_at(&args.output, args.force)?, draw()?);
    session.write(|_| {
        Ok(archive
            .save(&args.output, existing, |file| file.write_all(&png).map_err(Error::Output))?)
    })?;
    Ok(Status::Success)
}
