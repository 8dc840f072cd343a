use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use mhtml::compare::{Change, ChangeKind, Provenance};
use mhtml::{Archive, Comparison, ConvertOptions};
use serde::Serialize;

use super::Outcome;
use crate::failure::{Failure, Status};
use crate::report::{BOLD, counted, print_json, printable, stdout};
use crate::session::{Session, is_standard_stream};

const OLD: Style = AnsiColor::Red.on_default();
const NEW: Style = AnsiColor::Green.on_default();
const MOVED: Style = AnsiColor::Blue.on_default();

#[derive(clap::Args)]
pub struct Args {
    /// The earlier archive, or - for standard input
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// Compare only the main content of a web page
    #[arg(long)]
    article: bool,
    /// Compare the words alone, with each picture's alternative text in its place
    #[arg(long)]
    no_images: bool,
    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    old: &'a Provenance,
    new: &'a Provenance,
    changes: &'a [Change],
    outside: Option<usize>,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    if is_standard_stream(&args.old) && is_standard_stream(&args.new) {
        return Err(Failure::Usage("only one of the two can be standard input".to_owned()));
    }
    let (Some(old), Some(new)) = (open(session, &args.old), open(session, &args.new)) else {
        return Ok(Status::BadInput);
    };
    let mut options = ConvertOptions::default();
    (options.article, options.no_images) = (args.article, args.no_images);
    options.progress = session.options.progress.clone();
    let comparison = old.compare(&new, &options)?;
    let Comparison { changes, outside, sources: [old, new], .. } = &comparison;
    session.console.warnings(&args.old, &old.warnings);
    session.console.warnings(&args.new, &new.warnings);
    if args.json {
        session.report(|| print_json(&Report { old, new, changes, outside: *outside }));
    } else {
        session.report(|| print(changes, *outside));
    }
    Ok(if changes.is_empty() { Status::Success } else { Status::Partial })
}

/// Here the exit code 1 says that there are changes, so a refusal of any kind counts as bad input.
fn open(session: &Session, file: &Path) -> Option<Archive> {
    session.open(file).inspect_err(|failure| session.console.error(Some(file), failure)).ok()
}

fn print(changes: &[Change], outside: Option<usize>) -> io::Result<()> {
    let mut out = stdout();
    for Change { kind, before, old, new, after, .. } in changes {
        if *kind == ChangeKind::Moved {
            write_lines(&mut out, "moved:", new, MOVED)?;
        } else if before.is_empty() && after.is_empty() || old.contains('\n') || new.contains('\n')
        {
            write_lines(&mut out, " ", before, Style::new())?;
            write_lines(&mut out, "-", old, OLD)?;
            write_lines(&mut out, "+", new, NEW)?;
            write_lines(&mut out, " ", after, Style::new())?;
        } else {
            let old = (!old.is_empty()).then(|| format!("{OLD}[-{}-]{OLD:#}", printable(old)));
            let new = (!new.is_empty()).then(|| format!("{NEW}{{+{}+}}{NEW:#}", printable(new)));
            let changed: String = old.into_iter().chain(new).collect();
            writeln!(out, "  {}{changed}{}", printable(before), printable(after))?;
        }
        writeln!(out)?;
    }
    let count = counted(changes.len(), "change");
    match outside {
        Some(outside @ 1..) => {
            writeln!(out, "{BOLD}{count}{BOLD:#} in the main content, and {outside} outside it")?
        }
        _ if changes.is_empty() => {}
        _ => writeln!(out, "{BOLD}{count}{BOLD:#}")?,
    }
    out.flush()
}

fn write_lines(out: &mut impl Write, sign: &str, text: &str, style: Style) -> io::Result<()> {
    text.lines().try_for_each(|line| {
        writeln!(out, "{style}{sign} {}{style:#}", printable(&line.replace('\t', "    ")))
    })
}
