use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mhtml::privacy::Privacy;
use mhtml::{Archive, Health, OfficeData, Progress};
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
    /// Also list what the archive holds and its pages do not show, such as e-mail addresses and tokens
    #[arg(long)]
    privacy: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    privacy: Option<Privacy>,
}

/// Without `-v`, the missing resources that are listed for one archive.
const MOST_MISSING: usize = 20;
/// The same for the findings of one kind.
const MOST_FINDINGS: usize = 10;

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut inputs = Inputs::gather(session, &args.files);
    let mut batch = Batch::new(session, args.report).of(&mut inputs)?;
    let check = |input: &Input| {
        let archive = session.open_leniently(&input.file)?;
        let privacy = args.privacy.then(|| archive.privacy(&Progress::default())).transpose()?;
        Ok::<_, Failure>((session.check(&archive)?, privacy, archive))
    };
    inputs.each(session, check, |Input { file, .. }, checked| {
        batch.record(
            file,
            checked.map(|(health, privacy, archive)| {
                report(session, args, file, &archive, health, privacy)
            }),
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
    privacy: Option<Privacy>,
) -> (Report, Status) {
    let report = Report {
        damaged: health.is_damaged(),
        replacements_in_source: health.texts.iter().map(|text| text.replacements_in_source).sum(),
        replacements_made: health.texts.iter().map(|text| text.replacements_made).sum(),
        health,
        privacy,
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
    if let Some(privacy) = &report.privacy {
        print_privacy(privacy, name, is_verbose, &mut out)?;
    }
    out.flush()
}

fn print_privacy(
    privacy: &Privacy,
    name_of: impl Fn(usize) -> String,
    is_verbose: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "  in the file and not on the page:")?;
    for sought in &privacy.looked_for {
        writeln!(out, "    {}: {}", sought.name, sought.count)?;
        let own = privacy.findings.iter().filter(|finding| finding.kind == sought.kind);
        let listed: Vec<_> =
            own.take(if is_verbose { usize::MAX } else { MOST_FINDINGS }).collect();
        for finding in &listed {
            writeln!(
                out,
                "      {}: {}",
                finding.part.map_or("envelope".to_owned(), &name_of),
                printable(&finding.value)
            )?;
        }
        if sought.count > listed.len() {
            writeln!(
                out,
                "      and {} more{}",
                sought.count - listed.len(),
                if is_verbose { "" } else { "; -v shows more" }
            )?;
        }
    }
    privacy.warnings.iter().try_for_each(|warning| writeln!(out, "    {warning}"))?;
    writeln!(
        out,
        "    The file may give away more than this. `convert --clean` keeps only what the page shows."
    )
}
