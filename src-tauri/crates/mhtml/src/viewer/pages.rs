//! The pages that a viewer can show beside an unpacked folder's own, and that use its files.

use crate::base::source::ByteSink;
use crate::base::text::TextSink;
use crate::pack::{Filter, FolderPolicy, Purpose, Unfolder};
use crate::producer::PageUse;
use crate::reading::{self, Converted, Extent, Hidden};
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
) -> Result<Vec<Warning>> {
    let (contents, names) = (&site.contents, &site.names);
    let policy =
        FolderPolicy { contents, names, filter: Filter::all(), purpose, page_use: PageUse::Joined };
    let (unfolder, mut rewriter) =
        (Unfolder::new(site, purpose, progress), site.rewriter(&policy, progress));
    rewriter.editor = Some(&unfolder);
    let mut warnings = Vec::new();
    let mut feed = |sink: &mut TextSink| {
        write_reader(site, page, true, progress, sink).map(|own| warnings = own)
    };
    let findings = match page {
        ViewerPage::AllSections => site.write_index(&rewriter, out)?,
        _ => rewriter.write_page(&mut feed, out)?,
    };
    Ok([warnings, findings.warnings].concat())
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
    let (extent, hidden) = match page {
        ViewerPage::Article => (Extent::Article, Hidden::Nothing),
        ViewerPage::Content => (Extent::Archive, Hidden::Nothing),
        _ => (Extent::Archive, Hidden::All),
    };
    let options = reading::Options { extent, hidden, has_pictures: true };
    let Converted { warnings, choice } =
        reading::read_never_blank(site, options, progress, &mut |block| writer.block(block, sink))?;
    let left_out = match choice {
        Some(choice) if has_left_out => choice.left_out,
        _ => Vec::new(),
    };
    writer.finish(left_out, sink).map(|()| warnings)
}
