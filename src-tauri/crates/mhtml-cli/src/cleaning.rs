//! The flags for a clean copy, and the files that the app makes a PDF of.

use std::fs::File;
use std::path::PathBuf;

use mhtml::clean::{CleanOptions, Edit};
use mhtml::{Archive, Error, OutputFormat, Progress, Warning};
use tempfile::TempDir;

#[derive(clap::Args)]
#[command(next_help_heading = "A clean copy, as mhtml, html or pdf")]
pub struct CleanFlags {
    /// Keep only what the page shows: no hidden text, comments, unused parts, tokens or pictures' metadata
    #[arg(long, conflicts_with_all = ["article", "notes"])]
    pub clean: bool,
    /// Black out a text everywhere. Words inside pictures cannot be found. May be given several times
    #[arg(long, value_name = "TEXT", requires = "clean", allow_hyphen_values = true)]
    pub redact: Vec<String>,
    /// Remove what a CSS selector matches. May be given several times
    #[arg(long, value_name = "SELECTOR", requires = "clean")]
    remove: Vec<String>,
    /// Leave out the page's address and the date of the save
    #[arg(long, requires = "clean")]
    no_origin: bool,
}

/// The file that the app is to print. A clean copy goes when this does.
pub struct Printable {
    pub path: PathBuf,
    pub warnings: Vec<Warning>,
    _folder: Option<TempDir>,
}

impl CleanFlags {
    pub fn options(&self, progress: Progress) -> CleanOptions {
        let mut options = CleanOptions::default();
        options.edits.extend(self.remove.iter().cloned().map(Edit::Remove));
        options.edits.extend(self.redact.iter().cloned().map(Edit::Redact));
        (options.no_origin, options.progress) = (self.no_origin, progress);
        options
    }

    /// It reads all of the archive, so that one past a limit fails as in any other format.
    pub fn printable(
        &self,
        archive: &Archive,
        file: PathBuf,
        progress: &Progress,
    ) -> mhtml::Result<Printable> {
        if !self.clean {
            return Ok(Printable {
                path: file,
                warnings: archive.check_with(progress)?.warnings,
                _folder: None,
            });
        }
        let (copy, folder) = (
            archive.clean_copy(&self.options(progress.clone()))?,
            tempfile::tempdir().map_err(Error::Output)?,
        );
        let path = folder.path().join("copy.mhtml");
        copy.write(OutputFormat::Mhtml, File::create(&path).map_err(Error::Output)?)?;
        Ok(Printable { path, warnings: copy.warnings, _folder: Some(folder) })
    }
}
