//! Finds the folder of a page on the disk, and the files in it. This is the only place where an archive leads
//! us to other files, so each step makes sure that nothing leads out of that folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder_name;
use super::html::Html;
use super::marks::Marks;
use super::record::{DAT, LONGEST_RECORD, Record, date_of_id};
use crate::base::source::Source;
use crate::base::text::caseless_name;
use crate::unwrap::job::Job;
use crate::unwrap::kind::Kind;
use crate::unwrap::litter::is_litter;
use crate::{Extension, Limit, Result};

/// Firefox gives each frame a folder inside that of its page.
const DEEPEST: usize = 16;

pub struct Folder {
    pub path: PathBuf,
    pub kind: Kind,
    /// What the page writes before the name of a file in it.
    prefix: String,
    /// ScrapBook's, from its `index.dat`.
    pub record: Record,
}

pub struct FoundFile {
    /// As the page names it.
    pub name: String,
    pub path: PathBuf,
}

pub enum Search {
    Found(Box<Folder>),
    /// The page names a folder of this name, and may not or cannot have it.
    Missing(String),
    None,
}

/// Looks for the folder of the page at `path`.
pub fn search(path: &Path, page: &Html, marks: &Marks) -> Result<Search> {
    let (Some(parent), Some(stem)) = (path.parent(), path.file_stem()) else {
        return Ok(Search::None);
    };
    if let Some(folder) = of_scrapbook(path, parent, marks) {
        return Ok(Search::Found(Box::new(folder)));
    }
    if marks.kind == Some(Kind::SinglePage) {
        return Ok(Search::None);
    }
    let stem = stem.to_string_lossy();
    let Some(name) = folder_name::named_by(page, &stem)? else { return Ok(Search::None) };
    let Some((named_stem, ending)) = folder_name::split(&name) else { return Ok(Search::None) };
    let is_anothers = caseless_name(named_stem) != caseless_name(&stem)
        && ["html", "htm", "xhtml"]
            .iter()
            .any(|one| parent.join(format!("{named_stem}.{one}")).exists());
    // The folder may have been renamed with its page.
    let found = real_folder(parent, &format!("{stem}{ending}"))
        .or_else(|| if is_anothers { None } else { real_folder(parent, &name) });
    Ok(match found {
        Some(path) => {
            let (kind, prefix, record) = (Kind::CompletePage, name + "/", Record::default());
            Search::Found(Box::new(Folder { path, kind, prefix, record }))
        }
        None => Search::Missing(name),
    })
}

/// Whether a file or folder by this name can be the sign that a page beside it, or in it, has a folder.
/// It spares a program that lists many pages from asking [`page_folder`](crate::OpenOptions::page_folder) for each.
///
/// ```
/// assert!(mhtml::is_sign_of_page_folder("Ponds-Dateien") && !mhtml::is_sign_of_page_folder("Documents"));
/// ```
pub fn is_sign_of_page_folder(name: &str) -> bool {
    folder_name::split(name).is_some() || name == DAT || !date_of_id(name, "").is_empty()
}

/// ScrapBook's page lies in one folder with its files. That has an `index.dat`, or is named after a time.
fn of_scrapbook(path: &Path, parent: &Path, marks: &Marks) -> Option<Folder> {
    if !path.file_stem()?.eq_ignore_ascii_case("index") {
        return None;
    }
    let from_dat = || {
        let file = Source::of_regular_file(&parent.join(DAT))?;
        Record::of_file(DAT, &file.head(&(0..file.len()), LONGEST_RECORD).ok()?)
    };
    let is_timed =
        parent.file_name().is_some_and(|name| !date_of_id(&name.to_string_lossy(), "").is_empty());
    let record =
        from_dat().or((is_timed && marks.kind == Some(Kind::ScrapBook)).then(Record::default))?;
    Some(Folder { path: parent.to_owned(), kind: Kind::ScrapBook, prefix: String::new(), record })
}

/// The folder of this name in `parent`, unless it is a link. A copy from another system may have changed the
/// name's letter case or the form of its accents.
fn real_folder(parent: &Path, name: &str) -> Option<PathBuf> {
    let exact = parent.join(name);
    if let Ok(facts) = exact.symlink_metadata() {
        return facts.is_dir().then_some(exact);
    }
    let wanted = caseless_name(name);
    let mut entries = fs::read_dir(parent).ok()?.flatten();
    let entry =
        entries.find(|entry| caseless_name(&entry.file_name().to_string_lossy()) == wanted)?;
    entry.file_type().ok()?.is_dir().then(|| entry.path())
}

impl Folder {
    /// Its regular files in the order of their names, without `page` and the saver's record.
    pub fn files(&self, page: &Path, job: &Job) -> Result<Vec<FoundFile>> {
        let (mut files, mut count) = (Vec::new(), 0);
        let mut waiting = vec![(self.path.clone(), self.prefix.clone(), 0)];
        while let Some((folder, prefix, depth)) = waiting.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                count += 1;
                job.limits.check(Limit::Parts, count)?;
                job.progress.advance(0)?;
                let (name, path) =
                    (prefix.clone() + &entry.file_name().to_string_lossy(), entry.path());
                // The type of an entry is that of a link itself, and not of what it leads to.
                let Ok(kind) = entry.file_type() else { continue };
                // ScrapBook makes no folders, and its sign could lie in a folder that has many.
                if kind.is_dir() && self.kind != Kind::ScrapBook && depth < DEEPEST {
                    waiting.push((path, name + "/", depth + 1));
                } else if kind.is_file() && !is_litter(&name) && name != DAT && path != page {
                    files.push(FoundFile { name, path });
                }
            }
        }
        files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }
}

/// Whether a file by this name can have a folder. One that claims to be a whole archive reads nothing else.
pub fn is_possible_for(path: &Path) -> bool {
    Extension::of(path) == Some(Extension::Page)
}
