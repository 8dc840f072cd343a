//! The style sheets that one reading uses. It pays for each once, however many pages and shadow roots use it.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use url::Url;

use super::conditions::SCREEN_WIDTH;
use super::kept::{Hash, KeptSheets, SheetText};
use super::sheet::Sheet;
use crate::archive::{Contents, Syntax};
use crate::base::{Budget, Helper, Repeated};
use crate::resolve::{Origin, Resolver, Target, address, data_url_text};
use crate::{Progress, Result};

/// In bytes. Less is not worth a thread, and more may well have sheets that no page uses.
const PARSED_AHEAD: RangeInclusive<u64> = 32 << 10..=16 << 20;
/// For each byte of an address that has to be resolved.
const STEPS_PER_BYTE: usize = 8;

/// A sheet as it is for a page of some width.
pub(super) struct Found {
    pub sheet: Arc<Sheet>,
    /// Whether it was parsed for another width, since there was no room for one more copy.
    pub is_unsure: bool,
    /// The part that its own references start from, unless they start from where it is used.
    pub part: Option<usize>,
}

/// One text, parsed for the first width that it was asked for and for others where that matters.
struct Versions {
    source: SheetText,
    first: Arc<Sheet>,
    others: RefCell<HashMap<u32, Arc<Sheet>>>,
}

/// An address as it is written, and the bases that it is resolved against.
type Reference = (String, [Option<Url>; 2], usize);
/// What an address leads to, and the part that this is.
type Linked = Option<(Rc<Versions>, Option<usize>)>;

pub struct Sheets<'a> {
    contents: &'a Contents,
    resolver: &'a Resolver,
    kept: &'a KeptSheets,
    progress: &'a Progress,
    pub budget: &'a Budget,
    of_references: RefCell<HashMap<Reference, Linked>>,
    of_parts: RefCell<HashMap<usize, Rc<Versions>>>,
    /// By the hash of their text.
    of_texts: RefCell<HashMap<Hash, Rc<Versions>>>,
}

impl<'a> Sheets<'a> {
    pub fn new(
        contents: &'a Contents,
        resolver: &'a Resolver,
        kept: &'a KeptSheets,
        budget: &'a Budget,
        progress: &'a Progress,
    ) -> Self {
        let (of_references, of_parts, of_texts) = Default::default();
        Self { contents, resolver, kept, progress, budget, of_references, of_parts, of_texts }
    }

    /// Has the archive's sheets parsed on a second thread while `work` loads the root page.
    pub fn parse_during<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let Self { contents, kept, progress, .. } = *self;
        let is_due =
            |part: &usize| contents.format(*part).syntax == Syntax::Css && !kept.has_read(*part);
        let mut parts: Vec<_> = (0..contents.len()).filter(is_due).collect();
        if !PARSED_AHEAD.contains(&parts.iter().map(|part| contents.estimated_size(*part)).sum()) {
            return work();
        }
        parts.sort_by_key(|part| Reverse(contents.estimated_size(*part)));
        let next = AtomicUsize::new(0);
        let parse_rest = || {
            let budget = Budget::default();
            // The reading meets any error again, and reports it.
            while let Some(part) = parts.get(next.fetch_add(1, Relaxed))
                && !budget.is_exhausted()
                && let Ok(text) = kept.text_of(contents, *part, progress)
            {
                kept.parse(&text, SCREEN_WIDTH, &budget);
            }
        };
        std::thread::scope(|scope| {
            // If the system has no thread to give, this one does it all.
            Helper::start(scope, parse_rest);
            work().inspect(|_| parse_rest())
        })
    }

    pub(super) fn of_text(&self, text: &str, width: u32) -> Found {
        self.for_width(&self.versions_of(SheetText::new(text.to_owned()), width), width, None)
    }

    /// The sheet that `reference` names.
    pub(super) fn find(
        &self,
        reference: &str,
        origin: &Origin,
        width: u32,
    ) -> Result<Option<Found>> {
        let bases = [origin.base.clone(), origin.page_base.clone()];
        let len =
            reference.len() + bases.iter().flatten().map(|it| it.as_str().len()).sum::<usize>();
        if !self.budget.spend(len / 8) {
            return Ok(None);
        }
        let key = (reference.to_owned(), bases, origin.part);
        let known = self.of_references.borrow().get(&key).cloned();
        let linked = match known {
            Some(linked) => linked,
            None => {
                let linked = self.resolve(&address::clean(reference), origin, len, width)?;
                self.of_references.borrow_mut().insert(key, linked.clone());
                linked
            }
        };
        Ok(linked.map(|(versions, part)| self.for_width(&versions, width, part)))
    }

    pub(super) fn origin_of(&self, part: usize) -> Result<Origin> {
        self.resolver.origin(self.contents, part)
    }

    /// `len` is that of the reference with its bases.
    fn resolve(&self, reference: &str, origin: &Origin, len: usize, width: u32) -> Result<Linked> {
        if let Some(text) = data_url_text(reference) {
            return Ok(Some((self.versions_of(SheetText::new(text), width), None)));
        }
        self.budget.spend(STEPS_PER_BYTE * len);
        let part = match self.resolver.resolve(self.contents, origin, reference) {
            Target::Part { part, .. } if self.contents.format(part).syntax == Syntax::Css => part,
            _ => return Ok(None),
        };
        let known = self.of_parts.borrow().get(&part).cloned();
        let versions = match known {
            Some(versions) => versions,
            None => {
                self.progress.advance(self.contents.estimated_size(part))?;
                self.versions_of(self.kept.text_of(self.contents, part, self.progress)?, width)
            }
        };
        self.of_parts.borrow_mut().insert(part, Rc::clone(&versions));
        Ok(Some((versions, Some(part))))
    }

    fn versions_of(&self, source: SheetText, width: u32) -> Rc<Versions> {
        let mut known = self.of_texts.borrow_mut();
        let versions = known.entry(source.hash).or_insert_with(|| {
            let first = self.kept.parse(&source, width, self.budget);
            Versions { source, first, others: RefCell::default() }.into()
        });
        Rc::clone(versions)
    }

    fn for_width(&self, versions: &Versions, width: u32, part: Option<usize>) -> Found {
        let Versions { source, first, others } = versions;
        let found =
            |sheet: &Arc<Sheet>, is_unsure| Found { sheet: Arc::clone(sheet), is_unsure, part };
        if !first.parsed.depends_on_width || first.parsed.width == width {
            return found(first, false);
        }
        let mut others = others.borrow_mut();
        if !others.contains_key(&width)
            && !self.budget.copy(Repeated::Sheet, first.source.len() + first.parsed.weight)
        {
            return found(first, true);
        }
        found(
            others.entry(width).or_insert_with(|| self.kept.parse(source, width, self.budget)),
            false,
        )
    }
}
