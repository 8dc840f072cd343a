//! The pages that a viewer can show beside an unpacked folder's own, and that use its files.

use crate::base::source::ByteSink;
use crate::base::text::TextSink;
use crate::pack::{Filter, FolderPolicy, Purpose, Unfolder};
use crate::producer::PageUse;
use crate::reading::{self, About, Byline, Converted, Extent, ReadHidden};
use crate::resolve::{PART_SCHEME, address};
use crate::rewrite::Marker;
use crate::site::{Inlined, Site};
use crate::write::html;
use crate::{Progress, Result, Warning};

/// What [`Archive::write_viewer_page`](crate::Archive::write_viewer_page) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViewerPage {
    /// The main content in plain type, or else all that the page shows.
    Article,
    /// The same for printing, where what Reader leaves out follows in small type.
    ContentFirst,
    /// All that the pages show or have folded, in plain type.
    Content,
    /// All content in plain type, with what the page hides.
    Everything,
    /// The root page with all sheets in it, for printing.
    AllSections,
}

/// `about` is for the byline.
pub fn write_page(
    site: &Site,
    page: ViewerPage,
    about: &About,
    purpose: &Purpose,
    marker: Option<&dyn Marker>,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<Vec<Warning>> {
    let (contents, names) = (&site.contents, &site.names);
    let policy =
        FolderPolicy { contents, names, filter: Filter::all(), purpose, page_use: PageUse::Joined };
    let (unfolder, mut rewriter) =
        (Unfolder::new(site, purpose, progress), site.rewriter(&policy, progress));
    rewriter.editor = Some(&unfolder);
    rewriter.marker = marker;
    let mut warnings = Vec::new();
    let mut feed = |sink: &mut TextSink| {
        write_reader(site, page, about, true, progress, sink).map(|own| warnings = own.warnings)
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
    about: &About,
    marker: Option<&dyn Marker>,
    progress: &Progress,
    out: &mut ByteSink,
) -> Result<Converted> {
    let (policy, mut converted) = (Inlined(site), Converted::default());
    let mut feed = |sink: &mut TextSink| {
        write_reader(site, ViewerPage::Article, about, false, progress, sink)
            .map(|own| converted = own)
    };
    let mut rewriter = site.rewriter(&policy, progress);
    rewriter.marker = marker;
    let findings = rewriter.write_page(&mut feed, out)?;
    Ok(converted.with(findings.warnings))
}

/// Like any other page, this then goes through the rewriter.
fn write_reader(
    site: &Site,
    page: ViewerPage,
    about: &About,
    has_left_out: bool,
    progress: &Progress,
    sink: &mut TextSink,
) -> Result<Converted> {
    let own = site.resolver.location(site.contents.root).map(address::display).unwrap_or_default();
    let title = about.title.clone().unwrap_or_default();
    let byline = html::byline(about.author.as_deref(), about.published, about.site.as_deref());
    let mut writer = html::Writer::start(&title, byline, &own, PART_SCHEME, sink)?;
    let (extent, hidden) = match page {
        ViewerPage::Article | ViewerPage::ContentFirst => {
            (Extent::Article(Byline::Replaced), ReadHidden::Nothing)
        }
        ViewerPage::Content => (Extent::Archive, ReadHidden::Nothing),
        _ => (Extent::Archive, ReadHidden::All),
    };
    let options = reading::Options { extent, hidden, has_pictures: true };
    let mut converted =
        reading::read_never_blank(site, options, progress, &mut |block| writer.block(block, sink))?;
    let left_out = match &mut converted.choice {
        Some(choice) if has_left_out => std::mem::take(&mut choice.left_out),
        _ => Vec::new(),
    };
    if page == ViewerPage::ContentFirst {
        writer.finish_with_rest(left_out, sink)?;
    } else {
        writer.finish(left_out, sink)?;
    }
    Ok(converted)
}
