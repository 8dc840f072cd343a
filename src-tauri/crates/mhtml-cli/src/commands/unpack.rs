use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::DecimalBytes;
use mhtml::{
    Archive, Category, CategoryStats, Error, Filter, Missing, Progress, UnpackOptions, Unpacked,
    UnpackedFile, Warning,
};
use serde::Serialize;

use super::Outcome;
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::report::{BOLD, counted, printable, shown_path, stdout};
use crate::session::{Session, is_standard_stream};

#[derive(clap::Args)]
pub struct Args {
    /// Archives, or - for standard input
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
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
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

pub fn run(session: &Session, args: &Args) -> Outcome {
    let mut claimed = HashSet::new();
    let folders: Vec<_> =
        args.files.iter().map(|file| args.folder_for(file, &mut claimed)).collect();
    if args.clear {
        args.ensure_inputs_survive(&folders)?;
    }
    let mut batch = Batch::new(session, args.json);
    for (file, mut folder) in args.files.iter().zip(folders) {
        let archive = match session.open(file) {
            Ok(archive) => archive,
            Err(failure) => {
                batch.fail(file, failure, None)?;
                continue;
            }
        };
        let outcome = loop {
            match session.write(|progress| args.unpack(&archive, &folder, progress)) {
                Err(failure) if args.names_folders() && failure.is_name_taken(&folder) => {
                    folder = args.folder_for(file, &mut claimed);
                }
                outcome => break outcome,
            }
        };
        match outcome.and_then(|unpacked| Ok(Report::new(&archive, &folder, args, unpacked)?)) {
            Ok(report) => {
                session.console.warnings(file, &report.warnings);
                if !args.json && !session.console.is_quiet {
                    session.report(|| report.print(file, session.console.is_verbose));
                }
                batch.record(file, Ok((report, Status::Success)))?;
            }
            Err(failure) => {
                let report = Report::of_failure(&archive, &folder, args, &failure);
                batch.fail(file, failure, Some(report))?;
            }
        }
    }
    Ok(batch.finish())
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
        progress: Progress,
    ) -> Result<Unpacked, Failure> {
        let mut options = UnpackOptions::default();
        (options.filter, options.progress) = (self.filter(), progress);
        (options.dry_run, options.clear) = (self.dry_run, self.clear);
        options.create_new = self.names_folders() && !self.clear;
        Ok(archive.unpack(folder, &options)?)
    }

    /// Whether the folders' names are ours, rather than the user's.
    fn names_folders(&self) -> bool {
        self.output.is_none() || self.files.len() > 1
    }

    /// A folder that we name is new, unless `--clear` asks for the old one.
    fn folder_for(&self, file: &Path, claimed: &mut HashSet<String>) -> PathBuf {
        let named = self.output.clone().unwrap_or_default();
        if !self.names_folders() {
            return named;
        }
        let is_free = |path: &PathBuf| {
            path.symlink_metadata().map_or(true, |found| self.clear && found.is_dir())
        };
        let mut paths = mhtml::output_names(file).map(|name| named.join(name)).filter(is_free);
        paths.find(|path| claimed.insert(path.to_string_lossy().to_lowercase())).unwrap_or_default()
    }

    fn ensure_inputs_survive(&self, folders: &[PathBuf]) -> Result<(), Failure> {
        // Every folder of a batch lies in the one that was named.
        let cleared = self.output.as_ref().map_or(folders, std::slice::from_ref);
        for folder in cleared.iter().filter(|folder| folder.exists()) {
            for file in &self.files {
                mhtml::ensure_outside(
                    if is_standard_stream(file) { Path::new("/dev/stdin") } else { file },
                    folder,
                )?;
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
