use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use indicatif::DecimalBytes;
use mhtml::{
    Archive, Category, CategoryStats, Error, Extension, Filter, Missing, OpenOptions, Progress,
    UnpackOptions, Unpacked, UnpackedFile, Warning,
};
use serde::Serialize;

use super::Outcome;
use crate::batch::{Batch, JsonFlags};
use crate::failure::{Failure, Status};
use crate::inputs::{Input, Inputs};
use crate::naming::key_of;
use crate::report::{BOLD, counted, printable, shown_path, stdout};
use crate::session::{Session, is_standard_stream};

#[derive(clap::Args)]
pub struct Args {
    /// Archives, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write, or with several files the folder that gets one for each [default: named after the archive]
    #[arg(short, long, value_name = "DIR", aliases = ["output_dir", "output-dir"])]
    output: Option<PathBuf>,
    /// Leave out style sheets
    #[arg(long)]
    no_css: bool,
    /// Leave out pictures
    #[arg(long)]
    no_images: bool,
    /// Write only the pages
    #[arg(long, conflicts_with = "images_only")]
    html_only: bool,
    /// Write only the pictures
    #[arg(long, conflicts_with = "no_images")]
    images_only: bool,
    /// Report what would be written, and create and clear nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace all that each archive's folder holds, once the new files are complete
    #[arg(long, aliases = ["clear_output_dir", "clear-output-dir"])]
    clear: bool,
    #[command(flatten)]
    report: JsonFlags,
}

#[derive(Default, Serialize)]
struct Report {
    folder: String,
    index: Option<String>,
    dry_run: bool,
    by_type: Vec<CategoryStats>,
    bytes: u64,
    written: usize,
    filtered: usize,
    /// Parts that were given up because a write failed.
    skipped: usize,
    failed: usize,
    files: Vec<UnpackedFile>,
    missing: Vec<Missing>,
    warnings: Vec<Warning>,
}

/// Names the folder of each archive.
struct Folders<'a> {
    args: &'a Args,
    /// Whether the names are ours, rather than the user's.
    are_ours: bool,
    /// Those that are planned or in use, by their keys.
    claimed: Mutex<HashSet<String>>,
}

/// A failure comes with a report if the archive was opened.
type Done = Result<Report, Box<(Failure, Option<Report>)>>;

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut inputs = Inputs::gather(session, &args.files);
    if args.clear && inputs.has_folder && args.output.is_none() {
        return Err(Failure::Usage("--clear needs -o when a folder is unpacked".into()));
    }
    let base = args.output.clone().unwrap_or_default();
    inputs.leave_out_results(session, &base, "", folder_of_part);
    let planned: Vec<_> = inputs.names("").into_iter().map(|name| base.join(name)).collect();
    // No archive's folder may be one that holds other archives' folders.
    let claimed = inputs.tree(&base).iter().chain(&planned).map(|path| key_of(path)).collect();
    let are_ours = args.output.is_none() || args.files.len() > 1 || inputs.has_folder;
    let folders = Folders { args, are_ours, claimed: Mutex::new(claimed) };
    let chosen: Vec<_> = inputs
        .all
        .iter()
        .zip(planned)
        .map(|(input, path)| folders.first_for(input, path))
        .collect();
    if args.clear {
        args.ensure_inputs_survive(&inputs, &chosen)?;
    }
    let mut batch = Batch::new(session, args.report).of(&mut inputs)?;
    let unpack =
        |input: &Input| unpack(session, &folders, &inputs, input, chosen[input.number].clone());
    let mut work = || {
        inputs.each(session, unpack, |Input { file, .. }, done| {
            match done.map_err(|failed| *failed) {
                Ok(report) => {
                    session.console.warnings(file, &report.warnings);
                    if !args.report.json && !session.console.is_quiet {
                        session.report(|| report.print(file, session.console.is_verbose));
                    }
                    batch.record(file, Ok((report, Status::Success)))
                }
                Err((failure, report)) => batch.fail(file, failure, report),
            }
        })
    };
    if args.dry_run { work() } else { inputs.in_tree(&base, work) }?;
    Ok(batch.finish_with_totals(
        &inputs,
        if args.dry_run { "to unpack" } else { "unpacked" },
        false,
    ))
}

/// An attachment can be an archive too. It is then written beside a page, under one of these extensions.
fn folder_of_part(file: &Path) -> Option<PathBuf> {
    let is_ours =
        |own| ["bin", "txt", "zip", "gz", "doc", "xls", "ppt"].iter().any(|one| own == *one);
    if !file.extension().is_some_and(is_ours) {
        return None;
    }
    let folder = file.parent()?;
    folder.join("index.html").is_file().then(|| folder.to_owned())
}

fn unpack(
    session: &Session,
    folders: &Folders,
    inputs: &Inputs,
    input: &Input,
    mut folder: PathBuf,
) -> Done {
    // Clearing by way of a link would empty a folder that the user has not named.
    let is_in_the_way = folder.symlink_metadata().is_ok_and(|found| !found.is_dir());
    if folders.are_ours && folders.args.clear && is_in_the_way {
        return Err(Box::new((Failure::NoFolder(folder), None)));
    }
    let (args, archive) =
        (folders.args, session.open(&input.file).map_err(|failure| (failure, None))?);
    let outcome = loop {
        match session.write(|progress| args.unpack(&archive, &folder, folders.are_ours, progress)) {
            Err(failure) if folders.are_ours && !args.clear && failure.is_name_taken(&folder) => {
                folder = folders.next_for(input)
            }
            outcome => break outcome,
        }
    };
    let report = outcome.and_then(|unpacked| Ok(Report::new(&archive, &folder, args, unpacked)?));
    let done = report.map_err(|failure| {
        let report = Report::of_failure(&archive, &folder, args, &failure);
        Box::new((failure, Some(report)))
    });
    inputs.close(archive);
    done
}

impl Folders<'_> {
    /// A folder that we name is new, unless `--clear` asks for the old one.
    fn first_for(&self, input: &Input, planned: PathBuf) -> PathBuf {
        if !self.are_ours {
            self.args.output.clone().unwrap_or_default()
        } else if self.args.clear || planned.symlink_metadata().is_err() {
            planned
        } else {
            self.next_for(input)
        }
    }

    fn next_for(&self, input: &Input) -> PathBuf {
        let named = self.args.output.clone().unwrap_or_default();
        let mut paths = mhtml::output_names(&input.file)
            .map(|name| named.join(&input.place).join(name))
            .filter(|path| path.symlink_metadata().is_err());
        let mut claimed = self.claimed.lock().unwrap_or_else(PoisonError::into_inner);
        paths.find(|path| claimed.insert(key_of(path))).unwrap_or_default()
    }
}

impl Args {
    fn filter(&self) -> Filter {
        let mut filter = match (self.html_only, self.images_only) {
            (true, _) => Filter::only(Category::Page),
            (_, true) => Filter::only(Category::Image),
            _ => Filter::all(),
        };
        for (is_left_out, category) in
            [(self.no_css, Category::Style), (self.no_images, Category::Image)]
        {
            filter = if is_left_out { filter.without(category) } else { filter };
        }
        filter
    }

    fn unpack(
        &self,
        archive: &Archive,
        folder: &Path,
        is_named_by_us: bool,
        progress: Progress,
    ) -> Result<Unpacked, Failure> {
        let mut options = UnpackOptions::default();
        (options.filter, options.progress) = (self.filter(), progress);
        (options.dry_run, options.clear) = (self.dry_run, self.clear);
        options.create_new = is_named_by_us && !self.clear;
        Ok(archive.unpack(folder, &options)?)
    }

    fn ensure_inputs_survive(&self, inputs: &Inputs, folders: &[PathBuf]) -> Result<(), Failure> {
        // Every folder of a batch lies in the one that was named.
        let cleared = self.output.as_ref().map_or(folders, std::slice::from_ref);
        for folder in cleared.iter().filter(|folder| folder.exists()) {
            for Input { file, .. } in &inputs.all {
                mhtml::ensure_outside(
                    if is_standard_stream(file) { Path::new("/dev/stdin") } else { file },
                    folder,
                )?;
                if Extension::of(file) == Some(Extension::Page)
                    && let Ok(Some(own)) = OpenOptions::default().page_folder(file)
                {
                    mhtml::ensure_outside(&own, folder)?;
                }
            }
        }
        Ok(())
    }
}

impl Report {
    fn new(
        archive: &Archive,
        folder: &Path,
        args: &Args,
        unpacked: Unpacked,
    ) -> mhtml::Result<Self> {
        Ok(Self {
            folder: folder.to_string_lossy().into(),
            index: unpacked.index.map(|index| index.to_string_lossy().into()),
            dry_run: args.dry_run,
            by_type: archive.stats()?.by_type,
            bytes: unpacked.files.iter().map(|file| file.size).sum(),
            written: unpacked.files.len(),
            filtered: unpacked.filtered,
            files: unpacked.files,
            missing: unpacked.health.missing,
            warnings: unpacked.health.warnings,
            ..Self::default()
        })
    }

    /// The library has taken back what it wrote, so nothing counts as written.
    fn of_failure(archive: &Archive, folder: &Path, args: &Args, failure: &Failure) -> Self {
        let selected = archive.parts().filter(|part| args.filter().allows(part.category())).count();
        let failed = usize::from(!matches!(failure, Failure::Library(Error::NothingSelected)));
        Self {
            folder: folder.to_string_lossy().into(),
            dry_run: args.dry_run,
            filtered: archive.parts().len() - selected,
            skipped: selected.saturating_sub(failed),
            failed,
            ..Self::default()
        }
    }

    fn print(&self, file: &Path, is_verbose: bool) -> std::io::Result<()> {
        let mut out = stdout();
        let note = if self.dry_run { " (dry run)" } else { "" };
        writeln!(out, "{BOLD}{} -> {}{BOLD:#}{note}", shown_path(file), printable(&self.folder))?;
        let types = self.by_type.iter().map(|one| format!("{} {}", one.count, one.category.name()));
        writeln!(out, "  parts: {}", types.collect::<Vec<_>>().join(", "))?;
        let Self { written, filtered, skipped, failed, .. } = self;
        let (verb, bytes) =
            (if self.dry_run { "to write" } else { "written" }, DecimalBytes(self.bytes));
        writeln!(
            out,
            "  files: {written} {verb} ({bytes}), {filtered} filtered, {skipped} skipped, {failed} failed"
        )?;
        if !self.missing.is_empty() {
            writeln!(out, "  never saved: {}", counted(self.missing.len(), "resource"))?;
        }
        if is_verbose {
            for UnpackedFile { file_name, location, .. } in &self.files {
                let source = location.as_ref().map(|url| format!(" <- {}", printable(url)));
                writeln!(out, "  {file_name}{}", source.unwrap_or_default())?;
            }
            for missing in &self.missing {
                writeln!(out, "  missing {}", printable(&missing.url))?;
            }
        }
        out.flush()
    }
}
