//! One self-contained HTML file.

use super::folds::Unfolder;
use super::placement::Purpose;
use crate::base::source::ByteSink;
use crate::site::{Inlined, Site};
use crate::{Progress, Result, Warning};

pub fn write_single_file(
    site: &Site,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<Vec<Warning>> {
    site.start_progress(progress);
    let (policy, unfolder) = (Inlined(site), Unfolder::new(site, &Purpose::Browser, progress));
    let mut rewriter = site.rewriter(&policy, progress);
    rewriter.editor = Some(&unfolder);
    Ok(site.write_index(&rewriter, out)?.warnings)
}
