//! The style sheets of an archive, each parsed once however many pages and shadow roots use it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use url::Url;

use super::sheet::Sheet;
use crate::archive::{Contents, Syntax};
use crate::base::{Budget, Repeated};
use crate::resolve::{Origin, Resolver, Target, address, data_url_text};
use crate::{Progress, Result};

const STEPS_PER_RULE: usize = 40;
/// For each byte of an address that has to be resolved.
const STEPS_PER_BYTE: usize = 8;

/// A sheet as it is for a page of some width.
pub(super) struct Found {
    pub sheet: Rc<Sheet>,
    /// Whether it was parsed for another width, since there was no room for one more copy.
    pub is_unsure: bool,
    /// The part that its own references start from, unless they start from where it is used.
    pub part: Option<usize>,
}

/// One text, parsed for the first width that it was asked for and for others where that matters.
struct Versions {
    first: Rc<Sheet>,
    others: RefCell<HashMap<u32, Rc<Sheet>>>,
}

/// An address as it is written, and the bases that it is resolved against.
type Reference = (String, [Option<Url>; 2], usize);
/// What an address leads to, and the part that this is.
type Linked = Option<(Rc<Versions>, Option<usize>)>;

pub struct Sheets<'a> {
    contents: &'a Contents,
    resolver: &'a Resolver,
    progress: &'a Progress,
    pub budget: &'a Budget,
    of_references: RefCell<HashMap<Reference, Linked>>,
    of_parts: RefCell<HashMap<usize, Rc<Versions>>>,
    /// By the hash of their text.
    of_texts: RefCell<HashMap<[u8; 32], Rc<Versions>>>,
}

impl<'a> Sheets<'a> {
    pub fn new(
        contents: &'a Contents,
        resolver: &'a Resolver,
        budget: &'a Budget,
        progress: &'a Progress,
    ) -> Self {
        let (of_references, of_parts, of_texts) = Default::default();
        Self { contents, resolver, progress, budget, of_references, of_parts, of_texts }
    }

    pub(super) fn of_text(&self, text: &str, width: u32) -> Found {
        self.for_width(&self.versions_of(text, width), width, None)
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
            return Ok(Some((self.versions_of(&text, width), None)));
        }
        self.budget.spend(STEPS_PER_BYTE * len);
        let part = match self.resolver.resolve(self.contents, origin, reference) {
            Target::Part { part, .. } if self.contents.format(part).syntax == Syntax::Css => part,
            _ => return Ok(None),
        };
        let known = self.of_parts.borrow().get(&part).cloned();
        let versions = match known {
            Some(versions) => versions,
            None => self.versions_of(&self.contents.read_text(part, self.progress)?.0, width),
        };
        self.of_parts.borrow_mut().insert(part, Rc::clone(&versions));
        Ok(Some((versions, Some(part))))
    }

    fn versions_of(&self, text: &str, width: u32) -> Rc<Versions> {
        let mut known = self.of_texts.borrow_mut();
        let parse = || {
            Versions { first: self.parse(text.into(), width), others: RefCell::default() }.into()
        };
        Rc::clone(known.entry(Sha256::digest(text).into()).or_insert_with(parse))
    }

    fn for_width(&self, versions: &Versions, width: u32, part: Option<usize>) -> Found {
        let Versions { first, others } = versions;
        let found =
            |sheet: &Rc<Sheet>, is_unsure| Found { sheet: Rc::clone(sheet), is_unsure, part };
        if !first.depends_on_width || first.width == width {
            return found(first, false);
        }
        let mut others = others.borrow_mut();
        if !others.contains_key(&width)
            && !self.budget.copy(Repeated::Sheet, first.source.len() + first.weight)
        {
            return found(first, true);
        }
        found(
            others.entry(width).or_insert_with(|| self.parse(Arc::clone(&first.source), width)),
            false,
        )
    }

    /// Paying for each rule and byte bounds the memory that all sheets take together.
    fn parse(&self, source: Arc<str>, width: u32) -> Rc<Sheet> {
        if !self.budget.spend(source.len() / 8) {
            return Rc::default();
        }
        let sheet = Sheet::parse(source, width, self.budget);
        self.budget.spend(STEPS_PER_RULE * sheet.rules.count);
        sheet.into()
    }
}
