//! Goes through the headers and the parts of an archive.

use std::collections::HashSet;

use super::finding::{FindingKind, Findings, Privacy};
use super::pages::{examine_page, name_of_part};
use super::{reach, signs};
use crate::archive::Category;
use crate::resolve::data_url_bytes;
use crate::site::Site;
use crate::{Error, Progress, Result, Warning, WarningKind};

/// The headers that name people and places. Others have ids that look like e-mail addresses.
const HEADERS: [&str; 8] = [
    "from",
    "to",
    "cc",
    "bcc",
    "reply-to",
    "return-path",
    "delivered-to",
    "snapshot-content-location",
];

pub fn examine(site: &Site, progress: &Progress) -> Result<Privacy> {
    let (contents, progress) = (&site.contents, &progress.uncounted());
    let (used, budget) = (reach::used_parts(site, progress)?, site.budget());
    let (mut findings, mut warnings, mut shown) = (Findings::default(), Vec::new(), String::new());
    let sheets = site.sheets(&budget, progress);
    // Office's pages and sheets reach each other through its own lists, which the rewriter does not see.
    let is_used = |part: usize| {
        let is_styling = matches!(contents.format(part).category, Category::Page | Category::Style);
        used.contains(&part) || (is_styling && !site.producer.is_site())
    };
    for part in 0..contents.len() {
        if !is_used(part) {
            findings.add(FindingKind::UnusedPart, Some(part), &name_of_part(site, part));
        } else if site.producer.hides_sheet(part) {
            let sheet = site.sections(progress)?.iter().find(|section| section.part == part);
            findings.add(
                FindingKind::HiddenFrame,
                Some(part),
                sheet.map_or("", |sheet| &sheet.title),
            );
        } else if contents.format(part).is_page() || part == contents.root {
            match examine_page(site, part, &sheets, progress, &mut findings) {
                Err(Error::NotClean(_)) => {
                    warnings.push(Warning::new(WarningKind::NotExamined, Some(part)))
                }
                text => shown += &text?,
            }
        }
    }

    let mut on_pages = HashSet::new();
    signs::find(&shown, &mut |_, value| _ = on_pages.insert(value.to_owned()));
    let search = |source: &str, part: Option<usize>, findings: &mut Findings| {
        signs::find(source, &mut |kind, value| {
            if !on_pages.contains(value) {
                findings.add(kind, part, value);
            }
        });
    };
    HEADERS
        .iter()
        .filter_map(|name| contents.envelope_text(name))
        .for_each(|value| search(&value, None, &mut findings));
    for part in 0..contents.len() {
        let location = contents
            .address(&contents.mime_part(part).location)
            .filter(|address| !address.starts_with("cid:"));
        search(&location.unwrap_or_default(), Some(part), &mut findings);
        let format = contents.format(part);
        if format.is_text() {
            let source = contents.read_text(part, progress)?.0;
            search(&source, Some(part), &mut findings);
            photos_in(&source).for_each(|photo| note_place(&photo, part, &mut findings));
        } else if format.category == Category::Image {
            note_place(&contents.read_bytes(part, progress)?, part, &mut findings);
        }
    }
    Ok(findings.finish(warnings))
}

/// Those that stand in a text as `data:` URLs.
fn photos_in(source: &str) -> impl Iterator<Item = Vec<u8>> {
    source.split("data:image/").skip(1).filter_map(|rest| {
        let own =
            rest.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=;,".contains(c)).next()?;
        data_url_bytes(&format!("data:image/{own}"))
    })
}

fn note_place(photo: &[u8], part: usize, findings: &mut Findings) {
    if let Some([latitude, longitude]) = mhtml_raster::place_of(photo) {
        findings.add(
            FindingKind::PhotoPlace,
            Some(part),
            &format!("{latitude:.5}, {longitude:.5}"),
        );
    } else if memchr::memmem::find(photo, b"exif:GPSLatitude").is_some() {
        findings.add(
            FindingKind::PhotoPlace,
            Some(part),
            &format!("A place in the XMP data of part {part}"),
        );
    }
}
