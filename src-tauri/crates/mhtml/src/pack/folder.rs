//! Unpacks an archive into a folder, on all cores.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use serde::Serialize;

use super::folds::Unfolder;
use super::health::Health;
use super::placement::{Filter, FolderPolicy, Purpose};
use crate::archive::Category;
use crate::base::source::ByteSink;
use crate::disk::{self, DownloadMark, OutputFolder};
use crate::producer::PageUse;
use crate::rewrite::{Findings, Marker};
use crate::site::{Names, Site};
use crate::{Error, Limit, Progress, Result};

/// In bytes.
const LONG_PAGE: u64 = 4 << 20;

type FileCallback = Arc<dyn Fn(&str) + Send + Sync>;

/// How [`Archive::unpack`](crate::Archive::unpack) writes.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct UnpackOptions {
    /// What the pages are written for.
    pub purpose: Purpose,
    /// Which parts are written.
    pub filter: Filter,
    /// Do all the work and report it, but create and clear nothing.
    pub dry_run: bool,
    /// Replace what the folder holds, once the new files are complete. Refused if the archive lies
    /// inside it.
    pub clear: bool,
    /// Fail with an [`Error::Write`] of the kind `AlreadyExists` unless this call makes the folder,
    /// so that of two programs which choose the same name only one gets it.
    pub create_new: bool,
    /// Marks the archive's [highlights](crate::notes) in its pages, and lists its notes at the end of the first.
    pub notes: bool,
    /// For watching and cancelling the work.
    pub progress: Progress,
    /// Called with each file's name once it is complete, from any thread. Pages come first.
    pub on_file: Option<FileCallback>,
}

impl fmt::Debug for UnpackOptions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("UnpackOptions");
        fields.field("purpose", &self.purpose).field("filter", &self.filter);
        fields.field("dry_run", &self.dry_run).field("clear", &self.clear);
        fields.field("create_new", &self.create_new).finish_non_exhaustive()
    }
}

/// What [`Archive::unpack`](crate::Archive::unpack) has written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unpacked {
    /// The page to open: `index.html` in the folder, unless that name was taken. `None` if the
    /// filter leaves out pages.
    pub index: Option<PathBuf>,
    /// Every file, in the order of the parts. This is also the mapping from URL to file.
    pub files: Vec<UnpackedFile>,
    /// How many parts the filter left out.
    pub filtered: usize,
    /// What the written parts lack, and what was repaired in them.
    pub health: Health,
}

/// One file of an unpacked folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnpackedFile {
    /// The index of its part; `None` for the page that shows an archive with no HTML.
    pub part: Option<usize>,
    /// Its name in the folder.
    pub file_name: String,
    /// The part's `Content-Location`.
    pub location: Option<String>,
    /// Its size in bytes.
    pub size: u64,
}

/// `source` is the archive's own path, if it has one.
pub fn unpack(
    site: &Site,
    folder: &Path,
    source: Option<&Path>,
    mark: &DownloadMark,
    marker: Option<&dyn Marker>,
    options: &UnpackOptions,
) -> Result<Unpacked> {
    let contents = &site.contents;
    if options.clear
        && let Some(source) = source
    {
        disk::ensure_outside(source, folder)?;
    }
    let existing = if options.clear || options.create_new {
        Vec::new()
    } else {
        disk::existing_names(folder)?
    };
    let renamed =
        (!existing.is_empty()).then(|| Names::new(contents, &site.resolver, existing.into_iter()));
    let names = renamed.as_ref().unwrap_or(&site.names);
    let policy = FolderPolicy {
        contents,
        names,
        filter: options.filter,
        purpose: &options.purpose,
        page_use: PageUse::Linked,
    };
    let selected = selection(site, &policy);
    if selected.iter().all(Option::is_none) {
        return Err(Error::NothingSelected);
    }
    // A viewer's own copy is never opened by another program.
    let mark =
        if options.purpose == Purpose::Browser { mark.clone() } else { DownloadMark::default() };
    let create = || OutputFolder::create(folder, options.create_new, options.clear, mark);
    let output = (!options.dry_run).then(create).transpose()?;
    // Files that wait to replace others are not yet where a caller would look for them.
    let (at_once, at_end) = if output.as_ref().is_some_and(OutputFolder::is_staged) {
        (None, options.on_file.as_ref())
    } else {
        (options.on_file.as_ref(), None)
    };
    let (files, health) =
        write_files(site, &selected, &policy, marker, output.as_ref(), &options.progress, at_once)?;
    options.progress.advance(0)?;
    output.map(OutputFolder::finish).transpose()?;
    for callback in at_end.iter() {
        files.iter().for_each(|file| callback(&file.file_name));
    }
    Ok(Unpacked {
        index: options.filter.allows(Category::Page).then(|| folder.join(&names.index)),
        filtered: contents.len() - selected.iter().flatten().count(),
        files,
        health,
    })
}

/// Does all the work of unpacking, for what it shows.
pub fn check(site: &Site, progress: &Progress) -> Result<Health> {
    let (contents, names) = (&site.contents, &site.names);
    let policy = FolderPolicy {
        contents,
        names,
        filter: Filter::all(),
        purpose: &Purpose::Browser,
        page_use: PageUse::Linked,
    };
    Ok(write_files(site, &selection(site, &policy), &policy, None, None, progress, None)?.1)
}

/// The parts to write, with `None` for a generated page. What a page needs first comes first.
fn selection(site: &Site, policy: &FolderPolicy) -> Vec<Option<usize>> {
    let contents = &site.contents;
    let mut parts: Vec<usize> = (0..contents.len()).filter(|part| policy.includes(*part)).collect();
    // A sheet has to wait until the root page's folds are known. Where no window waits for the sheet in its
    // turn, the pictures fill that time.
    let are_sheets_last = *policy.purpose == Purpose::Browser;
    parts.sort_by_key(|part| {
        let category = contents.format(*part).category.min(Category::Image);
        (*part != contents.root, are_sheets_last && category == Category::Style, category)
    });
    let needs_overview = !contents.has_root_page() && policy.filter.allows(Category::Page);
    needs_overview.then_some(None).into_iter().chain(parts.into_iter().map(Some)).collect()
}

fn write_files(
    site: &Site,
    selected: &[Option<usize>],
    policy: &FolderPolicy,
    marker: Option<&dyn Marker>,
    output: Option<&OutputFolder>,
    progress: &Progress,
    on_file: Option<&FileCallback>,
) -> Result<(Vec<UnpackedFile>, Health)> {
    let contents = &site.contents;
    site.start_progress(progress);
    let unfolder = Unfolder::new(site, policy.purpose, progress);
    let mut rewriter = site.rewriter(policy, progress);
    // Without its style sheets a page has other folds than the archive's.
    rewriter.editor = policy.filter.allows(Category::Style).then_some(&unfolder);
    rewriter.marker = marker;
    let total = AtomicU64::new(0);
    let is_long_page =
        |part| contents.format(part).is_page() && contents.estimated_size(part) > LONG_PAGE;
    let write_file = |part: Option<usize>| {
        let name = part.map_or(policy.names.index.as_str(), |part| policy.names.of(part));
        let mut size = 0;
        let mut produce = |out: &mut ByteSink| {
            let mut counted = |bytes: &[u8]| {
                progress.advance(0)?;
                size += bytes.len() as u64;
                contents.limits.check(Limit::Size, total.load(Relaxed) + size)?;
                out(bytes)
            };
            match part {
                Some(part) => rewriter.write_part(part, &mut counted),
                None => site.write_index(&rewriter, &mut counted),
            }
        };

        let findings = match output {
            Some(output) => output.write(name, part.is_some_and(is_long_page), produce)?,
            None => produce(&mut |_| Ok(()))?,
        };
        contents.limits.check(Limit::Size, total.fetch_add(size, Relaxed) + size)?;
        on_file.iter().for_each(|callback| callback(name));
        let location = part.and_then(|part| contents.address(&contents.mime_part(part).location));
        Ok((UnpackedFile { part, file_name: name.to_owned(), location, size }, findings))
    };
    // The bridge hands out parts in order, where splitting the list would start in its middle.
    let mut written: Vec<(UnpackedFile, Findings)> =
        selected.iter().copied().par_bridge().map(write_file).collect::<Result<_>>()?;
    written.sort_unstable_by_key(|(file, _)| file.part);
    let (files, findings): (Vec<_>, Vec<_>) = written.into_iter().unzip();
    let by_part = files.iter().map(|file| file.part).zip(findings);
    let health = Health::new(contents, by_part.collect())?;
    Ok((files, health))
}
