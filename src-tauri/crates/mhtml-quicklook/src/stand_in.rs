//! Prints the preview as one page, with each `cid:` filled in as Quick Look would do it.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use encodify::base64;
use mhtml::{Preview, PreviewOptions};

pub fn run() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("Usage: mhtml-quicklook FILE > preview.html");
        return ExitCode::from(2);
    };
    let preview = mhtml::preview(path, &PreviewOptions::default());
    print(&preview, BufWriter::new(io::stdout().lock()))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn print(preview: &Preview, mut out: impl Write) -> io::Result<()> {
    let by_id: HashMap<_, _> =
        preview.attachments.iter().map(|one| (one.id.as_str(), one)).collect();
    let mut pieces = preview.html.split("cid:");
    out.write_all(pieces.next().unwrap_or_default().as_bytes())?;
    for piece in pieces {
        let id_len = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '.');
        let (id, rest) = piece.split_at(id_len.unwrap_or(piece.len()));
        match by_id.get(id) {
            Some(one) => {
                write!(
                    out,
                    "data:{};base64,{}{rest}",
                    one.media_type,
                    base64::STANDARD.encode(&one.bytes)
                )?;
            }
            None => write!(out, "cid:{piece}")?,
        }
    }
    out.flush()
}
