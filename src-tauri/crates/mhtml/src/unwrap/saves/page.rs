//! A page that was saved as an HTML file, with or without a folder.

use std::path::{Path, PathBuf};

use super::folder::{self, Folder, FoundFile, Search};
use super::html::Html;
use super::marks::Marks;
use super::record::Record;
use super::{mentions, message};
use crate::base::source::{CHUNK, Source};
use crate::unwrap::job::{Job, Report};
use crate::{Limit, Result, Warning, WarningKind, mime};

/// `None` if `file` is no HTML, or is plain HTML that bears no sign of a saver.
pub fn to_mime(
    file: &Source,
    path: Option<&Path>,
    job: &Job,
    report: &mut Report,
) -> Result<Option<Source>> {
    let Some((page, marks, search)) = examine(file, path, job)? else { return Ok(None) };
    let Marks { mut kind, mut record, redirect, needs_loader, .. } = marks;
    let mut files = Vec::new();
    match (search, path) {
        (Search::Found(folder), Some(path)) => {
            files = used_files(&page, path, &folder, job, &mut report.warnings)?;
            (kind, record) = (Some(folder.kind), folder.record.or(record));
        }
        (Search::Missing(name), _) => {
            report.warnings.push(Warning::detailed(WarningKind::FolderMissing, None, name));
        }
        _ => {}
    }
    let Some(kind) = kind else { return Ok(None) };
    if needs_loader {
        let detail = "pictures that only a script of Save Page WE puts in";
        report.warnings.push(Warning::detailed(WarningKind::NotDrawn, None, detail));
    }
    job.limits.check(
        Limit::Size,
        files.iter().filter_map(|file| file.path.metadata().ok()).map(|facts| facts.len()).sum(),
    )?;
    report.files = files.iter().map(|file| file.path.clone()).collect();

    let own_name = path.filter(|path| folder::is_possible_for(path)).and_then(Path::file_name);
    let own_name = own_name.map_or("index.html".into(), |name| name.to_string_lossy().into_owned());
    // WebScrapBook's `index.html` only leads to a page that is XHTML or a drawing.
    let target = files
        .iter()
        .position(|file| Some(&file.name) == redirect.as_ref())
        .map(|at| files.remove(at));
    let opened = |file: FoundFile| Some((file.name, Source::of_regular_file(&file.path)?));
    let target = target.and_then(opened);
    let (name, source) = target.as_ref().map_or((&own_name, file), |(name, source)| (name, source));
    let record = Record { page: name.clone(), ..record };
    job.progress.start(file.len());
    let files = files.into_iter().filter_map(opened).map(Ok);
    message::collect(kind, &record, |out| message::add_page(&record, source, files, job, out))
        .map(Some)
}

/// The folder that the page at `path` was saved with.
pub fn folder_of(file: &Source, path: &Path, job: &Job) -> Result<Option<PathBuf>> {
    Ok(match examine(file, Some(path), job)? {
        Some((.., Search::Found(folder))) => Some(folder.path),
        _ => None,
    })
}

fn examine<'a>(
    file: &'a Source,
    path: Option<&Path>,
    job: &Job<'a>,
) -> Result<Option<(Html<'a>, Marks, Search)>> {
    let head = file.head(&(0..file.len()), CHUNK)?;
    if !mime::is_page(encoding_rs::UTF_8.decode(&head).0.as_bytes(), job.limits) {
        return Ok(None);
    }
    job.limits.check_file_size(file.len())?;
    let page = Html::new(file, job)?;
    let marks = Marks::of(&page)?;
    let search = match path.filter(|path| folder::is_possible_for(path)) {
        Some(path) => folder::search(path, &page, &marks)?,
        None => Search::None,
    };
    Ok(Some((page, marks, search)))
}

fn used_files(
    page: &Html,
    path: &Path,
    folder: &Folder,
    job: &Job,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<FoundFile>> {
    let files = folder.files(path, job)?;
    let total = files.len();
    let used = mentions::used(page, files, job)?;
    if used.len() < total {
        let detail = format!("{} of {total}", total - used.len());
        warnings.push(Warning::detailed(WarningKind::UnusedFiles, None, detail));
    }
    Ok(used)
}
