//! The policy for a folder: which parts are in it, and how its pages point at them.

use url::Url;

use super::viewer_link::ViewerLink;
use crate::archive::{Category, Contents};
use crate::producer::PageUse;
use crate::rewrite::{Aim, Placement, Policy, Usage};
use crate::site::Names;

/// Which parts are written. A reference to one that is left out loads nothing.
///
/// ```
/// use mhtml::{Category, Filter};
///
/// let plain = Filter::all().without(Category::Style);
/// assert!(plain.allows(Category::Page) && !plain.allows(Category::Style));
/// assert!(!Filter::only(Category::Image).allows(Category::Page));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// One bit for each category.
    excluded: u32,
}

impl Filter {
    /// Every part.
    pub fn all() -> Self {
        Self::default()
    }

    /// The parts of one category.
    pub fn only(category: Category) -> Self {
        Self { excluded: !(1 << category as u32) }
    }

    /// The same, less one category.
    #[must_use]
    pub fn without(self, category: Category) -> Self {
        Self { excluded: self.excluded | 1 << category as u32 }
    }

    /// Whether parts of this category are written.
    pub fn allows(self, category: Category) -> bool {
        self.excluded & 1 << category as u32 == 0
    }
}

/// The policy of a folder: what its pages are written for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Any browser, opening the folder from the disk.
    #[default]
    Browser,
    /// A webview that is served the folder under this URL prefix, which ends in `/`. Links that a
    /// sandboxed frame cannot follow become [`ViewerLink`]s.
    Viewer(String),
}

/// The largest picture that is inlined on the chance that a custom property makes it a mask.
const LARGEST_LIKELY_MASK: u64 = 32 << 10;

pub fn may_be_mask(contents: &Contents, part: usize, usage: Usage) -> bool {
    usage == Usage::Mask
        || (usage == Usage::Variable && contents.estimated_size(part) <= LARGEST_LIKELY_MASK)
}

pub struct FolderPolicy<'a> {
    pub contents: &'a Contents,
    pub names: &'a Names,
    pub filter: Filter,
    pub purpose: &'a Purpose,
    pub page_use: PageUse,
}

impl FolderPolicy<'_> {
    pub fn includes(&self, part: usize) -> bool {
        self.filter.allows(self.contents.format(part).category)
    }

    fn is_for_browser(&self) -> bool {
        *self.purpose == Purpose::Browser
    }
}

impl Policy for FolderPolicy<'_> {
    fn place(&self, part: usize, usage: Usage) -> Placement {
        if !self.includes(part) {
            Placement::Omitted
        } else if may_be_mask(self.contents, part, usage) && self.is_for_browser() {
            Placement::Inline
        } else {
            Placement::Url(self.names.url_of(part))
        }
    }

    fn place_link(&self, part: usize, aim: Aim) -> Placement {
        let (Aim::Page(frame) | Aim::File(frame)) = aim;
        let is_plain = matches!(aim, Aim::Page(None));
        if self.is_for_browser() || is_plain || !self.includes(part) {
            return self.place(part, Usage::Frame);
        }
        Placement::Url(ViewerLink::part_href(part, frame))
    }

    fn page_use(&self) -> PageUse {
        self.page_use
    }

    fn outside_link(&self, url: Url) -> String {
        if self.is_for_browser() { url.into() } else { ViewerLink::outside_href(&url) }
    }

    fn leaves_links_to_browser(&self) -> bool {
        self.is_for_browser()
    }

    fn sources(&self) -> Option<String> {
        Some(match self.purpose {
            Purpose::Browser => "file: data: blob:".to_owned(),
            Purpose::Viewer(prefix) => format!("file: data: blob: {prefix}"),
        })
    }

    fn is_framed(&self) -> bool {
        !self.is_for_browser()
    }

    fn is_served_with_csp(&self) -> bool {
        !self.is_for_browser()
    }
}
