use std::path::PathBuf;

use super::Outcome;
use crate::failure::{Failure, Status};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// An archive, or - for standard input
    pub file: PathBuf,
    /// An index, a URL, cid:ID, a file name from `mhtml list`, or root
    pub part: String,
    /// Print the body exactly as it stands in the file
    #[arg(long, conflicts_with = "text")]
    pub raw: bool,
    /// Print the body as UTF-8
    #[arg(long)]
    pub text: bool,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let archive = session.open(&args.file)?;
    let part = match args.part.parse() {
        Ok(index) => archive.part(index),
        Err(_) if args.part == "root" => Some(archive.root()),
        Err(_) => archive
            .find(&args.part)
            .or_else(|| archive.parts().find(|part| part.file_name() == args.part)),
    };
    let part = part.ok_or_else(|| Failure::NoSuchPart(args.part.clone()))?;
    let out = std::io::stdout().lock();
    let warnings = match (args.raw, args.text) {
        (true, _) => part.write_raw(out).map(|()| Vec::new())?,
        (_, true) if !part.is_text() => {
            return Err(Failure::Usage(format!(
                "part {} is {}, not text",
                part.index(),
                part.media_type()
            )));
        }
        (_, true) => part.write_text(out)?,
        _ => part.write_bytes(out)?,
    };
    session.console.warnings(&args.file, &warnings);
    Ok(Status::Success)
}
