use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use mhtml::{ConvertOptions, Existing, OutputFormat, Progress, Warning};
use serde::Serialize;

use super::Outcome;
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::inputs::{Input, Inputs};
use crate::pdf;
use crate::report::{printable, shown_path, stdout};
use crate::session::{Session, is_standard_stream};

#[derive(clap::Args)]
pub struct Args {
    /// Archives, folders of them, or - for standard input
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
    /// Markdown: save the pictures in a folder beside the file [default: embed them]
    #[arg(long)]
    save_images: bool,
    /// Markdown: start with the title, source and date as YAML
    #[arg(long)]
    front_matter: bool,
    /// Markdown and text: keep only the main content of a web page
    #[arg(long)]
    article: bool,
    /// Print the files that were written as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// One self-contained page
    Html,
    /// The readable text
    #[value(alias = "txt")]
    Text,
    /// Text with headings, lists, tables, code, formulas, links and pictures
    #[value(alias = "md")]
    Markdown,
    /// An Excel workbook of the sheets or the tables of data
    Xlsx,
    /// The pages as they print. This needs the app
    Pdf,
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
    let mut inputs = Inputs::gather(session, &args.files);
    let is_single = args.files.len() == 1 && !inputs.has_folder;
    let destination = args.destination(is_single);
    let is_printed = matches!(destination, Destination::Stdout);
    args.validate(is_single, is_printed, session.has_encoding())?;
    let app = (args.to == Format::Pdf).then(pdf::find_app).transpose().map_err(Failure::Lacking)?;
    let mut batch = Batch::of(session, args.json, &mut inputs)?;
    let convert = |input: &Input| convert(session, args, app.as_deref(), input, &destination);
    let mut record = |Input { file, .. }: &Input, done: Result<Report, Failure>| {
        done.iter().for_each(|report| report.print(session, file, args.json));
        batch.record(file, done.map(|report| (report, Status::Success)))
    };
    match destination {
        Destination::Folder(base) => {
            inputs.in_tree(base, || inputs.each(session, convert, record))?
        }
        // Texts that are printed at the same time would run into each other.
        _ => inputs.all.iter().try_for_each(|input| record(input, convert(input)))?,
    }
    Ok(batch.finish_with_totals(&inputs, "converted", is_printed))
}

impl Report {
    fn print(&self, session: &Session, file: &Path, is_json: bool) {
        session.console.warnings(file, &self.warnings);
        if let Some(output) = self.output.as_ref().filter(|_| !is_json && !session.console.is_quiet)
        {
            session.report(|| {
                let mut out = stdout();
                writeln!(out, "{} -> {}", shown_path(file), printable(output))?;
                out.flush()
            });
        }
    }
}

impl Args {
    fn validate(
        &self,
        is_single: bool,
        is_printed: bool,
        has_encoding: bool,
    ) -> Result<(), Failure> {
        let (is_markdown, is_pdf) = (self.to == Format::Markdown, self.to == Format::Pdf);
        let is_unreadable =
            (is_pdf || self.to == Format::Xlsx) && (!is_single || std::io::stdout().is_terminal());
        let mistakes = [
            (self.json && is_printed, "--json needs -o, or it would mix with the converted text"),
            (self.save_images && !is_markdown, "--save-images is for --to markdown"),
            (self.front_matter && !is_markdown, "--front-matter is for --to markdown"),
            (
                self.article && !is_markdown && self.to != Format::Text,
                "--article is for --to markdown and --to text",
            ),
            (
                self.save_images && is_printed,
                "--save-images needs -o, since the pictures go beside that file",
            ),
            (
                is_unreadable && is_printed,
                "the result is not text, so name a file or folder for it with -o",
            ),
            (
                is_pdf && self.files.iter().any(|file| is_standard_stream(file)),
                "--to pdf needs a file, and cannot read standard input",
            ),
            (is_pdf && has_encoding, "--to pdf cannot be used with --encoding"),
        ];
        mistakes
            .into_iter()
            .find(|(is_made, _)| *is_made)
            .map_or(Ok(()), |(_, why)| Err(Failure::Usage(why.into())))
    }

    fn options(&self, progress: Progress) -> ConvertOptions {
        let mut options = ConvertOptions::default();
        (options.progress, options.front_matter, options.article) =
            (progress, self.front_matter, self.article);
        options
    }

    fn destination(&self, is_single: bool) -> Destination<'_> {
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
    app: Option<&Path>,
    Input { file, place, namesakes, .. }: &Input,
    destination: &Destination,
) -> Result<Report, Failure> {
    let archive = session.open(file)?;
    let format = match args.to {
        Format::Html | Format::Pdf => OutputFormat::Html,
        Format::Text => OutputFormat::Text,
        Format::Markdown => OutputFormat::Markdown,
        Format::Xlsx => OutputFormat::Xlsx,
    };
    let extension = if app.is_some() { "pdf" } else { format.extension() };
    let write = |out: &mut dyn Write, options: &ConvertOptions| match app {
        Some(app) => pdf::write(app, file, &options.progress, out)
            .and_then(|()| Ok(archive.check()?.warnings)),
        None => archive.convert(format, out, options),
    };
    let save = |path: &Path, existing, progress| {
        let options = args.options(progress);
        let warnings = match args.save_images {
            true => archive.save_markdown(path, existing, &options),
            false => archive.save(path, existing, |draft| write(draft, &options)),
        };
        Ok::<_, Failure>((path.to_owned(), warnings?))
    };
    let (path, warnings) = match *destination {
        Destination::Stdout => {
            let warnings =
                write(&mut std::io::stdout().lock(), &args.options(Progress::default()))?;
            return Ok(Report { output: None, warnings });
        }
        Destination::File(path) if !args.force && path.symlink_metadata().is_ok() => {
            return Err(Failure::Exists(path.to_owned()));
        }
        Destination::File(path) => {
            let existing = if args.force { Existing::Replace } else { Existing::Keep };
            session.write(|progress| save(path, existing, progress))?
        }
        Destination::Folder(base) => session.write(|progress| {
            let folder = &base.iter().chain(place).collect::<PathBuf>();
            let paths = mhtml::output_names(file)
                .skip(*namesakes)
                .map(|name| folder.join(name).with_added_extension(extension));
            in_folder(folder, || {
                first_free(paths, |path| save(path, Existing::Keep, progress.clone()))
            })
        })?,
    };
    Ok(Report { output: Some(path.to_string_lossy().into()), warnings })
}

/// Makes `folder` for `work`, and takes it back if that fails.
fn in_folder<T>(folder: &Path, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let new: Vec<_> = folder.ancestors().take_while(|path| !path.exists()).collect();
    std::fs::create_dir_all(folder).map_err(|error| Failure::Folder(folder.to_owned(), error))?;
    // Only an empty folder can be removed this way.
    work().inspect_err(|_| new.iter().for_each(|path| _ = std::fs::remove_dir(path)))
}

/// Saves under the first of the endless `paths` that is free, and still is once the file is complete.
fn first_free<T>(
    paths: impl Iterator<Item = PathBuf>,
    save: impl Fn(&Path) -> Result<T, Failure>,
) -> Result<T, Failure> {
    for path in paths.filter(|path| path.symlink_metadata().is_err()) {
        match save(&path) {
            Err(failure) if failure.is_name_taken(&path) => {}
            outcome => return outcome,
        }
    }
    Err(Failure::Usage("no name is free".into()))
}
