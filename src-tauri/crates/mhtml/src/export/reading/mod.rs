//! An archive as something to read: plain text or Markdown.
//!
//! The rewriter's output is first made flat, which puts frames and shadow roots in their places
//! and leaves out what is hidden.

mod flatten;
mod inert_markdown;
mod markdown;
mod plain_text;

use std::sync::{Mutex, PoisonError};

use super::Site;
use crate::producer::View;
use crate::resolve::{PART_SCHEME, address};
use crate::rewrite::{Aim, Placement, Policy, Usage};
use crate::source::ByteSink;
use crate::{Progress, Result, Warning};
use flatten::Flattener;

/// How much is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The root with its frames, the other sections, then the saved pages that those link to.
    Archive,
    /// One page, without the other parts in its frames.
    Page(usize),
}

struct Reading<'a> {
    site: &'a Site,
    has_pictures: bool,
    linked_pages: Mutex<Vec<usize>>,
}

impl Policy for Reading<'_> {
    fn place(&self, part: usize, usage: Usage) -> Placement {
        let format = self.site.contents.format(part);
        match usage {
            Usage::Frame if format.is_text() && format.category != crate::Category::Image => {
                Placement::Url(format!("{PART_SCHEME}{part}"))
            }
            // A picture's web address would be fetched by whatever shows the Markdown.
            Usage::Image if self.has_pictures => Placement::Inline,
            _ => Placement::Omitted,
        }
    }

    fn place_link(&self, part: usize, aim: Aim) -> Placement {
        if matches!(aim, Aim::Page(_)) {
            self.linked_pages.lock().unwrap_or_else(PoisonError::into_inner).push(part);
        }
        Placement::Omitted
    }

    fn view(&self) -> View {
        View::Content
    }
}

impl Site {
    pub fn write_text(
        &self,
        extent: Extent,
        progress: &Progress,
        out: &mut ByteSink,
    ) -> Result<Vec<Warning>> {
        plain_text::write(|flat| self.write_flat(extent, false, progress, flat), out)
    }

    pub fn write_markdown(&self, progress: &Progress, out: &mut ByteSink) -> Result<Vec<Warning>> {
        let mut html = Vec::new();
        let warnings = self.write_flat(Extent::Archive, true, progress, &mut |piece| {
            html.extend_from_slice(piece);
            Ok(())
        })?;
        let page_url =
            self.resolver.location(self.contents.root).filter(|url| !address::is_private(url));
        out(markdown::convert(&String::from_utf8_lossy(&html), page_url)?.as_bytes())?;
        Ok(warnings)
    }

    fn write_flat(
        &self,
        extent: Extent,
        has_pictures: bool,
        progress: &Progress,
        out: &mut ByteSink,
    ) -> Result<Vec<Warning>> {
        self.settle(progress)?;
        if extent == Extent::Archive {
            self.start_progress(progress);
        }
        let policy = Reading { site: self, has_pictures, linked_pages: Mutex::default() };
        let rewriter = self.rewriter(&policy, progress)?;
        let flattener = Flattener::new(self, &rewriter, extent == Extent::Archive);
        match extent {
            Extent::Page(part) => flattener.part(part, 0, out)?,
            Extent::Archive => {
                flattener.index(out)?;
                for section in self.sections(progress)? {
                    flattener.part(section.part, 0, out)?;
                }
                let next_pages = || {
                    std::mem::take(
                        &mut *policy.linked_pages.lock().unwrap_or_else(PoisonError::into_inner),
                    )
                };
                for pages in
                    std::iter::repeat_with(next_pages).take_while(|pages| !pages.is_empty())
                {
                    pages.into_iter().try_for_each(|page| flattener.part(page, 0, out))?;
                }
            }
        }
        Ok(flattener.into_warnings())
    }
}
