use std::io::Write;
use std::path::{Path, PathBuf};

use mhtml::{ConvertOptions, Existing, OutputFormat, Warning};
use serde::Serialize;

use super::Outcome;
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::report::{shown_path, stdout};
use crate::session::{Session, is_standard_stream};

#[derive(clap::Args)]
pub struct Args {
    /// Archives, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// A file, a folder, or - [default: standard output for one archive, else the current folder]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace the file that -o names, if it exists
    #[arg(short, long)]
    force: bool,
    /// Print the files that were written as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One self-contained page
    Html,
    /// The readable text
    #[value(alias = "txt")]
    Text,
    /// Text with headings, tables and absolute links
    #[value(alias = "md")]
    Markdown,
}

enum Destination<'a> {
    Stdout,
    File(&'a Path),
    Folder(&'a Path),
}

#[derive(Serialize)]
struct Report {
    output: Option<String>,
    warnings: Vec<Warning>,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let destination = args.destination();
    if args.json && matches!(destination, Destination::Stdout) {
        return Err(Failure::Usage(
            "--json needs -o, or it would mix with the converted text".into(),
        ));
    }
    let mut batch = Batch::new(session, args.json);
    for file in &args.files {
        batch.record(
            file,
            convert(session, args, file, &destination).map(|report| (report, Status::Success)),
        )?;
    }
    batch.finish()
}

impl Args {
    fn destination(&self) -> Destination<'_> {
        let is_single = self.files.len() == 1;
        let names_folder = |path: &Path| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        };
        match self.output.as_deref() {
            None if is_single => Destination::Stdout,
            None => Destination::Folder(Path::new("")),
            Some(path) if is_standard_stream(path) => Destination::Stdout,
            Some(path) if is_single && !names_folder(path) => Destination::File(path),
            Some(path) => Destination::Folder(path),
        }
    }
}

fn convert(
    session: &Session,
    args: &Args,
    file: &Path,
    destination: &Destination,
) -> Result<Report, Failure> {
    let archive = session.open(file)?;
    let format = match args.to {
        Format::Html => OutputFormat::Html,
        Format::Text => OutputFormat::Text,
        Format::Markdown => OutputFormat::Markdown,
    };
    let (path, existing) = match *destination {
        Destination::Stdout => {
            let warnings =
                archive.convert(format, std::io::stdout().lock(), &ConvertOptions::default())?;
            session.console.warnings(file, &warnings);
            return Ok(Report { output: None, warnings });
        }
        Destination::File(path) if args.force => (path.to_owned(), Existing::Replace),
        Destination::File(path) if path.symlink_metadata().is_ok() => {
            return Err(Failure::Exists(path.to_owned()));
        }
        Destination::File(path) => (path.to_owned(), Existing::Keep),
        Destination::Folder(folder) => {
            std::fs::create_dir_all(folder)
                .map_err(|error| Failure::Folder(folder.to_owned(), error))?;
            let mut paths = mhtml::output_names(file)
                .map(|name| folder.join(name).with_added_extension(format.extension()));
            (
                paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default(),
                Existing::Keep,
            )
        }
    };
    let warnings = session.write(|progress| {
        let mut options = ConvertOptions::default();
        options.progress = progress;
        archive.save(&path, existing, |draft| archive.convert(format, draft, &options))
    })?;
    session.console.warnings(file, &warnings);
    if !args.json && !session.console.is_quiet {
        let mut out = stdout();
        writeln!(out, "{} -> {}", shown_path(file), shown_path(&path))?;
        out.flush()?;
    }
    Ok(Report { output: Some(path.to_string_lossy().into()), warnings })
}
