use std::collections::HashSet;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use mhtml::{Archive, ConvertFlag, ConvertOptions, Converted, Existing, Progress};

use super::Outcome;
use crate::batch::{Batch, JsonFlags};
use crate::cleaning::CleanFlags;
use crate::converted::Report;
use crate::failure::{Failure, Status};
use crate::format::Format;
use crate::inputs::{Input, Inputs};
use crate::pdf;
use crate::session::{Session, existing_at, is_standard_stream};
use crate::{book, choice};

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
    /// Replace the files that are there already, unless they are archives of this run
    #[arg(short, long)]
    force: bool,
    /// Markdown: save the pictures in a folder beside the file [default: embed them]
    #[arg(long)]
    save_images: bool,
    /// Markdown, JSON and EPUB: leave out the pictures, and keep their alternative text
    #[arg(long, conflicts_with = "save_images")]
    no_images: bool,
    /// Markdown: start with the title, source and date as YAML
    #[arg(long)]
    front_matter: bool,
    /// Keep only the main content of a web page. HTML and PDF then have Reader's layout
    #[arg(long)]
    article: bool,
    /// Add what the page hides, such as closed menus and states that were not in use
    #[arg(long)]
    all: bool,
    /// Markdown, HTML, PDF and EPUB: mark your highlights, and list your notes at the end
    #[arg(long)]
    notes: bool,
    /// PDF: the size of the paper [default: the system's]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    paper: Option<pdf::Paper>,
    /// PDF: leave the title, the source, the date and the page numbers out of the margins
    #[arg(long)]
    no_margin_text: bool,
    /// EPUB and PDF: the title of one file of all archives, which -o has to name [default: that of the first]
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    report: JsonFlags,
    #[command(flatten)]
    cleaning: CleanFlags,
}

enum Destination<'a> {
    Stdout,
    File(&'a Path),
    Folder(&'a Path),
}

/// What all files of a run share.
struct Job<'a> {
    session: &'a Session,
    args: &'a Args,
    inputs: &'a Inputs,
    app: Option<PathBuf>,
    destination: Destination<'a>,
    /// For each input, from the folder that is written.
    names: Vec<PathBuf>,
    /// The real path of each archive that was named or found.
    archives: HashSet<PathBuf>,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut inputs = Inputs::gather(session, &args.files);
    inputs.blacked_out = args.cleaning.options(Progress::default()).words();
    let is_single = args.files.len() == 1 && !inputs.has_folder;
    let destination = args.destination(is_single);
    let is_printed = matches!(destination, Destination::Stdout);
    args.validate(is_single, is_printed, session.has_encoding())?;
    let app = (args.to == Format::Pdf).then(pdf::find_app).transpose().map_err(Failure::Lacking)?;
    let mut batch = Batch::new(session, args.report).of(&mut inputs)?;
    if let Some(path) = args.book()
        && (!is_single || args.title.is_some())
    {
        let (options, title) = (args.options(Progress::default()), args.title.as_deref());
        let pdf = app.as_deref().map(|app| args.pdf_order(app, session));
        let order =
            book::Order { path, title, force: args.force, json: args.report.json, options, pdf };
        return book::write(session, &order, &inputs, batch);
    }
    let archives = inputs.all.iter().filter_map(|input| input.file.canonicalize().ok()).collect();
    if let Destination::Folder(base) = destination {
        inputs.leave_out_results(session, base, args.to.extension(), name_of_result);
    }
    let names = inputs.names(args.to.extension());
    let job = Job { session, args, inputs: &inputs, app, destination, names, archives };
    let convert = |input: &Input| job.convert(input);
    let mut record = |Input { file, .. }: &Input, done: Result<Report, Failure>| {
        done.iter().for_each(|report| report.print(session, file, args.report.json));
        batch.record(file, done.map(|report| (report, Status::Success)))
    };
    match job.destination {
        Destination::Folder(base) => {
            inputs.in_tree(base, || inputs.each(session, convert, record))?
        }
        // Texts that are printed at the same time would run into each other.
        _ => inputs.all.iter().try_for_each(|input| record(input, convert(input)))?,
    }
    Ok(batch.finish_with_totals(&inputs, "converted", is_printed))
}

/// The results that can read as an archive: our own MHTML, and the text of a page that shows a message's source.
fn name_of_result(file: &Path) -> Option<PathBuf> {
    let has_extension =
        |format: Format| file.extension().is_some_and(|own| own == format.extension());
    let is_ours = || {
        let summary = Archive::open(file).and_then(|archive| archive.summary());
        summary.is_ok_and(|summary| summary.producer.as_deref() == Some("MHTML Viewer"))
    };
    let may_be_result = has_extension(Format::Text)
        || has_extension(Format::Markdown)
        || (has_extension(Format::Mhtml) && is_ours());
    may_be_result.then(|| file.with_extension(""))
}

impl Args {
    fn validate(
        &self,
        is_single: bool,
        is_printed: bool,
        has_encoding: bool,
    ) -> Result<(), Failure> {
        let flags = [
            (self.save_images, ConvertFlag::SaveImages, "--save-images"),
            (self.no_images, ConvertFlag::NoImages, "--no-images"),
            (self.front_matter, ConvertFlag::FrontMatter, "--front-matter"),
            (self.article, ConvertFlag::Article, "--article"),
            (self.all, ConvertFlag::All, "--all"),
            (self.notes, ConvertFlag::Notes, "--notes"),
            (self.cleaning.clean, ConvertFlag::Clean, "--clean"),
        ];
        for (is_given, flag, spelling) in flags {
            if is_given && let Some(refusal) = self.to.refusal_of(flag, spelling) {
                return Err(Failure::Usage(refusal));
            }
        }
        self.cleaning.options(Progress::default()).validate()?;
        let is_pdf = self.to == Format::Pdf;
        let is_unreadable = (is_pdf || matches!(self.to, Format::Xlsx | Format::Epub))
            && (!is_single || std::io::stdout().is_terminal());
        let mistakes = [
            (
                self.report.json && is_printed,
                "--json needs -o, or it would mix with the converted text",
            ),
            (self.paper.is_some() && !is_pdf, "--paper is for --to pdf"),
            (self.no_margin_text && !is_pdf, "--no-margin-text is for --to pdf"),
            (
                self.title.is_some() && self.book().is_none(),
                "--title is for --to epub with -o NAME.epub, and for --to pdf with -o NAME.pdf",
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
        (options.all, options.no_images, options.notes) = (self.all, self.no_images, self.notes);
        options
    }

    fn pdf_order<'a>(&'a self, app: &'a Path, session: &Session) -> pdf::Order<'a> {
        let Self { article, notes, paper, no_margin_text, .. } = *self;
        let (title, limits) = (self.title.as_deref(), session.options.limits);
        pdf::Order {
            app,
            article,
            notes,
            paper,
            no_margin_text,
            title,
            limits,
            cleaning: &self.cleaning,
        }
    }

    /// The one book or PDF that all archives are to go into, if one is named.
    fn book(&self) -> Option<&Path> {
        let is_book = |path: &&Path| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(self.to.extension()))
                && !names_folder(path)
        };
        if matches!(self.to, Format::Epub | Format::Pdf) {
            self.output.as_deref().filter(is_book)
        } else {
            None
        }
    }

    fn destination(&self, is_single: bool) -> Destination<'_> {
        match self.output.as_deref() {
            None if is_single => Destination::Stdout,
            None => Destination::Folder(Path::new("")),
            Some(path) if is_standard_stream(path) => Destination::Stdout,
            Some(path) if is_single && !names_folder(path) => Destination::File(path),
            Some(path) => Destination::Folder(path),
        }
    }
}

fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

impl Job<'_> {
    fn convert(&self, Input { number, file, .. }: &Input) -> Result<Report, Failure> {
        let Self { session, args, .. } = self;
        let archive = session.open(file)?;
        let write = |out: &mut dyn Write, options: &ConvertOptions| match &self.app {
            Some(app) => self.write_pdf(app, &archive, file, options, out),
            None if args.cleaning.clean => self.write_clean(&archive, options, out),
            None => archive.convert(args.to.output(), out, options),
        };
        let save = |path: &Path, progress| {
            let (existing, options) =
                (self.existing(&archive, file, path)?, args.options(progress));
            if args.save_images {
                Ok(archive.save_markdown(path, existing, &options)?)
            } else {
                Ok(archive.save(path, existing, |draft| write(draft, &options))?)
            }
        };
        let (path, converted) = match self.destination {
            Destination::Stdout => {
                (None, write(&mut std::io::stdout().lock(), &args.options(Progress::default()))?)
            }
            Destination::File(path) => {
                (Some(path.to_owned()), session.write(|progress| save(path, progress))?)
            }
            Destination::Folder(base) => {
                let path: PathBuf = base.iter().chain(&self.names[*number]).collect();
                let path = path.with_added_extension(args.to.extension());
                let folder = path.parent().unwrap_or(base);
                let converted =
                    session.write(|progress| in_folder(folder, || save(&path, progress)))?;
                (Some(path), converted)
            }
        };
        self.inputs.close(archive);
        choice::explain(&session.console, file, &converted);
        let output = path.map(|path| path.to_string_lossy().into());
        Ok(Report { output, warnings: converted.warnings })
    }

    fn write_clean(
        &self,
        archive: &Archive,
        options: &ConvertOptions,
        out: &mut dyn Write,
    ) -> mhtml::Result<Converted> {
        let (copy, mut converted) = (
            archive.clean_copy(&self.args.cleaning.options(options.progress.clone()))?,
            Converted::default(),
        );
        copy.write(self.args.to.output(), out)?;
        converted.warnings = copy.warnings;
        Ok(converted)
    }

    fn write_pdf(
        &self,
        app: &Path,
        archive: &Archive,
        file: &Path,
        options: &ConvertOptions,
        out: &mut dyn Write,
    ) -> mhtml::Result<Converted> {
        let order = self.args.pdf_order(app, self.session);
        let mut converted = Converted::default();
        let printable = order.cleaning.printable(archive, file.to_owned(), &options.progress)?;
        let mut made = pdf::make(&order, std::slice::from_ref(&printable.path), &options.progress)?;
        converted.warnings = printable.warnings;
        converted.warnings.extend(made.outcomes.pop().transpose()?.unwrap_or_default());
        made.copy(order.limits, out)?;
        converted.warnings.sort();
        converted.warnings.dedup();
        // The app reports only its warnings, so the choice costs a reading of our own.
        if order.article && self.session.console.is_verbose {
            converted.choice = archive.article_choice(options)?;
        }
        Ok(converted)
    }

    /// What to do about a file at `path`. The library guards the archive's own file.
    fn existing(&self, archive: &Archive, file: &Path, path: &Path) -> Result<Existing, Failure> {
        let is_other_archive = path.canonicalize().is_ok_and(|real| {
            self.archives.contains(&real) && file.canonicalize().ok() != Some(real)
        });
        if is_other_archive && !self.is_written_already(archive, path) {
            return Err(Failure::IsArchive(path.to_owned()));
        }
        existing_at(path, self.args.force)
    }

    /// Whether `path` holds just what would be written, so that replacing it loses nothing.
    fn is_written_already(&self, archive: &Archive, path: &Path) -> bool {
        let (mut new, options) = (Vec::new(), self.args.options(Progress::default()));
        name_of_result(path).is_some()
            && archive.convert(self.args.to.output(), &mut new, &options).is_ok()
            && path.metadata().is_ok_and(|old| old.len() == new.len() as u64)
            && std::fs::read(path).is_ok_and(|old| old == new)
    }
}

/// Makes `folder` for `work`, and takes it back if that fails.
fn in_folder<T>(folder: &Path, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let new: Vec<_> = folder.ancestors().take_while(|path| !path.exists()).collect();
    std::fs::create_dir_all(folder).map_err(|error| Failure::Folder(folder.to_owned(), error))?;
    // Only an empty folder can be removed this way.
    work().inspect_err(|_| new.iter().for_each(|path| _ = std::fs::remove_dir(path)))
}
