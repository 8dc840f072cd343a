//! One self-contained HTML file.

use super::Site;
use crate::rewrite::{Placement, Policy, Usage};
use crate::source::ByteSink;
use crate::{Progress, Result, Warning};

struct Inlined<'a>(&'a Site);

impl Policy for Inlined<'_> {
    fn place(&self, _: usize, _: Usage) -> Placement {
        Placement::Inline
    }

    /// Browsers open a `data:` page only in a frame, as Excel's tabs ask; other files download.
    fn place_link(&self, part: usize, frame: Option<&str>) -> Placement {
        let aims_at_frame = frame.is_some_and(|name| !name.starts_with('_'));
        if aims_at_frame || !self.0.contents.format(part).is_page() {
            Placement::Inline
        } else {
            Placement::Omitted
        }
    }

    fn inlines_frames(&self) -> bool {
        true
    }

    fn download_name(&self, part: usize) -> Option<&str> {
        Some(self.0.names().of(part))
    }
}

impl Site {
    pub fn write_single_file(
        &self,
        progress: &Progress,
        out: &mut ByteSink,
    ) -> Result<Vec<Warning>> {
        self.settle(progress)?;
        self.start_progress(progress);
        Ok(self.write_index(&self.rewriter(&Inlined(self), progress), out)?.warnings)
    }
}
