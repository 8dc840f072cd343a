use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::DecimalBytes;
use mhtml::document::Metadata;
use mhtml::{ArchiveKind, Section, Stats, Summary};
use serde::Serialize;

use super::Outcome;
use crate::failure::Status;
use crate::report::{BOLD, counted, print_json, printable, stdout};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// An archive, or - for standard input
    pub file: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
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
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let archive = session.open(&args.file)?;
    let Metadata { title, author, published, site, description, sections, .. } =
        archive.metadata()?;
    let mut summary = archive.summary()?;
    summary.title = title;
    let report = Report {
        summary,
        author,
        published,
        site,
        description,
        stats: archive.stats()?,
        sections,
        sha256: archive.sha256()?,
    };
    session.console.warnings(&args.file, &archive.warnings());
    if args.json { print_json(&report) } else { print(&report) }?;
    Ok(Status::Success)
}

fn print(report: &Report) -> io::Result<()> {
    let (Report { summary, stats, sections, sha256, .. }, mut out) = (report, stdout());
    let kind = match summary.kind {
        ArchiveKind::Email => "e-mail",
        ArchiveKind::Html => "plain HTML",
        ArchiveKind::Safari => "Safari web archive",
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
