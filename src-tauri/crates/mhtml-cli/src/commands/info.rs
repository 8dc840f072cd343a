use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::DecimalBytes;
use mhtml::document::Metadata;
use mhtml::{ArchiveKind, Section, Stats, Summary, Warning};
use serde::Serialize;

use super::Outcome;
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::inputs::{Input, Inputs};
use crate::report::{BOLD, counted, printable, stdout};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Archives, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each archive
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    stats: Stats,
    sections: Vec<Section>,
    sha256: String,
    warnings: Vec<Warning>,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut inputs = Inputs::gather(session, &args.files);
    let mut batch = Batch::printing(session, args.json).of(&mut inputs)?;
    let read = |input: &Input| report(session, &input.file);
    inputs.each(session, read, |Input { file, .. }, report| {
        let printed = report.and_then(|report| {
            session.console.warnings(file, &report.warnings);
            if !args.json {
                batch.print_heading(&inputs, file).and_then(|()| print(&report))?;
            }
            Ok((report, Status::Success))
        });
        batch.record(file, printed)
    })?;
    Ok(batch.finish_with_totals(&inputs, "read", true))
}

fn report(session: &Session, file: &Path) -> Result<Report, Failure> {
    let archive = session.open(file)?;
    let Metadata { title, author, published, site, description, sections, .. } =
        archive.metadata()?;
    let mut summary = archive.summary()?;
    summary.title = title;
    Ok(Report {
        summary,
        author,
        published,
        site,
        description,
        stats: archive.stats()?,
        sections,
        sha256: archive.sha256()?,
        warnings: archive.warnings(),
    })
}

fn print(report: &Report) -> io::Result<()> {
    let (Report { summary, stats, sections, sha256, .. }, mut out) = (report, stdout());
    let kind = match summary.kind {
        ArchiveKind::Email => "e-mail",
        ArchiveKind::Html => "plain HTML",
        ArchiveKind::Safari => "Safari web archive",
        ArchiveKind::SinglePage => "single page",
        ArchiveKind::CompletePage => "complete page",
        ArchiveKind::Maff => "MAFF",
        ArchiveKind::ScrapBook => "ScrapBook page",
        _ => "MHTML",
    };
    let unpacked =
        format!("{} in {}", DecimalBytes(stats.unpacked_size), counted(stats.parts, "part"));
    let about = [
        ("Author", report.author.as_deref()),
        ("Published", report.published.as_deref()),
        ("Site", report.site.as_deref()),
        ("Description", report.description.as_deref()),
    ];
    let first = [("Kind", Some(kind)), ("Title", summary.title.as_deref())];
    let width = if report.description.is_some() { "Description".len() } else { 10 };
    let known = about.into_iter().filter(|(_, value)| value.is_some());
    for (name, value) in first.into_iter().chain(known).chain([
        ("URL", summary.url.as_deref()),
        ("Date", summary.date.as_deref()),
        ("Producer", summary.producer.as_deref()),
        ("SHA-256", Some(sha256)),
        ("File size", Some(&DecimalBytes(summary.file_size).to_string())),
        ("Unpacked", Some(&unpacked)),
    ]) {
        writeln!(out, "{BOLD}{name:<width$}{BOLD:#} {}", printable(value.unwrap_or("-")))?;
    }
    for one in &stats.by_type {
        writeln!(out, "  {:<8} {} ({})", one.category.name(), one.count, DecimalBytes(one.size))?;
    }
    if sections.len() > 1 {
        writeln!(out, "{BOLD}Sections{BOLD:#}")?;
        for (section, number) in sections.iter().zip(1_usize..) {
            writeln!(out, "  {number:>3}  {}", printable(&section.title))?;
        }
    }
    if !summary.headers.is_empty() {
        writeln!(out, "{BOLD}Headers{BOLD:#}")?;
    }
    for header in &summary.headers {
        writeln!(out, "  {}: {}", header.name, printable(&header.value))?;
    }
    out.flush()
}
