//! The site as a value. It is made once, so all that depends on how a part is used is settled.

use super::kept::Kept;
use super::names::Names;
use super::{overview, survey};
use crate::archive::{Contents, Syntax};
use crate::base::source::ByteSink;
use crate::base::{Budget, get_or_try};
use crate::markup::{self, EventSink};
use crate::producer::{Job, Notes, Outline, PageUse, Producer};
use crate::resolve::Resolver;
use crate::rewrite::{Findings, Policy, Rewriter};
use crate::style::Sheets;
use crate::{Progress, Result};

#[derive(Debug)]
pub struct Site {
    pub contents: Contents,
    pub resolver: Resolver,
    pub producer: Producer,
    /// Those that the parts get in an empty folder.
    pub names: Names,
    pub kept: Kept,
}

impl Site {
    pub fn new(contents: Contents, progress: &Progress) -> Result<Self> {
        let resolver = Resolver::new(&contents);
        survey::settle_usage(&contents, &resolver, progress)?;
        let producer =
            Producer::detect(&Job::new(&contents, &resolver, progress, PageUse::Content))?;
        let names = Names::new(&contents, &resolver, std::iter::empty());
        Ok(Self { contents, resolver, producer, names, kept: Kept::default() })
    }

    pub fn job<'a>(&'a self, progress: &'a Progress) -> Job<'a> {
        Job::new(&self.contents, &self.resolver, progress, PageUse::Content)
    }

    /// For one reading of the archive.
    pub fn budget(&self) -> Budget {
        Budget::for_archive(self.size())
    }

    /// About the bytes of all parts together.
    fn size(&self) -> u64 {
        (0..self.contents.len()).map(|part| self.contents.estimated_size(part)).sum()
    }

    pub fn rewriter<'a>(&'a self, policy: &'a dyn Policy, progress: &'a Progress) -> Rewriter<'a> {
        let mut rewriter =
            Rewriter::new(&self.contents, &self.resolver, &self.producer, policy, progress);
        rewriter.sheets = Some(&self.kept.sheets);
        rewriter
    }

    /// The style sheets for one reading.
    pub fn sheets<'a>(&'a self, budget: &'a Budget, progress: &'a Progress) -> Sheets<'a> {
        Sheets::new(&self.contents, &self.resolver, &self.kept.sheets, budget, progress)
    }

    pub fn sections(&self, progress: &Progress) -> Result<&[Outline]> {
        get_or_try(&self.kept.sections, || self.producer.sections(&self.job(progress)))
            .map(Vec::as_slice)
    }

    /// Whether the root is a page from the web, which has more around its content than a document.
    pub fn is_from_web(&self) -> bool {
        self.contents.has_root_page() && self.producer.is_site()
    }

    /// Writes the root page, or a page of ours if the root is something else.
    pub fn write_index(&self, rewriter: &Rewriter, out: &mut ByteSink) -> Result<Findings> {
        if self.contents.has_root_page() {
            rewriter.write_part(self.contents.root, out)
        } else if self.producer.makes_index() {
            rewriter.write_made_index(out)
        } else {
            rewriter.write_page(
                &mut |sink| overview::write(&self.contents, &self.names, rewriter.progress, sink),
                out,
            )
        }
    }

    /// The events of the same page, or of any other, before they are rewritten.
    pub fn emit(&self, job: &Job, part: usize, out: &mut EventSink) -> Result<Notes> {
        let (contents, format) = (&self.contents, self.contents.format(part));
        if format.syntax == Syntax::Xhtml {
            let (source, facts) = contents.read_text(part, job.progress)?;
            markup::parse_str(&markup::xml::to_html(&source).unwrap_or(source), out)?;
            Ok(Notes { text: Some(facts), ..Notes::default() })
        } else if format.is_page() || self.producer.makes_index() {
            self.producer.emit(job, part, out)
        } else {
            markup::parse(|sink| overview::write(contents, &self.names, job.progress, sink), out)?;
            Ok(Notes::default())
        }
    }

    /// For work that goes through every part.
    pub fn start_progress(&self, progress: &Progress) {
        progress.start(self.size());
    }
}
