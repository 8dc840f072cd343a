//! One MHTML file that Chrome opens. It holds the rewritten root page, and only the parts that this leads to.

use std::collections::{HashSet, VecDeque};
use std::sync::{Mutex, PoisonError};

use super::placement::may_be_mask;
use crate::base::source::ByteSink;
use crate::mime::write::{self, Label, Top};
use crate::producer::{HAS_STEPS, PageUse, Producer};
use crate::rewrite::{Aim, Marker, Placement, Policy, Usage};
use crate::site::Site;
use crate::unwrap::kind::{MHTML_VIEWER, SAVED_BY};
use crate::{Progress, Result, Warning};

pub const ROOT_ID: &str = "root@archive";
/// The header by which a clean copy says that it is one.
pub const EDITED: &str = "X-Edited";

/// What the file says about itself. What is not known is empty.
pub struct Provenance<'a> {
    pub title: &'a str,
    pub url: &'a str,
    /// In the form of RFC 5322.
    pub date: &'a str,
}

pub fn write_mhtml_file(
    site: &Site,
    origin: &Provenance,
    marker: Option<&dyn Marker>,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<Vec<Warning>> {
    site.start_progress(progress);
    let policy = AsParts { site, wanted: Mutex::default() };
    // Chrome turns off the controls of a form in such a file, so the switches of folds would not work.
    let mut rewriter = site.rewriter(&policy, progress);
    rewriter.marker = marker;
    let edited = site.contents.envelope_text(EDITED).unwrap_or_default();
    let has_steps = if matches!(site.producer, Producer::StepsRecorder) { "yes" } else { "" };
    let texts = [
        (SAVED_BY, MHTML_VIEWER),
        (HAS_STEPS, has_steps),
        (EDITED, &edited),
        ("Subject", origin.title),
        ("Date", origin.date),
    ];
    write::message(Top { texts: &texts, address: origin.url, start: "" }, out, |parts| {
        let page = Label { media_type: "text/html", charset: "utf-8", ..Label::default() };
        let root = Label { content_id: ROOT_ID, location: origin.url, ..page };
        let mut warnings = parts.add(root, |out| site.write_index(&rewriter, out))?.warnings;
        while let Some(part) = policy.next() {
            let format = site.contents.format(part);
            let label = Label {
                media_type: if format.is_page() { page.media_type } else { format.media_type },
                charset: if format.is_text() { page.charset } else { "" },
                content_id: &content_id(part),
                file_name: site.names.of(part),
                ..Label::default()
            };
            warnings.extend(parts.add(label, |out| rewriter.write_part(part, out))?.warnings);
        }
        Ok(warnings)
    })
}

fn content_id(part: usize) -> String {
    format!("part-{part}@archive")
}

struct AsParts<'a> {
    site: &'a Site,
    /// The parts that have been given an address, and those of them that are not written yet.
    wanted: Mutex<(HashSet<usize>, VecDeque<usize>)>,
}

impl AsParts<'_> {
    fn address(&self, part: usize) -> Placement {
        let contents = &self.site.contents;
        if part == contents.root && contents.has_root_page() {
            return Placement::Url(format!("cid:{ROOT_ID}"));
        }
        let (known, waiting) = &mut *self.wanted.lock().unwrap_or_else(PoisonError::into_inner);
        if known.insert(part) {
            waiting.push_back(part);
        }
        Placement::Url(format!("cid:{}", content_id(part)))
    }

    fn next(&self) -> Option<usize> {
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner).1.pop_front()
    }
}

impl Policy for AsParts<'_> {
    /// Chrome loads no font, mask or film from a part.
    fn place(&self, part: usize, usage: Usage) -> Placement {
        if matches!(usage, Usage::Font | Usage::Media)
            || may_be_mask(&self.site.contents, part, usage)
        {
            Placement::Inline
        } else {
            self.address(part)
        }
    }

    /// The sheets and slides of a document are all in the root page.
    fn place_link(&self, part: usize, aim: Aim) -> Placement {
        match aim {
            Aim::Page(None) if !self.site.producer.is_site() => Placement::Omitted,
            _ => self.address(part),
        }
    }

    fn page_use(&self) -> PageUse {
        PageUse::Stacked
    }

    fn drops_unseen(&self) -> bool {
        true
    }

    fn sources(&self) -> Option<String> {
        Some("cid: data:".to_owned())
    }
}
