//! A page that shows nothing has waited for a script. What it holds is of more use than an empty result.

use super::blocks::tables::BlockSink;
use super::converted::Converted;
use super::main::Byline;
use super::reader::{Extent, Options, read};
use super::visibility::walk::ReadHidden;
use crate::site::Site;
use crate::{Progress, Result, Warning, WarningKind};

/// Reads as it is asked to. If that gives no block, it gives the main content, which may come from a
/// page's data, or else all that is hidden.
pub fn read_never_blank(
    site: &Site,
    asked: Options,
    progress: &Progress,
    out: &mut BlockSink,
) -> Result<Converted> {
    let mut attempt = |options: Options| {
        let mut has_block = false;
        let outcome = read(site, options, progress, &mut |block| {
            has_block = true;
            out(block)
        });
        outcome.map(|outcome| (outcome, has_block))
    };
    let (first, has_block) = attempt(asked)?;
    if has_block || asked.hidden == ReadHidden::All {
        return Ok(first);
    }
    let article = if let Extent::Article(_) = asked.extent {
        asked.extent
    } else {
        Extent::Article(Byline::Kept)
    };
    for (extent, hidden) in [(article, asked.hidden), (Extent::Archive, ReadHidden::All)] {
        if (extent, hidden) == (asked.extent, asked.hidden) {
            continue;
        }
        if let (mut outcome, true) = attempt(Options { extent, hidden, ..asked })? {
            outcome.warnings.retain(|warning| warning.kind != WarningKind::MostlyHidden);
            outcome
                .warnings
                .push(Warning::new(WarningKind::NothingShown, Some(site.contents.root)));
            return Ok(outcome);
        }
    }
    Ok(first)
}
