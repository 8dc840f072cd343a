//! The one thing in which the viewer, the folder, the single file and the preview differ.

use url::Url;

use crate::Result;
use crate::archive::Category;
use crate::producer::PageUse;

/// What a reference is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Image,
    /// An image or SVG element that a browser refuses to load from `file:`.
    Mask,
    /// A URL in a CSS custom property, which may end up as a mask.
    Variable,
    Font,
    Media,
    Style,
    Frame,
}

impl Usage {
    pub(super) fn category(self) -> Category {
        match self {
            Self::Image | Self::Mask | Self::Variable => Category::Image,
            Self::Font => Category::Font,
            Self::Media => Category::Media,
            Self::Style => Category::Style,
            Self::Frame => Category::Page,
        }
    }
}

/// Where a reference to a part leads.
pub enum Placement {
    Url(String),
    /// Into the referring text, as a `data:` URL or a `srcdoc`.
    Inline,
    /// Nowhere: the part is left out on purpose, which does not make it missing.
    Omitted,
}

/// What a link is for, with its `target` unless that means here or a new window.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    Page(Option<&'a str>),
    /// Anything but a page, or a page that is offered as a download.
    File(Option<&'a str>),
}

pub trait Policy: Sync {
    /// Where a resource is loaded from.
    fn place(&self, part: usize, usage: Usage) -> Placement;

    /// The same for a reference that ends up inside a `data:` URL.
    fn place_in_data_url(&self, part: usize, usage: Usage) -> Placement {
        self.place(part, usage)
    }

    /// Where a link leads.
    fn place_link(&self, part: usize, aim: Aim) -> Placement;

    /// What the producer is to make of the pages.
    fn page_use(&self) -> PageUse;

    /// The name that an inlined attachment is saved under.
    fn download_name(&self, _part: usize) -> Option<&str> {
        None
    }

    /// Whether every frame is [`Placement::Inline`].
    fn inlines_frames(&self) -> bool {
        false
    }

    /// Whether comments, the values of hidden fields and the tokens of `meta` elements are left out.
    fn drops_unseen(&self) -> bool {
        false
    }

    fn outside_link(&self, url: Url) -> String {
        url.into()
    }

    /// Whether the browser is left to act on `target`, and on addresses that lead outside.
    fn leaves_links_to_browser(&self) -> bool {
        true
    }

    /// The CSP sources that the parts are loaded from, where `data:` alone will not do.
    fn sources(&self) -> Option<String> {
        None
    }

    /// Hears that what has been written so far ends between tags, and may stop the page there.
    fn at_clean_break(&self) -> Result<()> {
        Ok(())
    }

    /// Whether the page is shown in a frame of ours, and not in a window of its own.
    fn is_framed(&self) -> bool {
        false
    }

    /// Whether every file comes with a CSP header, so that a framed SVG needs no page around it.
    fn is_served_with_csp(&self) -> bool {
        false
    }
}
