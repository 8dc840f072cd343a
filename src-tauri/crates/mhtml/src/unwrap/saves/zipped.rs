//! Pages that lie in a ZIP file with their files: MAFF, HTZ, SingleFile's ZIP, and a complete page that was
//! zipped with its folder. No name in it is ever used as a path on the disk.

use std::collections::HashMap;

use super::folder_name;
use super::html::Html;
use super::marks::Marks;
use super::message;
use super::record::{DAT, LONGEST_RECORD, MANIFEST, RDF, Record, SINGLE_FILE};
use crate::base::source::Source;
use crate::mime::write::Parts;
use crate::unwrap::job::Job;
use crate::unwrap::kind::Kind;
use crate::unwrap::start::is_wrapper;
use crate::unwrap::zip_file::{Entry, ZipFile};
use crate::{Error, Extension, Limit, Result};

/// The files of one folder, with their paths from there.
type Listing = Vec<Entry>;

struct Page {
    record: Record,
    /// `None` if nothing says who saved it.
    kind: Option<Kind>,
    own: Entry,
    files: Listing,
}

pub struct Save {
    kind: Kind,
    /// There is at least one.
    pages: Vec<Page>,
    /// Whether a saver has left a sign. Any site that is zipped has an `index.html`.
    pub is_marked: bool,
}

impl Save {
    /// `None` if the files are not laid out as a saver does it.
    pub fn find(zip: &mut ZipFile, entries: &[Entry], job: &Job) -> Result<Option<Self>> {
        let is_in_folders = entries.iter().all(|entry| entry.name.contains('/'));
        let listings = if is_in_folders { by_folder(entries) } else { vec![entries.to_vec()] };
        let mut pages = Vec::new();
        for listing in listings {
            let Some(page) = Page::find(zip, listing, job)? else { return Ok(None) };
            pages.push(page);
        }
        let is_marked = pages.iter().any(|page| page.kind.is_some());
        let kind = match &pages[..] {
            [] => return Ok(None),
            [Page { kind: Some(kind), .. }] => *kind,
            [_] if !is_in_folders => Kind::ScrapBook,
            _ => Kind::Maff,
        };
        Ok(Some(Self { kind, pages, is_marked }))
    }

    pub fn to_mime(&self, zip: &mut ZipFile, job: &Job) -> Result<Source> {
        let entries = self.pages.iter().flat_map(|page| page.files.iter().chain([&page.own]));
        let size = entries.fold(0, |sum: u64, entry| sum.saturating_add(entry.size));
        // The stated size refuses an honest bomb at once, and the count while reading one that lies.
        job.limits.check(Limit::Size, size)?;
        job.check_growth(job.file_size, size)?;
        let first = self.pages.first().map(|page| page.record.clone()).unwrap_or_default();
        message::collect(self.kind, &first, |out| match &self.pages[..] {
            [only] => only.add(zip, job, out),
            all => all.iter().try_for_each(|page| out.add_group(|out| page.add(zip, job, out))),
        })
    }
}

/// What lies in each folder at the top, in the order of the file.
fn by_folder(entries: &[Entry]) -> Vec<Listing> {
    let (mut listings, mut places) = (Vec::<Listing>::new(), HashMap::new());
    for entry in entries {
        let Some((folder, name)) = entry.name.split_once('/') else { continue };
        let place = *places.entry(folder).or_insert(listings.len());
        listings.resize_with(listings.len().max(place + 1), Vec::new);
        listings[place].push(entry.renamed(name));
    }
    listings
}

impl Page {
    fn find(zip: &mut ZipFile, mut files: Listing, job: &Job) -> Result<Option<Self>> {
        let (mut kind, mut record) = (None, Record::default());
        for (name, its_kind) in
            [(RDF, Kind::Maff), (MANIFEST, Kind::SinglePage), (DAT, Kind::ScrapBook)]
        {
            let Some(at) = files.iter().position(|file| file.name == name) else { continue };
            let file = zip.read(&files[at])?;
            if let Some(found) =
                Record::of_file(name, &file.head(&(0..file.len()), LONGEST_RECORD)?)
            {
                (kind, record) = (kind.or(Some(its_kind)), record.or(found));
                files.remove(at);
            }
        }
        let Some(at) = own_file(&files, &record) else { return Ok(None) };
        let mut own = files.remove(at);
        if Extension::of(&own.name) == Some(Extension::Page) {
            let file = zip.read(&own)?;
            let page = Html::new(&file, job)?;
            let marks = Marks::of(&page)?;
            let has_folder = folder_name::named_by(&page, "")?
                .is_some_and(|folder| files.iter().any(|file| file.name.starts_with(&folder)));
            // Beside a saver's record, most marks in the page are those of the site's own history.
            if kind.is_none() || marks.kind == Some(Kind::ScrapBook) {
                record = record.or(marks.record);
            }
            kind = kind.or(marks.kind).or(has_folder.then_some(Kind::CompletePage));
            // WebScrapBook's `index.html` only leads to a page that is XHTML or a drawing.
            if let Some(at) =
                files.iter().position(|file| Some(&file.name) == marks.redirect.as_ref())
            {
                own = files.remove(at);
            }
        }
        if kind.is_none() && !own.name.starts_with("index.") {
            return Ok(None);
        }
        if record.producer == SINGLE_FILE {
            files.retain(|file| !file.name.ends_with(&format!("/{MANIFEST}")));
        }
        record.page.clone_from(&own.name);
        Ok(Some(Self { record, kind, own, files }))
    }

    fn add(&self, zip: &mut ZipFile, job: &Job, out: &mut Parts) -> Result<()> {
        let page = zip.read(&self.own)?;
        if Extension::of(&self.own.name) == Some(Extension::Page)
            && is_wrapper(&page.head(&(0..page.len()), 512)?)
        {
            return Err(Error::broken("ZIP file", "its page is packed again, so unzip it first"));
        }
        let files = self.files.iter().map(|file| Ok((file.name.clone(), zip.read(file)?)));
        message::add_page(&self.record, &page, files, job, out)
    }
}

/// The place of the page among its files: the one that the record names, an index, or the only page.
fn own_file(files: &Listing, record: &Record) -> Option<usize> {
    let at_top = || files.iter().enumerate().filter(|(_, file)| !file.name.contains('/'));
    let is_page = |name: &str| Extension::of(name) == Some(Extension::Page);
    let is_index = |name: &str| name.to_ascii_lowercase().starts_with("index.");
    let pages: Vec<_> = at_top().filter(|(_, file)| is_page(&file.name)).collect();
    let found = at_top()
        .find(|(_, file)| file.name == record.page)
        .or_else(|| at_top().find(|(_, file)| file.name.eq_ignore_ascii_case("index.html")))
        .or_else(|| {
            pages.iter().copied().find(|(_, file)| is_index(&file.name) || pages.len() == 1)
        })
        .or_else(|| at_top().find(|(_, file)| is_index(&file.name) && files.len() == 1));
    found.map(|(at, _)| at)
}
