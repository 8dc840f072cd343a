//! The state of one document while it is rewritten, and the parts that its references name.

use std::cell::{Cell, RefCell};

use super::guard::guard_for;
use super::policy::{Placement, Usage};
use super::rewriter::{Rewriter, SheetUse};
use crate::archive::{Category, Syntax, TextFacts};
use crate::base::source::ByteSink;
use crate::markup::xml::Fault;
use crate::producer::Notes;
use crate::resolve::{self, Origin, PART_SCHEME, Target, address};
use crate::{Limit, Result, Warning, WarningKind};

/// Loads nothing, in any attribute and in CSS.
pub const INERT: &str = "data:,";

/// What rewriting one part has shown.
#[derive(Debug, Default)]
pub struct Findings {
    /// URLs that were not saved, and what each was wanted as.
    pub missing: Vec<(String, Category)>,
    /// The frames and style sheets that the part uses.
    pub uses: Vec<(usize, Usage)>,
    /// Script elements, event handlers and `javascript:` links that were removed.
    pub scripts: u64,
    pub warnings: Vec<Warning>,
    pub text: Option<TextFacts>,
}

/// Rewrites what stands inside another document. Documents hold each other in any order, so the
/// rules are handed this in place of the writers that call them.
pub trait Nested {
    /// The context's own part.
    fn part(&self, context: &Context, out: &mut ByteSink) -> Result<()>;
    fn page(&self, context: &Context, html: &str, out: &mut ByteSink) -> Result<()>;
    /// Markup that goes into the middle of a page.
    fn fragment(&self, context: &Context, html: &str, out: &mut ByteSink) -> Result<()>;
    fn sheet(&self, context: &Context, css: &str, out: &mut ByteSink) -> Result<()>;
    /// Returns the fault at which reading had to stop, if there was one.
    fn xml(&self, context: &Context, xml: &str, out: &mut ByteSink) -> Result<Option<Fault>>;
}

pub struct Context<'a> {
    pub rewriter: &'a Rewriter<'a>,
    pub nested: &'static dyn Nested,
    pub findings: &'a RefCell<Findings>,
    origin: RefCell<Origin>,
    has_base_element: Cell<bool>,
    /// The parts that this text is being inlined into, and last its own.
    chain: Vec<usize>,
    depth: u64,
    /// Whether a link led here. Links are inlined one step deep, or sheets would hold each other.
    pub is_behind_link: bool,
    /// Whether this text ends up inside a `data:` URL.
    pub is_in_data_url: bool,
}

impl<'a> Context<'a> {
    pub fn new(
        rewriter: &'a Rewriter,
        nested: &'static dyn Nested,
        part: usize,
        findings: &'a RefCell<Findings>,
    ) -> Result<Self> {
        let Rewriter { contents, resolver, .. } = *rewriter;
        let origin = match contents.format(part).syntax {
            Syntax::Binary | Syntax::PlainText => Origin { part, base: None, page_base: None },
            _ => resolver.origin(contents, part)?,
        };
        Ok(Self {
            rewriter,
            nested,
            findings,
            origin: RefCell::new(origin),
            has_base_element: Cell::new(contents.base_href(part)?.is_some()),
            chain: vec![part],
            depth: 0,
            is_behind_link: false,
            is_in_data_url: false,
        })
    }

    /// For a generated page, which may show the root part without that being a cycle.
    pub fn outside_any_part(
        rewriter: &'a Rewriter,
        nested: &'static dyn Nested,
        findings: &'a RefCell<Findings>,
    ) -> Result<Self> {
        Ok(Self {
            chain: Vec::new(),
            ..Self::new(rewriter, nested, rewriter.contents.root, findings)?
        })
    }

    /// For text that is embedded in this document: a `srcdoc`, a `noscript`, a `data:` URL.
    /// Past the limit that is `None` with a warning, and a refusal only in the root page.
    pub fn embedded(&self) -> Result<Option<Self>> {
        let contents = self.rewriter.contents;
        if let Err(refusal) = contents.limits.check(Limit::FrameDepth, self.depth + 1) {
            if self.part() == contents.root {
                return Err(refusal);
            }
            self.findings.borrow_mut().warnings.push(Warning::past_limit(self.part(), &refusal));
            return Ok(None);
        }
        Ok(Some(Self {
            origin: self.origin.clone(),
            has_base_element: Cell::new(false),
            chain: self.chain.clone(),
            depth: self.depth + 1,
            ..*self
        }))
    }

    /// For another part that is inlined into this document; `None` if that would be a cycle.
    pub fn enter<'b>(
        &self,
        part: usize,
        findings: &'b RefCell<Findings>,
    ) -> Result<Option<Context<'b>>>
    where
        'a: 'b,
    {
        if self.chain.contains(&part) {
            self.warn(WarningKind::CycleCut);
            return Ok(None);
        }
        let is_leaf = !self.rewriter.contents.format(part).is_text();
        let depth = self.depth + u64::from(!is_leaf);
        self.rewriter.contents.limits.check(Limit::FrameDepth, depth)?;
        Ok(Some(Context {
            chain: self.chain.iter().copied().chain([part]).collect(),
            depth,
            is_behind_link: self.is_behind_link,
            ..Context::new(self.rewriter, self.nested, part, findings)?
        }))
    }

    /// How this document uses the style sheet `part`. A sheet cannot hold a page, so pages do not count.
    pub(super) fn use_of_sheet(&self, part: usize) -> SheetUse {
        let around =
            self.chain.iter().filter(|one| !self.rewriter.contents.format(**one).is_page());
        let chain = around.copied().chain([part]).collect();
        SheetUse { chain, depth: self.depth, is_behind_link: self.is_behind_link }
    }

    /// The CSP that a page has to start with.
    pub fn guard(&self) -> String {
        guard_for(self.rewriter.policy.sources().as_deref())
    }

    /// Whether this is the page that the archive opens on, and no frame or copy of it.
    pub fn is_root_page(&self) -> bool {
        self.depth == 0 && self.part() == self.rewriter.contents.root
    }

    pub fn part(&self) -> usize {
        self.origin.borrow().part
    }

    /// Applies the first `<base href>`, if it stands too late to have been found in advance.
    /// A producer that joins parts into one page starts each with a base that names the part.
    pub fn set_base(&self, href: &str) -> Result<()> {
        let Rewriter { contents, resolver, .. } = *self.rewriter;
        if href.starts_with(PART_SCHEME)
            && let Target::Part { part, .. } = self.resolve(href)
        {
            *self.origin.borrow_mut() = resolver.origin(contents, part)?;
        } else if !self.has_base_element.replace(true) {
            let mut origin = self.origin.borrow_mut();
            origin.base = resolve::rebase(origin.base.take(), href);
        }
        Ok(())
    }

    pub fn resolve(&self, cleaned_reference: &str) -> Target {
        let Rewriter { contents, resolver, .. } = *self.rewriter;
        resolver.resolve(contents, &self.origin.borrow(), cleaned_reference)
    }

    /// The part and fragment that a resource reference names. Anything else is noted as missing.
    pub fn find_part(&self, reference: &str, usage: Usage) -> Option<(usize, String)> {
        match self.resolve(reference) {
            Target::Part { part, fragment } => {
                if matches!(usage, Usage::Style | Usage::Frame) {
                    self.findings.borrow_mut().uses.push((part, usage));
                }
                return Some((part, fragment));
            }
            Target::SameDocument(fragment) => return Some((self.part(), fragment)),
            Target::Unsaved(url) if matches!(url.scheme(), "about" | "javascript") => {}
            Target::Unsaved(url) => {
                self.note_missing(shortened(address::display(&url), reference), usage);
            }
            Target::Invalid => self.note_missing(reference.to_owned(), usage),
        }
        None
    }

    pub fn place(&self, part: usize, usage: Usage) -> Placement {
        let policy = self.rewriter.policy;
        if !self.is_in_data_url {
            return policy.place(part, usage);
        }
        match policy.place_in_data_url(part, usage) {
            // Such an address is for the next layer, which does not look into `data:` URLs.
            Placement::Url(url) if url.starts_with(PART_SCHEME) => Placement::Omitted,
            other => other,
        }
    }

    /// Lets the caller take back what is reported from now on, should an alternative be found.
    pub fn missing_mark(&self) -> usize {
        self.findings.borrow().missing.len()
    }

    pub fn forget_missing_since(&self, mark: usize) {
        self.findings.borrow_mut().missing.truncate(mark);
    }

    fn note_missing(&self, url: String, usage: Usage) {
        self.findings.borrow_mut().missing.push((url, usage.category()));
    }

    pub fn note_script(&self) {
        self.findings.borrow_mut().scripts += 1;
    }

    pub fn note_text(&self, mut facts: TextFacts) {
        let mut findings = self.findings.borrow_mut();
        findings.warnings.append(&mut facts.warnings);
        findings.text = Some(facts);
    }

    pub fn take_over(&self, notes: Notes) {
        if let Some(facts) = notes.text {
            self.note_text(facts);
        }
        for url in notes.missing {
            self.note_missing(url, Usage::Frame);
        }
        self.findings.borrow_mut().warnings.extend(notes.warnings);
    }

    pub fn warn(&self, kind: WarningKind) {
        self.findings.borrow_mut().warnings.push(Warning::new(kind, Some(self.part())));
    }
}

/// `url` with its middle left out, if it owes far more to its base than any real address does.
fn shortened(url: String, reference: &str) -> String {
    const KEPT: usize = 80;
    if url.len() <= reference.len() + address::LONGEST_REAL_BASE {
        return url;
    }
    let (head, tail) = (KEPT, url.len() - reference.len() - KEPT);
    [&url[..url.floor_char_boundary(head)], &url[url.floor_char_boundary(tail)..]].join("…")
}
