//! One self-contained HTML file.

use super::folds::Unfolder;
use super::placement::Purpose;
use crate::base::source::ByteSink;
use crate::rewrite::Marker;
use crate::site::{Inlined, Site};
use crate::{Progress, Result, Warning};

pub fn write_single_file(
    site: &Site,
    marker: Option<&dyn Marker>,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<Vec<Warning>> {
    site.start_progress(progress);
    let (policy, unfolder) = (Inlined(site), Unfolder::new(site, &Purpose::Browser, progress));
    let mut rewriter = site.rewriter(&policy, progress);
    rewriter.editor = Some(&unfolder);
    rewriter.marker = marker;
    Ok(site.write_index(&rewriter, out)?.warnings)
}
