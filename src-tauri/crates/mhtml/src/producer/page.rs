//! A page of the archive while it is being adapted, and what that work finds.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, PoisonError};

use super::fonts::{Fonts, LinkedFonts};
use crate::archive::{Contents, TextFacts};
use crate::markup::{self, Element, EventSink};
use crate::resolve::{Origin, PART_SCHEME, Resolver, Target, address};
use crate::{Limit, Progress, Result, Warning, WarningKind};

/// Marks a floating text box in [`PageUse::Content`].
pub const TEXT_BOX: &str = "data-mhtml-text-box";

/// What the pages are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PageUse {
    /// To be shown, each as a file that can link to the others.
    Linked,
    /// To be shown, with all sections in the root page.
    Joined,
    /// The same, one below the other. Chrome follows no link within an MHTML file, so tabs would not work there.
    Stacked,
    /// To be read: each page's own content, without tabs or drawn shapes.
    Content,
}

impl PageUse {
    pub fn is_one_page(self) -> bool {
        matches!(self, Self::Joined | Self::Stacked)
    }
}

#[derive(Default)]
pub struct Notes {
    pub text: Option<TextFacts>,
    pub warnings: Vec<Warning>,
    /// The addresses of sheets, slides and headers that were not saved.
    pub missing: Vec<String>,
}

impl Notes {
    pub fn into_warnings(self) -> Vec<Warning> {
        self.text.into_iter().flat_map(|facts| facts.warnings).chain(self.warnings).collect()
    }
}

/// The making of one page, which may draw on many parts.
pub struct Job<'a> {
    pub contents: &'a Contents,
    pub resolver: &'a Resolver,
    pub progress: &'a Progress,
    pub page_use: PageUse,
    /// The jobs of one export can share these.
    pub fonts: LinkedFonts,
    notes: RefCell<Notes>,
    texts: RefCell<HashMap<usize, TextFacts>>,
    /// Each metafile as a `data:` URL, if it could be drawn.
    pub(super) metafiles: RefCell<HashMap<usize, Option<String>>>,
    generated_bytes: Cell<u64>,
    last_id: Cell<usize>,
}

impl<'a> Job<'a> {
    pub fn new(
        contents: &'a Contents,
        resolver: &'a Resolver,
        progress: &'a Progress,
        page_use: PageUse,
    ) -> Self {
        let (notes, texts, metafiles, generated_bytes, last_id) = Default::default();
        Self {
            contents,
            resolver,
            progress,
            page_use,
            fonts: LinkedFonts::default(),
            notes,
            texts,
            metafiles,
            generated_bytes,
            last_id,
        }
    }

    /// The making of another page of the same export.
    pub fn another(&self) -> Self {
        Self {
            fonts: self.fonts.clone(),
            ..Self::new(self.contents, self.resolver, self.progress, self.page_use)
        }
    }

    pub(super) fn page(&self, part: usize) -> Result<Page<'_>> {
        Ok(Page { job: self, part, origin: self.resolver.origin(self.contents, part)? })
    }

    /// The parts whose location ends in a file name that `is_wanted`, given in lower case.
    pub(super) fn parts_named(
        &self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = usize> {
        (0..self.contents.len()).filter(move |part| {
            let name = self.resolver.location(*part).and_then(|url| url.path().rsplit('/').next());
            name.is_some_and(|name| is_wanted(&name.to_ascii_lowercase()))
        })
    }

    /// An id that nothing else in the page has.
    pub(super) fn new_id(&self) -> String {
        self.last_id.update(|id| id + 1);
        format!("mhtml-{}", self.last_id.get())
    }

    /// Counts bytes that a few bytes of the archive can ask for again and again.
    pub(super) fn count_generated(&self, len: usize) -> Result<()> {
        self.generated_bytes.update(|total| total.saturating_add(len as u64));
        self.progress.advance(0)?;
        self.contents.limits.check(Limit::InlineSize, self.generated_bytes.get())
    }

    pub(super) fn note_text(&self, part: usize, facts: TextFacts) {
        self.texts.borrow_mut().insert(part, facts);
    }

    pub(super) fn note_missing(&self, url: String) {
        self.notes.borrow_mut().missing.push(url);
    }

    pub(super) fn warn(&self, kind: WarningKind, part: usize, detail: &str) {
        self.notes.borrow_mut().warnings.push(Warning::detailed(kind, part, detail));
    }

    pub(super) fn finish(&self, part: usize) -> Result<Notes> {
        let (mut notes, mut texts) = (self.notes.take(), self.texts.take());
        notes.text = texts.remove(&part);
        // The report on a root that only leads to other pages still says how it was decoded.
        if notes.text.is_none() && self.contents.format(part).is_text() {
            notes.text = Some(self.contents.stream_text(part, self.progress, &mut |_| Ok(()))?);
        }
        notes.warnings.extend(texts.into_values().flat_map(|facts| facts.warnings));
        Ok(notes)
    }
}

pub struct Page<'a> {
    pub job: &'a Job<'a>,
    pub part: usize,
    origin: Origin,
}

impl Page<'_> {
    /// The events of the source.
    pub fn emit(&self, out: &mut EventSink) -> Result<()> {
        let Job { contents, progress, .. } = *self.job;
        let facts =
            markup::parse(|sink| contents.stream_text_ahead(self.part, progress, sink), out)?;
        self.job.note_text(self.part, facts);
        Ok(())
    }

    /// The whole source as a tree, for the small pages that only list others.
    pub fn tree(&self) -> Result<Element> {
        Element::of(|out: &mut EventSink| self.emit(out))
    }

    /// The part that `reference` names, or else its address.
    pub fn look_up(&self, reference: &str) -> Result<usize, String> {
        let Job { contents, resolver, .. } = *self.job;
        match resolver.resolve(contents, &self.origin, &address::clean(reference)) {
            Target::Part { part, .. } => Ok(part),
            Target::SameDocument(_) => Ok(self.part),
            Target::Unsaved(url) => Err(address::display(&url)),
            Target::Invalid => Err(reference.to_owned()),
        }
    }

    pub fn find(&self, reference: &str) -> Option<usize> {
        self.look_up(reference).ok()
    }

    pub fn find_page(&self, reference: &str) -> Option<usize> {
        self.find(reference).filter(|part| self.job.contents.format(*part).is_page())
    }

    pub fn linked_fonts(&self, reference: &str) -> Result<Option<Arc<Fonts>>> {
        let Some(part) = self.find(reference) else { return Ok(None) };
        let mut known = self.job.fonts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Vacant(place) = known.entry(part) {
            let mut fonts = Fonts::default();
            fonts.read(&self.linked_text(reference)?.unwrap_or_default());
            place.insert(fonts.into());
        }
        Ok(known.get(&part).cloned())
    }

    /// The text of a style sheet or a master that many pages may ask for.
    pub fn linked_text(&self, reference: &str) -> Result<Option<String>> {
        let job = self.job;
        let Some(part) = self.find(reference).filter(|part| job.contents.format(*part).is_text())
        else {
            return Ok(None);
        };
        let text = job.contents.read_text(part, job.progress)?.0;
        job.count_generated(text.len())?;
        Ok(Some(text))
    }

    /// Makes the references that follow count as this part's.
    pub fn emit_base(&self, out: &mut EventSink) -> Result<()> {
        Element::new("base").with("href", part_url(self.part)).emit(out)
    }
}

pub fn part_url(part: usize) -> String {
    format!("{PART_SCHEME}{part}")
}
