use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mhtml::{Archive, Health, OfficeData};
use serde::Serialize;

use super::Outcome;
use crate::batch::{Batch, JsonFlags};
use crate::failure::{Failure, Status};
use crate::inputs::{Input, Inputs};
use crate::report::{BOLD, counted, printable, shown_path, stdout};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Archives, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: JsonFlags,
}

#[derive(Serialize)]
struct Report {
    damaged: bool,
    replacements_in_source: u64,
    replacements_made: u64,
    #[serde(flatten)]
    health: Health,
}

/// Without `-v`, the missing resources that are listed for one archive.
const MOST_MISSING: usize = 20;

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut inputs = Inputs::gather(session, &args.files);
    let mut batch = Batch::new(session, args.report).of(&mut inputs)?;
    let check = |input: &Input| {
        let archive = session.open_leniently(&input.file)?;
        Ok::<_, Failure>((session.check(&archive)?, archive))
    };
    inputs.each(session, check, |Input { file, .. }, checked| {
        batch.record(
            file,
            checked.map(|(health, archive)| report(session, args, file, &archive, health)),
        )
    })?;
    Ok(batch.finish_with_totals(&inputs, "ok", false))
}

fn report(
    session: &Session,
    args: &Args,
    file: &Path,
    archive: &Archive,
    health: Health,
) -> (Report, Status) {
    let report = Report {
        damaged: health.is_damaged(),
        replacements_in_source: health.texts.iter().map(|text| text.replacements_in_source).sum(),
        replacements_made: health.texts.iter().map(|text| text.replacements_made).sum(),
        health,
    };
    if !args.report.json && !session.console.is_quiet {
        session.report(|| print(archive, file, &report, session.console.is_verbose));
    }
    let fails = report.damaged || (session.is_strict && !report.health.warnings.is_empty());
    (report, if fails { Status::Partial } else { Status::Success })
}

fn print(archive: &Archive, file: &Path, report: &Report, is_verbose: bool) -> io::Result<()> {
    let (mut out, health) = (stdout(), &report.health);
    let name =
        |part| format!("part {part} ({})", archive.part(part).map_or("", |part| part.file_name()));
    writeln!(
        out,
        "{BOLD}{}: {}{BOLD:#}",
        shown_path(file),
        if report.damaged { "damaged" } else { "ok" }
    )?;
    writeln!(out, "  repairs and guesses: {}", health.warnings.len())?;
    for warning in &health.warnings {
        writeln!(
            out,
            "    {}: {}",
            warning.part.map_or("envelope".to_owned(), name),
            printable(&warning.message)
        )?;
    }
    writeln!(out, "  never saved: {}", counted(health.missing.len(), "resource"))?;
    let shown = if is_verbose { usize::MAX } else { MOST_MISSING };
    for missing in health.missing.iter().take(shown) {
        writeln!(out, "    {}: {}", missing.category.name(), printable(&missing.url))?;
    }
    if health.missing.len() > shown {
        writeln!(out, "    and {} more; -v shows all", health.missing.len() - shown)?;
    }
    writeln!(out, "  scripts removed: {}", health.scripts)?;
    for office in &health.office {
        let holds = if office.holds == OfficeData::Macros {
            "can hold Office macros"
        } else {
            "holds embedded objects"
        };
        writeln!(out, "  {} {holds}", name(office.part))?;
    }
    let Report { replacements_in_source: held, replacements_made: made, .. } = report;
    writeln!(out, "  replacement characters: {held} in the source, {made} made by decoding")?;
    for text in &health.texts {
        write!(
            out,
            "    {}: {}, {}",
            name(text.part),
            text.charset,
            text.charset_origin.describe()
        )?;
        match (text.replacements_in_source, text.replacements_made) {
            (0, 0) => writeln!(out)?,
            (held, made) => writeln!(out, "; {held} in the source, {made} made by decoding")?,
        }
    }
    out.flush()
}
