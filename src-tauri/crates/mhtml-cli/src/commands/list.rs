use std::io::Write;
use std::path::PathBuf;

use mhtml::PartInfo;

use super::Outcome;
use crate::failure::Status;
use crate::report::{print_json, stdout, write_table};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// An archive, or - for standard input
    pub file: PathBuf,
    /// Print an array of parts as JSON
    #[arg(long)]
    pub json: bool,
}

const HEADING: [&str; 11] = [
    "INDEX",
    "ROOT",
    "FILE",
    "TYPE",
    "SIZE",
    "ENCODING",
    "CHARSET",
    "HEADERS",
    "BODY",
    "CONTENT-ID",
    "LOCATION",
];
/// Without `-v`, a longer location is cut: it may be a whole `data:` URL.
const LONGEST_LOCATION: usize = 200;

pub fn run(session: &Session, args: &Args) -> Outcome {
    let archive = session.open(&args.file)?;
    let parts = archive.list()?;
    session.console.warnings(&args.file, &archive.warnings());
    if args.json {
        print_json(&parts)?;
    } else {
        let rows: Vec<_> =
            parts.into_iter().map(|part| row(part, session.console.is_verbose)).collect();
        let mut out = stdout();
        write_table(&mut out, HEADING, &["INDEX", "SIZE"], &rows)?;
        out.flush()?;
    }
    Ok(Status::Success)
}

fn row(part: PartInfo, is_verbose: bool) -> [String; 11] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let span = |[start, end]: [u64; 2]| format!("{start}..{end}");
    let mut location = or_dash(part.location);
    if !is_verbose && location.len() > LONGEST_LOCATION {
        location.replace_range(location.floor_char_boundary(LONGEST_LOCATION).., "…");
    }
    [
        part.index.to_string(),
        if part.root { "root" } else { "-" }.to_owned(),
        part.file_name,
        part.media_type,
        part.size.to_string(),
        part.transfer_encoding,
        or_dash(part.charset),
        span(part.header_span),
        span(part.body_span),
        or_dash(part.content_id),
        location,
    ]
}
