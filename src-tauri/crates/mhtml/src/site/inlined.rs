//! The policy for what has to hold all that it uses: a single file, or a drawing in a note.

use super::whole::Site;
use crate::producer::PageUse;
use crate::rewrite::{Aim, Placement, Policy, Usage};

pub struct Inlined<'a>(pub &'a Site);

impl Policy for Inlined<'_> {
    fn place(&self, _: usize, _: Usage) -> Placement {
        Placement::Inline
    }

    /// Browsers open a `data:` page only in a frame; other files download.
    fn place_link(&self, _: usize, aim: Aim) -> Placement {
        match aim {
            Aim::Page(Some(frame)) if !frame.starts_with('_') => Placement::Inline,
            Aim::Page(_) => Placement::Omitted,
            Aim::File(_) => Placement::Inline,
        }
    }

    fn page_use(&self) -> PageUse {
        PageUse::Joined
    }

    fn inlines_frames(&self) -> bool {
        true
    }

    fn drops_unseen(&self) -> bool {
        true
    }

    fn download_name(&self, part: usize) -> Option<&str> {
        Some(self.0.names.of(part))
    }
}
