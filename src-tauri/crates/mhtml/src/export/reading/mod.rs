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
use crate::resolve::{PART_SCHEME, address};
use crate::rewrite::{Placement, Policy, Usage};
use crate::source::ByteSink;
use crate::{Progress, Result, Warning};
use flatten::Flattener;

/// How much is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The root with its frames, then the saved pages that it links to, such as Excel's sheets.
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

    fn place_link(&self, part: usize, _: Option<&str>) -> Placement {
        if self.site.contents.format(part).is_page() {
            self.linked_pages.lock().unwrap_or_else(PoisonError::into_inner).push(part);
        }
        Placement::Omitted
    }
}

impl Site {
    pub fn write_text(
        &self,
        scope: Scope,
        progress: &Progress,
        out: &mut ByteSink,
    ) -> Result<Vec<Warning>> {
        plain_text::write(|flat| self.write_flat(scope, false, progress, flat), out)
    }

    pub fn write_markdown(&self, progress: &Progress, out: &mut ByteSink) -> Result<Vec<Warning>> {
        let mut html = Vec::new();
        let warnings = self.write_flat(Scope::Archive, true, progress, &mut |piece| {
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
        scope: Scope,
        has_pictures: bool,
        progress: &Progress,
        out: &mut ByteSink,
    ) -> Result<Vec<Warning>> {
        self.settle(progress)?;
        if scope == Scope::Archive {
            self.start_progress(progress);
        }
        let policy = Reading { site: self, has_pictures, linked_pages: Mutex::default() };
        let rewriter = self.rewriter(&policy, progress);
        let flattener = Flattener::new(self, &rewriter, scope == Scope::Archive);
        match scope {
            Scope::Page(part) => flattener.part(part, 0, out)?,
            Scope::Archive => {
                flattener.index(out)?;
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
