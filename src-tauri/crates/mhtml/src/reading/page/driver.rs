//! The one way through a page: load it, let a visitor read it, and drop what has been read of a long
//! one, so that its memory stays flat. The root page is loaded once, and then kept with its archive.

use std::borrow::Cow;

use super::loaded_page::Page;
use super::loader::Loader;
use crate::markup::{EventSink, Tree, WeightLimit};
use crate::producer::Job;
use crate::site::{KeptPage, Site};
use crate::{Error, Result, Warning};

/// A tree stays whole up to this many bytes, unless a visitor asks for another limit.
pub const HEAVIEST_TREE: usize = 16 << 20;
/// Past so many bytes a page's sheets go to its cascade at once, which holds each text only once.
const HEAVIEST_WAITING_SHEETS: usize = 4 << 20;

pub trait Visitor {
    /// Reads on, as far as the tree goes. A whole tree is read in one call.
    fn read(&mut self, page: &Page) -> Result<()>;
    /// Drops from a partial tree what has been read.
    fn drop_read(&mut self, page: &mut Page);
}

/// Fills an empty page with the events of `source`. Its tree stays whole up to `heaviest` bytes.
pub fn drive(
    page: &mut Page,
    source: impl FnOnce(&mut EventSink) -> Result<()>,
    mut loader: Loader,
    heaviest: usize,
    visitor: &mut impl Visitor,
) -> Result<()> {
    load(page, source, &mut loader, heaviest, visitor)?;
    visit(page, visitor)
}

/// Fills an empty page from its own part, and has the visitor read it. Returns the warnings about that part.
pub fn drive_part(
    page: &mut Page,
    job: &Job,
    loader: Loader,
    heaviest: usize,
    visitor: &mut impl Visitor,
) -> Result<Vec<Warning>> {
    let warnings = load_part(page, job, loader, heaviest, visitor)?;
    visit(page, visitor).map(|()| warnings)
}

/// Fills an empty page from its own part, or from what the archive has kept. The caller then calls [`visit`].
pub fn load_part(
    page: &mut Page,
    job: &Job,
    mut loader: Loader,
    heaviest: usize,
    visitor: &mut impl Visitor,
) -> Result<Vec<Warning>> {
    let (site, part, sheets) = (page.site, page.part, page.cascade.sheets());
    let is_root = part == site.contents.root;
    let mut work = || {
        // A tree with fallbacks is another than the one that all other readings share.
        let is_shared = is_root && !loader.keeps_fallbacks;
        if is_shared && let Some(kept) = site.kept.root_page.get() {
            job.progress.advance(site.contents.estimated_size(part))?;
            return Ok(borrow(kept, page));
        }
        let mut warnings = Vec::new();
        let source = |out: &mut EventSink| emit(site, part, job, out).map(|own| warnings = own);
        load(page, source, &mut loader, heaviest, visitor)?;
        if is_shared {
            keep(page, &loader, &warnings);
        }
        Ok(warnings)
    };
    if is_root { sheets.parse_during(work) } else { work() }
}

/// Loads the root page, or about `heaviest` bytes of its start, and parses none of its sheets.
pub fn load_start_of_root(page: &mut Page, heaviest: usize) -> Result<()> {
    let site = page.site;
    if let Some(kept) = site.kept.root_page.get().filter(|kept| kept.tree.weight() <= heaviest) {
        borrow(kept, page);
        return Ok(());
    }
    let (mut loader, mut has_enough) = (Loader::default(), false);
    let outcome = emit(site, page.part, &site.job(page.progress), &mut |event| {
        loader.event(event, page)?;
        if loader.weight_of_sheets > HEAVIEST_WAITING_SHEETS {
            page.loaded.sheets.clear();
        }
        has_enough = page.tree.weight() > heaviest;
        if has_enough { Err(Error::Cancelled) } else { Ok(()) }
    });
    page.tree.to_mut().finish();
    match outcome {
        Ok(warnings) => keep(page, &loader, &warnings),
        // A page that passes a limit further on still has its start.
        Err(Error::Limit { .. }) => {}
        Err(_) if has_enough => {}
        Err(error) => return Err(error),
    }
    Ok(())
}

fn emit(site: &Site, part: usize, job: &Job, out: &mut EventSink) -> Result<Vec<Warning>> {
    #[cfg(test)]
    if part == site.contents.root {
        site.kept.root_loads.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    }
    Ok(site.emit(job, part, out)?.into_warnings())
}

/// The visitor is called only if the page is too long for one tree.
fn load(
    page: &mut Page,
    source: impl FnOnce(&mut EventSink) -> Result<()>,
    loader: &mut Loader,
    heaviest: usize,
    visitor: &mut impl Visitor,
) -> Result<()> {
    let mut limit = WeightLimit(heaviest);
    source(&mut |event| {
        loader.event(event, page)?;
        if loader.weight_of_sheets > HEAVIEST_WAITING_SHEETS {
            apply_sheets(page)?;
        }
        if limit.is_passed_by(&page.tree) {
            page.tree.to_mut().is_partial = true;
            visit(page, visitor)?;
            visitor.drop_read(page);
            limit = WeightLimit::after_drop(&page.tree);
        }
        Ok(())
    })?;
    page.tree.to_mut().finish();
    Ok(())
}

/// Has the visitor read what the tree has.
pub fn visit(page: &mut Page, visitor: &mut impl Visitor) -> Result<()> {
    apply_sheets(page)?;
    page.landmarks.survey(&page.tree, &page.references);
    visitor.read(page)
}

fn apply_sheets(page: &mut Page) -> Result<()> {
    page.loaded.sheets.drain(..).try_for_each(|element| page.cascade.add_sheet(&element))
}

/// Hands a page that has just been loaded to its archive, unless that would hold too much.
fn keep(page: &mut Page, loader: &Loader, warnings: &[Warning]) {
    let is_light =
        page.tree.weight() <= HEAVIEST_TREE && loader.weight_of_sheets <= HEAVIEST_WAITING_SHEETS;
    if is_light && !page.tree.is_partial {
        let kept = page.site.kept.root_page.get_or_init(|| KeptPage {
            tree: std::mem::replace(page.tree.to_mut(), Tree::new()),
            loaded: page.loaded.clone(),
            origins: page.references.origins.clone(),
            warnings: warnings.to_vec(),
        });
        page.tree = Cow::Borrowed(&kept.tree);
    }
}

/// Returns the warnings about the page.
fn borrow<'a>(kept: &'a KeptPage, page: &mut Page<'a>) -> Vec<Warning> {
    page.tree = Cow::Borrowed(&kept.tree);
    page.loaded.clone_from(&kept.loaded);
    page.references.origins.clone_from(&kept.origins);
    kept.warnings.clone()
}
