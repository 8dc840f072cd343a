//! The pages that a viewer can show beside an unpacked folder's own, and that use its files.

use crate::base::source::ByteSink;
use crate::base::text::TextSink;
use crate::pack::{Filter, FolderPolicy, Purpose, Unfolder};
use crate::producer::View;
use crate::reading::{self, Extent, Hidden};
use crate::resolve::{PART_SCHEME, address};
use crate::site::{Inlined, Site};
use crate::write::html;
use crate::{Progress, Result, Warning};

/// What [`Archive::write_viewer_page`](crate::Archive::write_viewer_page) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViewerPage {
    /// The main content in plain type, or else all that the page shows.
    Article,
    /// All that the pages show or have folded, in plain type.
    Content,
    /// All content in plain type, with what the page hides.
    Everything,
    /// The root page with all sheets in it, for printing.
    AllSections,
}

pub fn write_page(
    site: &Site,
    page: ViewerPage,
    purpose: &Purpose,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<()> {
    let (contents, names) = (&site.contents, &site.names);
    let policy =
        FolderPolicy { contents, names, filter: Filter::all(), purpose, view: View::Joined };
    let (unfolder, mut rewriter) =
        (Unfolder::new(site, purpose, progress), site.rewriter(&policy, progress));
    rewriter.editor = Some(&unfolder);
    let mut feed = |sink: &mut TextSink| write_reader(site, page, true, progress, sink).map(drop);
    match page {
        ViewerPage::AllSections => site.write_index(&rewriter, out),
        _ => rewriter.write_page(&mut feed, out),
    }
    .map(drop)
}

/// Reader's page as one file. What Reader leaves out is not in it, since the file is for passing on.
pub fn write_article_file(
    site: &Site,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<Vec<Warning>> {
    let (policy, mut warnings) = (Inlined(site), Vec::new());
    let mut feed = |sink: &mut TextSink| {
        write_reader(site, ViewerPage::Article, false, progress, sink).map(|own| warnings = own)
    };
    let findings = site.rewriter(&policy, progress).write_page(&mut feed, out)?;
    Ok([warnings, findings.warnings].concat())
}

/// Like any other page, this then goes through the rewriter.
fn write_reader(
    site: &Site,
    page: ViewerPage,
    has_left_out: bool,
    progress: &Progress,
    sink: &mut TextSink,
) -> Result<Vec<Warning>> {
    let own = site.resolver.location(site.contents.root).map(address::display).unwrap_or_default();
    let title = site.contents.title()?.unwrap_or_default();
    let about = (page == ViewerPage::Article)
        .then(|| reading::about(site, progress))
        .transpose()?
        .unwrap_or_default();
    let byline = html::byline(about.author.as_deref(), about.published, about.site.as_deref());
    let mut writer = html::Writer::start(&title, byline, &own, PART_SCHEME, sink)?;
    let (mut left_out, mut warnings) = (Vec::new(), Vec::new());
    let first = match page {
        ViewerPage::Article => Some((Extent::Article, Hidden::Nothing)),
        ViewerPage::Content => Some((Extent::Archive, Hidden::Nothing)),
        _ => None,
    };
    // A page that shows nothing at all has waited for a script.
    for (extent, hidden) in first.into_iter().chain([(Extent::Archive, Hidden::All)]) {
        if !writer.has_content {
            let options = reading::Options { extent, hidden, has_pictures: true };
            let outcome =
                reading::read(site, options, progress, &mut |block| writer.block(block, sink))?;
            left_out =
                outcome.choice.filter(|_| has_left_out).map(|it| it.left_out).unwrap_or_default();
            warnings = outcome.warnings;
        }
    }
    writer.finish(left_out, sink).map(|()| warnings)
}
