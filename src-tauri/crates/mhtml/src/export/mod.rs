//! The results: a folder, one HTML file, text or Markdown. Each hands the rewriter its policy.

mod folder;
mod health;
mod names;
mod overview;
mod placement;
mod reading;
mod single_file;
mod survey;
mod target;
mod viewer;

pub use folder::{UnpackOptions, Unpacked, UnpackedFile};
pub use health::{Health, Missing, OfficePart, TextPart};
pub use names::Names;
pub use placement::{Filter, Purpose};
pub use reading::Scope;
pub use target::{ensure_outside, output_names};
pub use viewer::ViewerLink;

use crate::archive::Contents;
use crate::resolve::Resolver;
use crate::rewrite::{Findings, Policy, Rewriter};
use crate::source::ByteSink;
use crate::{Progress, Result};

/// An archive seen as a web site: parts whose types are settled, with addresses and file names.
#[derive(Debug)]
pub struct Site {
    pub contents: Contents,
    pub resolver: Resolver,
    /// The names that the parts get in an empty folder.
    pub names: Names,
}

impl Site {
    pub fn new(mut contents: Contents, progress: &Progress) -> Result<Self> {
        let resolver = Resolver::new(&contents);
        survey::settle_usage(&mut contents, &resolver, progress)?;
        let names = Names::new(&contents, &resolver, std::iter::empty());
        Ok(Self { contents, resolver, names })
    }

    fn rewriter<'a>(&'a self, policy: &'a dyn Policy, progress: &'a Progress) -> Rewriter<'a> {
        Rewriter::new(&self.contents, &self.resolver, policy, progress)
    }

    /// Writes the root page, or a page of ours if the root is something else.
    fn write_index(&self, rewriter: &Rewriter, out: &mut ByteSink) -> Result<Findings> {
        if self.contents.has_root_page() {
            rewriter.write_part(self.contents.root, out)
        } else {
            rewriter.write_page(&mut |sink| overview::write(self, sink), out)
        }
    }

    fn start_progress(&self, progress: &Progress) {
        progress
            .start((0..self.contents.len()).map(|part| self.contents.estimated_size(part)).sum());
    }
}
